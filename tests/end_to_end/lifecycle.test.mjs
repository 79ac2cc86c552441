import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { connect, holdSamplePallet, makeSample } from "../support/fixtures.mjs";
import { binaries, openFilesOf, Sandbox } from "../support/sandbox.mjs";

const starts = (sandbox) => fs.readFileSync(sandbox.path("state/logs/dhd.log"), "utf8").match(/serves on port/g).length;

async function twentyAtOnce(sandbox, options) {
  const statuses = await Promise.all(Array.from({ length: 20 }, () => sandbox.json(["status"], options)));
  return [...new Set(statuses.map((status) => status.pid))];
}

/** A copy of the programs counts as another build. */
function otherBuild(sandbox) {
  fs.mkdirSync(sandbox.path("other build"));
  for (const name of ["dh", "dhd"]) fs.copyFileSync(path.join(binaries, name), sandbox.path("other build", name));
  return { program: sandbox.path("other build/dh") };
}

test("twenty clients at once start one daemon", async (t) => {
  const sandbox = new Sandbox(t);
  assert.deepEqual(await twentyAtOnce(sandbox), [sandbox.record().pid]);
  assert.equal(starts(sandbox), 1);
});

test("a second daemon in the same folder is refused", async (t) => {
  const sandbox = new Sandbox(t);
  const { pid } = await sandbox.json(["status"]);
  const second = await sandbox.run([], { program: path.join(binaries, "dhd") });
  assert.equal(second.code, 3);
  assert.match(second.stderr, /already runs/);
  assert.equal((await sandbox.json(["status"])).pid, pid);
});

test("after a kill, nobody talks to whoever has the old port", async (t) => {
  const sandbox = new Sandbox(t);
  const daemon = await sandbox.startDaemon();
  const old = sandbox.record();
  daemon.child.kill("SIGKILL");
  await daemon.exit;

  let visits = 0;
  const stranger = net.createServer((socket) => socket.destroy(void ++visits)).listen(old.port, "127.0.0.1");
  await once(stranger, "listening");
  t.after(() => stranger.close());
  assert.deepEqual(await sandbox.json(["stop"]), { stopped: false, canceledJobs: 0 });
  assert.deepEqual(await twentyAtOnce(sandbox), [sandbox.record().pid]);
  assert.equal(visits, 0);
});

test("an idle daemon of another build is replaced, once", async (t) => {
  const sandbox = new Sandbox(t);
  const old = await sandbox.json(["status"], otherBuild(sandbox));
  const pids = await twentyAtOnce(sandbox);
  assert.equal(pids.length, 1);
  assert.notEqual(pids[0], old.pid);
  assert.equal(starts(sandbox), 2);
});

test("a busy daemon of another build is named, and left to its job", async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await makeSample(sandbox);
  const release = await holdSamplePallet(sandbox.path("imported"));
  const client = await connect(sandbox);
  const { job } = await client.call("import.map", { map, cwd: sandbox.folder });

  const other = otherBuild(sandbox);
  const refused = await sandbox.run(["import", "source-map", map], other);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, new RegExp(`another build .*process ${sandbox.record().pid}`));
  assert.equal((await sandbox.json(["jobs"], other)).jobs.length, 2);
  await release();
  assert.equal((await client.finalEvent(job)).state, "succeeded");
});

test("a daemon exits when idle, but not while it has a client or a job", async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await makeSample(sandbox);
  await sandbox.json(["stop"]);
  const release = await holdSamplePallet(sandbox.path("imported"));
  const daemon = await sandbox.startDaemon(["--idle-exit", "2"]);
  const client = await connect(sandbox);
  await sleep(2300);
  await client.call("import.map", { map, cwd: sandbox.folder });
  client.socket.close();
  await sleep(2300);
  assert.equal(daemon.child.exitCode, null);

  await release();
  assert.equal((await daemon.exit).code, 0);
  assert.ok(fs.existsSync(sandbox.path("imported/local.maps/two_rooms/pallet.dh")));
  assert.ok(!fs.existsSync(sandbox.path("state/daemon.json")));
});

test("a started daemon inherits no folder, session, handle or setting, and will idle out", async (t) => {
  const sandbox = new Sandbox(t);
  const script = `exec 7>held; exec "$0" status --json`;
  const env = { DH_THREADS: "1", DH_HOME: "state" };
  const { pid } = JSON.parse((await sandbox.run(["-c", script, path.join(binaries, "dh")], { program: "sh", env })).stdout);
  const about = (name) => fs.readFileSync(`/proc/${pid}/${name}`, "utf8");

  assert.equal(pid, sandbox.record().pid);
  assert.equal(fs.readlinkSync(`/proc/${pid}/cwd`), "/");
  assert.deepEqual(about("stat").split(" ").slice(4, 6), [`${pid}`, `${pid}`]);
  assert.ok(!about("environ").split("\0").some((variable) => variable.startsWith("DH_")));
  assert.match(about("cmdline"), /--idle-exit/);
  const open = openFilesOf(pid);
  assert.ok(open.some((target) => target.endsWith("daemon.lock")));
  assert.ok(!open.some((target) => target.endsWith("/held") || target.endsWith("launch.lock")));
});

test("a daemon that cannot start is reported", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("state/logs", "a file where the log folder should be");
  const { code, stderr } = await sandbox.run(["status"]);
  assert.equal(code, 1);
  assert.match(stderr, /exited as it started/);
});
