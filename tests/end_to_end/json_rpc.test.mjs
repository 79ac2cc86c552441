import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";
import Ajv from "ajv";

import { connect, makeSample } from "../support/fixtures.mjs";
import { repository, Sandbox } from "../support/sandbox.mjs";

const outline = (reply) => (Array.isArray(reply) ? reply.map(outline) : [reply.id, reply.error?.code ?? "ok"]);
const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });

test("each kind of bad request gets its standard code, and the session goes on", async (t) => {
  const client = await connect(new Sandbox(t));
  const cases = [
    ['{"jsonrpc": "2.0", "method"', [null, -32700]],
    ["[".repeat(100_000) + "]".repeat(100_000), [null, -32700]],
    ["1", [null, -32600]],
    [[], [null, -32600]],
    [{ jsonrpc: "2.0", method: 1, params: "bar" }, [null, -32600]],
    [{ jsonrpc: "1.0", id: 1, method: "list.jobs" }, [1, -32600]],
    [request({}, "list.jobs"), [null, -32600]],
    [request(2, "list.jobs", 7), [2, -32600]],
    [request("x", "no.such"), ["x", -32601]],
    [request(3, "job.cancel", [1]), [3, -32602]],
    [request(4, "job.cancel", {}), [4, -32602]],
    [request(5, "job.cancel", { job: 1.5 }), [5, -32602]],
    [request(6, "import.map", { map: "/a.bsp", fromat: "glb" }), [6, -32602]],
    [request(7, "import.map", { map: "/a.bsp", settings: { threads: -1 } }), [7, -32602]],
    [request(8, "job.cancel", { job: 99 }), [8, -32000]],
    [request(null, "list.jobs", []), [null, "ok"]],
  ];
  for (const [message, expected] of cases) assert.deepEqual(outline(await client.exchange(message)), [expected]);

  const { error } = await client.request("import.map", { map: "/a.bsp", format: "fbx" });
  assert.deepEqual(error, { code: -32602, message: 'format must be pallet or glb, not "fbx".', data: { code: "invalid-params" } });
});

test("a batch gets one reply, and notifications none, though they run", async (t) => {
  const client = await connect(new Sandbox(t));
  const notification = request(undefined, "import.map", { map: "/absent.bsp", out: "/absent" });
  const batch = [request(1, "list.jobs"), notification, 1, request(2, "no.such")];
  assert.deepEqual(outline(await client.exchange(batch)), [[[1, "ok"], [null, -32600], [2, -32601]]]);
  assert.deepEqual(await client.exchange([notification, request(undefined, "no.such")]), []);
  assert.deepEqual(await client.exchange(notification), []);
  assert.equal((await client.call("list.jobs")).jobs.length, 3);
});

test("an oversized message ends that session only", async (t) => {
  const sandbox = new Sandbox(t);
  const [greedy, other] = [await connect(sandbox), await connect(sandbox)];
  greedy.socket.send(" ".repeat(2 << 20));
  // "Too big", unless the reset for the unread rest overtakes it.
  assert.ok([1009, 1006].includes((await once(greedy.socket, "close"))[0]));
  assert.deepEqual(await other.call("list.jobs"), { jobs: [] });
});

test("a client that does not read holds up nobody, and loses nothing", async (t) => {
  const sandbox = new Sandbox(t);
  const [deaf, other] = [await connect(sandbox), await connect(sandbox)];
  deaf.socket.pause();
  const replies = Array.from({ length: 2000 }, () => deaf.call("rpc.discover"));
  assert.ok(await other.runJob("sample.create", { out: sandbox.folder }));
  deaf.socket.resume();
  assert.ok((await Promise.all(replies)).every((document) => document.openrpc));
});

test("rpc.discover is valid OpenRPC, true of what is sent, and all in the manual", async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await makeSample(sandbox);
  const client = await connect(sandbox);
  const document = await client.call("rpc.discover");
  const check = (schema, value) => {
    const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
    // OpenRPC's schema refers to one for schemas themselves; those are tried on real values below.
    ajv.addSchema({ definitions: { JSONSchemaObject: { properties: { $ref: {} } } } }, "https://meta.json-schema.tools/");
    ajv.addSchema({}, "https://meta.json-schema.tools");
    assert.ok(ajv.validate(schema, value), ajv.errorsText());
  };
  check(createRequire(import.meta.url)("@open-rpc/meta-schema").openrpcDocument, document);

  const method = (name) => document.methods.find((entry) => entry.name === name);
  assert.equal(method("import.map").params.find((param) => param.name === "luxelScale").schema.default, 0.98);
  check(method("import.map")["x-job-result"], await client.runJob("import.map", { map, cwd: sandbox.folder }));
  for (const event of client.events) check(document["x-notifications"]["progress.event"], event);
  for (const name of ["list.jobs", "daemon.status"]) check(method(name).result.schema, await client.call(name));

  const manual = fs.readFileSync(path.join(repository, "docs/protocol.md"), "utf8");
  for (const { name } of document.methods) assert.ok(manual.includes(`\`${name}\``), name);
});
