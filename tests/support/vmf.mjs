// Reads the VMFs that dh convert writes, and checks what a compiler would.
import assert from "node:assert/strict";
import fs from "node:fs";

/** @typedef {{ name: string, keys: Record<string, string>, children: Block[] }} Block */
/** @typedef {{ lower: number[], upper: number[], materials: string[], entity: string }} Brush */

/** @param {string} text @returns {Block} */
function parse(text) {
  /** @type {Block[]} */
  const open = [{ name: "", keys: {}, children: [] }];
  for (const [, key, value, name] of text.matchAll(/"([^"\n]*)" "([^"\n]*)"|(\w+)\s*\{|\}/g)) {
    const top = open[open.length - 1];
    if (key) top.keys[key] = value;
    else if (name) open.push(top.children[top.children.push({ name, keys: {}, children: [] }) - 1]);
    else open.pop();
  }
  assert.equal(open.length, 1);
  return open[0];
}

const numbersIn = (/** @type {string} */ text) => (text.match(/-?[\d.]+/g) ?? []).map(Number);

/** Fails unless its six sides are wound to close a box. Its materials are by -X, +X, -Y, +Y, -Z and +Z. @param {Block} solid @param {string} entity @returns {Brush} */
function brushOf(solid, entity) {
  /** @type {Brush} */
  const brush = { lower: [], upper: [], materials: [], entity };
  for (const { keys } of solid.children) {
    const points = numbersIn(keys.plane);
    const [one, other] = [0, 6].map((from) => [0, 1, 2].map((axis) => points[from + axis] - points[3 + axis]));
    const normal = [0, 1, 2].map((axis) => one[(axis + 1) % 3] * other[(axis + 2) % 3] - one[(axis + 2) % 3] * other[(axis + 1) % 3]);
    const axis = normal.findIndex(Boolean);
    assert.equal(normal.filter(Boolean).length, 1, keys.plane);
    (normal[axis] > 0 ? brush.upper : brush.lower)[axis] = points[axis];
    brush.materials[2 * axis + Number(normal[axis] > 0)] = keys.material;
  }
  assert.ok(solid.children.length === 6 && [0, 1, 2].every((axis) => brush.lower[axis] < brush.upper[axis]), `solid ${solid.keys.id}`);
  return brush;
}

export class Vmf {
  /** @param {string} file */
  constructor(file) {
    this.entities = parse(fs.readFileSync(file, "utf8")).children.filter(({ name }) => name === "world" || name === "entity");
    this.brushes = this.entities.flatMap(({ keys, children }) => children.map((solid) => brushOf(solid, keys.classname)));
  }

  /** @param {RegExp} kind @returns {Record<string, any>[]} */
  placed(kind) {
    return this.entities.filter(({ keys }) => keys.origin && kind.test(keys.classname)).map(({ keys }) => ({ ...keys, origin: numbersIn(keys.origin) }));
  }

  /** The brushes that stop a player, and reach into a box. @param {number[]} lower @param {number[]} [upper] */
  solidsIn(lower, upper = lower) {
    const stops = (/** @type {Brush} */ brush) => brush.entity !== "func_buyzone" && !/water/.test(brush.materials[5]);
    return this.brushes.filter((brush) => lower.every((from, axis) => brush.lower[axis] <= upper[axis] && from <= brush.upper[axis]) && stops(brush));
  }

  /** Whether a flood from the void, between the sky's brushes, reaches an entity. */
  leaks() {
    const sky = this.brushes.filter(({ entity, materials }) => entity === "worldspawn" && materials[0] === "tools/toolsskybox");
    const cuts = [0, 1, 2].map((axis) => [...new Set([-1e6, 1e6, ...sky.flatMap(({ lower, upper }) => [lower[axis], upper[axis]])])].sort((a, b) => a - b));
    const isOpen = (/** @type {number[]} */ cell) =>
      cell.every((at, axis) => at >= 0 && at < cuts[axis].length - 1) &&
      !sky.some(({ lower, upper }) => cell.every((at, axis) => lower[axis] <= cuts[axis][at] && cuts[axis][at] < upper[axis]));
    const flooded = new Set(["0,0,0"]);
    for (const cell of flooded) {
      for (let side = 0; side < 6; side++) {
        const next = numbersIn(cell).map((at, axis) => at + (axis === side >> 1 ? 2 * (side & 1) - 1 : 0));
        if (isOpen(next)) flooded.add(`${next}`);
      }
    }
    return this.placed(/./).some(({ origin }) => flooded.has(`${cuts.map((along, axis) => along.findIndex((cut) => cut > origin[axis]) - 1)}`));
  }
}
