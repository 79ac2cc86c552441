// Generated inputs: ten times the size, and two cores against one. docs/performance.md has the method.
import fs from "node:fs";
import path from "node:path";

import { humanVrm } from "../support/avatars.mjs";
import { mapBrush, roomMap } from "../support/levels.mjs";
import { tubeQc, tubeSmd } from "../support/qc.mjs";
import { binaries, Sandbox } from "../support/sandbox.mjs";
import { hold, measure, runDh, time } from "./timing.mjs";

/** @typedef {import("./timing.mjs").Task} Task */

const sandbox = new Sandbox();

/** @param {number[]} counts Of models, textures and probes. @returns {Promise<Task>} */
async function largeMap(...counts) {
  fs.rmSync(sandbox.path("game"), { recursive: true, force: true });
  const made = await sandbox.run([sandbox.path("game"), ...counts.map(String)], { program: path.join(binaries, "dh_make_large_map") });
  if (made.code !== 0) throw new Error(made.stderr);
  return { words: ["import", "source-map", "game/maps/large.bsp", "--out", "out"], count: counts[1] > 5000 ? 1 : 5 };
}

/** @param {number} count */
const pillars = (count) => Array.from({ length: count }, (_, at) => [64 * (at % 100), 64 * Math.floor(at / 100)]).map(([x, y]) => mapBrush([x, y, 0, x + 40, y + 40, 500])).join("");

/** By the time that the larger may take, in ms. @type {[string, number, (times: number) => Promise<Task>][]} */
const growing = [
  ["A map of 700 models and 1,200 textures", Infinity, (times) => largeMap(70 * times, 120 * times, 0)],
  ["A model of 100,000 triangles", 500, async (times) => {
    sandbox.write("tube.smd", tubeSmd({ bones: 100, rings: 50 * times, sides: 100 }));
    return { words: ["compile", sandbox.write("tube.qc", tubeQc), "--out", "out"], count: 5 };
  }],
  ["An avatar of 100,000 triangles", 2000, async (times) => ({ words: ["export", "source", sandbox.write("a.vrm", humanVrm({ sides: Math.round(12.4 * Math.sqrt(times)), materials: 8 })), "--out", "out"], count: 5 })],
  ["A level of 20,000 brushes", Infinity, async (times) => ({ words: ["convert", sandbox.write("a.map", roomMap(pillars(2000 * times))), "--out", "out/a.schem"], count: 5 })],
];

/** @param {string} name @param {Task} task */
async function compareCores(name, task) {
  const on = async (/** @type {number} */ threads) => {
    sandbox.env.DH_THREADS = `${threads}`;
    return measure(sandbox, task);
  };
  const [one, two] = [await on(1), await on(2)];
  console.table({ [`${name}, one core`]: one, [`${name}, two cores`]: two });
  hold("  1.8 over the gain", 1.8 / (one["dh, ms"] / two["dh, ms"]), 1);
  // A wait for the disk counts as serial too.
  hold("  % of the work that is serial", (100 * (2 * two["dh, ms"] - two["CPU, ms"])) / two["CPU, ms"], 5);
  console.log(`  unchanged, ms: ${await time(() => runDh(sandbox, task.words), undefined, 3)}`);
}

try {
  for (const [name, target, make] of growing) {
    const [tenth, whole] = [await measure(sandbox, await make(1)), await measure(sandbox, await make(10))];
    console.table({ "A tenth": tenth, [name]: whole });
    if (target < Infinity) hold("  ms", whole["dh, ms"], target);
    for (const figure of /** @type {const} */ (["dh, ms", "peak MB"])) hold(`  ${figure}, ratio`, whole[figure] / tenth[figure], 12);
  }
  await compareCores("200 bound probes", await largeMap(0, 0, 200));
  await compareCores("12,000 textures", await largeMap(7000, 12000, 0));
} finally {
  await sandbox.dispose();
}
