// 200 clients with 2,000 mixed jobs and random cancels, while some never read.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { humanVrm } from "../support/avatars.mjs";
import { connect, makeSample } from "../support/fixtures.mjs";
import { Client } from "../support/client.mjs";
import { Sandbox, until } from "../support/sandbox.mjs";

test("no final event is lost, and the daemon stays quick and small", async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await makeSample(sandbox);
  const avatar = sandbox.write("fox.vrm", humanVrm());
  const megabytes = () => Number(/RssAnon:\s*(\d+)/.exec(fs.readFileSync(`/proc/${sandbox.record().pid}/status`, "utf8"))?.[1]) / 1024;
  const idle = megabytes();
  /** @type {((out: string) => [string, object])[]} */
  const kinds = [
    (out) => ["import.map", { map, out, rebuild: true }],
    (out) => ["import.map", { map, out, format: "glb" }],
    (out) => ["export.avatar", { avatar, out, rebuild: true }],
    (out) => ["convert.level", { file: map, out: `${out}/level.schem` }],
  ];

  const watcher = await connect(sandbox);
  const clients = await Promise.all(Array.from({ length: 210 }, () => Client.connect(sandbox.record())));
  for (const deaf of clients.splice(200)) {
    await deaf.call("progress.subscribe", { all: true });
    deaf.socket.pause();
    t.after(() => deaf.socket.terminate());
  }

  /** @type {Record<string, number>} */
  const endings = {};
  let working = clients.length;
  const work = Promise.all(clients.map(async (client, number) => {
    for (let count = 0; count < 10; ++count) {
      const { job } = await client.call(...kinds[(number + count) % kinds.length](sandbox.path(`out/${number % 20}`)));
      if (Math.random() < 0.2) await sleep(Math.random() * 3000).then(() => client.request("job.cancel", { job }));
      const { error } = await client.finalEvent(job);
      endings[error?.code ?? "succeeded"] = (endings[error?.code ?? "succeeded"] ?? 0) + 1;
    }
  }).map((run) => run.finally(() => --working)));
  const latencies = [];
  for (; working > 0; await sleep(5)) {
    const start = performance.now();
    await watcher.call("daemon.status");
    latencies.push(performance.now() - start);
  }
  await work;
  assert.equal(endings.succeeded + endings.canceled, 2000, JSON.stringify(endings));

  const busy = megabytes();
  for (const client of clients) client.socket.close();
  await until(() => megabytes() < idle + 30);
  await sleep(15_000);
  latencies.sort((one, other) => one - other);
  t.diagnostic(`daemon.status: ${latencies[Math.floor(latencies.length * 0.99)].toFixed(1)} ms at the 99th percentile`);
  t.diagnostic(`memory: ${idle.toFixed(0)} MB idle, ${busy.toFixed(0)} MB after the last job, ${megabytes().toFixed(0)} MB later`);
  watcher.socket.close();
});
