/** @typedef {{id: string, name: string, role: "manager" | "clerk"}} User */
/** @typedef {{id: number, customer: string, total: number, address: string, status: string}} Order */

/** @type {User[]} */
export const users = [
  { id: "ada", name: "Ada", role: "manager" },
  { id: "ben", name: "Ben", role: "clerk" },
];

/** @type {Order[]} */
export const orders = [
  { id: 1041, customer: "Moonbeam Bakery", total: 120, address: "1 High Street", status: "open" },
  { id: 1042, customer: "Snail Express", total: 45, address: "8 Slow Road", status: "open" },
  { id: 1043, customer: "Dodo Airways", total: 300, address: "2 Runway Close", status: "shipped" },
];

/** @param {string | null | undefined} id */
export const findUser = (id) => users.find((user) => user.id === id);

/** @param {string | number} id */
export const findOrder = (id) => orders.find((order) => order.id === Number(id));
