import type { Page, Runtime } from "../contract.d.ts";

/** What the parts of the page share. */
export interface Chat extends Page {
  agent: string;
  thread: string;
  runtime: Runtime;
  /** True until the thread has an address of its own. */
  fresh: boolean;
  /** Gives the thread its address. */
  settle(): void;
  /** Sends a command about the thread on show. */
  post(path: string, body?: object): Promise<Response>;
  /** Fetches patches and hands `around` the means to apply them, unless the chat on show has changed meanwhile. */
  load(path: string, around: (swap: () => void) => void): Promise<void>;
}

/** What a click on `[data-act=name]`, or submitting `[data-submit=name]`, does. */
export type Actions = Record<string, (element: any, event: any) => unknown>;

declare global {
  const htmx: {
    swap(context: { text: string; sourceElement: Element }): Promise<void>;
    registerExtension(name: string, hooks: object): void;
  };
}
