import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Client } from "../support/client.mjs";
import { compareModels } from "../support/model_comparison.mjs";
import { tubeQc, tubeSmd } from "../support/qc.mjs";
import { contentsOf, filesUnder, Sandbox } from "../support/sandbox.mjs";
import { readModel } from "../support/studio.mjs";

const compile = (sandbox, out = "out") => sandbox.run(["compile", "tube.qc", "--out", out]);

function sandboxWith(t, qc = tubeQc, smd = tubeSmd()) {
  const sandbox = new Sandbox(t);
  sandbox.write("tube.qc", qc);
  sandbox.write("tube.smd", smd);
  return sandbox;
}

test("a large mesh is split to the engine's limits, and keeps each triangle and weight", async (t) => {
  const sandbox = sandboxWith(t, tubeQc, tubeSmd({ bones: 100, rings: 300, sides: 100 }));
  assert.equal((await sandbox.json(["compile", "tube.qc"])).triangles, 60_000);
  const { mdl, vertices, strips } = readModel(sandbox.path("models/things/tube"));
  assert.equal(mdl.bodyParts.length, 2);
  const triangles = new Set();
  for (const [part, { models: [model] }] of mdl.bodyParts.entries()) {
    assert.ok(model.vertexCount <= 21_845);
    for (const group of strips[part][0][0].meshes[0].groups) {
      const vertexOf = (index) => vertices[model.vertexBytes / 48 + group.vertices[index].vertex];
      for (const { bones, indices: [count, first] } of group.strips) {
        assert.ok(bones.length <= 53);
        for (let at = first; at < first + count; at += 3) {
          const corners = group.indices.slice(at, at + 3);
          triangles.add(corners.map((index) => vertexOf(index).uv).join());
          for (const index of corners) {
            assert.deepEqual(group.vertices[index].bones.slice(0, 2).map((slot) => bones[slot].bone), vertexOf(index).bones.slice(0, 2));
          }
        }
      }
    }
  }
  assert.equal(triangles.size, 60_000);
});

test("a solid has the volume of its hull, and the importer reads the model", async (t) => {
  const sandbox = sandboxWith(t, `${tubeQc}$collisionmodel "tube.smd" { $mass 7 }\n`);
  await sandbox.json(["compile", "tube.qc"]);
  const keys = Object.fromEntries(readModel(sandbox.path("models/things/tube")).physics.blocks[0].keys);
  assert.deepEqual([keys.mass, keys.volume].map((text) => Number(text).toFixed(2)), ["7.00", "64.00"]);
  const { items: [{ model }] } = await sandbox.json(["import", "source-model", "models/things/tube.mdl", "--out", "tube.glb"]);
  assert.deepEqual([model.triangles, model.bones], [16, 2]);
});

test("$scale scales meshes, bones and solids alike", async (t) => {
  const sandbox = sandboxWith(t, `$scale 2\n$maxverts 65536\n$maxeyedeflection 60\n${tubeQc}$collisionmodel tube\n`);
  await sandbox.json(["compile", "tube.qc"]);
  const { mdl, vertices, physics } = readModel(sandbox.path("models/things/tube"));
  assert.deepEqual(mdl.bones[1].position, [0, 0, 2]);
  assert.equal(Math.max(...vertices.map(({ position }) => position[2])), 4);
  assert.equal(Math.round(Object.fromEntries(physics.blocks[0].keys).volume), 512);
  assert.equal(mdl.second.eyeDeflection.toFixed(3), "0.500");
});

test("sources as Windows saves them give the same files", async (t) => {
  const sandbox = sandboxWith(t);
  await compile(sandbox, "clean");
  fs.rmSync(sandbox.path("tube.smd"));
  sandbox.write("tube.smd", `\ufeff${tubeSmd().replaceAll("\n", "\r\n")}`);
  sandbox.write("tube.qc", Buffer.from(`\ufeff${tubeQc.replace("$body body \"tube.smd\"", "$BODY\u00a0body TUBE").replace("/", "\\")}`, "utf16le"));
  await compile(sandbox, "messy");
  assert.equal(filesUnder(sandbox.path("clean/models")).length, 3);
  assert.deepEqual(contentsOf(sandbox.path("messy/models")), contentsOf(sandbox.path("clean/models")));
});

test("what cannot be compiled is refused by name, and nothing is written", async (t) => {
  const sandbox = sandboxWith(t);
  for (const [qc, smd, message] of [
    [`${tubeQc}$poseparameter aim -1 1`, tubeSmd(), /tube\.qc line 4: \$poseparameter is not implemented/],
    [`${tubeQc}$body hat hat`, tubeSmd(), /line 4: there is no hat\.smd/],
    [`${tubeQc}$attachment eyes head 0 0 0`, tubeSmd(), /line 4: the model has no bone head/],
    [tubeQc + "$definebone a \"\" 0 0 0 0 0 0\n".repeat(2), tubeSmd(), /line 5: the bone a is defined twice/],
    [tubeQc.replace("things", "../.."), tubeSmd(), /cannot be the name of a file/],
    [tubeQc, tubeSmd().slice(0, -4), /tube\.smd ends inside a block/],
    [tubeQc, tubeSmd({ bones: 129, rings: 129 }), /129 bones; the engine's limit is 128/],
  ]) {
    sandbox.write("tube.qc", qc);
    sandbox.write("tube.smd", smd);
    const { code, stderr } = await compile(sandbox);
    assert.notEqual(code, 0);
    assert.match(stderr, message);
    assert.deepEqual(filesUnder(sandbox.path("out")), []);
  }
});

test("a second compile replaces its own files, and never another's", async (t) => {
  const sandbox = sandboxWith(t, `${tubeQc}$collisionmodel tube\n`);
  await compile(sandbox);
  assert.ok(fs.existsSync(sandbox.path("out/models/things/tube.phy")));
  sandbox.write("tube.qc", tubeQc);
  await compile(sandbox);
  assert.deepEqual(filesUnder(sandbox.path("out/models/things")), ["tube.dx90.vtx", "tube.mdl", "tube.vvd"]);

  assert.deepEqual(fs.readdirSync(sandbox.path("out")), ["models"]);

  const stranger = sandbox.write("out/models/things/tube.phy", "another compile's");
  assert.match((await compile(sandbox)).stderr, /tube\.phy was made or changed by something else/);
  fs.rmSync(stranger);
  sandbox.write("out/models/things/tube.vvd", "mine");
  const before = contentsOf(sandbox.path("out"));
  sandbox.write("tube.smd", tubeSmd({ sides: 5 }));
  assert.match((await compile(sandbox)).stderr, /tube\.vvd was made or changed by something else/);
  assert.deepEqual(contentsOf(sandbox.path("out")), before);
});

test("every command comes through the sources that are written for studiomdl", async (t) => {
  const sandbox = sandboxWith(t, `${tubeQc}$opaque
$contents grate ladder
$eyeposition 1 2 3
$illumposition 4 5 6
$bbox -1 -2 -3 4 5 6
$keyvalues { prop_data { base "Wooden Small" } }
$model face tube {
  flexfile tube { defaultflex frame 0
    flexpair smile 2 frame 1 decay 0.5
    flex open frame 1 position 0.5
    flex open frame 2 }
  flexcontroller mouth range -1 1 jaw
  %open = max(0, jaw - (1 - jaw)) / (2 * -jaw)
  %smileL = 1 - %open
}
$bodygroup hat { blank studio tube }
$texturegroup skins { { skin } { other.v2 } }
$lod 20 { removemodel tube }
$attachment tip bone2 1 2 3 rotate 90 10 20 world_align
$hbox 3 bone1 -1 -1 -1 2 2 2 named
$ikchain arm bone2 knee 0 1 0
$ikautoplaylock arm 1 0.1
$jigglebone bone2 { is_rigid { length 4 angle_constraint 30 } has_base_spring { stiffness 50 up_constraint -1 2 } }
$animation shared tube loop
$sequence wave shared ACT_IDLE 2 fadein 0.5 { { event 5004 0 "a b" } }
$sequence layer tube subtract idle 0 predelta autoplay hidden
$collisionjoints tube { $mass 9 $jointdamping bone1 2 $jointconstrain bone1 z limit -5 20 3 $jointcollide bone0 bone1 }
`, tubeSmd({ bones: 3, rings: 9 }));
  const points = (x) => `0 ${4 + x} 0 0 1 0 0\n1 0 ${4 + 2 * x} 0 0 1 0`;
  sandbox.write("tube.vta", `version 1\nvertexanimation\n${[0, 1, 2].map((frame) => `time ${frame}\n${points(frame / 2)}`).join("\n")}\nend\n`);
  await sandbox.json(["compile", "tube.qc", "--out", "first", "--sources", "sources"]);
  await sandbox.json(["compile", "sources/tube/model.qc", "--out", "second"]);
  const [first, second] = ["first", "second"].map((folder) => readModel(sandbox.path(folder, "models/things/tube")));
  assert.equal(first.mdl.bodyParts[1].models[0].meshes[0].flexes.length, 3);
  // One file served three sub-models, which now have one each.
  assert.deepEqual(Object.keys(compareModels(second, first)), ["mdl.bodyParts.models.name"]);
});

test("no request names a program", async (t) => {
  const sandbox = sandboxWith(t);
  await sandbox.startDaemon();
  const client = await Client.connect(sandbox.record());
  t.after(() => client.socket.close());
  for (const params of [{ settings: { studiomdl: "tube.qc" } }, { settings: { wine: "tube.qc" } }, { programs: "../daemon.json" }]) {
    await assert.rejects(client.runJob("compile.model", { path: "tube.qc", cwd: sandbox.folder, ...params }), /may not name a program|names no file/);
  }
});
