// The mailbox as any server can use it, and installing.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { humanGlb } from "../support/avatars.mjs";
import { holdFolder } from "../support/fixtures.mjs";
import { contentsOf, filesUnder, readJson, until } from "../support/sandbox.mjs";
import { ask, install, mailbox, post } from "./game.mjs";

const codeOf = async (sandbox, request) => (await ask(sandbox, request)).error?.code;

function relaysOf(sandbox) {
  const { pid } = sandbox.record();
  return fs.readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => fs.readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [])
    .filter((child) => fs.readFileSync(`/proc/${child}/cmdline`, "utf8").includes("relay"))
    .map(Number);
}

test("a request reaches only what is shared, and no reply holds a path or the token", async (t) => {
  const { sandbox, id } = await install(t);
  const secret = await sandbox.json(["export", "source", sandbox.write("private/secret.glb", humanGlb()), "--out", "private"]);
  const shown = await sandbox.json(["export", "source", sandbox.write("private/shown.glb", humanGlb({ hat: true }))]);
  assert.deepEqual((await ask(sandbox, { method: "list" })).result.avatars.map((avatar) => avatar.id).sort(), [id, shown.id].sort());
  for (const avatar of [secret.id, sandbox.path("private/fox.vrm"), { id }]) assert.equal(await codeOf(sandbox, { method: "export", avatar }), "avatar-not-found");

  const stray = { out: sandbox.path("stray"), keepSources: sandbox.path("stray"), studiomdl: "x", fit: "ears" };
  const { result } = await ask(sandbox, { method: "export", avatar: id, ...stray, settings: stray });
  assert.ok(fs.existsSync(sandbox.path(mailbox, `avatars/${result.hash}.gma`)) && !fs.existsSync(stray.out));
  sandbox.write("private/fox.vrm", "no longer an avatar");
  assert.equal((await ask(sandbox, { method: "export", avatar: id })).state, "failed");
  for (const [file, bytes] of contentsOf(sandbox.path(mailbox))) {
    for (const word of [sandbox.folder, "private", sandbox.record().token]) assert.ok(!bytes.includes(word), `${file} holds ${word}`);
  }
});

test("garbage is refused, and only its own export can be canceled", async (t) => {
  const { sandbox, id } = await install(t);
  for (const text of ["", "\0\xff{", "[1]", "null", "[".repeat(2000), JSON.stringify({ protocol: 1, method: "list", pad: "x".repeat(3000) })]) {
    assert.equal(await codeOf(sandbox, text), "invalid-request");
  }
  assert.equal(await codeOf(sandbox, { method: "daemon.stop" }), "method-not-found");
  assert.equal(await codeOf(sandbox, { method: "list", protocol: 2 }), "addon-outdated");
  assert.equal((await ask(sandbox, { method: "export", avatar: id, settings: [7] })).state, "done");

  const release = await holdFolder(sandbox.path("held"));
  const users = sandbox.start(["export", "source", id, "--out", "held"]);
  await until(async () => (await sandbox.json(["jobs"])).jobs.some(({ state }) => state === "running"));
  for (const request of [1, 2, "2"]) assert.equal(await codeOf(sandbox, { method: "cancel", request, job: request }), "job-not-found");
  await release();
  assert.equal((await users.exit).code, 0);
});

test("a flood is dropped, and the next request is answered", async (t) => {
  const { sandbox, id } = await install(t);
  const relays = relaysOf(sandbox);
  const started = performance.now();
  for (let count = 0; count < 3000; ++count) post(sandbox, `0_${count}`, { method: "export", avatar: id });
  for (const name of ["nul.json", "A b.txt", "deep/er/1.json"]) sandbox.write(`${mailbox}/requests/${name}`, "{}");
  await until(() => fs.readdirSync(sandbox.path(mailbox, "requests")).length === 0);
  assert.ok((await sandbox.json(["jobs"])).jobs.length <= 12 + (4 * (performance.now() - started)) / 1000);
  await until(async () => (await ask(sandbox, { method: "list" })).state === "done");
  assert.ok(filesUnder(sandbox.path(mailbox, "replies")).length <= 65);
  assert.deepEqual(relaysOf(sandbox), relays);
});

test("no link is followed out of the folder", async (t) => {
  const { sandbox, id } = await install(t);
  const { hash } = (await ask(sandbox, { method: "export", avatar: id })).result;
  const outside = sandbox.write("outside/9.json", '{"protocol": 1, "method": "list"}');
  const before = contentsOf(sandbox.path("outside"));
  fs.rmSync(sandbox.path(mailbox, `avatars/${hash}.gma`));
  for (const link of ["requests/0_read.json", "replies/0_written.json", `avatars/${hash}.gma`]) fs.symlinkSync(outside, sandbox.path(mailbox, link));
  for (const link of ["requests/folder", "avatars/.import-staging"]) fs.symlinkSync(sandbox.path("outside"), sandbox.path(mailbox, link));
  fs.symlinkSync(sandbox.path("outside/made"), sandbox.path(mailbox, "avatars/.import-lock"));
  post(sandbox, "0_written", { method: "list" });
  await ask(sandbox, { method: "export", avatar: id });
  assert.ok(!fs.existsSync(sandbox.path(mailbox, "replies/0_read.json")));
  assert.equal(readJson(sandbox.path(mailbox, "replies/0_written.json")).state, "done");

  fs.symlinkSync(sandbox.path("outside"), sandbox.path("link"));
  await sandbox.run(["stop"]);
  fs.rmSync(sandbox.path(mailbox, "requests"), { recursive: true });
  fs.renameSync(sandbox.path("link"), sandbox.path(mailbox, "requests"));
  await sandbox.json(["status"]);
  await until(() => fs.readFileSync(sandbox.path("state/logs/dhd.log"), "utf8").includes("is a link"));
  assert.deepEqual(contentsOf(sandbox.path("outside")), before);
});

test("with the addon the daemon starts at login, stays, and keeps a relay; uninstalling undoes that", async (t) => {
  const { sandbox } = await install(t);
  const autostart = sandbox.path("user/.config/autostart");
  const [entry] = contentsOf(autostart).values();
  await sandbox.run(["stop"]);
  const login = await sandbox.run(["-c", String(entry).match(/^Exec=(.*)$/m)[1]], { program: "sh", env: { DH_HOME: undefined } });
  assert.equal(login.code, 0);
  assert.equal((await ask(sandbox, { method: "list" })).state, "done");
  const [relay] = relaysOf(sandbox);
  process.kill(relay, "SIGKILL");
  assert.equal((await ask(sandbox, { method: "list" })).state, "done");
  assert.equal((await sandbox.run(["addon", "relay", "--game", "my games/garrysmod"])).stderr.includes("has a relay already"), true);

  await sandbox.run(["stop"]);
  const daemon = await sandbox.startDaemon(["--idle-exit", "0.1"]);
  await sleep(500);
  await until(() => relaysOf(sandbox).length === 1);
  await sandbox.json(["addon", "uninstall"]);
  assert.equal((await daemon.exit).code, 0);
  assert.deepEqual([filesUnder(autostart), fs.readdirSync(sandbox.path("my games/garrysmod/addons"))], [[], []]);
});
