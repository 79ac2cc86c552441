// Walking through maps in Studio.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";

import { corpus, needsCorpus, readJson, Sandbox, until } from "../support/sandbox.mjs";
import { browserPath } from "./render.mjs";
import { holdUntil, openStudio, whereabouts } from "./studio.mjs";

const skip = browserPath ? false : "there is no chromium on the PATH";

/** `change` may edit its map file first. */
async function walked(t, sandbox, file, change = () => {}) {
  const map = readJson(file);
  change(map, (kind) => map.objects.find(({ components }) => components.some(({ $type }) => $type === kind)));
  fs.writeFileSync(file, JSON.stringify(map));
  const studio = await openStudio(sandbox, { width: 480, height: 300 });
  t.after(() => studio.browser.close());
  await studio.page.goto(studio.link);
  await studio.page.getByRole("heading", { name: "Import" }).waitFor();
  await studio.page.goto(`${new URL(studio.link).origin}/#/walk/${encodeURIComponent(file)}`);
  await whereabouts(studio.page);
  return studio;
}

const sampleOf = async (sandbox) => (await sandbox.json(["demo"])).pallet.map;
const boxHull = ([x, y, z], [X, Y, Z]) => [x, X].flatMap((a) => [y, Y].flatMap((b) => [z, Z].flatMap((c) => [a, b, c])));
const objectAt = (id, position, components, more) => ({ id, name: id, position, rotation: [0, 0, 0, 1], components, ...more });

function startAt(find, position) {
  const spawn = find("dh.spawnPoint");
  Object.assign(spawn, { position, rotation: [0, 0, 0, 1] }).components[0].yaw = 0;
}

test("the door stops the player until E opens it, and the garden's sounds then play", { skip }, async (t) => {
  const sandbox = new Sandbox(t);
  const { page, faults } = await walked(t, sandbox, await sampleOf(sandbox), (map, find) => startAt(find, [-4, 0, 0]));
  await holdUntil(page, "KeyW", ({ x }) => x > -0.7);
  await page.keyboard.press("KeyW", { delay: 700 });
  const { x, y, sounds } = await whereabouts(page);
  assert.ok(x < -0.4 && Math.abs(y) < 0.02 && sounds === 1, `${x} ${y} ${sounds}`);
  await page.keyboard.press("KeyE");
  await holdUntil(page, "KeyW", (now) => now.x > 2);
  await until(async () => (await whereabouts(page)).sounds >= 2);
  await page.keyboard.press("KeyF");
  await holdUntil(page, "Space", (now) => now.y > 10);
  assert.deepEqual(faults, []);
});

test("steps are climbed, a platform carries the player into a teleport, and a lamp goes out", { skip }, async (t) => {
  const sandbox = new Sandbox(t);
  const { page, faults } = await walked(t, sandbox, await sampleOf(sandbox), (map, find) => {
    startAt(find, [-6.2, 0, 0]);
    const collider = (kind, ...corners) => ({ $type: "dh.collider", kind, hullSet: map.hullSets.push([boxHull(...corners)]) - 1 });
    const tells = (target, input) => ({ connections: [{ output: "onStartTouch", targets: [target], input, delay: 1 }] });
    map.objects.push(
      objectAt("lift", [-4, 0, 0], [collider("solid", [-1, 0, -1], [2.5, 0.3, 1]), { $type: "dh.mover", motion: "slide", axis: [0, 1, 0], distance: 0.9, speed: 1 }]),
      objectAt("call", [-4, 0, 0], [collider("trigger", [-1, 0, -1], [2.5, 1, 1]), { $type: "dh.trigger" }], tells("lift", "open")),
      objectAt("gate", [-4, 2.8, 0], [collider("trigger", [-1, 0, -1], [3, 1, 1]), { $type: "dh.trigger" }, { $type: "dh.teleport", destination: "goal" }], tells("lamp", "turnOff")),
      objectAt("goal", [4, 0.1, 2], []),
      objectAt("lamp", [0, 0, 0], [{ $type: "dh.lamp", style: 32, on: true }]),
    );
    const [height, width] = fs.readFileSync(sandbox.path("demo/imported/local.maps/two_rooms", map.lightmap.image), "latin1").match(/-Y (\d+) \+X (\d+)/).slice(1).map(Number);
    Object.assign(map.lightmap, { layerImage: map.lightmap.image, layers: [{ style: 32, brightness: 1, charts: [[0, 0, 0, 0, width, height]] }] });
  });
  const brightness = async () => PNG.sync.read(await page.screenshot({ clip: { x: 120, y: 90, width: 100, height: 60 } })).data.reduce((sum, value, at) => sum + (at % 4 < 3 ? value / 18_000 : 0), 0);
  assert.ok((await brightness()) > 40);
  await holdUntil(page, "KeyW", ({ y }) => y > 0.29);
  await until(async () => (await whereabouts(page)).x > 3.5);
  assert.ok(Math.abs((await whereabouts(page)).z - 2) < 0.1);
  await until(async () => (await brightness()) < 5);
  assert.deepEqual(faults, []);
});

test("all of pl_minepit is drawn in under 300 calls", { skip: skip || needsCorpus.skip }, async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await sandbox.json(["import", "source-map", path.join(corpus, "source/tf2-community/maps/pl_minepit.bsp")]);
  const { page, faults } = await walked(t, sandbox, map, (file, find) => startAt(find, [-330, 60, 0]));
  await page.keyboard.press("KeyF");
  const { calls } = await whereabouts(page);
  t.diagnostic(`${calls} calls`);
  assert.ok(calls > 50 && calls < 300, `${calls}`);
  assert.deepEqual(faults, []);
});
