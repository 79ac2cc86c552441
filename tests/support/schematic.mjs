// Reads the Sponge files that dh convert writes, and walks about in them.
import fs from "node:fs";
import zlib from "node:zlib";

/** @param {Buffer} file @returns {any} */
export function readNbt(file) {
  const bytes = zlib.gunzipSync(file);
  let at = 0;
  const take = (/** @type {number} */ size) => bytes.subarray(at, (at += size));
  const text = () => take(take(2).readUInt16BE()).toString();
  /** @param {number} tag @returns {any} */
  const value = (tag) => {
    if (tag <= 3) return take(2 ** (tag - 1)).readIntBE(0, 2 ** (tag - 1));
    if (tag === 4) return take(8).readBigInt64BE();
    if (tag <= 6) return tag === 5 ? take(4).readFloatBE() : take(8).readDoubleBE();
    if (tag === 7) return take(value(3));
    if (tag === 8) return text();
    if (tag === 10) {
      const entries = [];
      for (let inner; (inner = value(1)) !== 0; ) entries.push([text(), value(inner)]);
      return Object.fromEntries(entries);
    }
    const inner = tag === 9 ? value(1) : tag - 8;
    return Array.from({ length: value(3) }, () => value(inner));
  };
  take(1);
  text();
  return value(10);
}

export class Blocks {
  /** @param {{ out: string, origin: number[] }} result */
  constructor({ out, origin }) {
    const nbt = readNbt(fs.readFileSync(out));
    this.size = [nbt.Width, nbt.Height, nbt.Length];
    this.origin = origin;
    /** @type {string[]} */
    this.palette = [];
    for (const [state, place] of Object.entries(nbt.Palette)) this.palette[place] = state.replace("minecraft:", "");
    this.cells = new Uint16Array(nbt.Width * nbt.Height * nbt.Length);
    for (let cell = 0, at = 0, data = nbt.BlockData; cell < this.cells.length; cell++)
      this.cells[cell] = data[at] < 128 ? data[at++] : (data[at++] & 127) | (data[at++] << 7);
  }

  /** Undefined outside. @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    const [width, height, length] = this.size;
    if (x < 0 || y < 0 || z < 0 || x >= width || y >= height || z >= length) return undefined;
    return this.palette[this.cells[(y * length + z) * width + x]];
  }

  /** The open cells that connect to the start, and whether they reach the outside. */
  flood() {
    const [width, height, length] = this.size;
    const isOpen = this.palette.map((block) => ["air", "water", "lava"].includes(block));
    const seen = new Uint8Array(this.cells.length);
    const holds = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ z) => this.at(x, y, z) !== undefined && seen[(y * length + z) * width + x] === 1;
    /** @type {number[][]} */
    const reached = [];
    const enter = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ z) => {
      const cell = (y * length + z) * width + x;
      if (isOpen[this.cells[cell]] && !seen[cell]) seen[cell] = Math.sign(reached.push([x, y, z]));
    };
    enter(this.origin[0], this.origin[1], this.origin[2]);
    for (const [x, y, z] of reached) {
      if (x * y * z === 0 || x === width - 1 || y === height - 1 || z === length - 1) return { reached, holds, leaks: true };
      for (const step of [-1, 1]) {
        enter(x + step, y, z);
        enter(x, y + step, z);
        enter(x, y, z + step);
      }
    }
    return { reached, holds, leaks: false };
  }
}

/** Of what can be reached in either, the share that can in both. Their starts may be a cell apart. @param {Blocks} one @param {Blocks} other */
export function overlapOf(one, other) {
  const [first, second] = [one.flood(), other.flood()];
  let most = 0;
  for (let shift = 0; shift < 27; shift++) {
    const [east, up, south] = one.origin.map((along, axis) => other.origin[axis] - along + (Math.floor(shift / 3 ** axis) % 3) - 1);
    most = Math.max(most, first.reached.filter(([x, y, z]) => second.holds(x + east, y + up, z + south)).length);
  }
  return most / (first.reached.length + second.reached.length - most);
}

/** A state as it is once north and south have changed places. @param {string | undefined} state */
export function mirrored(state) {
  /** @type {Record<string, string>} */
  const opposite = { north: "south", south: "north", left: "right", right: "left" };
  return state?.replace(/north|south|left|right/g, (word) => opposite[word]);
}
