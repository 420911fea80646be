// Types of the <errand-chat> element and of handler modules.

export type Danger = "read" | "write" | "destructive";
export type Display = "line" | "card" | "hidden";
export type RunStatus = "running" | "suspended" | "done" | "failed" | "cancelled";

/** A page of the host, in one tab. `id` is a digest of its URL, or of the element's `page`. */
export interface Place {
  id: string;
  title?: string;
  tab: string;
}

/** One use of a tool. */
export interface Call {
  id: string;
  tool: string;
  input: any;
  state: "streaming" | "awaiting_approval" | "awaiting_answer" | "ready" | "claimed" | "running" | "done";
  danger: Danger;
  kind: "client" | "server" | "question" | "delegation" | "undo";
  /** The slug of the agent that made the call. */
  lane: string;
  step: number;
  scope?: string;
  /** The page and tab that the call is for. */
  page?: Place;
  /** It asks for approval while the user is on another page. */
  moved?: boolean;
  approved?: boolean;
  /** It asks for approval because it has waited too long. */
  stale?: boolean;
  /** The user has allowed its tool for this task. */
  granted?: boolean;
  /** It only reads and is idempotent, so it need not wait for its claim. */
  repeatable?: boolean;
  /** How often the tool was started. */
  tries?: number;
  /** How it ended, once it is done. */
  outcome?: "succeeded" | "failed" | "rejected" | "declined" | "skipped" | "stopped" | "expired" | "unknown";
  output?: any;
  error?: string;
  /** What its handler attached. */
  data?: any;
  /** The files in `data`, as the server keeps them. */
  cardFiles?: { id: string; name?: string; type: string }[];
  /** For the kind undo, the id of the call that it undoes. */
  undoes?: string;
  /** The URI of an MCP tool's view. */
  app?: string;
}

export interface HandlerOptions {
  /** Aborts on Stop, on a new message, at the tool's timeout, and when the page or its user goes. */
  signal: AbortSignal;
  /** Stays the same when an idempotent call is tried again. */
  callId: string;
  /** The user has approved this very call. It is false for one that a grant covers, or that needs no approval. */
  approved: boolean;
  /** Leaves this call without an Undo button, though its tool has `undo`. */
  nothingToUndo(): void;
  /** Shows on the call's card in this tab. fraction is from 0 to 1. */
  progress(text: string, fraction?: number): void;
  /** Keeps JSON, with Blobs or Files anywhere in it, for the call's card and its `undo`. The model is not sent it. The last value counts. */
  attach(value: unknown): void;
  /** Runs `then` once the handler's output is stored. Leave the page there. */
  afterResult(then: () => unknown): void;
  /**
   * Await this before an action that may load another document. If it does, that document reports in the handler's place:
   * the tool's `resume` there gets `state`, which is JSON, and without a `resume` the state is the output. If the document
   * stays, what the handler returns counts. Only for the element's tools; in a module it throws.
   * It resolves to `stay`. Call that if you know that the document stays, and the result waits for no load.
   */
  handOver(state?: unknown): Promise<() => void>;
}

/** Returns JSON, with Blobs or Files anywhere in it, or a promise of that. The model reads what it throws. */
export type Handler = (input: any, options: HandlerOptions) => unknown;

export interface Declaration {
  title?: string;
  description?: string;
  /** A JSON Schema of type object. */
  inputSchema?: object;
  outputSchema?: object;
  needsApproval?: boolean;
  /** The default is write. */
  danger?: Danger;
  /** Lets a call be tried again after its page was lost. Set wrongly, it repeats a side effect. */
  idempotent?: boolean;
  /** Milliseconds from the claim. The default is two minutes. */
  timeout?: number;
  /** The call's line, as a template over its input: "Remind {customer}". */
  summary?: string;
  /** The default is line. An approval or a failure is never hidden. */
  display?: Display;
  /** Whether "Allow for this task" is offered. The default is true. */
  grantable?: boolean;
}

type DeepPartial<T> = T extends object ? { [K in keyof T]?: DeepPartial<T[K]> } : T;

/** What a card shows, and what its user can do. The four actions resolve to whether they took effect, and never reject. */
export type Card<Input = any, Output = any, Data = any> = {
  /** While `partial`, it has only `id`, `tool`, `input` and `state`. */
  call: Call;
  state: Call["state"];
  /** Set once the call has succeeded. */
  output?: Output;
  /** What the handler gave to `attach`, once the call is done. Its Blobs are Files. */
  data?: Data;
  /** Gives the output of a tool that has no `run`. The first response counts, from any tab. An Error fails the call. */
  respond(output: Output | Error): Promise<boolean>;
  /** Approves an edit of this card object's input. Without one it approves that input, with any edits from Errand's editor. */
  approve(input?: Input): Promise<boolean>;
  decline(reason?: string): Promise<boolean>;
  /** Sends a message as the user. */
  send(text: string): Promise<boolean>;
  /** Aborts when the card goes. */
  signal: AbortSignal;
} & ({ partial: false; input: Input } | { partial: true; input: DeepPartial<Input> });

/**
 * Draws in a call's card: when that comes near the viewport, and on each change, always in the same element.
 * If it throws or rejects, or leaves the element empty, the built-in card is displayed.
 */
export type Render<Input = any, Output = any, Data = any> = (element: HTMLElement, card: Card<Input, Output, Data>) => unknown;

/** Gets the input so far, unchecked, and at last all of it. `signal` aborts if the call will not run here. */
export type Preview<Input = any> = (input: DeepPartial<Input>, options: { signal: AbortSignal; callId: string }) => unknown;

/** Takes back what a call did. `data` is what its handler attached. */
export type Undo<Input = any, Output = any, Data = any> = (
  done: { input: Input; output: Output; data: Data },
  options: HandlerOptions,
) => unknown;

/**
 * With `run` it declares a tool. Without, its calls wait for `respond` if it has `render`, and otherwise go to onClientTools.
 * One that has only `render`, `preview`, `title`, `summary` or `display` declares nothing: it is for the cards of the
 * server's tool of that name. Where the server has set one of the last three, the server's holds.
 */
export interface Tool<Input = any, Output = any, Data = any> extends Omit<Declaration, "danger" | "needsApproval" | "grantable"> {
  /** A function works it out for each call. It can only be stricter than the server, which takes the tool for a write. */
  danger?: Danger | ((input: Input) => Danger | Promise<Danger>);
  /** With a function the page asks, unless that returns false. The server holds nothing back for it. */
  needsApproval?: boolean | ((input: Input) => boolean | Promise<boolean>);
  /** A function is asked about each call that a grant would cover. Unless it returns true, the page asks the user. */
  grantable?: boolean | ((input: Input) => boolean | Promise<boolean>);
  /**
   * Says in lines of text what a call will do, for its approval card. `signal` aborts when the call no longer waits for
   * the user. Only for the element's tools.
   */
  explain?: (input: Input, options: { signal: AbortSignal; callId: string }) => string[] | Promise<string[]>;
  run?: (input: Input, options: HandlerOptions) => Output | Promise<Output>;
  resume?: Resume;
  render?: Render<Input, Output, Data>;
  preview?: Preview<Input>;
  undo?: Undo<Input, Output, Data>;
}

/** A function handles a tool that the server declares. */
export type ClientTools = Record<string, Handler | Tool>;

/** Reports for a call whose handler used `handOver` in the tab's last document. It returns the call's output, as a handler does. */
export type Resume = (state: any, options: HandlerOptions) => unknown;

export interface ClientAction extends HandlerOptions {
  clientAction: Call;
  /** The first response counts. */
  respondClientAction(result: { output?: unknown; error?: unknown }): void;
}

export interface ErrandChatEventMap {
  /** The chat knows its user. It fires again for each new user. */
  "errand-ready": CustomEvent<null>;
  "errand-error": CustomEvent<{ message: string; code: string }>;
  "errand-status": CustomEvent<{ thread: string; status: RunStatus }>;
  "errand-thread": CustomEvent<{ agent: string; thread: string }>;
  /** A link into the host page was clicked. Unless the event is cancelled, the page goes to `url`. `href` is as the answer has it. */
  "errand-link": CustomEvent<{ url: string; href: string }>;
  /** The launcher has opened or closed. */
  "errand-toggle": CustomEvent<{ open: boolean }>;
}

export interface ErrandChatElement extends HTMLElement {
  /** May be set before the script loads. Replacing it aborts nothing. */
  clientTools?: ClientTools | null;
  /** true approves and false declines. Anything else, or a throw, leaves it to the built-in card. signal aborts when no answer is wanted any more. */
  confirmClientAction?: ((action: Call, options: { signal: AbortSignal }) => unknown) | null;
  /** Gets the claimed calls that no handler has. */
  onClientTools?: ((action: ClientAction) => unknown) | null;
  /** The host's JWT for its user, or nothing if nobody is signed in. Asked again on expiry, and when it is replaced. */
  getToken?: (() => string | null | undefined | Promise<string | null | undefined>) | null;
  /** Page state, as JSON. It goes with each message and result. */
  getContext?: (() => unknown) | null;

  // Each of these reflects the attribute of its name.
  agent: string | null;
  thread: string | null;
  scope: string | null;
  page: string | null;
  auth: "token" | null;
  scheme: "light" | "dark" | "auto" | null;
  accent: string | null;
  radius: string | null;
  font: string | null;
  label: string | null;
  launcher: boolean;
  /** Keeps a closed launcher's chat loaded. */
  eager: boolean;
  paused: boolean;
  webmcp: boolean;
  pilot: boolean;

  open(): void;
  close(): void;
  /** Sends a message as the user, once the chat has loaded. Rejects if it was not stored, with an Error that has a `code`. */
  send(text: string): Promise<void>;
  /** Signs the user out in every tab, until getToken is replaced. An anonymous visitor's threads are then out of reach for good. */
  signOut(): Promise<void>;
}

declare global {
  interface HTMLElementTagNameMap {
    "errand-chat": ErrandChatElement;
  }
  interface GlobalEventHandlersEventMap extends ErrandChatEventMap {}
}
