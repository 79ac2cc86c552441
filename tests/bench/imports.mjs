// Times whole commands as a user runs them, and the same jobs over RPC. docs/performance.md has the method.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { connect, makeHeavy, makeSample } from "../support/fixtures.mjs";
import { corpus, Sandbox } from "../support/sandbox.mjs";
import { cpuMilliseconds, daemonMegabytes, forgetEverything, hold, measure, removeAndFlush, rounds, runDh, time } from "./timing.mjs";

const corpusMaps = [
  "tf2-community/maps/pl_minepit.bsp",
  "csgo-community/maps/cs_assault_classic.bsp",
  "css-community/maps/fy_iceworld.bsp",
  "ricochet/maps/rc_deathmatch2.bsp",
];

const sandbox = new Sandbox();
const out = sandbox.path("out");
const dh = (/** @type {string[]} */ ...words) => runDh(sandbox, words);
const emptyOutput = () => forgetEverything(sandbox);

/** @param {string} map */
async function timeImports(map) {
  const words = ["import", "source-map", map, "--out", out];
  const figures = await measure(sandbox, { words, method: "import.map", params: { map, out } });
  const unchanged = await time(() => dh(...words));
  hold(`${path.basename(map)} unchanged, ms`, unchanged, 25);
  return {
    ...figures,
    unchanged,
    "from the cache": await time(() => dh(...words), () => removeAndFlush(out)),
    GLB: await time(() => dh(...words, "--format", "glb"), emptyOutput),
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
  hold("dh status that starts the daemon, ms", await time(() => dh("status"), () => dh("stop")), 25);
  // Node takes as long to start any program as this one takes to run.
  const nodesOwn = await time(() => spawnSync("/bin/true", { stdio: ["ignore", "ignore", "pipe"] }), undefined, 51);
  hold("dh status, less the time of /bin/true, ms", (await time(() => dh("status"), undefined, 51)) - nodesOwn, 5);

  makeHeavy(sample.game);
  const cancels = [await slowestCancel(sample.map, 1500)];
  if (corpus) cancels.push(await slowestCancel(inCorpus("csgo-community/maps/fy_mario_quick.bsp.bz2"), 500));
  hold("Slowest cancel, ms", Math.max(...cancels), 200);

  await sleep(2500);
  hold("The daemon, idle after all that, MB", daemonMegabytes(sandbox, "VmRSS"), 30);
  const before = cpuMilliseconds(sandbox);
  await sleep(5000);
  hold("Its CPU in 5 idle seconds, ms", cpuMilliseconds(sandbox) - before, 0);
} finally {
  await sandbox.dispose();
}
