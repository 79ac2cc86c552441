// dh convert, on levels whose blocks are known beforehand.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";

import { Schematic } from "nucleation";

import { levelSeeds } from "../fuzz/level_seeds.mjs";
import { humanGlb } from "../support/avatars.mjs";
import { makeSample } from "../support/fixtures.mjs";
import { entity, haloCache, mapBrush, roomMap, roomOf, vmfSolid } from "../support/levels.mjs";
import { filesUnder, Sandbox } from "../support/sandbox.mjs";
import { Blocks, mirrored } from "../support/schematic.mjs";

async function converted(sandbox, name, content, ...words) {
  const result = await sandbox.json(["convert", sandbox.write(name, content), ...words]);
  return { result, blocks: new Blocks(result) };
}

const failure = async (sandbox, words) => JSON.parse((await sandbox.run([...words, "--json"])).stdout).error;
const steps = mapBrush([128, 0, 0, 256, 64, 16]) + mapBrush([144, 0, 16, 256, 48, 32]) + mapBrush([32, 224, 0, 64, 256, 16]);

test("a room keeps its size, its start and its light, and loses its triggers, clips and doors", async (t) => {
  const sandbox = new Sandbox(t);
  const inside = [96, 96, 0, 160, 160, 64];
  const more = entity("trigger_once", mapBrush(inside)) + entity("func_door", mapBrush(inside)) + entity("light", '"origin" "208 208 100"\n');
  const { result, blocks } = await converted(sandbox, "room.map", roomMap(mapBrush(inside, "common/clip"), more));
  assert.deepEqual([result.out, result.size, result.blocks, result.origin], [sandbox.path("room.schem"), [10, 6, 10], 600 - 256, [2, 1, 7]]);
  assert.deepEqual(result.skipped, { clips: 1, doors: 1, triggers: 1 });
  assert.deepEqual([blocks.at(2, 0, 7), blocks.at(7, 5, 2), blocks.flood().reached.length], ["bricks", "glowstone", 256]);
  assert.equal((await sandbox.json(["convert", "room.map", "--movers"])).blocks, result.blocks + 8);
});

test("no wall is too thin, wherever it stands, and a doorway stays open", async (t) => {
  const sandbox = new Sandbox(t);
  for (const x of [100, 107, 113, 121, 127]) {
    const { blocks } = await converted(sandbox, "thin.map", roomMap(mapBrush([x, 0, 0, x + 1, 256, 128]), "", 1));
    const { reached, leaks } = blocks.flood();
    assert.ok(!leaks && reached.length >= 64 && reached.length <= 128, `${x}: ${reached.length}`);
    const door = [[0, x, 0], [x + 48, 256, 0], [x, x + 48, 96]].map(([from, to, z]) => mapBrush([128, from, z, 136, to, 128])).join("");
    assert.ok((await converted(sandbox, "door.map", roomMap(door))).blocks.flood().reached.length > 200, `door at ${x}`);
  }
  assert.equal((await converted(sandbox, "sheet.map", entity("worldspawn", mapBrush([0, 0, 0, 64, 64, 2])))).result.slabs, 4);
});

test("steps are slabs and stairs, with corners, and --mirror turns them too", async (t) => {
  const sandbox = new Sandbox(t);
  const { blocks } = await converted(sandbox, "steps.map", roomMap(steps));
  assert.deepEqual(
    [blocks.at(2, 1, 1), blocks.at(5, 1, 8), blocks.at(6, 1, 7), blocks.at(5, 1, 7)],
    [
      "brick_slab[type=bottom,waterlogged=false]",
      "brick_stairs[facing=east,half=bottom,shape=straight,waterlogged=false]",
      "brick_stairs[facing=south,half=bottom,shape=straight,waterlogged=false]",
      "brick_stairs[facing=east,half=bottom,shape=outer_right,waterlogged=false]",
    ],
  );
  const other = (await converted(sandbox, "steps.map", roomMap(steps), "--mirror")).blocks;
  for (const x of [5, 6]) assert.equal(other.at(x, 1, 2), mirrored(blocks.at(x, 1, 7)));
  const whole = await sandbox.json(["convert", "steps.map", "--no-slabs"]);
  assert.deepEqual([whole.slabs, whole.stairs], [0, 0]);
});

test("nucleation finds the same blocks in every format", async (t) => {
  const sandbox = new Sandbox(t);
  const { result, blocks } = await converted(sandbox, "steps.map", roomMap(steps));
  for (const words of [["--out", "a.schem"], ["--out", "b.schem", "--format", "sponge3"], ["--out", "a.litematic"], ["--out", "a.SCHEMATIC"]]) {
    const theirs = Schematic.fromData([...fs.readFileSync((await sandbox.json(["convert", "steps.map", ...words])).out)]);
    assert.equal(theirs.blockCount(), result.blocks, words.join(" "));
    const { x, y, z } = theirs.dimensions();
    assert.deepEqual([x, y, z], result.size);
    // A Litematica region is placed from the start.
    const stair = [5, 1, 8].map((along, axis) => along - (words[1] === "a.litematic" ? result.origin[axis] : 0));
    assert.equal(theirs.getBlockName(...stair), `minecraft:${blocks.at(5, 1, 8).split("[")[0]}`, words.join(" "));
  }
});

test("--blocks wins, and what would fall stands on something", async (t) => {
  const sandbox = new Sandbox(t);
  const sand = mapBrush([0, 224, 0, 32, 256, 32], "sand") + mapBrush([64, 224, 64, 96, 256, 96], "sand");
  sandbox.write("blocks.json", '\ufeff{"BRICK": "minecraft:deepslate", "sand": "sand"}');
  const { blocks } = await converted(sandbox, "sand.map", roomMap(sand), "--blocks", "blocks.json");
  assert.deepEqual([blocks.at(0, 0, 0), blocks.at(1, 1, 1), blocks.at(3, 3, 1)], ["deepslate", "sand", "sandstone"]);
});

test("a default name replaces only what the same level gave", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("maps/room.schem", "someone's build");
  sandbox.write("maps/room.map", roomMap());
  for (const scale of ["32", "16"]) {
    await sandbox.json(["convert", "maps/room.map", "--scale", scale]);
    fs.rmSync(sandbox.path("state/cache"), { recursive: true, force: true });
  }
  await sandbox.json(["map2mc", "maps/room.map"]);
  assert.deepEqual(filesUnder(sandbox.path("maps")), ["room.map", "room.schem", "room.schematic", "room_2.schem"]);
  assert.equal(fs.readFileSync(sandbox.path("maps/room.schem"), "utf8"), "someone's build");
  assert.match((await failure(sandbox, ["convert", "maps/room_2.schem", "--out", "maps/room_2.schem"])).message, /the level itself/);
});

test("what is too large, cut short or unknown is refused by name", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("room.map", roomMap());
  const { message } = await failure(sandbox, ["convert", "room.map", "--scale", "1", "--max-cells", "1,000,000"]);
  const { size } = await sandbox.json(["convert", "room.map", "--info", "--scale", message.match(/--scale ([\d.]+)\.$/)[1]]);
  assert.ok(size[0] * size[1] * size[2] <= 1e6 && size[0] * size[1] * size[2] > 8e5);
  assert.equal((await failure(sandbox, ["map2mc", "room.map", "--scale", "1"])).code, "limit-exceeded");
  assert.equal((await failure(sandbox, ["convert", "room.map", "--scale", "-32"])).code, "invalid-params");
  for (const [name, content, expected] of [
    ["half.map", roomMap().slice(0, 900), /half.map ends/],
    ["half.vmf", `world {${vmfSolid([0, 0, 0, 64, 64, 64])}`, /half.vmf ends/],
    ["blood.map", "BLM\x1a\x00\x07".padEnd(99), /Blood/],
    ["halo2.map", haloCache(8), /later Halo/],
    ["notes.txt", "hello", /no level/],
  ])
    assert.match((await failure(sandbox, ["convert", sandbox.write(name, content)])).message, expected);
  assert.deepEqual(filesUnder(sandbox.folder).filter((file) => file.includes(".schem")), []);
});

test("an instance is turned into place, and Windows' ways of saving change nothing", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("Instances/Beam.VMF", `world {${vmfSolid([0, 0, 0, 128, 32, 32])}}`);
  const vmf = `world {${vmfSolid([0, 0, 0, 32, 32, 32])}}\nentity ${entity("func_instance", '"file" "instances\\beam.vmf" "origin" "32 32 0" "angles" "0 90 0"')}`;
  for (const content of [vmf, Buffer.from(`\ufeff${vmf.toUpperCase().replaceAll("\n", "\r\n")}`, "utf16le")]) {
    const { result } = await converted(sandbox, "main.vmf", content);
    assert.deepEqual([result.size, result.blocks], [[1, 1, 5], 5]);
  }
});

test("Call of Duty's terrain, Halo's caches, meshes and the sample map convert", async (t) => {
  const sandbox = new Sandbox(t);
  const rows = [0, 64].map((x) => `(\n${[0, 64].map((y) => `v ${x} ${y} 32 t 0 0 0 0\n`).join("")})\n`).join("");
  const mesh = `iwmap 4\n${entity("worldspawn", `{\nmesh\n{\ntoolFlags splitGeo;\nsnow\nlightmap_gray\n2 2 16 8\n${rows}}\n}\n`)}`;
  assert.equal((await converted(sandbox, "mesh.map", mesh)).result.blocks, 4);
  for (const version of [5, 7, 609]) {
    const { result, blocks } = await converted(sandbox, "halo.map", haloCache(version), "--sky", "--bsp", "0");
    assert.deepEqual([result.name, blocks.flood().reached.length, blocks.at(7, 3, 7)], ["box", 500, "oak_planks"]);
  }
  sandbox.write("floor.mtl", "newmtl paint\nKd 0.3 0.015 0.015\n");
  const floor = await converted(sandbox, "floor.obj", "mtllib floor.mtl\nv 0 1 0\nv 0 1 3\nv 2 1 3\nv 2 1 0\nusemtl paint\nf 1/1 2/1 3/1 -1\n");
  assert.equal(floor.result.blocks, 6);
  assert.match(floor.result.materials.paint, /^red_/);
  assert.ok((await converted(sandbox, "fox.glb", humanGlb(), "--scale", "0.05")).result.size[1] > 25);
  await makeSample(sandbox);
  const map = filesUnder(sandbox.folder).find((file) => file.endsWith("two_rooms.bsp"));
  assert.equal(new Blocks(await sandbox.json(["convert", map, "--sky"])).flood().leaks, false);
});

test("water is what its material or entity says, and --blocks replaces it", async (t) => {
  const sandbox = new Sandbox(t);
  const box = [0, 0, 0, 32, 32, 32];
  const blockOf = async (name, content, ...words) => (await converted(sandbox, name, content, ...words)).blocks.at(0, 0, 0);
  sandbox.write("materials/custom/pond.vmt", 'LightmappedGeneric { "%compileWater" 1 }');
  for (const [texture, isWater] of [["dev/dev_water2", true], ["custom/pond", true], ["metal/watertower001a", false]])
    assert.equal((await blockOf("maps/a.vmf", `world {${vmfSolid(box, texture)}}`)) === "water", isWater, texture);
  const pool = entity("func_water", mapBrush(box, "pool1"));
  assert.equal(await blockOf("pool.map", pool), "water");
  assert.equal(await blockOf("pool.map", pool, "--blocks", sandbox.write("b.json", '{"pool": "bookshelf"}')), "bookshelf");
  assert.deepEqual((await sandbox.json(["map2mc", "pool.map", "--blocks", "b.json"])).warnings, []);
});

test("--palette is kept to, --bounds is in the level's axes, and a damaged neighbour is a warning", async (t) => {
  const sandbox = new Sandbox(t);
  const obj = "mtllib a.mtl\nv 0 0.5 0\nv 0 0.5 30\nv 2 0.5 30\nv 2 0.5 0\nusemtl paint\nf 1 2 3 4 # the floor\n";
  sandbox.write("a.mtl", "newmtl paint\nKd 1 0 0\n");
  sandbox.write("p.json", '{"red_wool": [255, 0, 0], "blue_wool": [0, 0, 255]}');
  const { result, blocks } = await converted(sandbox, "a.obj", obj, "--palette", "p.json", "--bounds", "0,0,10,2,1,20");
  assert.deepEqual([result.size, blocks.palette], [[2, 1, 10], ["air", "red_wool"]]);
  sandbox.write("broken.wad", "PWAD\x09");
  assert.deepEqual((await converted(sandbox, "room.map", roomMap())).result.warnings.map(({ code }) => code), ["damagedArchive"]);
});

test("a start that is sunk in a wall is pasted beside it", async (t) => {
  const { result, blocks } = await converted(new Sandbox(t), "room.map", roomMap(mapBrush([0, 0, 0, 96, 96, 128])));
  assert.deepEqual([blocks.at(...result.origin), result.origin[1], blocks.flood().leaks], ["air", 1, false]);
});

test("a VMF's 3D skybox is left out unless it is wanted", async (t) => {
  const sandbox = new Sandbox(t);
  const far = (box) => box.map((along, index) => along + (index % 3 === 0 ? 1024 : 0));
  const sky = roomOf(16).map((box) => vmfSolid(far(box), "tools/toolsskybox"));
  const world = `world {${vmfSolid([0, 0, 0, 64, 64, 32])}${sky.join("")}${vmfSolid(far([32, 32, 0, 64, 64, 32]))}}`;
  sandbox.write("a.vmf", `${world}\nentity ${entity("sky_camera", '"origin" "1152 128 64"')}`);
  const [without, whole] = [await sandbox.json(["convert", "a.vmf"]), await sandbox.json(["convert", "a.vmf", "--skybox"])];
  assert.deepEqual([without.blocks, without.skipped.skybox, whole.blocks], [4, 1, 5]);
});

test("what a killed conversion left beside its output is removed by the next", async (t) => {
  const sandbox = new Sandbox(t);
  const [killed, running] = [2 ** 30, process.pid].map((writer) => `room.schem.0a1b2c3d.${writer}.dh-part`);
  for (const file of [killed, running, "room.schem.part"]) sandbox.write(`out/${file}`, "half");
  await converted(sandbox, "room.map", roomMap(), "--out", "out/room.schem");
  assert.deepEqual(filesUnder(sandbox.path("out")), ["room.schem", running, "room.schem.part"]);
});

test("a Build map suggests its scale, and an override that flattens its slope says so", async (t) => {
  const sandbox = new Sandbox(t);
  // The eye is 512 units over the first wall, and 960 from it on a floor that falls by 500 in 4,096.
  sandbox.write("a.map", levelSeeds.build[0].subarray(0, levelSeeds.build[0].indexOf("\n@@")));
  const run = (...words) => sandbox.json(["convert", "a.map", ...words]);
  const codesOf = async (...words) => (await run(...words)).warnings.map(({ code }) => code).filter((code) => code !== "missingTexture");
  assert.match((await run("--info")).warnings[0].message, /No ART file is beside a.map.*--art/);
  assert.match((await run("--info")).notes.join(), /eye is 629 units up, which suggests --scale 256/);
  assert.deepEqual([await codesOf("--info", "--scale", "256"), await codesOf("--info", "--scale", "512")], [[], ["coarseScale"]]);
  const withBlock = (block, ...words) => codesOf("--scale", "32", "--blocks", sandbox.write("b.json", `{"0": "${block}"}`), ...words);
  assert.deepEqual([await withBlock("red_wool"), await withBlock("bricks"), await withBlock("red_wool", "--no-slabs")], [["flattened"], [], []]);
  assert.match((await sandbox.run(["convert", "a.map", "--sky-open", "--no-sky-open"])).stderr, /not both/);
});

test("--bsp counts within the Halo map of a zip, whose shell is whole at its bounds", async (t) => {
  const sandbox = new Sandbox(t);
  for (const file of ["a.map", "b.map"]) sandbox.write(file, haloCache(file === "a.map" ? 8 : 7));
  execFileSync("cmake", ["-E", "tar", "cf", "maps.zip", "--format=zip", "a.map", "b.map"], { cwd: sandbox.folder });
  const withShell = async (shell) => (await sandbox.json(["convert", "maps.zip", "--map", "b", "--bsp", "0", "--sky", "--shell", shell])).size[0];
  assert.equal((await withShell("6")) - (await withShell("3")), 6);
});

test("textures that tell nothing are listed, and a palette's slopes take its blocks that have shapes", async (t) => {
  const sandbox = new Sandbox(t);
  const { result } = await converted(sandbox, "room.map", roomMap(mapBrush([0, 0, 0, 32, 32, 32], "xq7")), "--explain");
  assert.deepEqual(result.unmatched, ["xq7"]);
  assert.match(result.notes.join("\n"), /7 shapes as Quake\n1 texture with no colour.*xq7/);

  sandbox.write("a.mtl", "newmtl paint\nKd 1 0 0\n");
  const ramp = "mtllib a.mtl\nv 0 0 0\nv 0 4 16\nv 4 4 16\nv 4 0 0\nusemtl paint\nf 1 2 3 4\n";
  const withPalette = async (palette) => (await converted(sandbox, "a.obj", ramp, "--palette", sandbox.write("p.json", JSON.stringify(palette)))).result;
  const [shaped, flat] = [await withPalette({ red_wool: [255, 0, 0], bricks: [150, 80, 60] }), await withPalette({ red_wool: [255, 0, 0] })];
  assert.ok(shaped.blockCounts.brick_slab > 0);
  assert.deepEqual([shaped.warnings, flat.slabs, flat.warnings.map(({ code }) => code)], [[], 0, ["flattened"]]);
});
