import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { connect, makeInstall } from "../support/fixtures.mjs";
import { binaries, filesUnder, openFilesOf, Sandbox } from "../support/sandbox.mjs";

const small = { folders: 5, vpkSets: 3, addons: 20, files: 2000, looseFiles: 100, maps: 30 };

test("games and maps are listed, and a map is imported by its name", async (t) => {
  const sandbox = new Sandbox(t);
  assert.match((await sandbox.run(["list", "games"])).stdout, /Steam was not found/);
  assert.match((await sandbox.run(["list", "maps"])).stderr, /Garry's Mod is not installed: Steam was not found/);

  await makeInstall(sandbox, small);
  assert.deepEqual((await sandbox.json(["list", "games"])).games.map((game) => game.alias), ["gmod", "hl2", "cstrike", "episodic"]);
  const { maps, layers } = await sandbox.json(["list", "maps"]);
  assert.deepEqual([maps.length, layers], [30, 28]);
  assert.deepEqual((await sandbox.json(["import", "source-map", "--list", "--game", "gmod"])).maps, maps);
  assert.match((await sandbox.run(["import", "source-map", "--list"])).stdout, /^two_rooms +20 +0\.\d MB +no +Other +garrysmod$/m);

  const imported = await sandbox.json(["import", "source-map", "two_rooms", "--mount", "hl2", "--mount", "cstrike"]);
  assert.deepEqual(imported.pallets, ["com.facepunch.gmod.maps.two_rooms", "com.facepunch.gmod"]);
});

test("Steam is found in its usual places, Flatpak's too, and by the config key", async (t) => {
  const sandbox = new Sandbox(t);
  await makeInstall(sandbox, small);
  delete sandbox.env.DH_STEAM_ROOT;
  const finds = async () => (await sandbox.json(["list", "games"])).games.length === 4;
  for (const place of [".local/share/Steam", ".steam/steam", ".var/app/com.valvesoftware.Steam/.local/share/Steam"]) {
    assert.equal(await finds(), false);
    fs.mkdirSync(path.dirname(sandbox.path("user", place)), { recursive: true });
    fs.symlinkSync(sandbox.path("Steam"), sandbox.path("user", place));
    assert.ok(await finds(), place);
    fs.unlinkSync(sandbox.path("user", place));
  }
  sandbox.write("user/Documents/DigitalHeaven/dh-config.jsonc", JSON.stringify({ dhd: { steamRoot: sandbox.path("Steam") } }));
  assert.ok(await finds());
});

test("files are listed, traced, printed and extracted", async (t) => {
  const sandbox = new Sandbox(t);
  const game = await makeInstall(sandbox, small);
  const large = randomBytes(17 << 20); // More than one piece.
  fs.writeFileSync(path.join(game, "Large.bin"), large);
  sandbox.write("extra/large.bin", "small");
  fs.symlinkSync("..", path.join(game, "materials/loop"));

  assert.deepEqual((await sandbox.json(["files", "list", "*.bin"])).files, [{ path: "large.bin", size: large.length, layer: "garrysmod" }]);
  const { layers } = await sandbox.json(["files", "which", "LARGE.bin", "--mount", "extra"]);
  assert.deepEqual(layers.map(({ layer, wins }) => [layer, wins]), [["garrysmod", true], ["extra", false]]);
  const options = { env: sandbox.env, maxBuffer: 1 << 26 };
  assert.ok(execFileSync(path.join(binaries, "dh"), ["files", "cat", "large.bin"], options).equals(large));
  assert.equal((await sandbox.json(["files", "cat", "large.bin", "--game", "extra"])).base64, btoa("small"));
  assert.equal((await sandbox.run(["files", "cat", "absent"])).code, 1);

  const archive = path.join(game, "pack0_dir.vpk");
  const listed = (await sandbox.json(["files", "list", "--game", archive])).files.map((file) => file.path);
  assert.equal((await sandbox.json(["files", "extract", "--game", archive])).files.written, listed.length);
  assert.deepEqual(filesUnder(sandbox.path("extracted")), listed.sort());
});

test("3,000 addons mount under a limit of 1,024 open files, and none stays open", async (t) => {
  const sandbox = new Sandbox(t);
  await makeInstall(sandbox, { ...small, addons: 3000, files: 10_000, maps: 9000 });
  await sandbox.run(["-c", 'ulimit -n 1024 && exec "$0" status', path.join(binaries, "dh")], { program: "sh" });
  const { pid } = sandbox.record();
  assert.match(fs.readFileSync(`/proc/${pid}/limits`, "utf8"), /open files +1024 +1024/);

  const { maps, layers, warnings } = await sandbox.json(["list", "maps"]);
  assert.deepEqual([maps.length, layers, warnings], [9000, 3008, []]);
  assert.equal((await sandbox.json(["files", "extract", "item_number_0.*"])).unreadable, 0);
  await sandbox.json(["import", "source-map", "two_rooms"]);
  assert.deepEqual(openFilesOf(pid).filter((target) => target.includes("steamapps")), []);
});

test("a batch may mix listings and jobs, and its reply comes before their events", async (t) => {
  const sandbox = new Sandbox(t);
  await makeInstall(sandbox, small);
  const client = await connect(sandbox);
  const context = { cwd: sandbox.folder, settings: { steamRoot: "Steam" } };
  const order = [];
  client.socket.on("message", (data) => order.push(data.toString().startsWith("[") ? "reply" : "other"));
  const [replies] = await client.exchange([
    { jsonrpc: "2.0", id: 1, method: "import.map", params: { map: "two_rooms", ...context } },
    { jsonrpc: "2.0", id: 2, method: "list.maps", params: context },
  ]);
  assert.equal(order[0], "reply");
  assert.equal(replies[1].result.maps.length, 30);
  assert.equal((await client.finalEvent(replies[0].result.job)).state, "succeeded");
});
