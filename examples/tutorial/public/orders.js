/** @param {string} path @param {RequestInit} [options] */
async function api(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @returns {Promise<import("../data.js").Order[]>} */
export const listOrders = () => api("/api/orders");

/** Saves an order's status, and shows it in the list. @param {number} id @param {"open" | "shipped"} status */
export async function setStatus(id, status) {
  const order = await api("/api/status", { method: "POST", body: new URLSearchParams({ id, status }) });
  document.getElementById(`status-${id}`)?.replaceChildren(order.status);
  return order;
}

for (const button of document.querySelectorAll("[data-ship]")) {
  button.addEventListener("click", () => setStatus(Number(button.dataset.ship), "shipped").catch((error) => alert(error.message)));
}
