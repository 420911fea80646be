import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { findUser } from "./data.js";

/**
 * @typedef {object} Incoming
 * @property {import("./data.js").User} [user] who is signed in
 * @property {import("node:http").IncomingHttpHeaders} headers
 * @property {Record<string, any>} params the query, and the fields of a form or a JSON body
 */
/** @typedef {(request: Incoming) => Response | Promise<Response>} Handler */

/** @type {Map<string, Handler>} */
const routes = new Map();

/** Adds a route, such as "GET /orders", for anyone. @param {string} name @param {Handler} handler */
export function route(name, handler) {
  routes.set(name, handler);
}

/** Adds a route for signed-in users. @param {string} name @param {Handler} handler */
export function userRoute(name, handler) {
  route(name, (request) => (request.user ? handler(request) : new Response("Sign in first.", { status: 401 })));
}

/** Serves a script of the folder public. @param {string} path */
function script(path) {
  const file = `public${path}`;
  if (!/^\/[\w-]+\.js$/.test(path) || !existsSync(file)) return new Response(null, { status: 404 });
  return new Response(readFileSync(file), { headers: { "Content-Type": "text/javascript" } });
}

/** @param {import("node:http").IncomingMessage} request */
async function answer(request) {
  const { headers, method } = request;
  const url = new URL(request.url, "http://localhost");
  const handler = routes.get(`${method} ${url.pathname}`);
  if (!handler) return script(url.pathname);

  const body = await text(request);
  const isJSON = headers["content-type"]?.startsWith("application/json");
  const fields = isJSON ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
  const user = findUser(headers.cookie?.match(/(?:^|; )user=(\w+)/)?.[1]);
  return handler({ user, headers, params: { ...Object.fromEntries(url.searchParams), ...fields } });
}

/** @param {number} port */
export function listen(port) {
  const server = createServer(async (request, response) => {
    const result = await answer(request).catch((error) => {
      console.error(error);
      return new Response("The request failed.", { status: 500 });
    });
    response.writeHead(result.status, Object.fromEntries(result.headers));
    response.end(await result.text());
  });
  server.listen(port, "127.0.0.1", () => console.log(`The shop is at http://127.0.0.1:${port}`));
}
