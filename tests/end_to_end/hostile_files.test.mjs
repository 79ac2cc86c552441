// Small files that would take all time or memory, and files as Windows can save them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { humanGlb, pngOf } from "../support/avatars.mjs";
import { roomMap } from "../support/levels.mjs";
import { Sandbox } from "../support/sandbox.mjs";

const refusalOf = async (sandbox, ...words) => JSON.parse((await sandbox.run([...words, "--json"])).stdout).error.message;

test("includes that multiply, endless blocks and endless lists are refused by their limits", async (t) => {
  const sandbox = new Sandbox(t);
  for (let depth = 0; depth <= 12; ++depth) sandbox.write(`${depth}.qc`, depth < 12 ? `$include ${depth + 1}.qc\n`.repeat(10) : "");
  assert.match(await refusalOf(sandbox, "compile", "0.qc"), /limit of 4096 includes/);
  assert.match(await refusalOf(sandbox, "convert", sandbox.write("a.vmf", `versioninfo{}world{${"a{}".repeat(2_000_001)}}`)), /limit of 2,000,000 blocks/);
  const list = Buffer.concat([Buffer.from("\x0a\0\0\x09\0\x08Entities\x0a\x02\0\0\0", "latin1"), Buffer.alloc((1 << 25) + 1)]);
  assert.match(await refusalOf(sandbox, "convert", sandbox.write("a.schematic", gzipSync(list))), /33554432 items/);
});

test("a picture that is too large is called that", async (t) => {
  const sandbox = new Sandbox(t);
  const png = pngOf(() => [0, 0, 0]);
  png.writeUInt32BE(32768, 16);
  sandbox.write("skin.png", png);
  const { warnings } = await sandbox.json(["export", "source", sandbox.write("a.glb", humanGlb({ change: (json) => (json.images = [{ uri: "skin.png" }]) }))]);
  assert.match(warnings[0].message, /limit of 16384 pixels a side/);
});

test("big-endian UTF-16 and keywords in capitals change nothing", async (t) => {
  const sandbox = new Sandbox(t);
  const converted = async (file, content) => fs.readFileSync((await sandbox.json(["convert", sandbox.write(file, content)])).out);
  assert.deepEqual(await converted("b/room.map", Buffer.from(`\ufeff${roomMap()}`, "utf16le").swap16()), await converted("a/room.map", roomMap()));
  sandbox.write("a/RED.MTL", "newmtl RED\nKd 1 0 0");
  sandbox.write("b/RED.MTL", "NEWMTL RED\nKD 1 0 0");
  const obj = "mtllib RED.MTL\nusemtl RED\nv 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n";
  assert.deepEqual(await converted("b/flat.obj", obj.toUpperCase()), await converted("a/flat.obj", obj));
});
