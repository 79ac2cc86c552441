// Times whole commands as a user runs them, and the same jobs over RPC. docs/performance.md has the method.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { connect, makeHeavy, makeSample } from "../support/fixtures.mjs";
import { corpus, Sandbox } from "../support/sandbox.mjs";
import { daemonMegabytes, hold, removeAndFlush, rounds, runDh, time } from "./timing.mjs";

const corpusMaps = [
  "tf2-community/maps/pl_minepit.bsp",
  "csgo-community/maps/cs_assault_classic.bsp",
  "css-community/maps/fy_iceworld.bsp",
  "ricochet/maps/rc_deathmatch2.bsp",
];

const sandbox = new Sandbox();
const out = sandbox.path("out");
const dh = (/** @type {string[]} */ ...words) => runDh(sandbox, words);
const emptyOutputOnly = () => removeAndFlush(out);

function emptyOutput() {
  fs.rmSync(sandbox.path("state/cache"), { recursive: true, force: true });
  emptyOutputOnly();
}

function coldStart() {
  dh("stop");
  emptyOutput();
}

/** @param {string} map */
async function timeImports(map) {
  const words = ["import", "source-map", map, "--out", out];
  const cold = await time(() => dh(...words), coldStart);
  const peak = daemonMegabytes(sandbox, "VmHWM");
  const client = await connect(sandbox);
  const pallet = await time(() => dh(...words), emptyOutput);
  const unchanged = await time(() => dh(...words));
  hold(`${path.basename(map)} unchanged, ms`, unchanged, Math.max(25, pallet / 10));
  return {
    pallet,
    unchanged,
    "from the cache": await time(() => dh(...words), emptyOutputOnly),
    GLB: await time(() => dh(...words, "--format", "glb"), emptyOutput),
    "pallet by RPC": await time(() => client.runJob("import.map", { map, out }), emptyOutput),
    "pallet, starting dhd": cold,
    "peak MB": peak,
  };
}

/** The longest wait for a cancel, tried at moments all through a job. @param {string} map @param {number} spanMs */
async function slowestCancel(map, spanMs) {
  const client = await connect(sandbox);
  let slowest = 0;
  for (let moment = 0; moment < 10; moment++) {
    emptyOutput();
    const { job } = await client.call("import.map", { map, out });
    await sleep((spanMs * moment) / 10);
    const start = performance.now();
    await client.call("job.cancel", { job });
    await client.finalEvent(job);
    slowest = Math.max(slowest, performance.now() - start);
  }
  return slowest;
}

try {
  const sample = await makeSample(sandbox);
  const inCorpus = (/** @type {string} */ file) => path.resolve(corpus ?? "", "source", file);
  if (!corpus) console.log("DH_CORPUS is not set, so only the sample is timed.");
  /** @type {Record<string, object>} */
  const table = {};
  for (const map of [sample.map, ...(corpus ? corpusMaps.map(inCorpus) : [])]) {
    table[path.basename(map, ".bsp")] = await timeImports(map);
  }
  console.log(`Import with an empty cache into an empty folder, in ms, median of ${rounds}:`);
  console.table(table);
  console.log(`dh status: ${await time(() => dh("status"))} ms; starting dhd: ${await time(() => dh("status"), coldStart)} ms`);

  makeHeavy(sample.game);
  const cancels = [await slowestCancel(sample.map, 1500)];
  if (corpus) cancels.push(await slowestCancel(inCorpus("csgo-community/maps/fy_mario_quick.bsp.bz2"), 500));
  hold("Slowest cancel, ms", Math.max(...cancels), 200);

  await sleep(2500);
  console.log(`The daemon, idle after all that: ${daemonMegabytes(sandbox, "VmRSS")} MB`);
} finally {
  await sandbox.dispose();
}
