// Small levels, as their editors and compilers would write them.
import zlib from "node:zlib";

/** The three points of each side of a box, clockwise from outside. @param {number[]} box */
function sidesOf([x, y, z, X, Y, Z]) {
  return [
    [[x, Y, Z], [X, Y, Z], [X, y, Z]],
    [[x, y, z], [X, y, z], [X, Y, z]],
    [[x, Y, Z], [x, y, Z], [x, y, z]],
    [[X, Y, z], [X, y, z], [X, y, Z]],
    [[X, Y, Z], [x, Y, Z], [x, Y, z]],
    [[X, y, z], [x, y, z], [x, y, Z]],
  ].map((points) => points.map((point) => `( ${point.join(" ")} )`).join(" "));
}

/** @param {number[]} box */
export const mapBrush = (box, texture = "brick") => `{\n${sidesOf(box).map((side) => `${side} ${texture} 0 0 0 1 1\n`).join("")}}\n`;

/** @param {number[]} box */
export const vmfSolid = (box, texture = "brick/wall") => `solid {\n${sidesOf(box).map((side) => `side { "plane" "${side}" "material" "${texture}" }\n`).join("")}}\n`;

/** @param {string} kind @param {string} [more] */
export const entity = (kind, more = "") => `{\n"classname" "${kind}"\n${more}}\n`;

/** The boxes around 256 by 256 by 128 units. @param {number} thickness */
export function roomOf(thickness) {
  const [low, high, top] = [-thickness, 256 + thickness, 128 + thickness];
  return [
    [low, low, low, high, high, 0],
    [low, low, 128, high, high, top],
    [low, low, 0, 0, high, 128],
    [256, low, 0, high, high, 128],
    [0, low, 0, 256, 0, 128],
    [0, 256, 0, 256, high, 128],
  ];
}

/** @param {string} [brushes] @param {string} [entities] */
export const roomMap = (brushes = "", entities = "", thickness = 32) =>
  entity("worldspawn", roomOf(thickness).map((box) => mapBrush(box)).join("") + brushes) + entity("info_player_start", '"origin" "48 48 24"\n') + entities;

/** A Halo cache whose one BSP is open above a floor of wood, 4 units square, with a sky 2 above it. @param {number} version */
export function haloCache(version) {
  const file = Buffer.alloc(0x3000);
  const words = (/** @type {number} */ at, /** @type {number[]} */ ...values) => values.forEach((value, index) => file.writeUInt32LE(value >>> 0, at + 4 * index));
  const floats = (/** @type {number} */ at, /** @type {number[]} */ ...values) => values.forEach((value, index) => file.writeFloatLE(value, at + 4 * index));
  const tag = (/** @type {number} */ at) => 0x40440000 + at - 0x2000;
  const bsp = (/** @type {number} */ at) => 0x41000000 + at - 0x800;
  file.write("daeh");
  words(4, version, file.length, 0, 0x2000, 0x1000);
  const entries = version === 5 ? 0x2024 : 0x2028;
  words(0x2000, tag(entries), 0);
  words(entries + 0x10, tag(0x2100), tag(0x2200));
  file.write("levels\\test\\box", 0x2100);
  words(0x2200 + 0x354, 1, tag(0x2900));
  floats(0x2900, 1, 1, 0);
  words(0x2200 + 0x5a4, 1, tag(0x2a00));
  words(0x2a00, 0x800, 0x1800, bsp(0x800));

  words(0x800, bsp(0x820));
  words(0x820 + 0xa4, 1, bsp(0xb00), 0, 1, bsp(0xb20));
  words(0xb00 + 16, 4 << 16);
  [[1, 0xc00], [2, 0xd00], [0, 0], [0, 0], [0, 0], [2, 0xe00], [8, 0xf00], [8, 0x1000]].forEach(([count, at], index) => words(0xb20 + 12 * index, count, bsp(at)));
  words(0xc00, 0, -1, 0x80000000);
  floats(0xd00, 0, 0, 1, 0, 0, 0, -1, -2);
  words(0xe00, 0, 0, 0, 1, 4, 0xffff0000);
  for (let edge = 0; edge < 8; edge++) {
    const next = (edge & 4) | ((edge + 1) & 3);
    words(0xf00 + 24 * edge, edge, next, next, 0, edge >> 2, -1);
    floats(0x1000 + 16 * edge, [0, 4, 4, 0][edge & 3], [0, 0, 4, 4][edge & 3], edge < 4 ? 0 : 2);
  }
  return version === 5 ? Buffer.concat([file.subarray(0, 0x800), zlib.deflateSync(file.subarray(0x800))]) : file;
}
