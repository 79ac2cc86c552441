// Real levels of every format as schematics.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Schematic } from "nucleation";

import { entity } from "../support/levels.mjs";
import { corpus, filesUnder, needsCorpus, Sandbox } from "../support/sandbox.mjs";
import { Blocks, mirrored, overlapOf } from "../support/schematic.mjs";

const fileOf = (name) => path.join(corpus, "levels", name);
const convert = (sandbox, name, ...words) => sandbox.json(["convert", fileOf(name), "--out", "out.schem", ...words]);
const blocksOf = async (sandbox, name, ...words) => new Blocks(await convert(sandbox, name, ...words));

test("every level converts, or is refused by name, and nucleation counts the same blocks", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const refused = /test_map\.unr|shack\.360|PALETTE|TILES|stuff\.dat|cframe-special|unions|rot_inst/;
  const levels = filesUnder(fileOf("")).filter((name) => /^(vmf|bsp-.*|map|t3d|roblox|doom|build|halo)\//.test(name));
  assert.ok(levels.length > 70);
  for (const name of levels) {
    if (refused.test(name)) {
      await assert.rejects(convert(sandbox, name), new RegExp(`"message": ?"${path.basename(name)} `));
      continue;
    }
    const { out, blocks, size } = await convert(sandbox, name);
    assert.ok(blocks > 0, name);
    if (size[0] * size[1] * size[2] > 2e6) continue;
    assert.equal(Schematic.fromData([...fs.readFileSync(out)]).blockCount(), blocks, name);
  }
});

test("twins agree in the space that can be reached, and sealed ones do not leak", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const lobbies = filesUnder(fileOf("")).filter((name) => name.includes("mp_lobby"));
  for (const [one, other, least] of [
    ["map/boxxer.map", "bsp-goldsrc/boxxer.bsp", 0.9],
    ["map/lexi_temple.map", "bsp-goldsrc/lexi_temple.bsp", 0.85],
    ["map/brmap2_cod1.map", "bsp-cod/brmap2.bsp", 0.95],
    ["vmf/test2.vmf", "bsp-source/test2.bsp", 0.99],
    ["bsp-quake1/lq_e0m1.bsp", "bsp-quake2/lq_e0m1-quake2.bsp", 0.9],
    ["bsp-quake1/lq_e0m2.bsp", "bsp-quake2/lq_e0m2-quake2.bsp", 0.9],
    ...lobbies.map((name) => [name, "vmf/mp_lobby.vmf", name.endsWith(".d3dbsp") ? 0.9 : 1]),
  ]) {
    // That one's sky is twelve million cells at the usual scale.
    const words = ["--sky", "--scale", one.includes("brmap2") ? "192" : "32"];
    const twins = [await blocksOf(sandbox, one, ...words), await blocksOf(sandbox, other, ...words)];
    const overlap = overlapOf(...twins);
    t.diagnostic(`${one}: ${overlap.toFixed(3)}`);
    assert.ok(overlap >= least, one);
    assert.ok(!twins.some((twin) => twin.flood().leaks), one);
  }
  for (const name of ["doom/boomactions.wad", "doom/cig.wad", "build/boards.map", "build/nukeland.map", "t3d/xiii_cubes.t3d"]) {
    const { leaks, reached } = (await blocksOf(sandbox, name, "--no-sky-open")).flood();
    assert.ok(!leaks && reached.length > 500, `${name} ${reached.length}`);
  }
});

test("Roblox's two forms, and Doom's three kinds of nodes, give the same bytes", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const places = ["three-unique-parts.rbxm", "baseplate-566.rbxl", "all-instances-415.rbxl", "terrain_place.rbxl"];
  for (const names of [...places.map((name) => [`roblox/${name}`, `roblox/${name}x`]), ["", "_xnod", "_znod"].map((end) => `doom/boomactions${end}.wad`)]) {
    const files = [];
    for (const name of names) files.push(fs.readFileSync((await convert(sandbox, name)).out));
    assert.ok(files.every((file) => file.equals(files[0])), names[0]);
  }
});

test("--mirror gives the exact mirror image", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  for (const name of ["vmf/shack.vmf", "bsp-goldsrc/Hangar.bsp", "build/boards.map"]) {
    const [plain, other] = [await blocksOf(sandbox, name), await blocksOf(sandbox, name, "--mirror")];
    const [width, , length] = plain.size;
    const expected = plain.palette.map(mirrored);
    const wrong = plain.cells.findIndex(
      (place, at) => expected[place] !== other.at(at % width, Math.floor(at / width / length), length - 1 - (Math.floor(at / width) % length)),
    );
    assert.equal(wrong, -1, name);
  }
});

test("a prop becomes its collision model, turned into place", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const prop = (angles) => entity("prop_static", `"model" "models/krio/apartmentdoorframefullhalf001.mdl" "angles" "${angles}"`);
  const sizes = [];
  for (const angles of ["0 0 0", "0 90 0"]) {
    sandbox.write("prop.vmf", `world {}\nentity ${prop(angles)}`);
    sizes.push((await sandbox.json(["convert", "prop.vmf", "--scale", "4", "--game", path.join(corpus, "source/jazztronauts")])).size);
  }
  assert.deepEqual(sizes[1], [...sizes[0]].reverse());
  assert.ok(sizes[0][1] > 20 && sizes[0][0] !== sizes[0][2], `${sizes[0]}`);
});

test("a map with LZMA lumps gives the same bytes as its twin", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const maps = filesUnder(corpus).filter((name) => /cp_orange_x3(_repacked)?\.bsp$/.test(name));
  const files = [];
  for (const name of maps) files.push(fs.readFileSync((await convert(sandbox, `../${name}`)).out));
  assert.ok(files.length === 2 && files[0].length > 5000 && files[0].equals(files[1]));
});

test("a map in a GRP is the loose one, and its sprites become blocks on demand", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const names = ["nukeland.map", "TILES000.ART", "PALETTE.DAT"];
  const files = names.map((name) => fs.readFileSync(fileOf(`build/${name}`)));
  const record = (name, size) => Buffer.concat([Buffer.from(name.toUpperCase().padEnd(12, "\0")), Buffer.from(Uint32Array.of(size).buffer)]);
  const head = Buffer.concat([record("", names.length).fill("KenSilverman", 0, 12), ...names.map((name, at) => record(name, files[at].length))]);
  const packed = await sandbox.json(["convert", sandbox.write("game.grp", Buffer.concat([head, ...files])), "--map", "nukeland.map"]);
  const loose = await convert(sandbox, "build/nukeland.map");
  assert.ok(fs.readFileSync(packed.out).equals(fs.readFileSync(loose.out)));
  const furnished = await convert(sandbox, "build/nukeland.map", "--sprites");
  assert.ok(furnished.blocks > loose.blocks && furnished.skipped.sprites === 128 - 29, JSON.stringify(furnished.skipped));
});
