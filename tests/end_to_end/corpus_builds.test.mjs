// Real schematics as maps, as other schematics, and back.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Schematic } from "nucleation";

import { validationErrors } from "../support/gltf.mjs";
import { corpus, filesUnder, needsCorpus, Sandbox } from "../support/sandbox.mjs";
import { Blocks, readNbt } from "../support/schematic.mjs";
import { Vmf } from "../support/vmf.mjs";

const fileOf = (name) => path.join(corpus, "levels", name);
const builds = () => filesUnder(fileOf("")).filter((name) => /^(mcedit|sponge|litematic|structure)\//.test(name));
const bytesOf = async (sandbox, ...words) => fs.readFileSync((await sandbox.json(["convert", ...words])).out);

test("every schematic has its index's blocks, and becomes a sealed map whose spawns are free", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const index = fs.readFileSync(fileOf("INDEX.md"), "utf8").split("\n");
  assert.equal(builds().length, 21);
  for (const name of builds()) {
    const { blocks, limits } = await sandbox.json(["convert", fileOf(name), "--info"]);
    assert.equal(blocks, Number(index.find((line) => line.startsWith(`| ${path.basename(name)} `)).match(/non-air (\d+)/)[1]), name);
    const words = ["convert", fileOf(name), "--out", "a.vmf"];
    assert.equal(limits.brushes.count > 8192, name.includes("large"), name);
    if (name.includes("large")) words.push("--bounds", (await sandbox.run(words)).stderr.match(/--bounds ([\d,]+)/)[1]);
    const { out, brushes } = await sandbox.json(words);
    const vmf = new Vmf(out);
    assert.ok(vmf.brushes.length === brushes && !vmf.leaks(), name);
    const spawns = vmf.placed(/info_player/);
    assert.ok(spawns.length >= 2, name);
    for (const { origin: [x, y, z] } of spawns) assert.deepEqual(vmf.solidsIn([x - 16, y - 16, z], [x + 16, y + 16, z + 72]), [], name);
    for (const { origin } of vmf.placed(/^light$/)) assert.deepEqual(vmf.solidsIn(origin), [], name);
  }
});

test("the way back from a VMF, and the way through every format, lose nothing", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  for (const name of builds().filter((one) => !one.includes("large"))) {
    const out = name.startsWith("mcedit") ? "out.schematic" : "out.schem";
    const direct = await bytesOf(sandbox, fileOf(name), "--out", out);
    await sandbox.json(["convert", fileOf(name), "--out", "a.vmf"]);
    const same = (one, other) => assert.deepEqual(...[one, other].map(readNbt).map((nbt) => ({ ...nbt, Metadata: 0 })), name);
    same(await bytesOf(sandbox, "a.vmf", "--out", out), direct);
    if (name.startsWith("mcedit")) {
      const [theirs, ours] = [fs.readFileSync(fileOf(name)), direct].map(readNbt);
      assert.ok(ours.Blocks.equals(theirs.Blocks) && ours.Data.every((data, at) => data === theirs.Data[at] || theirs.Blocks[at] === 0), name);
      assert.equal(ours.TileEntities.length, theirs.TileEntities.length);
      continue;
    }
    const first = new Blocks({ out: sandbox.write("first.schem", direct) });
    let from = fileOf(name);
    for (const words of [["b.litematic"], ["c.schem", "--format", "sponge3"], ["d.nbt"], ["e.schem"]]) from = (await sandbox.json(["convert", from, "--out", ...words])).out;
    const last = new Blocks({ out: from });
    assert.ok(first.cells.every((place, at) => first.palette[place] === last.palette[last.cells[at]]), name);
    const entities = (file) => readNbt(file).BlockEntities.sort((one, other) => `${one.Pos}`.localeCompare(`${other.Pos}`));
    assert.deepEqual(entities(fs.readFileSync(from)), entities(direct), name);
  }
});

test("nucleation finds each block where we do, and a build saved with old ids is its newer twin", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const blocksOf = async (name) => new Blocks(await sandbox.json(["convert", fileOf(name), "--out", "a.schem"]));
  for (const name of ["litematic/mansion.litematic", "litematic/tower.litematic",  "sponge/green-cottage_v3.schem"]) {
    const ours = await blocksOf(name);
    const theirs = Schematic.fromData([...fs.readFileSync(fileOf(name))]);
    const [width, , length] = ours.size;
    const corner = name.startsWith("sponge") ? [0, 0, 0] : ours.origin;
    for (let at = 0; at < ours.cells.length; at += 37) {
      const cell = [at % width, Math.floor(at / width / length), Math.floor(at / width) % length];
      if (ours.cells[at] !== 0) assert.equal(theirs.getBlockName(...cell.map((along, axis) => along - corner[axis])), `minecraft:${ours.at(...cell).split("[")[0]}`, name);
    }
  }
  const [old, newer] = [await blocksOf("mcedit/fractal_cage.schematic"), await blocksOf("sponge/fractal_cage_v1.schem")];
  const stairs = (blocks) => [...blocks.cells].map((place) => blocks.palette[place]).filter((state) => /_stairs/.test(state)).map((state) => `${state.match(/east|west|south|top/g)}`);
  assert.equal(stairs(old).length, 812);
  assert.deepEqual(stairs(old), stairs(newer));
});

test("the game's own corners, fences and doors are worked out again from old ids", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const through = async (from, out) => sandbox.json(["convert", from, "--out", out]);
  const real = new Blocks(await through(fileOf("litematic/mansion.litematic"), "real.schem"));
  const derived = new Blocks(await through((await through("real.schem", "old.schematic")).out, "derived.schem"));
  for (const [kind, property] of [["_stairs", /facing=\w+|half=\w+|shape=\w+/g], ["_door", /facing=\w+|hinge=\w+/g], ["_fence[", /(east|north)=\w+/g]]) {
    const cells = [...real.cells.keys()].filter((at) => real.palette[real.cells[at]].includes(kind));
    const agree = cells.filter((at) => `${real.palette[real.cells[at]].match(property)}` === `${derived.palette[derived.cells[at]].match(property)}`);
    assert.ok(cells.length > 0 && agree.length === cells.length, kind);
  }
  assert.deepEqual(await validationErrors((await through("real.schem", "a.glb")).out), []);
});
