import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { protocolFile, protocolText } from "../../clients/studio/generate_protocol.mjs";
import { Client } from "../support/client.mjs";
import { Sandbox, until } from "../support/sandbox.mjs";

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

test("Studio's link holds a ticket that gives the token once, and only its own files come without that", async (t) => {
  const { sandbox, daemon, Authorization } = await started(t);
  const { stdout } = await sandbox.run(["studio", "--no-open"]);
  const [, origin, ticket] = stdout.match(/^(http:\/\/127\.0\.0\.1:\d+)\/#ticket=(\w{64})\n$/);
  const send = (method, target, headers, body) => fetch(origin + target, { method, headers, body });
  const asTicket = { Authorization: `Bearer ${ticket}` };
  const secret = `/files/${encodeURIComponent(sandbox.write("a b.html", "<script>1</script>".repeat(100_000)))}`;
  for (const headers of [{}, asTicket]) assert.deepEqual([(await send("GET", secret, headers)).status, (await send("PUT", "/dropped/1/a", headers, "a")).status], [401, 401]);
  assert.equal((await send("POST", "/ticket", { ...asTicket, Origin: "https://example.invalid" })).status, 403);
  assert.equal((await (await send("POST", "/ticket", asTicket)).json()).token, daemon.token);
  assert.equal((await send("POST", "/ticket", asTicket)).status, 401);
  assert.match((await send("GET", "/")).headers.get("content-security-policy"), /^default-src 'none';.* script-src 'self';/);

  const file = await send("GET", secret, { Authorization });
  assert.deepEqual([file.headers.get("content-type"), (await file.text()).length], ["application/octet-stream", 1_800_000]);
  assert.match(file.headers.get("content-security-policy"), /sandbox/);
  const big = Buffer.alloc(3_000_001, "abc");
  for (let drop = 10; drop < 40; drop++) await send("PUT", `/dropped/${drop}/a`, { Authorization }, "");
  const kept = await (await send("PUT", "/dropped/99/con.txt", { Authorization }, big)).text();
  assert.ok(kept.startsWith(sandbox.path("state/studio/dropped/99/con")) && fs.readFileSync(kept).equals(big));
  assert.equal(fs.readdirSync(sandbox.path("state/studio/dropped")).length, 20);
  assert.ok((await (await send("PUT", "/dropped/..%2Fa", { Authorization }, "a")).text()).startsWith(sandbox.path("state/studio/dropped/")));
});

test("a browser is given a private file, and no secret on its command line", async (t) => {
  const sandbox = new Sandbox(t);
  fs.chmodSync(sandbox.write("bin/xdg-open", `#!/bin/sh\necho "$@" > ${sandbox.path("opened.new")} && /bin/mv ${sandbox.path("opened.new")} ${sandbox.path("opened")}\n`), 0o755);
  await sandbox.run(["studio"], { env: { DISPLAY: ":9", PATH: sandbox.path("bin") } });
  await until(() => fs.existsSync(sandbox.path("opened")));
  const file = fs.readFileSync(sandbox.path("opened"), "utf8").trim();
  assert.deepEqual([file, fs.statSync(file).mode & 0o777], [sandbox.path("state/studio/open.html"), 0o600]);
  assert.match(fs.readFileSync(file, "utf8"), /#ticket=\w{64}/);
});

test("Studio's types are the daemon's", async (t) => {
  assert.equal(fs.readFileSync(protocolFile, "utf8"), await protocolText(new Sandbox(t)), "run clients/studio/generate_protocol.mjs");
});
