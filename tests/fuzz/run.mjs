// node tests/fuzz/run.mjs <seconds for each target> [targets]
// What a run learns is kept for the next in fuzz/<target>, beside the build's bin folder. So are its log and findings.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { connect } from "../support/fixtures.mjs";
import { repository, Sandbox } from "../support/sandbox.mjs";
import { literalsIn, makeSeeds } from "./seeds.mjs";

const program = path.resolve(process.env.DH_FUZZER ?? path.join(repository, "build/sanitized/bin/dh_fuzz"));

/** The folders whose string literals are a target's dictionary. @type {Record<string, string[]>} */
const vocabularies = {
  vmt: ["platforms/source/import/materials"],
  entities: ["platforms/source/import/logic", "platforms/source/import/world"],
  sound_scripts: ["platforms/source/import/sound"],
  play: ["core/logic"],
  qc: ["platforms/source/compile/qc"],
  gltf: ["platforms/gltf/read"],
  unity: ["platforms/unity"],
  pallet: ["platforms/digitalheaven/avatars"],
};

/** Gives the names of all targets. @param {Sandbox} sandbox */
async function writeSeeds(sandbox) {
  const client = await connect(sandbox);
  const { methods } = await client.call("rpc.discover", {});
  client.socket.close();
  for (const [target, seeds] of Object.entries(await makeSeeds(sandbox, methods))) seeds.forEach((seed, number) => sandbox.write(`seeds/${target}/${number}`, seed));
  await sandbox.run(["stop"]);
  return execFileSync(program, { env: { ...sandbox.env, DH_FUZZ_SEEDS: sandbox.path("seeds") }, encoding: "utf8" }).trim().split("\n");
}

/** Says whether it found nothing. @param {Sandbox} sandbox @param {string} target @param {number} seconds */
function fuzz(sandbox, target, seconds) {
  const kept = path.join(program, "../../fuzz", target);
  fs.mkdirSync(path.join(kept, "corpus"), { recursive: true });
  const words = new Set((vocabularies[target] ?? []).flatMap(literalsIn).filter((word) => /^[\w$%.]{2,40}$/.test(word)));
  const dictionary = sandbox.write("dictionary", [...words.add("0")].map((word) => `"${word}"\n`).join(""));

  const log = path.join(kept, "log.txt");
  const output = fs.openSync(log, "w");
  const { status } = spawnSync(program, [
    `-max_total_time=${seconds}`, "-timeout=20", "-rss_limit_mb=3072", "-malloc_limit_mb=2048", "-print_final_stats=1", "-entropic_scale_per_exec_time=1",
    `-dict=${dictionary}`, `-artifact_prefix=${kept}/`, path.join(kept, "corpus"), sandbox.path("seeds", target),
  ], { cwd: sandbox.folder, env: { UBSAN_OPTIONS: "print_stacktrace=1", ...sandbox.env, TMPDIR: sandbox.folder, DH_FUZZ_TARGET: target }, stdio: ["ignore", output, output] });
  fs.closeSync(output);

  const text = fs.readFileSync(log, "utf8");
  const last = (/** @type {RegExp} */ pattern) => [...text.matchAll(pattern)].at(-1)?.[1] ?? "?";
  console.log(`${target.padEnd(14)}${last(/executed_units: (\d+)/g).padStart(9)} executions${last(/cov: (\d+)/g).padStart(8)} edges`);
  if (status !== 0) console.log(`  ${last(/SUMMARY: (.*)/g)}\n  ${log}\n  DH_FUZZ_TARGET=${target} ${program} ${last(/Test unit written to (.*)/g)}`);
  return status === 0;
}

const [seconds, ...named] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(seconds)) {
  console.error("Usage: node tests/fuzz/run.mjs <seconds for each target> [targets]");
  process.exit(2);
}
const scratch = new Sandbox();
try {
  const targets = await writeSeeds(scratch);
  const unknown = named.find((name) => !targets.includes(name));
  if (unknown) throw new Error(`There is no target ${unknown}, only ${targets.join(", ")}.`);
  for (const target of named.length > 0 ? named : targets) {
    if (!fuzz(scratch, target, Number(seconds))) process.exitCode = 1;
  }
} finally {
  await scratch.dispose();
}
