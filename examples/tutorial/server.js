import { readFileSync } from "node:fs";
import { findOrder, findUser, orders, users } from "./data.js";
import { listen, route, userRoute } from "./router.js";

/** @param {unknown} value */
const escapeHTML = (value) => String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {string} body */
const html = (body) => new Response(body, { headers: { "Content-Type": "text/html; charset=utf-8" } });

/** @param {string} path @param {Record<string, string>} [headers] */
const redirect = (path, headers) => new Response(null, { status: 303, headers: { Location: path, ...headers } });

const noSuchOrder = () => new Response("There is no such order.", { status: 404 });

/** @param {import("./data.js").User} user @param {string} title @param {string} main */
function page(user, title, main) {
  const values = { user: escapeHTML(user.name), title: escapeHTML(title), main };
  return html(readFileSync("layout.html", "utf8").replace(/{{(\w+)}}/g, (_, name) => values[name]));
}

function signInPage() {
  const buttons = users.map(({ id, name, role }) => `<button name="id" value="${id}">${name}, ${role}</button>`);
  return html(`<!doctype html><html lang="en"><title>Sign in</title><link rel="icon" href="data:,">
    <main><h1>Sign in</h1><form method="post" action="/sign-in">${buttons.join(" ")}</form></main>`);
}

route("POST /sign-in", ({ params }) => redirect("/", { "Set-Cookie": `user=${findUser(params.id)?.id}; HttpOnly; SameSite=Lax` }));
route("POST /sign-out", () => redirect("/", { "Set-Cookie": "user=; Max-Age=0" }));

route("GET /", ({ user }) => {
  if (!user) return signInPage();
  const rows = orders.map(
    ({ id, customer, total, status }) => `<tr><td><a href="/order?id=${id}">${id}</a><td>${escapeHTML(customer)}<td>€${total}
      <td id="status-${id}">${status}<td><button data-ship="${id}">Ship</button>`,
  );
  return page(user, "Orders", `<table><tr><th>Order<th>Customer<th>Total<th>Status<th>Action${rows.join("")}</table>`);
});

userRoute("GET /order", ({ user, params }) => {
  const order = findOrder(params.id);
  if (!order) return noSuchOrder();
  const form = `<p>${escapeHTML(order.customer)}, €${order.total}</p>
    <form method="post" action="/order?id=${order.id}">
      <label>Address <input name="address" value="${escapeHTML(order.address)}" required></label> <button>Save</button>
    </form>`;
  return page(user, `Order ${order.id}`, params.saved ? `${form}<p role="status">The address is saved.</p>` : form);
});

userRoute("POST /order", ({ params }) => {
  const order = findOrder(params.id);
  if (!order) return noSuchOrder();
  order.address = params.address;
  return redirect(`/order?id=${order.id}&saved=1`);
});

userRoute("GET /api/orders", () => Response.json(orders));

userRoute("POST /api/status", ({ params }) => {
  const order = findOrder(params.id);
  if (!order) return noSuchOrder();
  const next = { open: "shipped", shipped: "open" }[order.status];
  if (!next || params.status !== next) return new Response(`Order ${order.id} is already ${order.status}.`, { status: 409 });
  order.status = next;
  return Response.json(order);
});

listen(3000);
