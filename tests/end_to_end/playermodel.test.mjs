// What an avatar becomes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Quaternion, Vector3 } from "three";

import { colourOf, humanBones, humanGlb, humanVrm, pngOf } from "../support/avatars.mjs";
import { assertNear, colourAt, differencesThroughQc, exported, framesOf, placeOf, splatAt, trianglesOf } from "../support/playermodel.mjs";
import { Sandbox } from "../support/sandbox.mjs";

const exportOf = (sandbox, bytes, ...words) => exported(sandbox, [sandbox.write("avatar.glb", bytes), ...words]);
const axis = (frame, number) => new Vector3().setFromMatrixColumn(frame, number);
const blocksOf = ({ physics }, wanted) => physics.blocks.filter(({ kind }) => kind === wanted).map(({ keys }) => Object.fromEntries(keys));
const scaled = (scale) => ({ root: { scale: [scale, scale, scale] } });

test("the hips land at ValveBiped's height, at any scale and facing, and a small avatar grows by 1.3 at most", async (t) => {
  const sandbox = new Sandbox(t);
  const lying = { root: { rotation: new Quaternion().setFromAxisAngle(new Vector3(1, 1, 1).normalize(), 2 * Math.PI / 3).toArray(), translation: [3, 4, 5] } };
  const turned = { root: { rotation: [0, Math.sin(1), 0, Math.cos(1)] } };
  for (const [options, hips] of [[{}, 38.567], [scaled(3), 38.567], [scaled(100), 38.567], [scaled(0.01), 38.567], [lying, 38.567], [turned, 38.567], [scaled(0.5), 0.45 * 39.37 * 1.3]]) {
    const { model, result, keys } = await exportOf(sandbox, humanGlb(options));
    const frames = framesOf(model);
    assertNear(placeOf(frames.Pelvis).z, hips);
    assertNear(result.hipRatio, hips / 38.567, 0.001);
    assertNear(Number(keys.ankle), hips * 0.04 / 0.9);
    assertNear(Math.min(...model.vertices.map(({ position }) => position[2])), 0);
    assertNear(placeOf(frames.L_Hand).x, hips * 0.8);
    assert.ok(placeOf(frames.L_Toe0).y < placeOf(frames.L_Foot).y - 1);
  }
  const { model } = await exportOf(sandbox, humanGlb(scaled(0.5)), "--fit", "eyes");
  const { bone, matrix } = model.mdl.attachments.find(({ name }) => name === "eyes");
  const head = Object.values(framesOf(model))[bone];
  assertNear(new Vector3(matrix[3], matrix[7], matrix[11]).applyMatrix4(head).z, 64);
  assertNear(new Vector3(matrix[0], matrix[4], matrix[8]).transformDirection(head).y, -1);
});

test("limbs aim along the avatar's own, and the layer gives them its lengths under Valve's", async (t) => {
  const sandbox = new Sandbox(t);
  for (const armDrop of [0, 0.9]) {
    const { model } = await exportOf(sandbox, humanGlb({ bones: humanBones({ armDrop }) }));
    const frames = framesOf(model);
    for (const bone of ["L_UpperArm", "L_Forearm", "L_Finger1", "L_Finger12"]) assertNear(axis(frames[bone], 0).z, -Math.sin(armDrop));
    assertNear(axis(frames.L_Forearm, 2).y, 0, 0.1);
    const [reference, layer] = model.mdl.animations.map(({ data }) => data[0]);
    const hand = model.mdl.bones.findIndex(({ name }) => name.endsWith("L_Hand"));
    assertNear(reference[hand].position[0], 11.482);
    assertNear(reference[hand].position[0] + layer[hand].position[0], 0.25 / 0.9 * 38.567);
    assert.deepEqual(model.mdl.sequences.map(({ name, flags }) => [name, flags]), [["reference", 0], ["proportions", 0x0c], ["ragdoll", 0]]);
  }
  const { model } = await exportOf(sandbox, humanGlb(), "--proportions", "hl2");
  assert.deepEqual(model.mdl.sequences.map(({ name }) => name), ["reference", "ragdoll"]);
});

test("the ragdoll has 90 kg over 15 bodies, and its knees and elbows fold one way", async (t) => {
  const { model } = await exportOf(new Sandbox(t), humanGlb({ bones: humanBones({ hair: 2 }) }));
  const solids = blocksOf(model, "solid");
  const named = (part) => solids.find(({ name }) => name.endsWith(part));
  assert.equal(solids.length, 15);
  assertNear(solids.reduce((sum, { mass }) => sum + Number(mass), 0), 90);
  assertNear(Number(named("L_Thigh").mass), 9);
  const joint = (part) => ["x", "y", "z"].map((name) => ["min", "max"].map((end) =>
    Number(blocksOf(model, "ragdollconstraint").find(({ child }) => child === named(part).index)[name + end])));
  for (const side of "LR") {
    assert.deepEqual(joint(`${side}_Calf`), [[0, 0], [0, 0], [0, 125]]);
    assert.deepEqual(joint(`${side}_Forearm`), [[0, 0], [0, 0], [-145, 0]]);
    assert.deepEqual(joint(`${side}_Thigh`).slice(1), [side === "L" ? [-60, 8] : [-8, 60], [-95, 30]]);
  }
  const pairs = ({ physics }) => physics.blocks.find(({ kind }) => kind === "collisionrules").keys.map(([, pair]) => pair);
  const forearmAndHips = `${named("L_Forearm").index},0`;
  assert.ok(pairs(model).includes(forearmAndHips));
  const wide = humanBones().map((bone, index) => (index === 0 ? { ...bone, radius: 0.3 } : bone));
  assert.ok(!pairs((await exportOf(new Sandbox(t), humanGlb({ bones: wide }))).model).includes(forearmAndHips));
  assert.deepEqual([model.mdl.hitboxSets[0].boxes.length, model.mdl.ikChains.length, model.mdl.ikLocks.length], [17, 4, 2]);
});

test("a jigglebone follows its spring chain at 60 Hz, and any stays stable at 20", async (t) => {
  const sandbox = new Sandbox(t);
  const jigglesOf = async (joint, ...words) => (await exportOf(sandbox, humanVrm({}, joint), ...words)).model.mdl.bones.filter(({ procedure }) => procedure === 5);
  /** The game's own step, for a tip that is let go an inch from rest. */
  const inGame = ({ procedureData: { values: [, , stiffness, damping] } }, rate) => {
    let [place, speed] = [1, 0];
    return Array.from({ length: 3 * rate }, () => (place += (speed += (-stiffness * place - damping * speed) / rate) / rate));
  };
  const [first, ...others] = await jigglesOf({ stiffness: 0.3, dragForce: 0.05, gravityPower: 0.1 });
  // VRM's own step, for a bone of 10 cm.
  let [angle, before] = [0.01, 0.01];
  for (const place of inGame(first, 60)) {
    const moved = angle + (angle - before) * 0.95;
    [before, angle] = [angle, Math.atan2(0.1 * Math.sin(moved), 0.1 * Math.cos(moved) + 0.3 / 60)];
    assertNear(place, angle / 0.01, 0.05);
  }
  const inches = 38.567 / 0.9;
  assert.equal(first.procedureData.flags, 0x2d);
  assertNear(first.procedureData.values[0], 0.1 * inches);
  assertNear(first.procedureData.values[10], 80 * Math.PI / 180);
  assert.deepEqual([first, ...others].map(({ procedureData: { values } }) => Math.round(values[1])), [Math.round(6 * inches), 0, 0]);
  assert.deepEqual(others[0].position.map(Math.round).map(Math.abs), [0, 0, 4]);
  for (const [stiffness, dragForce] of [[4, 0.1], [100, 0.01], [1, 1], [4, 0.4]]) {
    assert.ok(inGame((await jigglesOf({ stiffness, dragForce }))[0], 20).slice(-10).every((place) => Math.abs(place) < 0.1));
  }
  assert.equal((await jigglesOf(undefined, "--spring-bones", "off")).length, 0);
  assert.equal((await jigglesOf(undefined, "--still-bones", "髪0.1")).length, 1);
});

test("a VRM 1.0 brings its blink, its gaze, its expressions and its terms", async (t) => {
  const sandbox = new Sandbox(t);
  const { model: { mdl }, result, keys, read } = await exportOf(sandbox, humanVrm({ hat: true }), "--sources", "sources", "--body-groups", "hat");
  assert.deepEqual(result.flexes, ["blink", "dh_native_off", "dh_blink_0", "happy"]);
  assert.deepEqual(mdl.rules[0].operations, [[2, 0], [1, 1], [2, 1], [5, 0], [6, 0], [2, 2], [4, 0]]);
  for (const { speed, position } of mdl.bodyParts[0].models[0].meshes.flatMap(({ flexes }) => flexes).find(({ name }) => name === 1).vertices) {
    assert.equal(speed, 255);
    assertNear(position[2], -0.4285);
  }
  assert.deepEqual([keys.eyeLeft, keys.eyeBlink, keys.eyeBlinkEyes, keys.eyeLimits], ["LeftEye", "dh_blink_0", "both", "12.00 10.00 20.00 10.00 10.00 20.00"]);
  const up = new Quaternion(...keys.eyePoseLeft.split(" ").slice(0, 4).map(Number));
  assertNear(new Vector3(1, 0, 0).applyQuaternion(up).transformDirection(framesOf({ mdl }).LeftEye).z, Math.sin(12 * Math.PI / 180));
  assert.deepEqual([result.license.authors, result.license.allowRedistribution, result.renamedBones.bone0_0], ["The tests", "false", "髪0.0"]);
  assert.deepEqual(mdl.bodyParts[1].models.map(({ meshes }) => meshes.length), [1, 0]);

  const [hands, npc] = [read(result.hands), read(result.npc)];
  assert.deepEqual([mdl, hands.mdl, npc.mdl].map(({ includes }) => includes.at(-1).path), ["models/m_anm.mdl", "models/weapons/c_arms_animations.mdl", "models/humans/male_postures.mdl"]);
  assert.equal(trianglesOf(hands).length, 2 * 6 * 32);
  assert.ok(hands.mdl.bones.every(({ name }) => !/Thigh|Neck|Eye/.test(name)));
  for (const path of [result.model, result.hands, result.npc]) assert.deepEqual(await differencesThroughQc(sandbox, path), {});
});

test("materials keep their colours, alpha, normals, gloss and glow", async (t) => {
  const uri = (colour, side) => ({ uri: `data:image/png;base64,${pngOf(colour, side).toString("base64")}` });
  const { materials: [cut, glass, glowing, pixels], files } = await exportOf(new Sandbox(t), humanGlb({ materials: 4, change: (json) => {
    json.images = [uri((x, y) => [y < 750 ? 255 : 0, 0, 0, x < 9 ? 0 : 255], 1500), uri(() => [128, 255, 128]), uri(() => [0, 0, 255]), uri(() => [1, 2, 3])];
    json.samplers = [{ magFilter: 9728 }];
    json.textures[3].sampler = 0;
    Object.assign(json.materials[0], { alphaMode: "MASK", alphaCutoff: 0.3, doubleSided: true });
    json.materials[1] = { alphaMode: "BLEND", normalTexture: { index: 1 }, pbrMetallicRoughness: { baseColorFactor: [0.214, 1, 0, 0.5], roughnessFactor: 0.2 } };
    json.materials[2].emissiveFactor = [1, 0, 0];
    json.materials[3].extensions = { KHR_materials_unlit: {} };
  } }));
  const header = ({ vtf }) => [vtf.readUInt32LE(8), vtf.readUInt16LE(16), vtf.readInt32LE(52)];
  assert.deepEqual([cut.alphatestreference, cut.nocull, cut.nodecal, cut.phong, header(cut)], ["0.3", "1", "1", undefined, [2, 1024, 15]]);
  assert.equal(cut.vtf.readUInt16LE(cut.vtf.length - 8), 0);
  assert.deepEqual([glass.translucent, glass.alpha, glass.color2, glass.phong], ["1", "0.5", "[0.5 1 0]", "1"]);
  assertNear(colourAt(files.get(`materials/${glass.bumpmap}.vtf`), [0, 0])[1], 0, 8);
  assert.deepEqual([glowing.selfillum, colourAt(glowing.vtf, [0.9, 0.9])], ["1", [255, 0, 255]]);
  assert.deepEqual([pixels.shader, header(pixels), [...pixels.vtf.subarray(-4)]], ["UnlitGeneric", [2, 8, 0], [1, 2, 3, 255]]);
});

test("vertex colours and mirrored textures are painted", async (t) => {
  const sandbox = new Sandbox(t);
  const painted = await exportOf(sandbox, humanGlb({ change: (json) => {
    json.materials[0] = {};
    for (const { attributes } of json.meshes[0].primitives) attributes.COLOR_0 = attributes.WEIGHTS_0;
  } }));
  assert.deepEqual(colourAt(painted.materials[0].vtf, painted.model.vertices[0].uv), [255, 0, 0]);
  const { materials: [{ vtf }] } = await exportOf(sandbox, humanGlb({ change: (json) => {
    json.images[0] = { uri: `data:image/png;base64,${pngOf((x) => [x < 4 ? 255 : 0, 0, 0]).toString("base64")}` };
    Object.assign(json, { samplers: [{ wrapS: 33648 }], textures: [{ source: 0, sampler: 0 }] });
    json.materials[0].pbrMetallicRoughness.baseColorTexture.extensions = { KHR_texture_transform: { scale: [2, 1] } };
  } }));
  assert.deepEqual([0.15, 0.4, 0.6, 0.85].map((u) => colourAt(vtf, [u, 0.5])[0]), [255, 0, 0, 255]);
});

test("the worst splat of blood is brought under the budget", async (t) => {
  const sandbox = new Sandbox(t);
  const avatar = humanGlb({ sides: 40, hat: true });
  const { model, result, materials } = await exportOf(sandbox, avatar, "--blood", "Hat=off");
  const triangles = trianglesOf(model);
  const drawn = triangles.filter(({ material }) => !materials[material].no_draw);
  const bleeding = triangles.filter(({ material }) => !materials[material].nodecal);
  assert.equal(drawn.length, 30 * 3200);
  assert.ok(splatAt(drawn, 62) > 16_384 && result.worstSplatBefore >= splatAt(drawn, 62));
  for (let height = 5; height < 75; height += 5) assert.ok(splatAt(bleeding, height) > 30 && splatAt(bleeding, height) <= result.worstSplat);
  assert.ok(result.worstSplat <= 10_240);
  assert.deepEqual(result.blood.map(({ mesh, choice }) => [mesh, choice]), [["Armature/Body", "proxy"], ["Armature/Hat", "off"]]);
  assert.equal((await sandbox.json(["export", "source", "avatar.glb", "--blood", "Body=on"])).warnings[0].code, "bloodOverBudget");
});

test("300 bones, 60 materials and 300,000 triangles are merged, atlased and split", async (t) => {
  const bones = humanBones({ hair: 68 });
  const { model, result, materials } = await exportOf(new Sandbox(t), humanVrm({ bones, materials: 60, sides: 23 }), "--npcs", "off");
  assert.deepEqual([result.bones, result.materials, result.triangles], [128, 32, 301 * 1058]);
  assert.deepEqual(result.adjustments.map((text) => /merged|atlases|split/.exec(text)[0]), ["merged", "atlases", "split"]);
  assert.equal(model.mdl.bones.filter(({ parent, procedure }) => procedure === 5 && model.mdl.bones[parent].name.endsWith("Head1")).length, 68);
  const seen = trianglesOf(model).filter(({ material }, index) => index % 97 === 0 && !materials[material].no_draw).map(({ material, corners }) => {
    const colour = colourAt(materials[material].vtf, [0, 1].map((part) => corners.reduce((sum, { uv }) => sum + uv[part] / 3, 0)));
    return [...Array(60).keys()].find((number) => colourOf(number).every((part, channel) => Math.abs(part - colour[channel]) < 4));
  });
  assert.ok(!seen.includes(undefined) && new Set(seen).size > 55);
});
