import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Quaternion, Vector3 } from "three";

import { connect, makeSample } from "../support/fixtures.mjs";
import { Sandbox } from "../support/sandbox.mjs";

async function sampleMap(t) {
  const sandbox = new Sandbox(t);
  const { map } = await sandbox.json(["import", "source-map", (await makeSample(sandbox)).map]);
  const play = (steps, file = map) => sandbox.json(["play", file, "--script", sandbox.write("steps.json", JSON.stringify(steps))]);
  return { sandbox, map, play };
}

/** The leaf is 64 units long, and lies along -Z when it is shut. */
const tipOf = ({ position, rotation }) => new Vector3(0, 0, -1.6256).applyQuaternion(new Quaternion(...rotation)).add(new Vector3(...position));

test("the sample's door swings away from the player, and each room has its soundscape", async (t) => {
  const { play } = await sampleMap(t);
  for (const side of [-1, 1]) {
    const { events, movers } = await play([{ moveTo: [2 * side, 0, 0] }, { wait: 1 }, { use: "door" }, { wait: 2 }]);
    assert.deepEqual(events.filter(({ object }) => object === "door").map(({ time, output }) => [time, output]), [[1, "onOpen"], [1.9, "onOpened"]]);
    assert.ok(tipOf(movers.door).distanceTo(new Vector3(-1.6256 * side, 0, 0.8128)) < 1e-4);
  }
  const { sounds, player } = await play([{ wait: 1 }, { moveTo: [3, 0, 0] }, { wait: 3 }]);
  assert.deepEqual(sounds.slice(0, 3).map(({ time, action, file }) => [time, action, file]), [
    [0, "play", "local.games.sample:sounds/sample/hum.wav"],
    [1, "play", "local.games.sample:sounds/sample/wind.wav"],
    [1, "stop", "local.games.sample:sounds/sample/hum.wav"],
  ]);
  assert.equal(sounds[3].sound, "sample/bird.wav");
  assert.equal(player.ambience, "sample.garden");
});

test("a session in uneven steps gives what one script does, and only what has changed", async (t) => {
  const { sandbox, map, play } = await sampleMap(t);
  const client = await connect(sandbox);
  t.after(() => client.socket.close());
  const { session, events } = await client.call("play.open", { map });
  // At the button, and looking down at it.
  const position = [-1.27, 0, -1.4224];
  const step = (params) => client.call("play.step", { session, ...params });
  events.push(...(await step({ position, yaw: 180, use: true })).events);
  assert.ok(!events.some(({ output }) => output === "onPressed"));
  events.push(...(await step({ yaw: 0, pitch: -17, use: true })).events);
  const moved = new Set();
  for (let frame = 0; frame < 120; frame++) {
    const result = await step({ seconds: 1 / 60 });
    events.push(...result.events);
    for (const { name } of result.objects) moved.add(name);
  }
  assert.deepEqual(events, (await play([{ moveTo: position }, { use: "button" }, { wait: 2 }])).events);
  assert.deepEqual([...moved].sort(), ["button", "door"]);
  assert.deepEqual((await step({ seconds: 1 })).objects, []);
  await client.call("play.close", { session });
  await assert.rejects(step({}), /no play session/);
});

test("a map file plays as people save it, and a wrong one is named", async (t) => {
  const { sandbox, map, play } = await sampleMap(t);
  const text = fs.readFileSync(map, "utf8");
  const steps = [{ send: ["door", "open"] }, { wait: 0.5 }];
  const saved = sandbox.write("saved.json", Buffer.from(`\ufeff// mine\r\n${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  assert.deepEqual(await play(steps, saved), await play(steps));
  for (const [content, message] of [
    [text.replace('"input": "toggle"', '"input": "wiggle"'), /damaged in object \\"button\\": input cannot be \\"wiggle\\"/],
    [text.replace('"version": 1', '"version": 2'), /unsupported-version/],
    [text.slice(0, 500), /not valid JSON/],
    ["VBSP", /import the map as a pallet/],
  ]) {
    await assert.rejects(play(steps, sandbox.write("wrong.json", content)), message);
  }
});

test("of long runs only the last two are remembered", async (t) => {
  const { sandbox, play } = await sampleMap(t);
  for (let run = 0; run < 3; run++) assert.ok((await play([{ moveTo: [3, 0, 0] }, { wait: 5000 }])).sounds.length > 1000);
  assert.deepEqual((await sandbox.json(["jobs"])).jobs.map(({ id }) => id).sort(), [1, 2, 4, 5]);
});
