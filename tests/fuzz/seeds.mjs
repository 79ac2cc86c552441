// The inputs that fuzzing starts from, all from our own generators and tests.
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";

import { humanBones, humanGlb, humanVrm, pngOf } from "../support/avatars.mjs";
import { nbtOf, regionOf, spongeOf } from "../support/builds.mjs";
import { tubeQc, tubeSmd } from "../support/qc.mjs";
import { contentsOf, filesUnder, repository } from "../support/sandbox.mjs";
import { bundle, joined, levelSeeds } from "./level_seeds.mjs";

/** @typedef {import("./level_seeds.mjs").Part} Part */
/** @typedef {import("../support/sandbox.mjs").Sandbox} Sandbox */
/** @typedef {Record<string, Part[]>} Seeds */

const json = (/** @type {unknown} */ value) => JSON.stringify(value);

/** The string literals of the C++ files in a folder. @param {string} folder */
export function literalsIn(folder) {
  return filesUnder(path.join(repository, folder)).flatMap((file) => {
    const text = fs.readFileSync(path.join(repository, folder, file), "latin1");
    return [...text.matchAll(/R"\((.*?)\)"|'.'|"((?:[^"\\\n]|\\.)*)"/gs)].map(([, raw, plain = ""]) => raw ?? plain.replaceAll('\\"', '"').replaceAll("\\n", "\n"));
  });
}

/** @param {string} folder @param {string} prefix */
const filesOf = (folder, prefix) => Object.fromEntries([...contentsOf(folder)].map(([file, bytes]) => [prefix + file, bytes]));

/** Its JSON can change its length, which a GLB's cannot. @param {Buffer} glb */
function asGltf(glb) {
  const end = 20 + glb.readUInt32LE(12);
  const document = JSON.parse(glb.toString("utf8", 20, end));
  document.buffers[0].uri = "a.bin";
  return bundle(json(document), { "a.bin": glb.subarray(end + 8) });
}

/** @param {Sandbox} sandbox @returns {Promise<Seeds>} */
async function sourceSeeds(sandbox) {
  const game = filesOf(sandbox.path("demo/sample"), "");
  const ending = (/** @type {string} */ end) => Object.entries(game).filter(([file]) => file.endsWith(end));
  const materials = literalsIn("tests/unit/source").filter((text) => /^[\w\s"]+\{.*[$%]/s.test(text));

  const robot = sandbox.write("robot.vrm", humanVrm({ sides: 2 }));
  await sandbox.json(["export", "source", robot, "--sources", "sources", "--hands", "off", "--npcs", "off", "--out", "exported"]);
  const qc = sandbox.path("sources", filesUnder(sandbox.path("sources")).find((file) => file.endsWith("model.qc")) ?? "");
  const { "model.qc": commands, ...sources } = filesOf(path.dirname(qc), "");
  sandbox.write("tube.smd", tubeSmd());
  const rigged = `${tubeQc}$attachment a bone1 0 0 1 rotate 0 90 0\n$hbox 0 bone0 -1 -1 -1 1 1 1\n$jigglebone bone1 { is_flexible { length 5 } }
$texturegroup skins { { skin } { other } }\n$lod 10 { replacemodel tube tube }\n$sequence two "tube.smd" fps 10 loop\n$collisionjoints "tube.smd" { $mass 5 }\n`;
  const models = [];
  for (const file of [sandbox.write("tube.qc", `${tubeQc}$collisionmodel "tube.smd" { $mass 5 }\n`), qc]) {
    /** @type {{ files: string[] }} */
    const { files } = await sandbox.json(["compile", file]);
    const { "models/a.mdl": mdl, ...others } = Object.fromEntries(files.map((one) => [`models/a${path.basename(one).replace(/^[^.]*/, "")}`, fs.readFileSync(one)]));
    models.push({ whole: bundle(mdl, others), phy: others["models/a.phy"] });
  }

  const speakers = "{ classname env_soundscape soundscape Sample.Garden radius -1 } { classname ambient_generic message Sample.Creak health 10 }";
  return {
    key_values: [...ending(".txt").map(([, bytes]) => bytes), 'a { b "c\\n" [$WIN32] // d\n }'],
    vmt: [...materials, bundle('patch { include "materials/b.vmt" replace { $alpha 0.5 } }', { "materials/b.vmt": game["materials/sample/bricks.vmt"] })]
      .map((text) => (typeof text === "string" ? text.replaceAll(/\bred\b/g, "sample/tiles") : text)),
    vtf: [game["materials/sample/tiles.vtf"]],
    sound: [game["sound/sample/click.wav"], joined(game["sound/sample/hum.wav"].subarray(0, 200))],
    bsp: [game["maps/two_rooms.bsp"]],
    entities: [...literalsIn("tests/unit/play"), ...literalsIn("tests/unit/source")].filter((text) => /^\s*\{ *"?classname/.test(text)),
    sound_scripts: [bundle(speakers, Object.fromEntries(ending(".txt")))],
    play: filesUnder(sandbox.path("demo/imported")).filter((file) => file.endsWith(".map.json")).map((file) => bundle(
      json(JSON.parse(fs.readFileSync(sandbox.path("demo/imported", file), "utf8"))),
      { "script.json": json([{ moveTo: [3, 0, 0] }, { face: [90, 0] }, { use: "button" }, { send: ["door", "setSpeed", 2] }, { wait: 0.5 }]) },
    )),
    mdl: models.map(({ whole }) => whole),
    validator: models.map(({ whole }) => whole),
    phy: models.map(({ phy }) => phy),
    smd: [tubeSmd(), ...Object.entries(sources).filter(([file]) => file.endsWith(".vta")).map(([, bytes]) => bytes)],
    qc: [bundle(rigged, { "tube.smd": tubeSmd({ rings: 2, sides: 3 }) }), bundle(commands, sources)],
  };
}

/** @param {Sandbox} sandbox @returns {Promise<Seeds>} */
async function buildSeeds(sandbox) {
  const blocks = ["stone", "oak_stairs[facing=east]", "oak_door[half=lower]", "water[level=2]", "oak_fence", "glowstone", "air"];
  const chest = { BlockEntities: [{ Id: "minecraft:chest", Pos: [0, 0, 0] }], Metadata: { WEOffsetX: 1 } };
  const build = sandbox.write("build.schem", spongeOf([3, 2, 3], (x, y, z) => blocks[y * (x + 2 * z)], chest));
  const converted = async (/** @type {string} */ format) => fs.readFileSync((await sandbox.json(["convert", build, "--format", format])).out);
  const schematic = [];
  for (const format of ["mcedit", "sponge", "sponge3", "litematic", "structure"]) schematic.push(zlib.gunzipSync(await converted(format)));

  const palette = [{ Name: "minecraft:air" }, { Name: "minecraft:oak_slab", Properties: { type: "top" } }];
  const data = new BigUint64Array(256).fill(0x1011n);
  const chunk = { DataVersion: 3465, sections: [{ Y: 0, block_states: { palette, data } }], block_entities: [{ id: "chest", x: 1, y: 0, z: 0 }] };
  /** The chunk starts in the second sector. @param {number} method @param {Buffer} bytes */
  const region = (method, bytes) => joined(Buffer.concat([Buffer.of(0, 0, 1, 1)], 4096), Buffer.from(Int32Array.of(bytes.length + 1).buffer).reverse(), Buffer.of(method), bytes);
  const old = nbtOf({ DataVersion: 2000, Level: { Sections: [{ Y: 0, Palette: palette, BlockStates: data }] } });
  const lz4 = joined("LZ4Block\x10", Buffer.from(Int32Array.of(old.length, old.length, 0).buffer), old);
  return {
    schematic: [...schematic, fs.readFileSync(build)],
    region: [regionOf(0, 0, chunk), region(3, nbtOf(chunk)), region(4, lz4)],
    vmf: [...levelSeeds.vmf, await converted("vmf")],
    tables: [json({ brick: "minecraft:deepslate", "sa*": "sand" }), json({ red_wool: [255, 0, 0], stone: "#808080" }), json({ oak_planks: { top: "a", side: "b" }, _sky: "c" })],
    resource_pack: [bundle("minecraft:oak_log[axis=x]", {
      "assets/minecraft/blockstates/oak_log.json": json({ variants: { "axis=x": [{ model: "block/log" }] }, multipart: [{ apply: { model: "block/log" } }] }),
      "assets/minecraft/models/block/log.json": json({ parent: "block/log", textures: { end: "block/oak_log", side: "#end" } }),
      "assets/minecraft/textures/block/oak_log.png": "",
    })],
  };
}

/** @returns {Seeds} */
function avatarSeeds() {
  const bones = humanBones().slice(0, 3);
  const small = humanGlb({ bones: bones.slice(0, 1), sides: 1 });
  const springs = { boneGroups: [{ bones: [1], stiffiness: 1, dragForce: 0.4, gravityPower: 1, gravityDir: { x: 0, y: -1, z: 0 } }] };
  const groups = [{ presetName: "blink", name: "Blink", binds: [{ mesh: 0, index: 0, weight: 100 }] }];
  const VRM = { humanoid: { humanBones: [{ bone: "hips", node: 0 }] }, blendShapeMaster: { blendShapeGroups: groups }, secondaryAnimation: springs, materialProperties: [{ name: "Skin0", shader: "VRM/MToon" }] };
  const oldVrm = humanGlb({ bones, sides: 1, change: (document) => {
    document.extensions = { VRM };
    document.accessors[1].sparse = { count: 1, indices: { bufferView: 0, componentType: 5123 }, values: { bufferView: 1 } };
    Object.assign(document.nodes[1], { rotation: [0, 0, 0, 1], scale: [1, 2, 1] });
  } });

  const yaml = (/** @type {string[]} */ ...documents) => `%YAML 1.1\n${documents.map((text) => `--- !u!${text}\n`).join("")}`;
  const instance = (/** @type {string} */ guid, /** @type {string} */ key) => `1001 &8\nPrefabInstance:\n  m_SourcePrefab: {fileID: 100100000, guid: ${guid}}\n  m_Modification:
    m_Modifications:\n    - {target: {fileID: 100002, guid: ${guid}}, propertyPath: "${key}", value: 0, objectReference: {fileID: 21, guid: b1}}`;
  const assets = [
    ["f1", "a.fbx", small, "ModelImporter:\n  fileIDToRecycleName:\n    100002: Body\n  humanDescription:\n    human:\n    - {boneName: Hips, humanName: Hips}\n"],
    ["b1", "a.mat", yaml("21 &1\nMaterial:\n  m_Name: Fur\n  m_SavedProperties:\n    m_Floats:\n    - _Cull: 0\n    m_Colors:\n    - _Color: {r: 1, g: 0.5, b: 1, a: 1}"), ""],
    ["c1", "a.prefab", yaml(instance("f1", "m_Materials.Array.data[0]"), "1 &5\nGameObject:\n  m_Name: Hips",
      "114 &6\nMonoBehaviour:\n  m_GameObject: {fileID: 5}\n  rootTransform: {fileID: 0}\n  multiChildType: 0\n  pull: 0.2\n  limitType: 1\n  maxAngleX: 10"), ""],
    ["c2", "b.prefab", yaml(instance("c1", "m_BlendShapeWeights.Array.size"), "114 &7\nMonoBehaviour:\n  ViewPosition: {x: 0, y: 1.6, z: 0}"), ""],
  ].flatMap(([guid, name, asset, meta]) => [[`${guid}/asset`, asset], [`${guid}/asset.meta`, meta], [`${guid}/pathname`, `Assets/${name}`]]);

  const patches = [
    { $type: "dh.import-model", path: "a.glb", as: "Fox" },
    { $type: "dh.set-rig", target: "Armature", path: "a.dh-rig" },
    { $type: "dh.setMaterial", target: "Body", slot: 0, path: "a.dh-mat" },
    { $type: "dh.set-blendshape", target: "Body", name: "Blink", value: 0.25 },
    { $type: "dh.importObject", path: "a.dh-obj", as: "Coat" },
    { $type: "dh.set-transform", target: "Coat", position: [0, 0, 0.5], rotation: [0, 90, 0] },
    { $type: "dh.armature-link", source: "Coat", target: "Fox" },
    { $type: "dh.editNode", target: "Hips", components: [{ $type: "dh.springBone", pull: 0.02, limitType: "hinge", maxAngleX: 30, endpointPosition: [0, -0.1, 0] }] },
    { $type: "dh.remove-object", target: "Coat" },
  ];
  const pallet = Object.entries({
    "pallet.dh": `// Mine.\n${json({ id: "org.test", dependencies: {} })}`,
    "a.glb": small,
    "a.png": pngOf(() => [0, 255, 0], 2),
    "a.dh-obj": json({ model: "a.glb", children: { Body: { components: [{ $type: "dh.renderer", materials: { Skin0: "a.dh-mat" } }] } } }),
    "a.dh-rig": json({ bones: { Hips: "Hips" }, eyelids: { blink: [{ shape: "Blink", eye: "left" }] }, eyeRotationLimits: { up: [-15, 0, 0] } }),
    "a.dh-tex": json({ pack: { r: "a.png@g", b: 1 }, size: [16], wrap: "clamp" }),
    "b.dh-mat": json({ textures: { baseColor: "a.dh-tex" }, renderFace: "both" }),
    "a.dh-mat": json({ inherits: "b.dh-mat", tint: [1, 0.5, 0.25, 1] }),
  }).map(([file, part]) => [`Source/pallet/${file}`, part]);

  return {
    gltf: [small, asGltf(oldVrm), asGltf(humanVrm({ bones: humanBones({ hair: 1 }).slice(0, 5), sides: 1 }))],
    playermodel: [asGltf(humanVrm({ sides: 2 }))],
    unity: [bundle("", Object.fromEntries(assets))],
    pallet: [bundle(json({ name: "Fox", patches, components: [{ $type: "dh.eyes", blink: { enabled: false } }] }), Object.fromEntries(pallet))],
  };
}

/** A request for each method, with every parameter. @param {any[]} methods as `rpc.discover` gives them */
function requestsFor(methods) {
  /** @param {any} schema @returns {unknown} */
  const example = ({ type, items, properties = {}, minimum = 1, enum: [choice] = [] }) =>
    choice ?? (type === "array" ? [example(items)]
      : type === "object" ? Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, example(inner)]))
        : type === "string" ? "a" : type === "boolean" || minimum);
  const requests = methods.map(({ name, params }) =>
    ({ jsonrpc: "2.0", id: 1, method: name, params: Object.fromEntries(params.map((/** @type {any} */ one) => [one.name, example(one.schema)])) }));
  return [...requests, [{ jsonrpc: "2.0", method: "list.jobs" }, { jsonrpc: "2.0", id: "a", method: "daemon.status", params: [] }]].map(json);
}

/** By their target. @param {Sandbox} sandbox @param {any[]} methods @returns {Promise<Seeds>} */
export async function makeSeeds(sandbox, methods) {
  await sandbox.json(["demo"]);
  const garrysMod = "steamapps/common/GarrysMod/garrysmod";
  const gameinfo = "GameInfo { game A FileSystem { SteamAppId 4000 SearchPaths { game+mod |gameinfo_path|. game custom/* game |all_source_engine_paths|hl2/a.vpk } } }";
  return {
    ...levelSeeds,
    ...(await sourceSeeds(sandbox)),
    ...(await buildSeeds(sandbox)),
    ...avatarSeeds(),
    tar: [joined("a/asset".padEnd(124, "\0"), "00000000003".padEnd(388, "\0"), "one".padEnd(512, "\0"))],
    index: [fs.readFileSync(sandbox.path("demo/imported/.import-index.json"))],
    text: ['{"a": [1, "é\\u00e9",], /* b */ } // c', Buffer.from("\ufeff[1]", "utf16le"), "b25lIHR3bw==", "**/a*a?.vmt"],
    rpc: requestsFor(methods),
    headers: [bundle("127.0.0.1:4000", { origin: "http://localhost:4000", authorization: "Bearer a", protocols: "a, b" })],
    config: [json({ workspaceRoot: "a", import: { maxTextureSize: 8, games: { hl2: { maxTextureSize: 4 } } }, dhd: { threads: 1, steamRoot: "b" } })],
    steam: [bundle(gameinfo, {
      "steamapps/libraryfolders.vdf": 'libraryfolders { 0 { path "other" apps { 4000 1 } } }',
      "steamapps/appmanifest_4000.acf": "AppState { appid 4000 installdir GarrysMod StateFlags 4 }",
      [`${garrysMod}/gameinfo.txt`]: gameinfo,
      [`${garrysMod}/cfg/mount.cfg`]: 'mountcfg { cstrike "css" }',
      [`${garrysMod}/cfg/mountdepots.txt`]: "gamedepotsystem { hl2 1 }",
    })],
  };
}
