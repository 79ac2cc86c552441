// dh convert, from Minecraft builds whose brushes are known beforehand.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import zlib from "node:zlib";
import { PNG } from "pngjs";

import { nbtOf, regionOf, spongeOf } from "../support/builds.mjs";
import { readGlb, validationErrors } from "../support/gltf.mjs";
import { vmfSolid } from "../support/levels.mjs";
import { filesUnder, Sandbox } from "../support/sandbox.mjs";
import { Blocks, readNbt } from "../support/schematic.mjs";
import { Vmf } from "../support/vmf.mjs";

async function mapOf(sandbox, build, ...words) {
  const result = await sandbox.json(["convert", sandbox.write("a.schem", build), "--out", "a.vmf", ...words]);
  const vmf = new Vmf(result.out);
  return { result, vmf, own: vmf.brushes.filter(({ materials }) => !/skybox|trigger/.test(materials[0])) };
}

const failure = async (sandbox, words) => JSON.parse((await sandbox.run([...words, "--json"])).stdout).error;
const boxOf = ({ lower, upper }) => [...lower, ...upper];
const one = (state) => spongeOf([1, 1, 1], () => state);
const lawn = (size, blockAt = () => false, more = {}) => spongeOf(size, (x, y, z) => blockAt(x, y, z) || (y === 0 && "grass_block"), more);

test("each block has its own shape, with north as +Y", async (t) => {
  const sandbox = new Sandbox(t);
  for (const [state, ...expected] of [
    ["oak_slab[type=top]", [0, -32, 16, 32, 0, 32]],
    ["red_carpet", [0, -32, 0, 32, 0, 2]],
    ["snow[layers=3]", [0, -32, 0, 32, 0, 12]],
    ["glass_pane[east=true,west=true]", [0, -18, 0, 32, -14, 32]],
    ["oak_trapdoor[half=top]", [0, -32, 26, 32, 0, 32]],
    ["cobblestone_wall[north=true,south=true,up=false]", [10, -32, 0, 22, 0, 28]],
    ["oak_fence[north=true]", [12, -20, 0, 20, -12, 32], [14, -16, 12, 18, 0, 18], [14, -16, 24, 18, 0, 30]],
    ["oak_stairs[facing=north,shape=outer_left]", [0, -32, 0, 32, 0, 16], [0, -16, 16, 16, 0, 32]],
  ])
    assert.deepEqual((await mapOf(sandbox, one(state))).own.map(boxOf).sort(), expected.sort(), state);
  assert.deepEqual((await mapOf(sandbox, one("oak_stairs[facing=north]"), "--mirror")).own.map(boxOf).at(-1), [0, -32, 16, 32, -16, 32]);
  assert.deepEqual((await mapOf(sandbox, one("oak_stairs[half=top]"), "--stairs", "slab", "--scale", "48")).own.map(boxOf), [[0, -48, 24, 48, 0, 48]]);
});

test("stairs merge along their run, blocks by their material, and hidden faces are nodraw", async (t) => {
  const sandbox = new Sandbox(t);
  assert.equal((await mapOf(sandbox, spongeOf([20, 1, 1], () => "brick_stairs[facing=north]"))).own.length, 2);
  const rock = spongeOf([9, 9, 9], (x, y, z) => (x * y * z === 0 || Math.max(x, y, z) === 8 ? ["stone", "andesite"][(x + y) % 2] : "oak_planks"));
  assert.deepEqual((await mapOf(sandbox, rock)).own.map(({ entity }) => entity), ["worldspawn"]);
  const layers = spongeOf([4, 2, 4], (x, y) => ["stone", "bricks"][y]);
  const { own } = await mapOf(sandbox, layers);
  assert.deepEqual(own.map(({ entity, materials }) => [entity, materials.indexOf("tools/toolsnodraw")]), [["func_detail", 5], ["func_detail", 4]]);
  const plain = await mapOf(sandbox, layers, "--no-nodraw", "--detail", "none", "--no-skybox", "--spawns", "0");
  assert.ok(plain.vmf.brushes.length === 2 && plain.own.every(({ entity, materials }) => entity === "worldspawn" && !/nodraw/.test(materials)));
  assert.ok(plain.vmf.leaks());
});

test("a cave is filled, a room behind glass is not, and a sealed level is played inside", async (t) => {
  const sandbox = new Sandbox(t);
  const rock = (pane) => spongeOf([9, 9, 9], (x, y, z) => (y === 4 && z === 4 && x < 5 ? (x > 0 ? "cave_air" : pane) : "stone"));
  assert.equal((await mapOf(sandbox, rock("stone"))).own.length, 1);
  assert.equal((await mapOf(sandbox, rock("glass"))).vmf.solidsIn([-16, -16, 144]).length, 0);
  const room = spongeOf([20, 6, 12], (x, y, z) => (x % 19 === 0 || y % 5 === 0 || z % 11 === 0) && "stone");
  assert.deepEqual([...new Set((await mapOf(sandbox, room)).vmf.placed(/info_player/).map(({ origin }) => origin[2]))], [36]);
});

test("water is water, ladders climb, doors swing on their hinge, and torches shine", async (t) => {
  const sandbox = new Sandbox(t);
  const door = (half) => `oak_door[facing=east,hinge=left,half=${half}]`;
  const things = { "0,1": "water", "1,1": "kelp", "3,1": "ladder[facing=east]", "3,2": "ladder[facing=east]", "5,1": door("lower"), "5,2": door("upper"), "7,1": "torch", "7,2": "redstone_lamp" };
  const { vmf, own, result } = await mapOf(sandbox, lawn([8, 3, 1], (x, y) => things[[x, y]]));
  const having = (material) => own.filter(({ materials }) => material.test(materials[5]));
  assert.deepEqual(having(/water/).map((brush) => [brush.entity, ...boxOf(brush)]), [["worldspawn", -128, -32, 32, -64, 0, 64]]);
  assert.deepEqual(having(/invisibleladder/).map(boxOf), [[-32, -32, 32, -26, 0, 96]]);
  // It lies along its cell's west side, and opens to lie along the north: counter-clockwise from above.
  assert.deepEqual(own.filter(({ entity }) => entity === "func_door_rotating").map(boxOf), [[32, -32, 32, 38, 0, 96]]);
  assert.deepEqual(vmf.placed(/door/).map(({ origin, spawnflags }) => [origin, spawnflags & 2]), [[[35, -3, 64], 0]]);
  assert.deepEqual([vmf.placed(/^light$/).map(({ origin }) => origin), result.skipped], [[[112, -16, 48]], { shapeless: 1 }]);
  assert.equal((await mapOf(sandbox, lawn([8, 3, 1], (x, y) => things[[x, y]]), "--water", "skip")).own.length, own.length - 1);
});

test("teams stand apart on the floor and face each other, as their game wants them", async (t) => {
  const sandbox = new Sandbox(t);
  const field = lawn([40, 9, 14], (x, y, z) => x > 16 && x < 24 && z > 3 && z < 10 && "stone");
  const { vmf } = await mapOf(sandbox, field, "--sky", "sky_day01_01");
  const [terrorists, others] = [vmf.placed(/_terrorist/), vmf.placed(/counter/)];
  assert.deepEqual([terrorists.length, others.length, vmf.entities[0].keys.skyname, vmf.leaks()], [10, 10, "sky_day01_01", false]);
  for (const { origin, angles } of [...terrorists, ...others])
    assert.ok(origin[2] === 36 && Math.cos((angles.split(" ")[1] * Math.PI) / 180) * origin[0] < -200, `${origin} ${angles}`);
  assert.equal(vmf.brushes.filter(({ entity }) => entity === "func_buyzone").length, 2);
  const sandboxed = (await mapOf(sandbox, field, "--profile", "gmod", "--spawns", "3")).vmf;
  assert.deepEqual([sandboxed.placed(/info_player_start/).length, sandboxed.placed(/terrorist|parameters/).length], [6, 0]);
});

test("a map that would not compile is refused with a part that does, unless forced", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("many.schem", spongeOf([42, 42, 42], (x, y, z) => (x | y | z) % 2 === 0 && "stone"));
  sandbox.write("long.schem", lawn([1020, 1, 2]));
  for (const [name, fault] of [["many.schem", /brushes 92\d\d of at most 8192/], ["long.schem", /coordinates 16512 of at most 16384/]]) {
    const { code, message } = await failure(sandbox, ["mc2source", name]);
    assert.ok(code === "limit-exceeded" && fault.test(message), message);
    assert.deepEqual(filesUnder(sandbox.folder).filter((file) => file.startsWith(name.replace("schem", "v"))), []);
    assert.ok((await sandbox.json(["mc2source", name, "--bounds", message.match(/--bounds ([\d,]+)/)[1]])).blocks > 1500);
    assert.ok((await sandbox.json(["mc2source", name, "--force"])).warnings.some((warning) => warning.code === "overLimit"));
  }
});

test("what is empty, damaged or no schematic is refused by name, and unknown blocks are counted", async (t) => {
  const sandbox = new Sandbox(t);
  for (const [content, expected, ...words] of [
    [one("air"), /no blocks/],
    [one("poppy"), /nothing solid, only poppy/],
    [one("stone"), /no blocks in the part/, "--bounds", "5,5,5,9,9,9"],
    [one("stone").subarray(0, 60), /cut short/],
    [spongeOf([1, 1, 1], () => "stone", { Width: 2 }), /do not make up 2 x 1 x 1/],
    [spongeOf([1, 1, 1], () => "stone", { Width: 60000, Height: 60000 }), /over the limit/],
    [spongeOf([1, 1, 1], () => "stone", { Palette: {} }), /palette has no block 0/],
    [zlib.gzipSync("hello"), /no NBT/],
    [one("stone"), /sky .* quote/, "--sky-name", 'a" "b'],
  ])
    assert.match((await failure(sandbox, ["convert", sandbox.write("bad.schem", content), ...words])).message, expected);
  assert.deepEqual((await mapOf(sandbox, one("create:cogwheel[axis=y]"))).result.unknown, { "create:cogwheel": 1 });
});

test("the table of materials can be dumped, edited and given back", async (t) => {
  const sandbox = new Sandbox(t);
  const table = JSON.parse((await sandbox.run(["mc2source", "--dump-materials"])).stdout);
  sandbox.write("m.json", `\ufeff${JSON.stringify({ ...table, "Minecraft:Oak_Planks": { top: "mine\\top", side: "mine/side" } }, null, 1).replaceAll("\n", "\r\n")}`);
  const { own } = await mapOf(sandbox, one("oak_slab"), "--materials", "m.json");
  assert.deepEqual(own[0].materials, [...Array(5).fill("mine/side"), "mine/top"]);
  assert.equal((await mapOf(sandbox, one("red_stained_glass"), "--materials", "m.json")).own[0].materials[0], table.glass.side);
});

test("a resource pack's textures become materials of one block, and a GLB's", async (t) => {
  const sandbox = new Sandbox(t);
  const picture = (height, color) => PNG.sync.write(Object.assign(new PNG({ width: 8, height }), { data: Buffer.alloc(32 * height, Buffer.from(color)) }));
  for (const [name, content] of Object.entries({ oak_log: picture(8, [90, 60, 30, 255]), oak_log_top: picture(24, [200, 170, 90, 255]), unused: picture(8, [0, 0, 0, 0]) }))
    sandbox.write(`My Pack/assets/minecraft/textures/block/${name}.png`, content);
  const logs = spongeOf([2, 1, 1], (x) => ["oak_log[axis=z]", "stone"][x]);
  const { own, vmf } = await mapOf(sandbox, logs, "--resource-pack", "My Pack");
  assert.deepEqual(own[0].materials.slice(2).map((name) => name.replace("minecraft/my_pack/", "")), ["oak_log_top", "oak_log_top", "oak_log", "oak_log"]);
  assert.match(vmf.entities[1].children[0].children[0].keys.uaxis, / 0\] 4$/);
  assert.deepEqual(filesUnder(sandbox.path("materials/minecraft/my_pack")), ["oak_log.vmt", "oak_log.vtf", "oak_log_top.vmt", "oak_log_top.vtf"]);
  const { out, files } = await sandbox.json(["convert", "a.schem", "--out", "a.glb", "--resource-pack", "My Pack", "--obj"]);
  assert.deepEqual([await validationErrors(out), readGlb(out).json.images.length], [[], 2]);
  assert.equal(fs.readFileSync(files[1], "utf8").match(/^f /gm).length, 10);
  assert.match((await failure(sandbox, ["convert", "a.schem", "--resource-pack", "materials"])).message, /no resource pack/);

  for (const name of ["Зима", "Лето", "Pack 1.20", "Pack 1.21"]) {
    fs.cpSync(sandbox.path("My Pack"), sandbox.path(name), { recursive: true });
    await mapOf(sandbox, logs, "--resource-pack", name);
  }
  assert.equal(fs.readdirSync(sandbox.path("materials/minecraft")).length, 5);
  assert.match((await mapOf(sandbox, one("stone"), "--resource-pack", "My Pack")).result.warnings[0].message, /none of these blocks/);

  const long = "weathered_".repeat(5);
  for (const end of "ab") sandbox.write(`My Pack/assets/mod/textures/block/${long}${end}.png`, picture(8, [90, 60, 30, 255]));
  const twins = await mapOf(sandbox, spongeOf([2, 1, 1], (x) => `mod:${long}${"ab"[x]}`), "--resource-pack", "My Pack");
  assert.equal(new Set(twins.own.flatMap(({ materials }) => materials).filter((name) => name.includes("weathered"))).size, 2);

  sandbox.write("My Pack/assets/minecraft/blockstates/oak_log.json", '{"variants": {"": {"model": "block/log"}}}');
  sandbox.write("My Pack/assets/minecraft/models/block/log.json", '{"parent": "block/log"}');
  assert.match(JSON.stringify((await mapOf(sandbox, logs, "--resource-pack", "My Pack")).result.warnings), /block\/log is its own parent/);
});

test("a VMF gives its build back whole, and an edited one differs only where it was edited", async (t) => {
  const sandbox = new Sandbox(t);
  const things = { "0,1,0": "poppy", "2,1,0": "chest[facing=west]", "3,1,2": "bricks", "1,1,2": "red_wool", "1,1,3": "blue_wool" };
  const BlockEntities = [{ Pos: [2, 1, 0], Id: "minecraft:chest", Lock: "key" }];
  const build = lawn([4, 2, 4], (x, y, z) => things[[x, y, z]], { BlockEntities });
  for (const words of [[], ["--mirror", "--scale", "39"]]) {
    const { result } = await mapOf(sandbox, build, ...words);
    const back = await sandbox.json(["convert", "a.vmf"]);
    assert.deepEqual([back.out, readNbt(fs.readFileSync(back.out)).BlockEntities], [sandbox.path("a_2.schem"), BlockEntities]);
    const blocks = new Blocks(back);
    for (const [cell, state] of Object.entries(things)) assert.equal(blocks.at(...cell.split(",").map(Number)), state);

    const scale = result.scale;
    const edited = fs
      .readFileSync(result.out, "utf8")
      .replace(/\tsolid\n[^]*?\n\t\}\n/g, (solid) => (/brickwall/.test(solid) ? "" : solid))
      .replace("\tsolid\n", `${vmfSolid([2 * scale, -2 * scale, 0, 3 * scale, 2 * scale, scale], "BRICK/BRICKWALL003A")}$&`);
    const changed = new Blocks(await sandbox.json(["convert", sandbox.write("edited.vmf", edited.replaceAll("\n", "\r\n"))]));
    assert.deepEqual(
      [changed.size, changed.at(3, 1, 2), changed.at(4, 0, 1), changed.at(0, 1, 0), changed.at(1, 1, 3), changed.at(2, 1, 0)],
      [[5, 2, 4], "air", "bricks", "poppy", "blue_wool", "chest[facing=west]"],
    );
  }
  const damaged = fs.readFileSync(sandbox.path("a.vmf"), "utf8").replace(/.*minecraft_blocks_000001.*\n/, "");
  assert.deepEqual((await sandbox.json(["convert", sandbox.write("damaged.vmf", damaged)])).warnings.map(({ code }) => code), ["damagedRecord"]);
});

test("old ids are read in either order of AddBlocks and any packing, and get the states of their neighbours", async (t) => {
  const sandbox = new Sandbox(t);
  const old = (AddBlocks) => nbtOf({ Width: 7, Height: 1, Length: 1, Blocks: Buffer.of(181, 0, 85, 85, 0, 181, 0), Data: Buffer.alloc(7), AddBlocks, SchematicaMapping: { "mod:thing": 1973 } });
  for (const content of [old(Buffer.of(0x07, 0, 0x70, 0)), zlib.deflateSync(old(Buffer.of(0x70, 0, 0x07, 0)))]) {
    const result = await sandbox.json(["convert", sandbox.write("old.schematic", content), "--out", "new.schem"]);
    assert.deepEqual([result.blockCounts, new Blocks(result).at(2, 0, 0)], [{ "mod:thing": 2, oak_fence: 2 }, "oak_fence[east=true,north=false,south=false,west=false]"]);
  }
});

test("MCEdit's format gets the nearest old block, in the same shape", async (t) => {
  const sandbox = new Sandbox(t);
  const states = ["cherry_stairs[facing=west,half=top]", "deepslate", "spruce_log[axis=x]", "short_grass", "water"];
  const result = await sandbox.json(["convert", sandbox.write("a.schem", spongeOf([5, 1, 1], (x) => states[x])), "--out", "a.schematic"]);
  const { Blocks: ids, Data } = readNbt(fs.readFileSync(result.out));
  assert.deepEqual([result.substituted, [...ids].slice(2), [Data[0], ...Data.slice(2)]], [{ "minecraft:cherry_stairs": 1, "minecraft:deepslate": 1 }, [17, 31, 9], [5, 5, 1, 0]]);
  assert.match(Object.keys((await sandbox.json(["convert", result.out, "--info"])).blockCounts).join(), /_stairs/);
});

test("a part of a world is read by its own coordinates", async (t) => {
  const sandbox = new Sandbox(t);
  const palette = ["air", "stone", "gold_block"].map((name) => ({ Name: `minecraft:${name}` }));
  const data = new BigUint64Array(256).fill(0x1111111111111111n, 0, 16).fill(0x20n, 18, 19);
  sandbox.write("World/region/r.-1.0.mca", regionOf(31, 1, { DataVersion: 3955, sections: [{ Y: -1, block_states: { palette, data } }] }));
  const result = await sandbox.json(["convert", "World", "--bounds=-20,-16,16,-13,-10,19", "--format", "sponge"]);
  assert.deepEqual([result.out, result.blockCounts, new Blocks(result).at(5, 1, 2)], [sandbox.path("World.schem"), { gold_block: 1, stone: 16 }, "gold_block"]);
  assert.equal((await sandbox.json(["convert", "World/region/r.-1.0.mca", "--info"])).blocks, 257);
  assert.match((await failure(sandbox, ["convert", "World"])).message, /--bounds/);
});

test("nobody stands on a lid of barriers, and a modded block has the shape of its name", async (t) => {
  const sandbox = new Sandbox(t);
  const arena = lawn([16, 8, 16], (x, y, z) => y > 0 && (y === 7 || x % 15 === 0 || z % 15 === 0) && "barrier");
  assert.deepEqual([...new Set((await mapOf(sandbox, arena)).vmf.placed(/info_player/).map(({ origin }) => origin[2]))], [36]);
  assert.ok(!/nodraw/.test((await mapOf(sandbox, spongeOf([2, 1, 1], (x) => ["stone", "create:framed_glass"][x]))).own[0].materials));
  assert.deepEqual((await mapOf(sandbox, one("mod:marble_slab[type=top]"))).own.map(boxOf), [[0, -32, 16, 32, 0, 32]]);
});

test("what MCEdit's format cannot hold is counted, and a retextured floor comes back as that", async (t) => {
  const sandbox = new Sandbox(t);
  const states = ["soul_torch", "cornflower", "lantern", "pointed_dripstone"];
  const written = await sandbox.json(["convert", sandbox.write("a.schem", spongeOf([4, 1, 1], (x) => states[x])), "--out", "a.schematic"]);
  const { blocks, blockCounts } = await sandbox.json(["convert", written.out, "--info"]);
  assert.deepEqual([written.blocks, blocks, written.skipped, blockCounts.torch, blockCounts.glowstone], [3, 3, { newerBlocks: 1 }, 1, 1]);
  const { result } = await mapOf(sandbox, spongeOf([4, 1, 4], () => "stone"));
  sandbox.write("b.vmf", fs.readFileSync(result.out, "utf8").replace("nature/rockfloor002a", "nature/grassfloor002a"));
  assert.deepEqual((await sandbox.json(["convert", "b.vmf"])).blockCounts, { grass_block: 16 });
});

test("a VMF that was made from a build obeys --max-cells and --liquids", async (t) => {
  const sandbox = new Sandbox(t);
  await mapOf(sandbox, lawn([4, 3, 4], (x, y, z) => x === 1 && y === 1 && z === 1 && "water"));
  assert.match((await failure(sandbox, ["convert", "a.vmf", "--max-cells", "10"])).message, /48 cells, over --max-cells/);
  const waterWith = async (...words) => (await sandbox.json(["convert", "a.vmf", ...words])).blockCounts.water;
  assert.deepEqual([await waterWith(), await waterWith("--liquids", "skip"), await waterWith("--water", "skip")], [1, undefined, undefined]);
});
