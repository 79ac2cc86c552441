// Real avatars, and the FBX that Blender makes of one.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { Vector3 } from "three";

import { packGlb } from "../support/avatars.mjs";
import { readGlb } from "../support/gltf.mjs";
import { assertNear, differencesThroughQc, exported, framesOf, placeOf, splatAt, trianglesOf } from "../support/playermodel.mjs";
import { corpus, needsCorpus, Sandbox } from "../support/sandbox.mjs";
import { readBones } from "../support/studio.mjs";

const fileOf = (name) => path.join(corpus, "avatars", name);
const partOf = (name) => name.replace(/^ValveBiped\.(Bip01_)?/, "");

/** In the rest pose of the game's own animations, with the proportions layer on top. */
function underValvesPose(model) {
  const stock = readBones(path.join(corpus, "models/valvebiped/compiled/m_anm.mdl"));
  const layer = model.mdl.animations[1].data[0];
  return framesOf(model, model.mdl.bones.map((own, index) => {
    const { position, rotation } = stock.find(({ name }) => name === own.name) ?? own;
    return { rotation, position: position.map((part, axis) => part + layer[index].position[axis]) };
  }));
}


for (const [name, triangles, bones, blinks, springs] of [
  ["godette.vrm", 3439, 45, 2, true], ["cool_loops.vrm", 2764, 50, 1, false], ["rpm_male.glb", 22_752, 54, 2, false], ["mannequin.glb", 13_743, 52, 0, false],
]) {
  test(`${name} becomes a playermodel`, needsCorpus, async (t) => {
    const sandbox = new Sandbox(t);
    const { model, result, materials } = await exported(sandbox, [fileOf(name), "--sources", "sources"]);
    assert.deepEqual([result.triangles, Object.keys(result.rig).length, result.flexes.filter((flex) => flex.startsWith("dh_blink")).length, result.jigglebones > 0, result.warnings],
      [triangles, bones, blinks, springs, []]);
    const bleeding = trianglesOf(model).filter(({ material }) => !materials[material].nodecal);
    for (const height of [40, 55, 65]) assert.ok(splatAt(bleeding, height) <= 10_240);

    const [rest, posed] = [framesOf(model), underValvesPose(model)];
    const skinned = model.vertices.map(({ position, bones: [bone] }) => {
      const part = partOf(model.mdl.bones[bone].name);
      return new Vector3(...position).applyMatrix4(rest[part].clone().invert()).applyMatrix4(posed[part]);
    });
    assertNear(Math.min(...skinned.map(({ z }) => z)), 0, 0.8);
    for (const [side, inwards] of [["L", -1], ["R", 1]]) {
      // Valve's arms hang with their palms in, and their fingers curled.
      const [hand, knuckle, tip] = ["Hand", "Finger2", "Finger22"].map((part) => placeOf(posed[`${side}_${part}`]));
      assert.ok(inwards * tip.clone().sub(knuckle).normalize().sub(knuckle.clone().sub(hand).normalize()).x > 0.2);
      assert.ok(placeOf(posed[`${side}_Finger02`]).y < knuckle.y);
    }
    for (const file of [result.model, result.hands]) {
      // A compiler of sources welds normals that are nearly alike, which can turn a tangent over.
      const { "corner.handedness": turned = [], ...others } = await differencesThroughQc(sandbox, file);
      assert.deepEqual([Object.keys(others), turned.length < triangles / 100], [[], true]);
    }
  });
}

test("a VRM without its extension is recognised by its names", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const { json, binary } = readGlb(fileOf("cool_loops.vrm"));
  const [own, bare] = await Promise.all([fileOf("cool_loops.vrm"), sandbox.write("bare.glb", packGlb({ ...json, extensions: {} }, binary))]
    .map((file) => sandbox.json(["export", "source", file])));
  assert.deepEqual({ ...bare.rig, ...own.rig }, bare.rig);
  assert.deepEqual([own.license.author, bare.flexes[0]], [json.extensions.VRM.meta.author, "blink"]);
});

// .ci/deep installs it. Without it this test is left out, since a skip would mark the whole file.
if (corpus && !spawnSync("blender", ["--version"]).error) {
  test("Blender's FBX of an avatar gives the same playermodel as its GLB", async (t) => {
    const sandbox = new Sandbox(t);
    const script = `import bpy, numpy\nnumpy.bool = bool\nbpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=${JSON.stringify(fileOf("rpm_male.glb"))})\nbpy.ops.wm.save_as_mainfile(filepath=${JSON.stringify(sandbox.path("male.blend"))})
bpy.ops.file.unpack_all()\nbpy.ops.export_scene.fbx(filepath=${JSON.stringify(sandbox.path("male.fbx"))})`;
    assert.equal(spawnSync("blender", ["-b", "--python-exit-code", "1", "--python-expr", script], { env: { ...sandbox.env, PATH: "/usr/bin:/bin" } }).status, 0);
    const [fbx, glb] = [await exported(sandbox, ["male.fbx"]), await exported(sandbox, [fileOf("rpm_male.glb")])];
    assert.deepEqual([fbx.result.rig, fbx.result.triangles, fbx.keys.eyeBlink, fbx.result.warnings], [glb.result.rig, 22_752, "dh_blink_0 dh_blink_1", []]);
    assertNear(fbx.result.scale, glb.result.scale);
    for (const [part, frame] of Object.entries(framesOf(glb.model))) assertNear(placeOf(framesOf(fbx.model)[part]).distanceTo(placeOf(frame)), 0);
    for (const axis of [0, 1, 2]) assertNear(...[fbx, glb].map(({ model }) => Math.max(...model.vertices.map(({ position }) => position[axis]))));
    assert.ok(fbx.materials.some(({ vtf }) => vtf.readUInt16LE(16) === 1024));
  });
}
