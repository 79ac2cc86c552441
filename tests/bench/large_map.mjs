// A generated map with as many models and textures as the largest known one. docs/performance.md has the method.
import fs from "node:fs";
import path from "node:path";

import { binaries, Sandbox } from "../support/sandbox.mjs";
import { daemonCpuSeconds, daemonMegabytes, hold, removeAndFlush, runDh, time } from "./timing.mjs";

const sandbox = new Sandbox();

/** @param {string} format */
async function timeImport(format) {
  runDh(sandbox, ["stop"]);
  fs.rmSync(sandbox.path("state/cache"), { recursive: true, force: true });
  removeAndFlush(sandbox.path("imported"));
  const importMap = () => runDh(sandbox, ["import", "source-map", "game/maps/large.bsp", "--format", format]);
  const first = await time(importMap, undefined, 1);
  const [cpu, peak] = [daemonCpuSeconds(sandbox), daemonMegabytes(sandbox, "VmHWM")];
  console.log(`The large map as ${format}: ${(first / 1000).toFixed(1)} s, with ${((1000 * cpu) / first).toFixed(2)} cores busy`);
  hold("  peak MB", peak, 1024);
  hold("  unchanged, ms", await time(importMap, undefined, 3), first / 10);
}

try {
  const made = await sandbox.run([sandbox.path("game"), "7000", "12000"], { program: path.join(binaries, "dh_make_large_map") });
  if (made.code !== 0) throw new Error(made.stderr);
  await timeImport("pallet");
  await timeImport("glb");
} finally {
  await sandbox.dispose();
}
