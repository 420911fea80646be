import type { Call, Danger, Declaration, Preview, Render } from "../embed.js";
import type { Problem } from "../shared/errors.js";

/** What came of a handler. `json` is its output, with `blobs` taken out. `after` says that it used afterResult. */
export interface Outcome {
  json?: string;
  blobs?: Blob[];
  after?: boolean;
  /** What it attached for the card, as JSON, with `cardFiles` taken out. */
  data?: string;
  cardFiles?: Blob[];
  /** Its tool has `undo`. */
  undoable?: boolean;
  error?: string;
  /** The id of the trip that the run must wait for. */
  navigation?: string;
  /** The handler or its page was gone by the time the call was claimed, so nothing ran. */
  missing?: boolean;
  /** The handler has used handOver and its document has stayed, so a load that began was a download. */
  stayed?: boolean;
}

/** What a tool's gate functions have made of a call. Each key stands in for the tool's own. */
export interface Rating {
  danger?: Danger;
  asks?: boolean;
  grantable?: boolean;
}

/** One use of a handler, wherever it lives. */
export interface Execution {
  outcome: Promise<Outcome>;
  /** Call it once at the end. With true it runs what the handler gave to afterResult. */
  finish(stored: boolean): Promise<unknown>;
}

export type Execute = (call: Call, signal: AbortSignal, start: Start) => Execution;

export interface Tool {
  /** The file or page that it comes from, for messages. */
  source: string;
  declaration?: Declaration & { name: string };
  /** The title, summary and display for a tool that is declared elsewhere. */
  look?: Declaration & { name: string };
  /** Its declaration wants an approval, or is faulty and so may have meant to. */
  asks?: boolean;
  danger?: Danger;
  execute?: Execute;
  /** Runs a call of the kind undo. */
  undo?: Execute;
  /** Asks the tool's gate functions. It never rejects. */
  rate?: (call: Call) => Promise<Rating>;
  /** A module's function, or "host" for one that is in the host page. */
  render?: Render | "host";
  isReadyMadeCard?: boolean;
  preview?: Preview | "host";
}

/** What this page has for a tool's name. `hasRender` is false for a call whose render has thrown. */
export type FoundTool = Partial<Tool> & { hasRender: boolean; hasUndo: boolean };

/** What any document of the tab needs to post under a claim. `path` is the call's, with a trailing slash. */
export interface Ticket {
  user: string;
  thread: string;
  call: string;
  path: string;
  scope?: string;
  claim: string;
  /** The call undoes another. */
  undo?: boolean;
}

/** What the host page needs to start a handler. */
export interface Start {
  ticket: Ticket;
  /** The key of the page that the call was claimed for. */
  page?: string;
  /** As in a Trip. With it, the tool's resume is called in place of its handler. */
  handedOver?: string;
}

/** A navigation that a handler has begun, or may yet begin, and that the server has not heard the end of. */
export interface Trip {
  id: string;
  ticket: Ticket;
  /** When a handler last had to do with it, by the wall clock. */
  at: number;
  /** How often the page has changed on the way. */
  moves: number;
  /** The last of those changes was the handler's, or a redirect after it. */
  byHandler: boolean;
  /** One of those changes was the handler's. */
  wasHandlers?: boolean;
  /** The state, as JSON, with which the handler has left its claim to the next document. */
  handedOver?: string;
}

/** A tool as its page gave it. Its declaration travels as JSON text, and `functions` are the keys that JSON leaves out. */
export interface Entry {
  name: string;
  runs: boolean;
  json?: string;
  functions?: string[];
  /** The chat's feature that draws its cards, if a host page took the tool from a ready-made module. */
  feature?: string;
  error?: string;
}

/** What is wrong with a tool. `detail` is the key at fault, the source whose handler wins a clash, or else the reason. */
export interface Mistake {
  name: string;
  source: string;
  kind: "name" | "key" | "function" | "danger" | "clash" | "other";
  detail?: string;
  limit?: string;
}

/** All that the element tells its frame about itself. */
export interface ElementState extends Pick<HostState, "slot" | "tokenSource" | "dismissed" | "tools" | "page" | "tab" | "trip"> {
  attributes: Record<string, any>;
  /** The names of the hooks that are set. */
  hooks: string[];
}

/** What the frame makes of that. */
export interface HostState {
  /** Empty if the visitor may pick one. */
  agent: string;
  thread: string | null;
  /** Tells apart elements that would share a last thread. */
  slot: number;
  scope: string;
  /** `key` is the same for the same page. Neither it nor `url` may leave the browser. */
  page: { key: string; url: string; title: string; loading: boolean };
  /** `threads` holds the tab's last threads. `returns` counts how often the page has come back from the browser's cache. */
  tab: { id: string; threads: Record<string, string>; returns: number };
  trip?: Trip & { busy: boolean; unfinished: boolean };
  paused: boolean;
  launcher: boolean;
  webmcp: boolean;
  pilot: boolean;
  tokenOnly: boolean;
  /** Changes whenever getToken is replaced; 0 while there is none. */
  tokenSource: number;
  /** The ids of those whom the host has signed out under this getToken. "" is everyone. */
  dismissed: string[];
  confirms: boolean;
  ownsLoop: boolean;
  tools: Entry[];
  style: { scheme?: "light" | "dark" | "auto"; accent?: string; radius?: string; font?: string };
}

/** What the launcher keeps from page to page in a tab. unread counts the answers for user; awaited is a thread whose run was live. */
export interface LauncherState {
  open?: boolean;
  unread?: number;
  user?: string;
  awaited?: string | false;
}

/** Shows a lasting problem, and tells the host of it. The same key replaces it; null removes it. */
export type Report = (key: string, problem: Problem | null) => void;

export interface User {
  id: string;
  /** Empty when a cookie tells who the user is. */
  token: string;
  anonymous: boolean;
  /** Those that the user may talk to. */
  agents?: { slug: string }[];
  /** Answers that came along, to save the page its first requests: `modules:AGENT` and `threads:AGENT`. */
  ahead?: Record<string, unknown>;
}

export interface RequestOptions {
  method?: string;
  /** The members of its `verbatim` are JSON text, and are sent as members of the body. */
  body?: any;
  onProgress?: (fraction: number) => void;
  keepalive?: boolean;
  signal?: AbortSignal;
  /** The id of the user whom the request is for. The default is the current one. */
  as?: string;
}
