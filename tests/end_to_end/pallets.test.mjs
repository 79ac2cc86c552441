import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { makeSample } from "../support/fixtures.mjs";
import { checkPallets } from "../support/pallets.mjs";
import { readJson, Sandbox } from "../support/sandbox.mjs";

async function importSample(t) {
  const sandbox = new Sandbox(t);
  await sandbox.json(["import", "source-map", (await makeSample(sandbox)).map]);
  return sandbox.path("imported");
}

test("the sample's pallets follow the schemas, and all that they name is there and declared", async (t) => {
  const { faults, checked } = checkPallets(await importSample(t));
  assert.deepEqual(faults, []);
  for (const [what, count] of Object.entries(checked)) assert.ok(count > 0, what);
});

test("the check of pallets finds each kind of fault", async (t) => {
  const out = await importSample(t);
  const map = "local.maps/two_rooms/maps/two_rooms.map.json";
  const bricks = "local.games/sample/materials/sample/bricks.dh-mat";
  const edit = (change) => (file) => {
    const json = JSON.parse(fs.readFileSync(file, "utf8"));
    change(json);
    fs.writeFileSync(file, JSON.stringify(json));
  };
  const addComponent = (component) => edit((json) => json.objects[0].components.push(component));

  for (const [file, damage, expected] of [
    [map, edit((json) => (json.objects[0].colour = 1)), /objects\/0 must NOT have additional properties colour/],
    [map, addComponent({ $type: "dh.spawnPoint", yaw: 0 }), /must have required property 'pitch'/],
    [map, addComponent({ $type: "dh.collider", kind: "solid", hullSet: 9999 }), /hull set 9999/],
    [map, edit((json) => json.objects.push(json.objects[0])), /two objects have the id world/],
    [map, edit((json) => delete json.materials["sample/bricks"]), /slot sample\/bricks has no material/],
    [map.replace("map.json", "import-report.json"), edit((json) => (json.geometry.faces = -1)), /geometry\/faces must be >= 0/],
    [map.replace("map.json", "lightmap.hdr"), fs.rmSync, /map\.json: maps\/two_rooms\.lightmap\.hdr is not there/],
    [bricks, edit((json) => (json.alphaMode = "clear")), /alphaMode must be equal to one of/],
    [bricks, fs.rmSync, /map\.json: local\.games\.sample:materials\/sample\/bricks\.dh-mat is not there/],
    ["local.games/sample/textures/sample/bricks.png", fs.rmSync, /dh-mat: textures\/sample\/bricks\.png is not there/],
    ["local.maps/two_rooms/pallet.dh", edit((json) => (json.dependencies = {})), /local\.games\.sample is not declared/],
    ["local.games/sample/pallet.dh", fs.rmSync, /local\.games\/sample: it has no manifest/],
  ]) {
    const bytes = fs.readFileSync(path.join(out, file));
    damage(path.join(out, file));
    assert.match(checkPallets(out).faults.join("\n"), expected);
    fs.writeFileSync(path.join(out, file), bytes);
  }
  assert.deepEqual(checkPallets(out).faults, []);
});

test("a map that lies loose takes its entities from the lump file beside it", async (t) => {
  const sandbox = new Sandbox(t);
  const map = sandbox.path("Loose.bsp");
  fs.copyFileSync((await makeSample(sandbox)).map, map);
  const names = async () => readJson((await sandbox.json(["import", "source-map", map])).map).objects.map(({ name }) => name);
  assert.ok(!(await names()).includes("moved"));
  const text = '{ "classname" "worldspawn" } { "classname" "info_target" "targetname" "moved" }';
  fs.writeFileSync(sandbox.path("LOOSE_l_0.lmp"), Buffer.concat([Buffer.from(Uint32Array.of(20, 0, 0, text.length, 1).buffer), Buffer.from(text)]));
  assert.ok((await names()).includes("moved"));
});
