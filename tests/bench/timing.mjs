import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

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
  console.log(`${what}: ${figure.toFixed(1)} (target ${target})${figure > target ? " MISSED" : ""}`);
  if (figure > target) process.exitCode = 1;
}

/** Or an import's flush would pay for the removal. @param {string} folder */
export function removeAndFlush(folder) {
  fs.rmSync(folder, { recursive: true, force: true });
  spawnSync("sync", ["--file-system", path.dirname(folder)]);
}

/** All that it has used since it started. @param {Sandbox} sandbox */
export function daemonCpuSeconds(sandbox) {
  const fields = fs.readFileSync(`/proc/${sandbox.record().pid}/stat`, "utf8").split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}
