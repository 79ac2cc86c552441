// The tool pool, with a real Windows program under the system's Wine.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";

import { humanGlb } from "../support/avatars.mjs";
import { readGma } from "../support/playermodel.mjs";
import { tubeQc, tubeSmd } from "../support/qc.mjs";
import { contentsOf, filesUnder, repository, Sandbox, until } from "../support/sandbox.mjs";

const mingw = "x86_64-w64-mingw32-g++-posix";
const isThere = [mingw, "wine"].every((program) => !spawnSync(program, ["--version"]).error);

describe("studiomdl under Wine", { skip: isThere ? false : "needs ./dev install wine" }, () => {
  const sandbox = new Sandbox();
  const tools = sandbox.path("Garry's Mod/bin/win64");
  const words = (compiler) => ["compile", "tube.qc", "--out", "out", "--game", "Garry's Mod/garrysmod", "--compiler", compiler];
  const behave = (behaviour) => fs.writeFileSync(path.join(tools, "behaviour.txt"), behaviour);
  const failure = async (compiler, env) => JSON.parse((await sandbox.run([...words(compiler), "--json"], { env })).stdout).error;
  const wineserver = (order) => spawnSync("wineserver", [order], { env: { ...sandbox.env, WINEPREFIX: sandbox.path("state/studiomdl-wine") } });
  const running = () => fs.readdirSync("/proc").filter((id) => {
    try {
      const line = fs.readFileSync(`/proc/${id}/cmdline`, "utf8");
      return line.includes(path.basename(sandbox.folder)) && /^Z:[^\0]*studiomdl\.exe/.test(line);
    } catch {
      return false;
    }
  }).length;

  before(async () => {
    sandbox.write("tube.qc", tubeQc);
    sandbox.write("tube.smd", tubeSmd());
    sandbox.write("Garry's Mod/garrysmod/gameinfo.txt", "GameInfo { game test }");
    await sandbox.json(["compile", "tube.qc", "--out", tools]);
    const built = spawnSync(mingw, ["-std=c++20", "-static", path.join(repository, "tests/tools/fake_studiomdl.cpp"), "-o", path.join(tools, "studiomdl.exe")]);
    assert.equal(built.status, 0, String(built.stderr));
  });
  after(async () => {
    wineserver("-k");
    await sandbox.dispose();
  });

  test("auto finds the game's own, makes one private prefix, and shows its output", async () => {
    behave("succeed");
    const results = await Promise.all([sandbox.json(words("auto")), sandbox.json(words("auto"))]);
    assert.deepEqual(results.map(({ compiler }) => compiler), ["studiomdl", "studiomdl"]);
    assert.match(results[0].compilerReason, /win64\/studiomdl\.exe, to run under .*wine/);
    assert.deepEqual(contentsOf(sandbox.path("out/models")), contentsOf(path.join(tools, "models")));
    assert.match(fs.readFileSync(path.join(tools, "gameinfo.seen"), "utf8"), /Game "Z:\\.*\\garrysmod\\garrysmod\.vpk"/);
    assert.ok(!fs.existsSync(sandbox.path("user/.wine")));
    assert.deepEqual(filesUnder(sandbox.path("state/cache/scratch")), []);
  });

  for (const [behaviour, message] of [
    ["fail", /exit code 1, "ERROR: too many bones"/],
    ["crash", /studiomdl failed on things\/Tube\.mdl: exit code [1-9]/],
    ["idle", /wrote no \.mdl/],
  ]) {
    test(`${behaviour}: it is an error, with auto too`, async () => {
      behave(behaviour);
      const error = await failure("auto");
      assert.equal(error.code, "studiomdl-failed");
      assert.match(error.message, message);
    });
  }

  test("what it wrote is validated", async () => {
    behave("succeed");
    const file = path.join(tools, "models/things/tube.vvd");
    const whole = fs.readFileSync(file);
    fs.writeFileSync(file, Buffer.from(whole).fill(7, 8, 12));
    assert.match((await failure("studiomdl")).message, /different checksums/);
    fs.writeFileSync(file, whole);
  });

  test("auto turns native when studiomdl or Wine does not start, and says why", async () => {
    for (const [env, code, reason] of [
      [{}, "studiomdl-failed", /did not start/],
      [{ DH_STUDIOMDL: "tube.qc" }, "studiomdl-failed", /did not start/],
      [{ DH_STUDIOMDL: "none.exe" }, "studiomdl-missing", /none\.exe, which DH_STUDIOMDL names/],
      [{ DH_WINE: "no-wine" }, "wine-missing", /no-wine/],
      [{ DH_WINE: "./tube.qc" }, "wine-failed", /Could not start/],
      [{ DH_WINE: "false", DH_WINEPREFIX: "other" }, "wine-failed", /could not set up .*other/],
    ]) {
      behave("mute");
      assert.equal((await failure("studiomdl", env)).code, code);
      const result = await sandbox.json(words("auto"), { env });
      assert.equal(result.compiler, "native");
      assert.match(result.compilerReason, reason);
    }
  });

  test("an export survives its hands and its NPC failing, and not its playermodel", async () => {
    behave("succeed");
    const exporting = ["export", "source", sandbox.write("fox.glb", humanGlb()), "--game", "Garry's Mod/garrysmod"];
    const { error } = JSON.parse((await sandbox.run([...exporting, "--json"])).stdout);
    assert.equal(error.code, "studiomdl-failed");
    const [hash] = /[0-9a-f]{16}/.exec(error.message);
    const native = await sandbox.json([...exporting, "--compiler", "native", "--hands", "off", "--npcs", "off"]);
    for (const [name, bytes] of readGma(native.gma)) sandbox.write(`Garry's Mod/bin/win64/${name.replace(native.hash, hash)}`, bytes);
    const result = await sandbox.json(exporting);
    assert.deepEqual([result.compiler, result.hands, result.warnings.map(({ code }) => code)], ["studiomdl", undefined, ["hands-failed", "npc-failed"]]);
  });

  test("a flood of output is neither kept nor passed on", async () => {
    behave("flood");
    const { code, stdout, stderr } = await sandbox.run(words("studiomdl"));
    assert.equal(code, 0);
    assert.ok(stdout.length + stderr.length < 200_000);
    // AddressSanitizer holds on to what is freed.
    if (!process.env.ASAN_OPTIONS) assert.ok(Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${sandbox.record().pid}/status`, "utf8"))[1]) < 100_000);
  });

  test("it is stopped at the time limit", async () => {
    behave("hang");
    assert.equal((await failure("auto", { DH_TOOL_SECONDS: "2" })).code, "studiomdl-timeout");
    await until(() => running() === 0);
  });

  for (const ending of ["a cancel", "the daemon's death"]) {
    test(`${ending} ends it and its children`, async () => {
      behave("spawn");
      // Wine winds down once its last program is killed, and a console that is opened just then may never appear.
      for (const order of ["-k", "-w"]) wineserver(order);
      const { child, exit } = sandbox.start(words("studiomdl"), { env: { DH_STUDIOMDL: plainPlace() } });
      await until(() => running() === 3);
      ending === "a cancel" ? child.kill("SIGINT") : process.kill(sandbox.record().pid, "SIGKILL");
      assert.equal((await exit).code, 1);
      await until(() => running() === 0);
    });
  }

  /** Without the blank in its path, which `start` would need in quotes. */
  function plainPlace() {
    fs.cpSync(tools, sandbox.path("plain"), { recursive: true });
    return sandbox.path("plain/studiomdl.exe");
  }
});
