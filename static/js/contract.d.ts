// The boundary between the chat page (js/page/), which draws, and the runtime
// (js/runtime/), which holds the identity and runs calls.

import type { Place } from "./embed.js";
import type { Report } from "./runtime/types.js";

/** What the page lets the runtime see and do. */
export interface Page {
  /** The displayed slug and thread id. A new chat has its id before its first message. */
  readonly agent: string;
  readonly thread: string;
  /** Shows a thread, or a new chat when thread is null. A fixed thread hides the thread list. */
  open(agent: string, thread: string | null, fixed: boolean): void;
  /** Sends a message as if it had been typed. Rejects if it was not stored. */
  send(text: string): Promise<void>;
  /** Drops everything in the transcript and in the composer, and stops streaming until the next open. */
  clear(): void;
  /** Shows a lasting problem, such as a broken module. The same key replaces it; null removes it. */
  report: Report;
  /** Shows, or leaves, the signed-out state. */
  signedOut(on: boolean): void;
  /** Shows what this tab alone knows of a call. The page keeps it across swaps. */
  mark(callId: string, mark: Mark | null, danger?: string): void;
  /** Tells the user why a decision was not stored. */
  undecided(error: unknown): void;
  progress(callId: string, text: string, fraction?: number): void;
}

/**
 * no-handler: offer Skip. elsewhere: the call belongs to another scope. other-tab: its run goes on in another tab.
 * ask: this page's own declaration is stricter, so a ready call shows the approval controls.
 * confirming: the host's confirm hook is asking. queued: earlier calls come first, or the host has paused.
 * picking: the app has drawn the card, and its tool has no handler: offer Skip.
 * posting: the handler has finished and its result is being sent.
 */
export type Mark = "no-handler" | "elsewhere" | "other-tab" | "ask" | "confirming" | "picking" | "queued" | "posting";

/** What js/runtime/index.js returns, at once, from `connect(page)`. It calls page.open when it knows the user. */
export interface Runtime {
  /** The handler's root, with a trailing slash. */
  readonly base: URL;
  /** True inside a frame, where the page leaves the session history alone. */
  readonly framed: boolean;
  /** Reports whether the page is in a frame that was given its agent or thread, and so offers no other agent. */
  pinned(): boolean;
  /** Headers that identify the user now. With renew, after a 401, it first gets a new token, and rejects if there is none. */
  headers(renew?: boolean): Promise<Record<string, string>>;
  /** Fetches a path below base as the user, renewing the token once. Rejects with an ApiError unless the answer is 2xx. */
  request(
    path: string,
    options?: { method?: string; body?: unknown; onProgress?: (fraction: number) => void; signal?: AbortSignal },
  ): Promise<Response>;
  /** What goes with a message or a retry. It waits for the modules, and gives this tab first go at the run's calls. */
  declaration(): Promise<{ tools?: object[]; context?: unknown; scope?: string; page?: Place }>;
  /** The page calls this after every swap. The runtime reads the cards and the `data-status` of `#thread`. */
  sync(): void;
  /** Call these straight from the click, so that a handler can use the gesture. seen and input are JSON text. */
  approve(callId: string, seen: string, input: string | undefined, signal: AbortSignal, grant?: boolean): Promise<void>;
  approveAll(calls: { id: string; seen: string; input?: string }[], signal: AbortSignal): Promise<void>;
  decline(callId: string, reason: string | undefined, signal: AbortSignal): Promise<void>;
  skip(callId: string, signal: AbortSignal): Promise<void>;
  signOut(): Promise<void>;
  /** Strings kept across reloads for this user, where the browser allows it. null removes. */
  recall(key: string): string | null;
  remember(key: string, value: string | null): void;
  /** The name of this user's IndexedDB database, which signing out deletes. Empty while there is no user. */
  database(): string;
  /** Uses the database of that name in the element's page, for a frame that is denied its own. See features/database.js. */
  transactInHost(verb: string, id: string, content?: string): Promise<any>;
  /** Tells apart the elements of one host page that show the same agent. */
  slot(): number;
  /** Returns, once, an answer that came along with the user. */
  takeAhead(key: string): any;
  /** What page/embedded.js links to the element. */
  readonly parts: import("./page/embedded.js").RuntimeParts;
}

/** status is 0 when the server could not be reached. */
export interface ApiError extends Error {
  status: number;
  code: string;
  /** The key of the limit that was passed. */
  limit?: string;
  /** Seconds, with a 429. */
  retryAfter?: number;
  /** The parts of a value that do not fit its schema. */
  faults?: { path: string[]; rule: string; limit?: string }[];
}
