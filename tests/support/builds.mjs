// Small Minecraft builds, as their tools would write them.
import zlib from "node:zlib";

/** @typedef {[tag: number, bytes: Buffer]} Tagged */

const int = (/** @type {number} */ value) => Buffer.from(Int32Array.of(value).buffer).reverse();
const text = (/** @type {string} */ value) => Buffer.concat([int(Buffer.byteLength(value)).subarray(2), Buffer.from(value)]);

/** A number is an int. @param {any} value @returns {Tagged} */
function tagged(value) {
  if (typeof value === "number") return [3, int(value)];
  if (typeof value === "string") return [8, text(value)];
  if (Buffer.isBuffer(value)) return [7, Buffer.concat([int(value.length), value])];
  if (value instanceof BigUint64Array) return [12, Buffer.concat([int(value.length), Buffer.from(value.slice().buffer).swap64()])];
  if (Array.isArray(value)) return [9, Buffer.concat([Buffer.of(value.length > 0 ? tagged(value[0])[0] : 0), int(value.length), ...value.map((item) => tagged(item)[1])])];
  const entries = Object.entries(value).map(([name, inner]) => ({ name, parts: tagged(inner) }));
  return [10, Buffer.concat([...entries.flatMap(({ name, parts }) => [Buffer.of(parts[0]), text(name), parts[1]]), Buffer.of(0)])];
}

/** Not packed. @param {object} root */
export const nbtOf = (root) => Buffer.concat([Buffer.of(10), text("Schematic"), tagged(root)[1]]);

/** @param {number[]} size @param {(x: number, y: number, z: number) => string | false | undefined} blockAt @param {object} [more] */
export function spongeOf([Width, Height, Length], blockAt, more = {}) {
  /** @type {Record<string, number>} */
  const Palette = {};
  const BlockData = Buffer.alloc(Width * Height * Length).map((_, at) => {
    const state = blockAt(at % Width, Math.floor(at / Width / Length), Math.floor(at / Width) % Length) || "air";
    return (Palette[/^\w+:/.test(state) ? state : `minecraft:${state}`] ??= Object.keys(Palette).length);
  });
  return zlib.gzipSync(nbtOf({ Version: 2, DataVersion: 3465, Width, Height, Length, Palette, BlockData, ...more }));
}

/** A region file with one chunk, at `x` and `z` within it. @param {number} x @param {number} z @param {object} chunk */
export function regionOf(x, z, chunk) {
  const packed = zlib.deflateSync(nbtOf(chunk));
  const head = Buffer.alloc(8192);
  head.writeUInt32BE((2 << 8) | 1, 4 * (32 * z + x));
  return Buffer.concat([head, int(packed.length + 1), Buffer.of(2), packed]);
}
