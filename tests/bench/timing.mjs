import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { connect } from "../support/fixtures.mjs";
import { binaries } from "../support/sandbox.mjs";

/** @typedef {import("../support/sandbox.mjs").Sandbox} Sandbox */

export const rounds = 7;

/** Runs dh to its end, with its output unread. @param {Sandbox} sandbox @param {string[]} words */
export function runDh(sandbox, words) {
  const { status, stderr } = spawnSync(path.join(binaries, "dh"), words, {
    env: sandbox.env,
    cwd: sandbox.folder,
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`dh ${words.join(" ")}: ${stderr}`);
}

/** The median, in milliseconds. @param {() => unknown} work @param {() => unknown} [prepare] */
export async function time(work, prepare = () => {}, count = rounds) {
  const times = [];
  for (let round = 0; round < count; round++) {
    await prepare();
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Number(times.sort((a, b) => a - b)[count >> 1].toFixed(1));
}

/** @param {Sandbox} sandbox @param {"VmHWM" | "VmRSS"} field */
export function daemonMegabytes(sandbox, field) {
  const status = fs.readFileSync(`/proc/${sandbox.record().pid}/status`, "utf8");
  return Math.round(Number(status.match(new RegExp(`${field}:\\s*(\\d+)`))?.[1]) / 1024);
}

/** Fails the run when a figure is over its target. @param {string} what @param {number} figure @param {number} target */
export function hold(what, figure, target) {
  console.log(`${what}: ${figure.toFixed(2)} (target ${target})${figure > target ? " MISSED" : ""}`);
  if (figure > target) process.exitCode = 1;
}

/** Or an import's flush would pay for the removal. @param {string} folder */
export function removeAndFlush(folder) {
  fs.rmSync(folder, { recursive: true, force: true });
  spawnSync("sync", ["--file-system", path.dirname(folder)]);
}

/** Of the daemon and its tools, and of our children that have ended, which are the runs of dh. @param {Sandbox} sandbox */
export function cpuMilliseconds(sandbox) {
  const ticks = (/** @type {string | number} */ id) => fs.readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15).map(Number);
  return 10 * [...ticks(sandbox.record().pid), ...ticks("self").slice(2)].reduce((sum, part) => sum + part);
}

/** Empties the cache, and the folder `out` that each timed job writes to. @param {Sandbox} sandbox */
export function forgetEverything(sandbox) {
  for (const folder of ["state/cache", "state/exports"]) fs.rmSync(sandbox.path(folder), { recursive: true, force: true });
  removeAndFlush(sandbox.path("out"));
}

/** @typedef {{ words: string[], method?: string, params?: object, count?: number }} Task */

/** One task from nothing, through dh and through RPC, with a daemon that has done no other. @param {Sandbox} sandbox @param {Task} task */
export async function measure(sandbox, { words, method, params, count = rounds }) {
  runDh(sandbox, ["stop"]);
  const client = await connect(sandbox);
  const walls = [];
  const cpus = [];
  for (let round = 0; round < count; round++) {
    forgetEverything(sandbox);
    const before = cpuMilliseconds(sandbox);
    walls.push(await time(() => runDh(sandbox, words), undefined, 1));
    cpus.push(cpuMilliseconds(sandbox) - before);
  }
  const given = { cwd: sandbox.folder, ...params };
  const figures = {
    "dh, ms": walls.sort((a, b) => a - b)[count >> 1],
    ...(method && { "RPC, ms": await time(() => client.runJob(method, given), () => forgetEverything(sandbox), count) }),
    // The kernel counts in ticks of 10 ms, so this is the mean.
    "CPU, ms": Math.round(cpus.reduce((sum, part) => sum + part) / count),
    "peak MB": daemonMegabytes(sandbox, "VmHWM"),
  };
  client.socket.close();
  return figures;
}
