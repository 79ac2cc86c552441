import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { connect, holdSamplePallet, makeHeavy, makeSample } from "../support/fixtures.mjs";
import { contentsOf, filesUnder, Sandbox, until } from "../support/sandbox.mjs";

/** Item counts may be coalesced differently for each client; nothing else may. */
const lasting = (events) => events.filter((event) => event.type !== "items");

async function heldImport(t, daemonWords) {
  const sandbox = new Sandbox(t);
  if (daemonWords) await sandbox.startDaemon(daemonWords);
  const { map } = await makeSample(sandbox);
  const params = { map, out: sandbox.path("imported") };
  const release = await holdSamplePallet(params.out);
  const client = await connect(sandbox);
  const { job } = await client.call("import.map", params);
  await client.reachStep(job, "models");
  return { sandbox, client, job, params, release };
}

test("two clients watch one job and see the same", async (t) => {
  const { sandbox, client, job, release } = await heldImport(t);
  const watcher = await connect(sandbox);
  assert.equal((await watcher.call("progress.subscribe", { job })).jobs[0].step.name, "models");
  await release();
  const [final] = await Promise.all([client.finalEvent(job), watcher.finalEvent(job)]);

  assert.ok(fs.existsSync(final.result.map));
  assert.deepEqual(lasting(watcher.events), lasting(client.events));
  const steps = ["mount", "openBsp", "pakfile", "entities", "materials", "lightmap", "geometry", "props", "effects", "collision", "spawns", "logic", "sky", "lights", "probes", "reflections", "visibility", "models", "textures", "write"];
  assert.deepEqual(
    lasting(client.events).map(({ type, step }) => (step ? `${type} ${step.number}/${step.count} ${step.name}` : type)),
    [...steps.flatMap((name, index) => ["step", "summary"].map((type) => `${type} ${index + 1}/${steps.length} ${name}`)), "final"],
  );
  assert.ok(client.events.every((event, index) => index === 0 || event.seq > client.events[index - 1].seq));
  assert.ok(client.events.some(({ step, items }) => step?.name === "textures" && items?.done === 10 && items.total === 10));
});

test("a job outlives its client, which reconnects and misses nothing", async (t) => {
  const { sandbox, client, job, release } = await heldImport(t);
  client.socket.terminate();
  await release();
  const returned = await connect(sandbox);
  await returned.call("progress.subscribe", { job, after: client.events.at(-1).seq });
  assert.equal((await returned.finalEvent(job)).state, "succeeded");

  const { events } = await returned.call("progress.get", { job });
  assert.deepEqual(lasting([...client.events, ...returned.events]), lasting(events));
});

test("one client cancels another's job, and the one queued behind it runs", async (t) => {
  const { sandbox, client, job, params, release } = await heldImport(t, ["--jobs", "1"]);
  const other = await connect(sandbox);
  const queued = (await other.call("import.map", { ...params, format: "glb" })).job;
  assert.equal((await other.call("progress.get", { job: queued })).job.state, "queued");

  await other.call("job.cancel", { job });
  const final = await client.finalEvent(job);
  assert.deepEqual([final.state, final.error.code], ["canceled", "canceled"]);
  assert.equal((await other.finalEvent(queued)).state, "succeeded");
  await release();
});

test("a cancel in the middle of converting leaves the earlier output", async (t) => {
  const sandbox = new Sandbox(t);
  const { map, game } = await makeSample(sandbox);
  const client = await connect(sandbox);
  const params = { map, out: sandbox.path("imported") };
  await client.runJob("import.map", params);
  const before = contentsOf(params.out);

  makeHeavy(game);
  const { job } = await client.call("import.map", params);
  await client.reachStep(job, "models");
  await client.call("job.cancel", { job });
  assert.equal((await client.finalEvent(job)).state, "canceled");
  assert.deepEqual(contentsOf(params.out), before);
});

test("many imports into the same pallets at once leave them whole", async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await makeSample(sandbox);
  const otherDaemon = { env: { DH_HOME: sandbox.path("other state") } };
  const results = await Promise.all(
    Array.from({ length: 8 }, (_, index) => sandbox.json(["import", "source-map", map], index % 2 ? otherDaemon : {})),
  );
  await sandbox.json(["stop"], otherDaemon);
  assert.equal(results.filter(({ files }) => files.written > 0).length, 1);
  await sandbox.json(["import", "source-map", map, "--out", "alone"]);
  assert.deepEqual(contentsOf(sandbox.path("imported")), contentsOf(sandbox.path("alone")));
});

test("a killed daemon fails its client, and the next import cleans up", async (t) => {
  const sandbox = new Sandbox(t);
  const { map, game } = await makeSample(sandbox);
  makeHeavy(game);
  const run = sandbox.start(["import", "source-map", map, "--json"]);
  await until(() => filesUnder(sandbox.path("imported")).some((file) => file.includes(".import-staging")));
  process.kill(sandbox.record().pid, "SIGKILL");
  const { code, stdout } = await run.exit;
  assert.deepEqual([code, JSON.parse(stdout).error.code], [1, "daemon-unreachable"]);

  fs.rmSync(game, { recursive: true });
  await makeSample(sandbox);
  await sandbox.json(["import", "source-map", map]);
  assert.deepEqual(filesUnder(sandbox.path("imported")).filter((file) => /\.import-(?!index|report)/.test(file)), []);
});

test("stopping the daemon sends each job's final event first", async (t) => {
  const { sandbox, client, job, release } = await heldImport(t);
  assert.equal((await sandbox.run(["stop", "--if-idle"])).code, 1);
  assert.deepEqual(await sandbox.json(["stop"]), { stopped: true, canceledJobs: 1 });
  assert.equal((await client.finalEvent(job)).state, "canceled");
  await release();
});
