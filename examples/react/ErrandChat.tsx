import { useLayoutEffect, useRef } from "react";
// In your own app, save the server's /embed.d.ts beside this file and import that.
import type { ErrandChatElement } from "../../static/js/embed.js";

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "errand-chat": { ref?: Ref<ErrandChatElement>; agent: string; thread?: string };
    }
  }
}

type Props = { agent: string; thread?: string } & Pick<ErrandChatElement, "clientTools" | "getContext">;

/** The chat element as a component. Handlers see the latest render's state, and replacing them aborts nothing. */
export function ErrandChat({ agent, thread, clientTools, getContext }: Props) {
  const chat = useRef<ErrandChatElement>(null);
  // As JSX props these would become attributes if embed.js had not loaded yet.
  useLayoutEffect(() => {
    Object.assign(chat.current!, { clientTools, getContext });
  });
  return <errand-chat ref={chat} agent={agent} thread={thread} />;
}
