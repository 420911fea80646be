// Gives back what a handler attached to its call, with its files in their places.

/** @typedef {(path: string) => Promise<Response>} Request */

/** Fetches a whole call, with its files. @param {Request} request @param {string} thread @param {string} id */
export async function fetchCall(request, thread, id) {
  const response = await request(`api/threads/${thread}/calls/${id}`);
  return fetchCardFiles(request, thread, await response.json());
}

/**
 * In a call's `data`, `{"$file": n}` becomes the File that is number n of its `cardFiles`.
 * @param {Request} request @param {string} thread @param {any} call as the server gives it
 * @returns {Promise<import("../embed.js").Call>}
 */
export async function fetchCardFiles(request, thread, call) {
  if (!call.cardFiles?.length || call.data === undefined) return call;

  /** @param {{id: string, name?: string, type: string}} file */
  async function download({ id, name = "", type }) {
    const content = await request(`api/threads/${thread}/files/${id}`);
    return new File([await content.blob()], name, { type });
  }
  const files = await Promise.all(call.cardFiles.map(download));
  const data = JSON.parse(JSON.stringify(call.data), (_, value) => (Number.isInteger(value?.$file) && files[value.$file]) || value);
  return { ...call, data };
}

/** An undo's input holds what the handler attached, but with mere stand-ins for its files.
 * @param {Request} request @param {string} thread @param {import("../embed.js").Call} undo */
export async function withFiles(request, thread, undo) {
  if (!JSON.stringify(undo.input.data)?.includes('"$file"')) return undo;
  const { data } = await fetchCall(request, thread, `${undo.undoes}`);
  return { ...undo, input: { ...undo.input, data } };
}
