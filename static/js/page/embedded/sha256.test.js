import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { sha256 } from "./sha256.js";

test("it agrees with Node at every length around the block size", () => {
  for (let length = 0; length < 200; length++) {
    for (const text of ["a".repeat(length), "é😀/".repeat(length)]) {
      assert.equal(sha256(text), createHash("sha256").update(text).digest("hex"));
    }
  }
});
