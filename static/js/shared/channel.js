/**
 * Opens a channel to this origin's other tabs. Firefox refuses one wherever it blocks cookies, and the tab is then on its own.
 * @param {string} name @returns {Pick<BroadcastChannel, "postMessage"> & {onmessage?: BroadcastChannel["onmessage"]}}
 */
export function openChannel(name) {
  try {
    return new BroadcastChannel(name);
  } catch {
    return { postMessage() {} };
  }
}
