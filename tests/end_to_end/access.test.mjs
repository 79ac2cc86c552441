import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Client } from "../support/client.mjs";
import { Sandbox } from "../support/sandbox.mjs";

async function started(t) {
  const sandbox = new Sandbox(t);
  await sandbox.json(["status"]);
  const daemon = sandbox.record();
  return { sandbox, daemon, Authorization: `Bearer ${daemon.token}` };
}

test("a request without the right token is refused", async (t) => {
  const { daemon } = await started(t);
  for (const token of [undefined, "", daemon.token.slice(1), daemon.token + "0", "0".repeat(64)]) {
    await assert.rejects(Client.connect(daemon, token === undefined ? {} : { Authorization: `Bearer ${token}` }), /401/);
  }
});

test("a foreign Origin or Host is refused, token and all", async (t) => {
  const { daemon, Authorization } = await started(t);
  for (const Origin of ["https://example.invalid", "null", `http://127.0.0.1:${daemon.port + 1}`]) {
    await assert.rejects(Client.connect(daemon, { Authorization, Origin }), /403/);
  }
  for (const Host of [`example.invalid:${daemon.port}`, `localhost.example.invalid:${daemon.port}`, "127.0.0.1"]) {
    await assert.rejects(Client.connect(daemon, { Authorization, Host }), /403/);
  }
  const own = `localhost:${daemon.port}`;
  const client = await Client.connect(daemon, { Authorization, Host: own, Origin: `http://${own}` });
  assert.equal((await client.call("daemon.status")).pid, daemon.pid);
});

test("plain HTTP needs the token too, and gets only text", async (t) => {
  const { daemon, Authorization } = await started(t);
  const get = (target, headers) => fetch(`http://127.0.0.1:${daemon.port}${target}`, { headers });
  assert.equal((await get("/rpc", {})).status, 401);
  assert.equal((await get("/rpc", { Authorization })).status, 426);
  const other = await get("/other", { Authorization });
  assert.equal(other.status, 404);
  assert.equal(other.headers.get("content-type"), "text/plain");
});

test("the port is on the loopback address only", async (t) => {
  const { daemon } = await started(t);
  const port = daemon.port.toString(16).toUpperCase().padStart(4, "0");
  const listening = fs.readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`(\\w{8}):${port} 0{8}:0000 0A`));
  assert.equal(listening[1], "0100007F");
});

test("the token is private, in no log or command line, and new at each start", async (t) => {
  const { sandbox, daemon } = await started(t);
  assert.equal(fs.statSync(sandbox.path("state/daemon.json")).mode & 0o777, 0o600);
  assert.ok(!fs.readFileSync(`/proc/${daemon.pid}/cmdline`, "utf8").includes(daemon.token));
  await assert.rejects(Client.connect(daemon, { Authorization: `Bearer ${daemon.token}`, Origin: "null" }));

  await sandbox.json(["stop"]);
  const log = fs.readFileSync(sandbox.path("state/logs/dhd.log"), "utf8");
  assert.match(log, /refused a request/);
  assert.ok(!log.includes(daemon.token));
  await sandbox.json(["status"]);
  assert.notEqual(sandbox.record().token, daemon.token);
});
