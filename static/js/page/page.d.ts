import type { Page, Runtime } from "../contract.d.ts";

/** What the parts of the page share. */
export interface Chat extends Page {
  agent: string;
  thread: string;
  runtime: Runtime;
  /** True until the thread has an address of its own. */
  fresh: boolean;
  /** Gives the thread its address, once the server has it. */
  settle(): void;
  /** Goes to a thread, or to a new chat, as the user's own move. */
  visit(agent: string, thread?: string): void;
  /** Removes a thread's draft, with its files. */
  discardDraft(thread: string): void;
  /** Sends a command about the displayed thread. */
  post(path: string, body?: object): Promise<Response>;
  /** Fetches patches and hands `around` the means to apply them, unless the displayed chat has changed meanwhile. `ahead` saves the request. */
  load(path: string, around: (swap: () => void) => void, ahead?: string): Promise<void>;
}

/** A file of a message that is being written. Its content is stored apart, under its id. */
export interface Attachment {
  id: string;
  name: string;
  type: string;
  size: number;
  /** It belongs to the message that is being edited, so the server has it under this id. */
  kept?: boolean;
}

/** A message that the server does not have yet. */
export interface Message {
  text: string;
  /** Given at the first try and kept until the message changes, so that sending it again never doubles it. */
  id: string;
  /** The seq of the message that it edits, or 0. */
  replace: number;
  files: Attachment[];
}

/** All that the user has written in one chat. It is stored as JSON. */
export interface Draft {
  /** Where it is stored; "" while no chat is displayed. */
  key: string;
  thread?: string;
  /** It is a new chat's. An agent has one such draft, whatever the chat's id. */
  fresh?: boolean;
  /** What the composer holds. */
  message: Message;
  /** What made way for an edit. */
  aside: Message;
  /** Messages on their way to the server. */
  unsent: Message[];
}

/** What a click on `[data-act=name]`, or submitting `[data-submit=name]`, does. */
export type Actions = Record<string, (element: any, event: any) => unknown>;
