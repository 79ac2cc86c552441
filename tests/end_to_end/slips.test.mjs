// Files as people and their tools really write them: the same result as the clean one, or a message with the cause.
import assert from "node:assert/strict";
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
  for (const picture of ["C:\\art\\my t.png", "-bm 1 my t.png", "../up.png", "my t.png\x1a"]) assert.deepEqual(await withLibrary("m.mtl", "m.mtl", picture), clean);
  for (const statement of ["other.mtl m.mtl", '"m.mtl"']) assert.deepEqual(await withLibrary(statement, "m.mtl", "my t.png"), clean);
  assert.deepEqual(await withLibrary("mat/m.mtl", "mat/m.mtl", "u.png", triangle.replace("0 0 9", "0 0 \\\r\n9")), clean);
  assert.match((await withLibrary("m.mtl", "m.mtl", "gone.png")).warnings[0].message, /gone.png was not found/);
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

test("gloss without a normal map is masked by the colour's alpha", async (t) => {
  const sandbox = new Sandbox(t);
  const glossy = humanGlb({ change: (json) => (json.materials[0].pbrMetallicRoughness.roughnessFactor = 0.2) });
  const { gma } = await sandbox.json(["export", "source", sandbox.write("a.glb", glossy)]);
  assert.match(fs.readFileSync(gma, "latin1"), /"\$phong" "1"\s+"\$basemapalphaphongmask" "1"/);
});
