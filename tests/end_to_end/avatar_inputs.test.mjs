// The formats and the rigs that avatars come in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";

import { humanBones, humanFbx, humanGlb, pngOf } from "../support/avatars.mjs";
import { assertNear, colourAt, exported, framesOf, placeOf } from "../support/playermodel.mjs";
import { binaries, Sandbox } from "../support/sandbox.mjs";

const parts = "Hips Spine Chest Neck Head Shoulder UpperArm LowerArm Hand IndexProximal IndexIntermediate IndexDistal UpperLeg LowerLeg Foot Toes Eye".split(" ");
/** `<` is the side as a word, `>` as a letter, and `^` in Japanese. */
const conventions = {
  Mixamo: ["mixamorig:", "Hips Spine Spine1 Neck Head <Shoulder <Arm <ForeArm <Hand <HandIndex1 <HandIndex2 <HandIndex3 <UpLeg <Leg <Foot <ToeBase <Eye"],
  Unreal: ["", "pelvis spine_01 spine_02 neck_01 head clavicle_> upperarm_> lowerarm_> hand_> index_01_> index_02_> index_03_> thigh_> calf_> foot_> ball_> eye_>"],
  Rigify: ["DEF-", "spine spine.001 spine.002 spine.004 spine.006 shoulder.> upper_arm.> forearm.> hand.> f_index.01.> f_index.02.> f_index.03.> thigh.> shin.> foot.> toe.> eye.>"],
  MMD: ["", "下半身 上半身 上半身2 首 頭 ^肩 ^腕 ^ひじ ^手首 ^人指１ ^人指２ ^人指３ ^足 ^ひざ ^足首 ^つま先 ^目"],
  "MMD in English": ["", "Hips Spine Chest Neck Head <_shoulder <_arm <_elbow <_wrist IndexFinger1_> IndexFinger2_> IndexFinger3_> <_leg <_knee <_ankle <_toe Eye_>"],
  VRoid: ["J_Bip_", "C_Hips C_Spine C_Chest C_Neck C_Head >_Shoulder >_UpperArm >_LowerArm >_Hand >_Index1 >_Index2 >_Index3 >_UpperLeg >_LowerLeg >_Foot >_ToeBase >_FaceEye"],
  Biped: ["Bip001 ", "Pelvis Spine Spine1 Neck Head >_Clavicle >_UpperArm >_Forearm >_Hand >_Finger1 >_Finger11 >_Finger12 >_Thigh >_Calf >_Foot >_Toe0 >_Eye"],
};

test("each convention's names are recognised, and --rig corrects them", async (t) => {
  const sandbox = new Sandbox(t);
  for (const [convention, [prefix, names]] of Object.entries(conventions)) {
    const rename = (name) => {
      const [, side = "", part] = /^(Left|Right)?(.*)/.exec(name);
      return prefix + names.split(" ")[parts.indexOf(part)].replace("<", side).replace(">", side[0]).replace("^", side === "Left" ? "左" : "右");
    };
    const { rig } = await sandbox.json(["export", "source", sandbox.write("a.glb", humanGlb({ rename }))]);
    assert.deepEqual(rig, Object.fromEntries(humanBones().map(({ name }) => [name, rename(name)])), convention);
  }
  sandbox.write("a.glb", humanGlb({ rename: (name) => name.replace("LeftHand", "Paw") }));
  const { rig } = await sandbox.json(["export", "source", "a.glb", "--rig", sandbox.write("fix.dh-rig", '{"bones": {"left hand": "paw"}}')]);
  assert.deepEqual([rig.LeftHand, rig.RightHand], ["Paw", "RightHand"]);
});

test("a weighted twin of a bone moves with it, wherever it hangs", async (t) => {
  const bones = humanBones();
  bones.push({ ...bones.find(({ name }) => name === "LeftLowerLeg"), name: "左ひざD", parent: 0, radius: 0.2 });
  const sandbox = new Sandbox(t);
  const { model } = await exported(sandbox, [sandbox.write("a.glb", humanGlb({ bones }))]);
  const widest = model.vertices.filter(({ position }) => position[2] < 15).reduce((one, other) => (other.position[0] > one.position[0] ? other : one));
  assert.match(model.mdl.bones[widest.bones[0]].name, /L_Calf/);
});

test("messy files give the same playermodel", async (t) => {
  const sandbox = new Sandbox(t);
  const bones = [...humanBones(), { name: "DEF-nose", parent: -1, at: [0, 1.6, 0.1], end: [0, 1.6, 0.3], radius: 0.01 }];
  sandbox.write("a.glb", humanGlb({ bones, hat: true, change: (json) => {
    const [armature, , hat] = json.nodes.slice(-3);
    armature.children.push(bones.length - 1);
    // A stray prop far above, with a bone's name.
    Object.assign(hat, { name: "LeftEye", skin: undefined, translation: [0, 11, 0] });
    delete json.meshes[0].primitives[0].targets;
    json.meshes[0].primitives[1].targets[0].NORMAL = -1;
    json.materials[0].normalTexture = { index: 7 };
  } }));
  const { model, result } = await exported(sandbox, ["a.glb", "--rig", sandbox.write("rig.json", '{"LeftEye": "LeftEye"}')]);
  assert.deepEqual([result.hipRatio.toFixed(2), result.flexes[0], result.warnings.map(({ code }) => code)], ["1.00", "blink", ["badTexture"]]);
  assert.match(model.mdl.bones[model.mdl.bones.find(({ name }) => name === "DEF_nose").parent].name, /Head1/);
  assertNear(model.mdl.eye[2], 1.62 / 0.9 * 38.567);
});

test("a pallet's avatar is put together from what it inherits, patches and depends on", async (t) => {
  const sandbox = new Sandbox(t);
  const write = (files, folder) => Object.entries(files).forEach(([name, content]) =>
    sandbox.write(`ws/Source/${folder}/${name}`, Buffer.isBuffer(content) ? content : JSON.stringify(content)));
  const bones = humanBones({ hair: 1 });
  const hidden = (name) => `x${name.replace("Left", "One").replace("Right", "Two")}x`;
  write({
    "pallet.dh": { id: "org.test.base" },
    "body.glb": humanGlb({ bones, hat: true, materials: 2, rename: hidden }),
    "coat.glb": humanGlb({ bones: bones.slice(0, 3), rename: hidden }),
    "coat.dh-obj": { model: "coat.glb", children: { Body: { components: [{ $type: "dh.renderer", materials: { Skin0: "cloth.dh-mat" } }] } } },
    "bones.dh-rig": { bones: Object.fromEntries(bones.slice(0, 29).map(({ name }) => [name, hidden(name)])) },
    "body.dh-rig": { inherits: "bones.dh-rig", eyelids: { blink: [{ shape: "Blink", eye: "left" }, "Lost"], lookDown: "Smile" }, eyeRotationLimits: { up: [-15, 0, 0] } },
    "base.dh-avatar": { patches: [{ $type: "dh.import-model", path: "body.glb", as: "Fox" }, { $type: "dh.set-rig", target: "Armature", path: "body.dh-rig" }] },
    "green.png": pngOf(() => [0, 255, 0]),
    "packed.dh-tex": { pack: { r: "green.png@g", b: 1 }, size: [16], wrap: "clamp" },
    "cloth.dh-mat": { textures: { baseColor: "packed.dh-tex" }, renderFace: "both" },
  }, "org.test/base");
  const avatar = {
    name: "Fox", inherits: "org.test.base:base.dh-avatar",
    patches: [
      { $type: "dh.setMaterial", target: "Fox/Armature/Body", slot: 1, path: "tinted.dh-mat" },
      { $type: "dh.remove-object", target: "Hat" },
      { $type: "dh.set-blendshape", target: "Body", name: "Blink", value: 0.25 },
      { $type: "dh.importObject", path: "org.test.base:coat.dh-obj", as: "Coat" },
      { $type: "dh.set-transform", target: "Coat", position: [0, 0, 0.5] },
      { $type: "dh.armature-link", source: "Coat", target: "Fox" },
      { $type: "dh.editNode", target: "x髪0.0x", components: [{ $type: "dh.springBone", pull: 0.02, drag: 0.05, gravity: 1, gravityFalloff: 1, limitType: "hinge", maxAngleX: 30, endpointPosition: [0, -0.1, 0] }] },
    ],
  };
  write({ "pallet.dh": { id: "org.test.fox" }, "fox.dh-avatar": avatar, "tinted.dh-mat": { inherits: "org.test.base:cloth.dh-mat", tint: [1, 0.5, 0.25, 1], shader: "unlit" } }, "elsewhere");
  const run = () => exported(sandbox, ["org.test.fox:fox.dh-avatar"], { DH_WORKSPACE: "ws" });
  const { model: { mdl, vertices }, result, materials, keys } = await run();
  assert.deepEqual([result.name, result.triangles, result.warnings.map(({ subject }) => subject)], ["Fox", 36 * 32, ["Lost"]]);
  const tinted = materials.find(({ color2 }) => color2);
  assert.deepEqual([tinted.shader, tinted.color2, tinted.nocull, tinted.vtf.readUInt16LE(16), tinted.vtf[20], colourAt(tinted.vtf, [0, 0])], ["UnlitGeneric", "[1 0.5 0.25]", "1", 16, 12, [255, 0, 255]]);
  assert.deepEqual([keys.eyeBlink, keys.eyeBlinkEyes, keys.eyeLookDown, keys.eyeLimits.split(" ")[0]], ["dh_blink_0 -", "left both", "dh_look_down", "15.00"]);
  assertNear(mdl.bodyParts[0].models[0].meshes.flatMap(({ flexes }) => flexes).find(({ name }) => name === 1).vertices[0].position[2], -0.75 * 0.4285);
  const coat = new Set(vertices.filter(({ position }) => position[1] < -15).map(({ bones: [bone] }) => mdl.bones[mdl.bones[bone].parent].name.slice(17)));
  assert.deepEqual([...coat].sort(), ["Pelvis", "Spine", "Spine2"]);
  const jiggles = mdl.bones.filter(({ procedure }) => procedure === 5).map(({ procedureData }) => procedureData.values);
  assert.equal(jiggles.length, 4);
  for (const values of jiggles) {
    assertNear(values[1], 9.81 * 38.567 / 0.9 / 4);
    assertNear(values[3], -60 * Math.log(0.98 * 0.95));
    assert.deepEqual([values[10], values[14].toFixed(3)], [0, "0.524"]);
  }

  const clean = fs.readFileSync(sandbox.path("unpacked", result.model.replace(/mdl$/, "vvd"))).subarray(12);
  for (const file of fs.globSync(sandbox.path("ws/**/*.{dh,dh-*}"))) {
    const text = fs.readFileSync(file, "utf8");
    fs.writeFileSync(file, text.replace(/"[a-z$]\w*":/g, (key) => (/^"x/.test(key) ? key : key.toUpperCase())));
  }
  const shouted = await run();
  const looksOf = (all) => all.map(({ shader, color2, nocull, vtf }) => ({ shader, color2, nocull, vtf }));
  assert.deepEqual([shouted.result.reused, shouted.result.name, shouted.keys.eyeBlinkEyes, shouted.keys.eyeLimits], [false, "Fox", keys.eyeBlinkEyes, keys.eyeLimits]);
  assert.deepEqual(looksOf(shouted.materials), looksOf(materials));
  assert.ok(fs.readFileSync(sandbox.path("unpacked", shouted.result.model.replace(/mdl$/, "vvd"))).subarray(12).equals(clean));

  write({ "fox.dh-avatar": { ...avatar, components: [{ $type: "dh.eyes", blink: { enabled: false }, look: { enabled: false } }] } }, "elsewhere");
  assert.deepEqual((await run()).result.flexes, []);

  write({ "coat.glb": humanGlb({ bones: bones.slice(0, 3), rename: (name) => `cloth${bones.findIndex((bone) => bone.name === name)}` }) }, "org.test/base");
  assert.match((await run()).result.warnings.map(({ message }) => message).join(), /No bone of Coat is named as one of the body's/);
});

test("an FBX finds its texture beside it", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("textures/Skin.png", pngOf(() => [0, 255, 0]));
  const { model, materials, result } = await exported(sandbox, [sandbox.write("source/fox.fbx", humanFbx(humanBones()))]);
  assertNear(result.scale, 38.567 / 39.37 / 0.9);
  assertNear(placeOf(framesOf(model).L_Hand).x, 0.8 * 38.567);
  assertNear(Math.max(...model.vertices.map(({ position }) => position[0])), 0.89 / 0.9 * 38.567);
  assert.deepEqual([colourAt(materials[0].vtf, [0, 0]), result.warnings], [[0, 255, 0], []]);
});

test("a Unity package gives its prefab's rig, materials, hidden meshes and PhysBones", async (t) => {
  const sandbox = new Sandbox(t);
  // Named as in a published avatar, whose prefab gave the ids that Unity hashes from their paths.
  const names = { Hips: "hip", Spine: "belly", Chest: "chest", Neck: "neck", Head: "head", "髪0.0": "hair" };
  const bones = [{ name: "rig", parent: -1, at: [0, 0, 0], end: [0, 0.1, 0], radius: 0.01 },
    ...humanBones({ hair: 1 }).map((bone) => ({ ...bone, name: names[bone.name] ?? bone.name.replace("LeftHand", "paw"), parent: bone.parent + 1 }))];
  const [hairId, bodyId] = ["2753674900279037599", "1630794972795428178"];
  const human = humanBones().map(({ name }, index) => `    - boneName: ${bones[index + 1].name}\n      humanName: ${name.replace(/Index/, " Index ")}`).join("\n");
  const yaml = (...documents) => `%YAML 1.1\r\n%TAG !u! tag:unity3d.com,2011:\r\n${documents.map((text) => `--- !u!${text.replaceAll("\n", "\r\n")}\r\n`).join("")}`;
  const change = (id, guid, key, value, reference = "{fileID: 0}") =>
    `    - target: {fileID: ${id}, guid: ${guid},\n        type: 3}\n      propertyPath: ${key}\n      value: ${value}\n      objectReference: ${reference}`;
  const instance = (guid, ...changes) => `1001 &8\nPrefabInstance:\n  m_SourcePrefab: {fileID: 100100000, guid: ${guid}, type: 3}\n  m_Modification:\n    m_Modifications:\n${changes.join("\n")}`;
  for (const [guid, pathname, asset, meta = ""] of [
    ["f1", "fox.fbx", humanFbx(bones), `ModelImporter:\n  fileIDToRecycleName:\n    100002: Hat\n  humanDescription:\n    human:\n${human}\n`],
    ["a1", "fur.png", pngOf(() => [0, 0, 255])],
    ["b1", "fur.mat", yaml("21 &1\nMaterial:\n  m_Name: Fur\n  m_CustomRenderQueue: 2450\n  m_SavedProperties:\n    m_TexEnvs:\n    - _MainTex:\n        m_Texture: {fileID: 28, guid: a1}\n    m_Floats:\n    - _Cull: 0\n    m_Colors:\n    - _Color: {r: 1, g: 0.5, b: 1, a: 1}")],
    ["c1", "a base.prefab", yaml(
      instance("f1", change(bodyId, "f1", "m_Materials.Array.data[0]", "", "{fileID: 21, guid: b1, type: 2}"), change(100002, "f1", "m_IsActive", 0)),
      `1 &5 stripped\nGameObject:\n  m_CorrespondingSourceObject: {fileID: ${hairId}, guid: f1}\n  m_PrefabInstance: {fileID: 8}`,
      "114 &6\nMonoBehaviour:\n  m_GameObject: {fileID: 5}\n  rootTransform: {fileID: 0}\n  multiChildType: 0\n  pull: 0.2\n  spring: 0.8\n  limitType: 1\n  maxAngleX: 10")],
    ["c2", "variant.prefab", yaml(instance("c1", change(6, "c1", "maxAngleX", 30), change(6, "c1", "too.deep.".repeat(100_000), 1)), "114 &7\nMonoBehaviour:\n  ViewPosition: {x: 0, y: 1.6, z: 0}")],
  ]) {
    for (const [name, content] of Object.entries({ asset, "asset.meta": meta, pathname: `Assets/${pathname}\n00` })) sandbox.write(`package/${guid}/${name}`, content);
  }
  execFileSync("tar", ["-czf", sandbox.path("fox.unitypackage"), "-C", sandbox.path("package"), "."]);
  const stopsOf = ({ model }) => model.mdl.bones.filter(({ procedure }) => procedure === 5).map(({ procedureData }) => Math.round(procedureData.values[14] * 180 / Math.PI));
  const whole = await exported(sandbox, ["fox.unitypackage"]);
  const [fur] = whole.materials;
  assert.deepEqual([whole.result.name, whole.result.rig.LeftHand, stopsOf(whole)], ["variant", "paw", [30, 30, 30]]);
  assert.deepEqual([fur.alphatest, fur.nocull, fur.color2, colourAt(fur.vtf, [0, 0])], ["1", "1", "[1 0.5 1]", [0, 0, 255]]);
  assert.deepEqual(whole.model.mdl.bodyParts[1].models.map(({ meshes }) => meshes.length), [0, 1]);
  assert.deepEqual(stopsOf(await exported(sandbox, ["fox.unitypackage", "--pick", "a base"])), [10, 10, 10]);
});

test("the demo exports its sample pallet", async (t) => {
  const sandbox = new Sandbox(t);
  const { avatar } = await sandbox.json(["demo"]);
  const { result } = await exported(sandbox, [avatar.id, "--out", "demo/exported"], { DH_WORKSPACE: "demo/workspace" });
  assert.deepEqual([result.gma, result.reused, result.jigglebones, result.flexes[0], result.warnings], [avatar.gma, true, 2, "blink", []]);
});

test("a texture that could not be read is tried again by the next export", async (t) => {
  const sandbox = new Sandbox(t);
  const texture = sandbox.write("skin.png", pngOf(() => [0, 255, 0]));
  sandbox.write("a.glb", humanGlb({ change: (json) => (json.images = json.images.map(() => ({ uri: "skin.png" }))) }));
  // Root reads any file, unless it gives that up.
  const plainly = process.getuid() === 0 ? ["--bounding-set=-dac_override,-dac_read_search"] : [];
  const warningsWith = async (mode) => {
    fs.chmodSync(texture, mode);
    const { stdout } = await sandbox.run([...plainly, `${binaries}/dh`, "export", "source", "a.glb", "--json"], { program: "/usr/bin/setpriv" });
    return JSON.parse(stdout).warnings.map(({ code }) => code);
  };
  assert.deepEqual([await warningsWith(0), await warningsWith(0o644), await warningsWith(0)], [["badTexture"], [], ["badTexture"]]);
});
