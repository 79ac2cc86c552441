// Prints blocks.txt, whose lines block_data.cpp describes. It needs npm's minecraft-data and minecraft-assets, which
// are too large to install for everyone:
//   node generate.mjs <folder that holds their node_modules> > blocks.txt
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { PNG } from "pngjs";

/** @typedef {{ name: string, values?: string[] }} Property */
/** @typedef {{ name: string, states: Property[], defaultState: number, minStateId: number, emitLight: number, transparent: boolean }} Block */

const installed = createRequire(path.resolve(process.argv[2], "index.js"));
const dataOf = installed("minecraft-data");
const versions = ["1.13.2", "1.14.4", "1.15.2", "1.16.5", "1.17.1", "1.19.2", "1.20.1", "1.21.1", "1.21.4", "1.21.5", "1.21.11"];
const assets = path.join(path.dirname(installed.resolve("minecraft-assets")), "minecraft-assets/data", versions[versions.length - 1]);
/** @type {Record<string, string>} */
const renamed = { grass: "short_grass", grass_path: "dirt_path", chain: "iron_chain", sign: "oak_sign", wall_sign: "oak_wall_sign" };
const newest = dataOf(versions[versions.length - 1]);

/** Gives each different line a number. @param {string} letter */
function table(letter) {
  /** @type {Map<string, number>} */
  const numbers = new Map();
  return (/** @type {string} */ line) => {
    if (!numbers.has(line)) console.log(`${letter} ${line}`.trim());
    return numbers.get(line) ?? numbers.set(line, numbers.size).size - 1;
  };
}
const [shape, layout] = [table("S"), table("L")];

/** @param {Block} block */
function layoutOf({ name, states, defaultState, minStateId }) {
  const { blocks, shapes } = newest.blockCollisionShapes;
  /** @type {number[]} */
  const numbers = [blocks[name]].flat().map((id) => shape(shapes[id].flat().map((/** @type {number} */ along) => Math.max(0, Math.round(32 * along))).join(" ")));
  const properties = states.map((one) => `${one.name}=${one.values ?? "true,false"}`);
  return layout([defaultState - minStateId, new Set(numbers).size === 1 ? numbers[0] : numbers, ...properties].join(" "));
}

/** The whole block that a slab, a fence or the like is made of. @param {string} name */
function baseOf(name) {
  const stem = name.replace(/_(stairs|slab|wall|fence|fence_gate|carpet|pane|pressure_plate|button)$/, "");
  return (stem !== name && [`${stem}_planks`, stem, `${stem}s`, `${stem}_block`, `${stem}_wool`].find((one) => newest.blocksByName[one])) || name;
}

/** @param {string} name */
function colorOf(name) {
  const listed = installed(path.join(assets, "blocks_textures.json")).find((/** @type {Block} */ one) => one.name === name)?.texture ?? "stone";
  const own = name.replace(/^(waxed|infested)_/, "");
  const names = [name === "grass_block" ? "grass_block_top" : own, `${own}_side`, `${own}_still`, path.basename(listed), "stone"];
  const file = names.map((one) => path.join(assets, "blocks", `${one}.png`)).find((one) => fs.existsSync(one)) ?? "";
  const { data } = PNG.sync.read(fs.readFileSync(file));
  const sums = [0, 0, 0, 1e-9];
  data.forEach((value, at) => (sums[at % 4] += at % 4 === 3 ? value : value * data[at | 3]));
  const mean = sums.slice(0, 3).map((sum) => sum / sums[3]);
  // The game tints these by their biome. Here it is the plains.
  const isGray = Math.max(...mean) - Math.min(...mean) < 12;
  const tint = !isGray ? 0xffffff : /water|bubble_column/.test(name) ? 0x3f76e4 : /leaves|vine|lily/.test(name) ? 0x77ab2f : /grass|fern/.test(name) ? 0x91bd59 : 0xffffff;
  return mean.map((value, at) => Math.round((value * ((tint >> (16 - 8 * at)) & 255)) / 255).toString(16).padStart(2, "0")).join("");
}

console.log("# Made by generate.mjs from PrismarineJS's minecraft-data (MIT). Colours are the means of the blocks' textures.");
for (const name of [...Object.keys(newest.blocksByName), ...Object.keys(renamed)]) {
  /** @type {Block} */
  const block = newest.blocksByName[renamed[name] ?? name];
  const since = versions.map((version) => dataOf(version)).find((data) => data.blocksByName[name]).version.dataVersion;
  const base = baseOf(block.name);
  console.log(`B ${name} ${layoutOf(block)} ${since} ${block.emitLight} ${Number(newest.blocksByName[base].transparent)} ${colorOf(base)} ${base}`);
}

// The old ids' states are those of 1.13, and are brought up to 1.16.
for (const [id, old] of Object.entries(dataOf.legacy.pc.blocks)) {
  let state = old.replace("minecraft:", "").replace(/^(wall_)?sign/, "oak_$&").replace(/^stone_slab/, "smooth_stone_slab");
  if (/_wall\[/.test(state)) state = state.replace(/(east|west|north|south)=\w+/g, "$1=none");
  const [name, ...pairs] = state.split(/[[\],]/).filter(Boolean);
  /** @type {Property[]} */
  const known = dataOf("1.16.5").blocksByName[name].states;
  const valid = pairs.filter((/** @type {string} */ pair) => known.some((one) => pair.startsWith(`${one.name}=`)));
  console.log(`O ${id.replace(":", " ")} ${name}${valid.length > 0 ? `[${valid}]` : ""}`);
}
