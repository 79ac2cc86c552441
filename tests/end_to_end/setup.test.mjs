// dh doctor, dh autostart and the reference that the packages hold.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { makeInstall } from "../support/fixtures.mjs";
import { filesUnder, Sandbox } from "../support/sandbox.mjs";

test("doctor says what was found, and what to do about the rest", async (t) => {
  const sandbox = new Sandbox(t);
  const findings = async (env) => Object.fromEntries((await sandbox.json(["doctor"], { env })).findings.map((one) => [one.subject, one]));
  const bare = await findings({ DH_WINE: "no-such-wine" });
  assert.deepEqual(Object.keys(bare), ["Steam", "Games", "Garry's Mod", "studiomdl", "Wine", "Workspace", "Addon"]);
  for (const { found, detail, advice } of Object.values(bare)) assert.ok(!found && detail && advice, detail);
  assert.match(bare.Wine.detail, /no-such-wine, which DH_WINE names/);

  await makeInstall(sandbox, { folders: 3, vpkSets: 2, addons: 2, files: 200, looseFiles: 10, maps: 3 });
  const [studiomdl, wine] = ["studiomdl.exe", "wine"].map((name) => sandbox.write(`tools/${name}`, ""));
  const full = await findings({ DH_STUDIOMDL: studiomdl, DH_WINE: wine, DH_WORKSPACE: "tools" });
  assert.deepEqual(Object.values(full).filter((one) => !one.found || one.advice).map((one) => one.subject), ["Addon"]);
  assert.deepEqual([full.studiomdl.detail, full.Wine.detail, full.Workspace.detail], [studiomdl, wine, sandbox.path("tools")]);
  assert.match(full["Garry's Mod"].detail, /garrysmod$/);
});

test("autostart is switched on and off", async (t) => {
  const sandbox = new Sandbox(t);
  const { place } = await sandbox.json(["autostart", "on"]);
  assert.deepEqual(filesUnder(sandbox.path("user")).map((file) => sandbox.path("user", file)), [place]);
  await sandbox.json(["autostart", "off"]);
  assert.deepEqual(filesUnder(sandbox.path("user")), []);
});

test("a command of DigitalHeaven's own dh is called that", async (t) => {
  const { code, stderr } = await new Sandbox(t).run(["build", "--clean"]);
  assert.equal(code, 2);
  assert.match(stderr, /dh build belongs to DigitalHeaven's own CLI/);
});

test("bash completes commands, flags and their choices", async (t) => {
  const sandbox = new Sandbox(t);
  const script = sandbox.write("dhs.bash", (await sandbox.run(["reference", "bash"])).stdout);
  const complete = 'source "$0"; COMP_WORDS=(dhs "$@"); COMP_CWORD=$#; _dhs; echo "${COMPREPLY[*]}"';
  const after = async (line) => (await sandbox.run(["-c", complete, script, ...line.split(" ")], { program: "bash" })).stdout.trim();
  assert.equal(await after("imp"), "import");
  assert.equal(await after("autostart "), "on off");
  assert.equal(await after("import source-map a.bsp --luxel"), "--luxel-scale");
  assert.equal(await after("import source-map a.bsp --format "), "pallet glb");
  assert.equal(await after("import source-map "), "");
  assert.match((await sandbox.run(["reference", "man"])).stdout, /^\.SS \\&import source\\-map$[^]*luxel\\-scale/m);
});

const needs = (program) => ({ skip: spawnSync(program, ["--version"]).error ? "needs ./dev install desktop" : false });
const completions = [
  ["autostart ", ["off", "on"]],
  ["import source-map a.bsp --format ", ["glb", "pallet"]],
];

test("fish completes them too", needs("fish"), async (t) => {
  const sandbox = new Sandbox(t);
  const script = sandbox.write("dhs.fish", (await sandbox.run(["reference", "fish"])).stdout);
  for (const [line, words] of [...completions, ["import source-map a.bsp --luxel", ["--luxel-scale"]], ["convert dhs.f", ["dhs.fish"]]]) {
    const { stdout } = await sandbox.run(["--no-config", "-c", "source $argv[1]; complete --do-complete $argv[2]", script, `dhs ${line}`], { program: "fish" });
    assert.deepEqual(stdout.trim().split("\n").sort(), words);
  }
});

test("and zsh", needs("zsh"), async (t) => {
  const sandbox = new Sandbox(t);
  const script = sandbox.write("_dhs", (await sandbox.run(["reference", "zsh"])).stdout);
  const complete = 'compadd() { print -l ${(P)2} }; words=(dhs "$@"); CURRENT=$#words; PREFIX=$words[-1]; source $0';
  for (const [line, words] of completions) {
    const { stdout } = await sandbox.run(["-fc", complete, script, ...line.split(" ")], { program: "zsh" });
    assert.deepEqual(stdout.trim().split("\n").sort(), words);
  }
});
