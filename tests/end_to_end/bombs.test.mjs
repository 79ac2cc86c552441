// Files that unpack to far more than they are.
import assert from "node:assert/strict";
import { test } from "node:test";
import zlib from "node:zlib";

import { humanGlb, pngOf } from "../support/avatars.mjs";
import { Sandbox } from "../support/sandbox.mjs";

const megabyte = 1 << 20;
const piece = (bytes) => zlib.deflateRawSync(bytes, { finishFlush: zlib.constants.Z_FULL_FLUSH });
const zeros = piece(Buffer.alloc(megabyte));
const deflated = (head, megabytes) => Buffer.concat([piece(Buffer.from(head, "latin1")), ...Array(megabytes).fill(zeros), Buffer.of(3, 0)]);
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const gzipped = (head, megabytes, stated = head.length + megabytes * megabyte) =>
  Buffer.concat([Buffer.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3), deflated(head, megabytes), words(0, stated)]);

function zipped(name, megabytes) {
  const data = deflated("", megabytes);
  const entry = Buffer.concat([Buffer.of(20, 0, 0, 0, 8, 0), words(0, 0, data.length, megabytes * megabyte, name.length)]);
  const file = Buffer.concat([words(0x04034b50), entry, Buffer.from(name), data]);
  const directory = Buffer.concat([words(0x02014b50), Buffer.of(20, 0), entry, Buffer.alloc(14), Buffer.from(name)]);
  return Buffer.concat([file, directory, words(0x06054b50, 0, 0x10001, directory.length, file.length), Buffer.alloc(2)]);
}

function pngWith(side, megabytes) {
  const head = pngOf(() => [0, 0, 0]).subarray(0, 33);
  for (const at of [16, 20]) head.writeUInt32BE(side, at);
  const data = Buffer.concat([Buffer.of(0x78, 1), deflated("", megabytes), words(0)]);
  return Buffer.concat([head, words(data.length).reverse(), Buffer.from("IDAT"), data, words(0, 0), Buffer.from("IEND"), words(0)]);
}

const hugeArray = "\x0a\0\0\x0c\0\x01a\x7f\0\0\0";
const pictured = humanGlb({ change: (json) => (json.images = [{ uri: "skin.png" }]) });
const bombs = {
  "a schematic with nothing in it": [{ "a.schem": gzipped("\x0a\0\0", 2000) }, /no schematic|not a schematic/],
  "a schematic that is past the limit": [{ "a.schem": gzipped(hugeArray, 3000) }, /limit of 2048 MB/],
  "a schematic that understates its size": [{ "a.schem": gzipped(hugeArray, 2000, 100) }, /unpacks to more than/],
  "a pk3": [{ "a.pk3": zipped("maps/a.bsp", 2000) }, /unpacks to more than/],
  "a Unity package": [{ "a.unitypackage": gzipped("", 2000) }, /unpacks to more than/],
  "a PNG of one colour": [{ "a.glb": pictured, "skin.png": pngWith(16384, 1025) }, /unpacks to more than/],
  "a PNG with more data than pixels": [{ "a.glb": pictured, "skin.png": pngWith(8, 2000) }, /skin\.png is damaged/],
};

for (const [name, [files, refusal]] of Object.entries(bombs)) {
  test(name, async (t) => {
    const sandbox = new Sandbox(t);
    const [input] = Object.entries(files).map(([file, content]) => sandbox.write(file, content));
    const { stdout } = await sandbox.run([.../glb|package/.test(input) ? ["export", "source"] : ["convert"], input, "--json"]);
    const { error, warnings } = JSON.parse(stdout);
    assert.match((error ?? warnings[0]).message, refusal);
  });
}
