import assert from "node:assert/strict";
import { test } from "node:test";
import { codedError } from "./errors.js";
import { connectRPC, RPC } from "./rpc.js";

function link(t, near, farMethods, first) {
  const { port1, port2 } = new MessageChannel();
  t.after(() => port1.close());
  connectRPC(new RPC(), port2, farMethods);
  connectRPC(near, port1, {}, first);
}

test("a question waits for the port, and goes after what is told first", async (t) => {
  const heard = [];
  const near = new RPC();
  near.tell("hear", "lost");
  const answer = near.ask("hear", "question");
  link(t, near, { hear: (word) => heard.push(word) }, () => near.tell("hear", "first"));
  assert.equal(await answer, 2);
  assert.deepEqual(heard, ["first", "question"]);
});

test("an error crosses with its code", async (t) => {
  const near = new RPC();
  link(t, near, { fail: () => Promise.reject(codedError("limited", "too fast")), uncloneable: () => () => {} });
  await assert.rejects(near.ask("fail"), { code: "limited", message: "too fast" });
  await assert.rejects(near.ask("uncloneable"), /clone/);
});

test("closing rejects the open questions", async (t) => {
  const near = new RPC();
  link(t, near, { hang: () => new Promise(() => {}) });
  const answer = near.ask("hang");
  near.close(codedError("disconnected", "gone"));
  await assert.rejects(answer, { code: "disconnected" });
});
