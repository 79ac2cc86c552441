// Times dh convert on the rows of mc2source's baseline, and converts every map of Debian's freedoom and
// openarena-081-maps. docs/performance.md has the method.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { corpus, Sandbox } from "../support/sandbox.mjs";
import { Blocks } from "../support/schematic.mjs";
import { daemonMegabytes, hold, runDh, time } from "./timing.mjs";

const games = process.env.DH_DEBIAN_GAMES ?? "/usr/share/games";
const [doom1, doom2, arena] = ["doom/freedoom1.wad", "doom/freedoom2.wad", "openarena/baseoa/pak1-maps.pk3"].map((name) => path.join(games, name));

/** With mc2source's milliseconds and bytes, and how many times faster we must be. @type {[string, string, number, number, number, number][]} */
const rows = [
  [doom2, "MAP12", 8, 2510, 612801, 10],
  [doom2, "MAP23", 16, 1560, 221491, 10],
  [doom2, "MAP23", 8, 11190, 1187058, 30],
  [arena, "ctf_inyard", 16, 1290, 125885, 10],
  [arena, "ctf_inyard", 8, 7280, 631207, 10],
  [arena, "czest2ctf", 32, 2560, 74022, 10],
  [arena, "czest2ctf", 16, 16560, 455751, 10],
  [arena, "czest2ctf", 8, 132230, 3132307, 60],
];

/** With mc2source's milliseconds and brushes. @type {[string, number, number][]} */
const builds = [
  ["oa_dm1", 190, 2301],
  ["ctf_inyard", 470, 8778],
  ["czest2ctf", 1310, 8425],
];

/** How much slower this machine is now than the one on which mc2source was timed, where this took 1,361 ms. */
async function slowness() {
  const factor = (await time(() => execFileSync("gzip", ["-6", "-c", doom2], { stdio: "ignore" }), undefined, 3)) / 1361;
  console.log(`gzip is ${factor.toFixed(2)} times slower than where mc2source was timed, and its times are multiplied by that.`);
  return factor;
}

const sandbox = new Sandbox();
try {
  const isThere = fs.existsSync(doom2) && fs.existsSync(arena);
  if (!isThere) console.log(`Skipped: freedoom and openarena-081-maps are not under ${games}; see DH_DEBIAN_GAMES.`);
  const factor = isThere ? await slowness() : 1;
  for (const [file, map, scale, theirTime, theirBytes, times] of isThere ? rows : []) {
    const words = [file === arena ? "pk32mc" : "wad2mc", file, "--map", map, "--scale", `${scale}`, "--max-cells", "2e9", "--out", "out.schematic"];
    hold(`${map} at ${scale}, with the daemon's start, ms`, await time(() => runDh(sandbox, words), () => sandbox.run(["stop"]), 3), Math.round((factor * theirTime) / times));
    hold("  MB", daemonMegabytes(sandbox, "VmHWM"), 400);
    hold("  its size over theirs", fs.statSync(sandbox.path("out.schematic")).size / theirBytes, 2);
  }
  for (const [map, theirTime, theirBrushes] of isThere ? builds : []) {
    runDh(sandbox, ["pk32mc", arena, "--map", map, "--max-cells", "2e9", "--out", "build.schematic"]);
    const words = ["mc2source", "build.schematic", "--out", "build.vmf"];
    const prepare = () => sandbox.run(["stop"]).then(() => fs.rmSync(sandbox.path("build.vmf"), { force: true }));
    hold(`${map} to a VMF, with the daemon's start, ms`, await time(() => runDh(sandbox, words), prepare), Math.round((factor * theirTime) / 5));
    hold("  brushes", (await sandbox.json(words)).brushes, theirBrushes / 2);
    console.log(`  and back: ${await time(() => runDh(sandbox, ["vmf2mc", "build.vmf", "--out", "back.schematic"]))} ms`);
  }
  for (const out of corpus ? ["large.vmf", "large.litematic"] : []) {
    const words = ["convert", `${corpus}/levels/sponge/large_schematic.schem`, "--out", out];
    hold(`The 256-cube to ${out}, ms`, await time(() => sandbox.run(words), () => sandbox.run(["stop"]), 3), 1000);
    hold("  MB", daemonMegabytes(sandbox, "VmHWM"), 300);
  }
  for (const file of isThere ? [doom1, doom2, arena] : []) {
    const { maps } = await sandbox.json(["convert", file, "--list"]);
    const all = () => maps.forEach((/** @type {string} */ map) => runDh(sandbox, ["convert", file, "--map", map, "--out", "out.schem"]));
    console.log(`All ${maps.length} maps of ${path.basename(file)}: ${await time(all, undefined, 1)}`);
    let leaking = 0;
    for (const map of maps) leaking += Number(new Blocks(await sandbox.json(["convert", file, "--map", map, "--sky", "--out", "out.schem"])).flood().leaks);
    hold("  those that leak", leaking, 0);
  }
} finally {
  await sandbox.dispose();
}
