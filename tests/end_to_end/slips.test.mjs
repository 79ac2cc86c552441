// Files as people and their tools really write them: the same result as the clean one, or a message with the cause.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";

import { humanGlb, pngOf } from "../support/avatars.mjs";
import { mapBrush, roomMap, vmfSolid } from "../support/levels.mjs";
import { tubeQc, tubeSmd } from "../support/qc.mjs";
import { Sandbox } from "../support/sandbox.mjs";

const answer = async (sandbox, ...words) => JSON.parse((await sandbox.run([...words, "--json"])).stdout);
const convert = (sandbox, file, content, ...words) => answer(sandbox, "convert", sandbox.write(file, content), ...words);
const essence = ({ size, blocks, materials, warnings }) => ({ size, blocks, materials: Object.values(materials), warnings });
const cube = [0, 0, 0, 64, 64, 64];
const triangle = "usemtl red\nv 0 0 0\nv 9.5 0 0\nv 0 0 9\nf 1 2 3\n";

test("a decimal comma is named", async (t) => {
  const sandbox = new Sandbox(t);
  const levels = {
    "a.obj": triangle.replace("9.5", "9,5"),
    "a.map": roomMap(mapBrush(cube).replace("64", "63,5")),
    "a.vmf": `world { ${vmfSolid(cube).replace("64", "63,5")} }`,
    "a.t3d": "Begin\tPolyList\nBegin Polygon\nVertex +1,5,+2,5,+3,5\nEnd Polygon\nEnd PolyList",
    "a.rbxmx": '<roblox><Item class="Part"><Properties><Vector3 name="size"><X>1,5</X></Vector3></Properties></Item></roblox>',
  };
  for (const [file, text] of Object.entries(levels)) assert.match((await convert(sandbox, file, text)).error.message, /decimal comma/);
  for (const [key, cause] of [['"$alpha" "0,5"', /need a point/], ["“$alpha” “1”", /curly quotes/]]) {
    const { warnings } = await answer(sandbox, "import", "source-material", sandbox.write("materials/a.vmt", `UnlitGeneric { ${key} }`));
    assert.match(warnings[0].message, cause);
  }
});

test("an OBJ finds its materials and pictures however it names them, or says that it did not", async (t) => {
  const sandbox = new Sandbox(t);
  const red = pngOf(() => [200, 0, 0]);
  for (const file of ["b/c/d/my t.png", "b/c/d/mat/u.png", "b/c/up.png"]) sandbox.write(file, red);
  const withLibrary = async (statement, file, picture, body = triangle) => {
    sandbox.write(`b/c/d/${file}`, `newmtl red\nmap_Kd ${picture}`);
    return essence(await convert(sandbox, "b/c/d/a.obj", `mtllib ${statement}\n${body}`));
  };
  const clean = await withLibrary("m.mtl", "m.mtl", "my t.png");
  assert.match(clean.materials.join(), /red/);
  for (const picture of ["C:\\art\\my t.png", "-bm 1 my t.png", "../up.png", "my t.png\x1a", "my t.png #skin"]) assert.deepEqual(await withLibrary("m.mtl", "m.mtl", picture), clean);
  for (const statement of ["other.mtl m.mtl", '"m.mtl"']) assert.deepEqual(await withLibrary(statement, "m.mtl", "my t.png"), clean);
  assert.deepEqual(await withLibrary("mat/m.mtl", "mat/m.mtl", "u.png", triangle.replace("0 0 9", "0 0 \\\r\n9")), clean);
  assert.match((await withLibrary("m.mtl", "m.mtl", "gone.png")).warnings[0].message, /gone.png was not found/);
});

test("an OBJ's materials may be named as 3ds Max names them", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("m.mtl", "newmtl Material #1\nKd 0.35 0.02 0.02 #red\nnewmtl Material #2 # blue\nKd 0 0 1\n");
  const { materials } = await convert(sandbox, "a.obj", `mtllib m.mtl\n${triangle.replace("red", "Material #1")}v 0 9 0\nusemtl Material #2\nf 1 2 4\n`);
  assert.deepEqual([materials["Material #1"], materials["Material #2"]].map((block) => block.split("_")[0]), ["red", "blue"]);
});

test("a glTF's attributes may be -1 for none, or in another letter case", async (t) => {
  const sandbox = new Sandbox(t);
  const sizeWith = async (edit) => {
    const change = (json) => json.meshes.flatMap(({ primitives }) => primitives).forEach(({ attributes }) => edit(attributes));
    const { gma, warnings } = await sandbox.json(["export", "source", sandbox.write("a.glb", humanGlb({ change }))]);
    return [fs.statSync(gma).size, warnings];
  };
  const messy = (attributes) => Object.assign(attributes, { COLOR_0: -1, JOINTS_1: -1, weights_0: attributes.WEIGHTS_0, WEIGHTS_0: undefined });
  assert.deepEqual(await sizeWith(messy), await sizeWith(() => {}));
});

test("an instance may lie in a folder above", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("a/instances/box.vmf", `world { ${vmfSolid(cube)} }`);
  sandbox.write("a/maps/instances/box.vmf", "");
  const using = (file) => convert(sandbox, "a/maps/m.vmf", `world { ${vmfSolid([0, 0, -32, 32, 32, 0])} } entity { classname func_instance file "${file}" }`);
  assert.equal((await using("..\\instances\\box.vmf")).blocks, 9);
  assert.match((await using("instances/box.vmf")).warnings[0].message, /holds no map/);
});

test("a brush wound the other way, a long preamble and a final NUL change nothing", async (t) => {
  const sandbox = new Sandbox(t);
  const world = (brush) => `{\n"classname" "worldspawn"\n${brush}}\n`;
  const clean = essence(await convert(sandbox, "a.map", world(mapBrush(cube))));
  const flipped = mapBrush(cube).replace(/(\([^)]*\)) (\([^)]*\))/, "$2 $1");
  assert.notEqual(flipped, mapBrush(cube));
  for (const text of [world(flipped), "// A note.\n".repeat(2000) + world(mapBrush(cube)), `${world(mapBrush(cube))}\0`]) {
    assert.deepEqual(essence(await convert(sandbox, "a.map", text)), clean);
  }
});

test("a brush with no inside either way round is left out", async (t) => {
  const sandbox = new Sandbox(t);
  const blocksOf = async (brush) => essence(await convert(sandbox, "a.map", `{\n"classname" "worldspawn"\n${mapBrush(cube)}${brush}}\n`)).blocks;
  const threeSides = `${mapBrush([128, 0, 0, 192, 64, 64]).split("\n").slice(0, 4).join("\n")}\n}\n`;
  assert.deepEqual([await blocksOf(mapBrush([128, 0, 0, 128, 64, 64])), await blocksOf(threeSides)], [8, 8]);
});

test("in --blocks a whole name beats an earlier part, with either slash", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("blocks.json", JSON.stringify({ "mc/stone": "stone", "mc\\stone_bricks": "stone_bricks" }));
  const { materials } = await convert(sandbox, "a.vmf", `world { ${vmfSolid(cube, "mc/stone_bricks")} }`, "--blocks", "blocks.json");
  assert.match(materials["mc/stone_bricks"], /stone_bricks/);
});

test("a QC's slips", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("tube.smd", `${tubeSmd().replace("nodes", "nodes // bones")}\x1a`);
  const compile = (text) => answer(sandbox, "compile", sandbox.write("a.qc", text), "--out", "out", "--compiler", "native");
  assert.equal((await compile(`${tubeQc}\x1a`)).error, undefined);
  assert.match((await compile(`${tubeQc}$include gone.qci`)).error.message, /a.qc line 4: there is no gone.qci/);
  assert.match((await compile(`${tubeQc}$include "C:/a.qci"`)).error.message, /a.qc line 4: C:\/a.qci is an absolute path/);
  assert.match((await compile(`${tubeQc}$cdmaterials “models”`)).error.message, /a.qc line 4: curly quotes/);
  assert.match((await compile(`$scale 1e-9\n${tubeQc}$collisionmodel tube`)).error.message, /flat or a mere point/);
  assert.match((await compile(Buffer.from(tubeQc.replace("tube.smd", "tür.smd"), "latin1"))).error.message, /not UTF-8/);
});

test("settings in another letter case, in the usual workspace, or under a later layer", async (t) => {
  const sandbox = new Sandbox(t);
  const config = (text) => sandbox.write("user/Documents/DigitalHeaven/dh-config.jsonc", text);
  const run = (...words) => answer(sandbox, "export", "source", sandbox.write("a.glb", humanGlb()), ...words);
  config("// Nothing yet.");
  assert.ok((await run()).npc);
  config('{"workspaceRoot": "elsewhere", // Moved.\r"Platforms": {"gmod": {"npcs": false, "blood": {"body": "on"}}},}');
  const { npc, blood } = await run("--blood", "Body=off");
  assert.deepEqual([npc, blood[0].choice], [undefined, "off"]);
  config('{"workspaceRoot": "D:\\Games"}');
  assert.match((await run()).error.message, /write \\\\ or \//);
  config('{"dhd": {"steamRoot": "D:\\temp\\new"}}');
  assert.match((await run()).error.message, /"D:\\temp\\new", write \\\\ or \//);
});

test("an --out of another format is refused, and that file stays; so is a level that fills no block", async (t) => {
  const sandbox = new Sandbox(t);
  const compiled = sandbox.write("a.bsp", "compiled");
  const refusal = async (...words) => (await convert(sandbox, "a.vmf", `world { ${vmfSolid(cube)} }`, ...words)).error.message;
  assert.match(await refusal("--out", "a.bsp"), /Nothing is written as .bsp/);
  assert.match(await refusal("--out", "b.vmf", "--format", "sponge"), /sponge cannot be written to a .vmf/);
  assert.match((await answer(sandbox, "import", "source-map", compiled, "--out", "a.gltf")).error.message, /Name a .glb or a folder/);
  assert.match((await answer(sandbox, "export", "source", sandbox.write("a.glb", humanGlb()), "--out", "a.bsp")).error.message, /Name a .gma or a folder/);
  assert.equal(fs.readFileSync(compiled, "utf8"), "compiled");
  sandbox.write("folder.zip/note", "");
  assert.equal((await convert(sandbox, "a.vmf", `world { ${vmfSolid(cube)} }`, "--out", "folder.zip")).out, sandbox.path("folder.zip/a.schem"));
  assert.match((await convert(sandbox, "a.glb", humanGlb(), "--scale", "50")).error.message, /fills no block at --scale 50/);
});

test("a download is mounted with its folder around it, zipped or unpacked, and listed as it is", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("unpacked/My Addon/Materials/a.vmt", "UnlitGeneric {}");
  sandbox.write("unpacked/My Addon/Materials/a.vtf", "");
  execFileSync("cmake", ["-E", "tar", "cf", "../a.zip", "--format=zip", "My Addon"], { cwd: sandbox.path("unpacked") });
  const pathsIn = async (...words) => (await answer(sandbox, "files", "list", ...words)).files.map(({ path }) => path);
  for (const game of ["a.zip", "unpacked"]) {
    assert.deepEqual(await pathsIn("materials", "--game", game), ["materials/a.vmt", "materials/a.vtf"]);
    assert.equal((await answer(sandbox, "import", "source-material", "a", "--game", game)).items.length, 1);
  }
  assert.deepEqual(await pathsIn("a.zip"), ["my addon/materials/a.vmt", "my addon/materials/a.vtf"]);
  for (const named of ["unpacked/My Addon/MATERIALS", "unpacked/My Addon/Materials/a.vtf"]) assert.equal((await answer(sandbox, "import", "source-material", named)).items.length, 1);
});

test("gloss without a normal map is masked by the colour's alpha", async (t) => {
  const sandbox = new Sandbox(t);
  const glossy = humanGlb({ change: (json) => (json.materials[0].pbrMetallicRoughness.roughnessFactor = 0.2) });
  const { gma } = await sandbox.json(["export", "source", sandbox.write("a.glb", glossy)]);
  assert.match(fs.readFileSync(gma, "latin1"), /"\$phong" "1"\s+"\$basemapalphaphongmask" "1"/);
});

test("UTF-16 without its mark is named, whatever the file is", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("tube.smd", tubeSmd());
  sandbox.write("room.map", roomMap());
  for (const inOrder of [(bytes) => bytes, (bytes) => bytes.swap16()]) {
    const saved = (file, text) => sandbox.write(file, inOrder(Buffer.from(text, "utf16le")));
    const commands = [
      ["compile", saved("a.qc", tubeQc)],
      ["convert", saved("a.map", roomMap())],
      ["convert", saved("a.vmf", `world { ${vmfSolid(cube)} }`)],
      ["convert", saved("a.t3d", "Begin Map\nEnd Map\n")],
      ["convert", "room.map", "--blocks", saved("blocks.json", '{"brick": "stone"}')],
      ["export", "source", saved("a.gltf", '{"asset": {}}')],
    ];
    for (const words of commands) assert.match((await answer(sandbox, ...words)).error.message, /UTF-16 without a byte-order mark/, words.join(" "));
  }
  sandbox.write("user/Documents/DigitalHeaven/dh-config.jsonc", Buffer.from("{}", "utf16le"));
  assert.match((await answer(sandbox, "list", "avatars")).error.message, /dh-config.jsonc.*UTF-16 without a byte-order mark/);
});

test("a QC names its files in any case of any alphabet, and its model joins a folder in capitals", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("Труба/Tür.smd", tubeSmd());
  sandbox.write("out/Models/other.txt", "");
  for (let run = 0; run < 2; ++run) await sandbox.json(["compile", sandbox.write("a.qc", tubeQc.replaceAll("tube.smd", "трубА/TÜR.smd")), "--out", "out"]);
  assert.deepEqual(fs.globSync("**/*.mdl", { cwd: sandbox.path("out") }), ["Models/things/tube.mdl"]);
});

test("an option that has no use is named, and a map or a pick that is not there is refused", async (t) => {
  const sandbox = new Sandbox(t);
  const unusedIn = async (...words) => (await sandbox.json(["convert", ...words])).warnings.map(({ message }) => message);
  sandbox.write("a.map", roomMap());
  assert.deepEqual(await unusedIn("a.map", "--map", "A.map", "--no-slabs", "--obj", "--max-height", "3"), [
    "--max-height changes nothing for a level.",
    "--obj changes nothing for a level.",
  ]);
  assert.deepEqual(await unusedIn("a.schem", "--out", "b.glb", "--no-slabs", "--slabs", "full"), ["--no-slabs changes nothing for a build."]);
  assert.deepEqual(await unusedIn("a.schem", "--out", "b.nbt", "--slabs", "full"), ["--slabs changes nothing for a build that stays blocks."]);
  assert.equal((await answer(sandbox, "convert", "a.map", "--map", "other")).error.code, "map-not-found");
  assert.match((await answer(sandbox, "export", "source", sandbox.write("a.glb", humanGlb()), "--pick", "a")).error.message, /within a .unitypackage/);
  assert.match((await answer(sandbox, "export", "source", "--fit", "eyes")).error.message, /Name the avatar/);
});

test("a download's own folder may be called maps", async (t) => {
  const sandbox = new Sandbox(t);
  for (const file of ["maps/a.bsp", "materials/a.vmt"]) sandbox.write(`unpacked/Maps/Cool/${file}`, "");
  execFileSync("cmake", ["-E", "tar", "cf", "../a.zip", "--format=zip", "Maps"], { cwd: sandbox.path("unpacked") });
  assert.deepEqual((await answer(sandbox, "files", "list", "materials", "--game", "a.zip")).files.map(({ path }) => path), ["materials/a.vmt"]);
});
