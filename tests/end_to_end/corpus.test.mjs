import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";

import { readGlb, validationErrors } from "../support/gltf.mjs";
import { contentsOf, corpus, filesUnder, needsCorpus, readJson, Sandbox } from "../support/sandbox.mjs";

const source = (file) => path.resolve(corpus, "source", file);
/** Of content that the corpus lacks, and of features that are not carried. */
const expected = ["unresolved", "missingTexture", "missingModel", "missingSky", "missingSound", "missingSoundscape", "noVisibility", "effect", "proxies", "rimLight", "unknownSurfaceProp"];

test("all 25 maps import both ways, validly, and the same on one thread", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const maps = filesUnder(source("")).filter((file) => /\.bsp(\.bz2)?$/.test(file) && !file.startsWith("other-versions"));
  assert.equal(maps.length, 25);
  for (const map of maps) {
    const importTo = (out, format, env) => sandbox.json(["import", "source-map", source(map), "--out", out, "--format", format], { env });
    const [glb, pallet] = [await importTo("many", "glb"), await importTo("many", "pallet")];
    await Promise.all(["glb", "pallet"].map((format) => importTo(`one/${format}`, format, { DH_THREADS: "1" })));

    assert.deepEqual(await validationErrors(glb.map), [], map);
    assert.deepEqual(await validationErrors(pallet.map.replace(".map.json", ".glb")), [], map);
    const report = readJson(pallet.report);
    assert.ok(report.geometry.triangles > 0, map);
    assert.deepEqual(report.warnings.filter(({ code }) => !expected.includes(code)), [], map);
  }
  const alone = new Map([...contentsOf(sandbox.path("one/glb")), ...contentsOf(sandbox.path("one/pallet"))]);
  const many = contentsOf(sandbox.path("many"));
  assert.equal(many.size, alone.size);
  for (const [file, bytes] of many) assert.ok(bytes.equals(alone.get(file)), file);
});

test("a repacked map gives the same geometry and light as its twin", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const glbOf = async (name) =>
    readGlb((await sandbox.json(["import", "source-map", source(`tf2-community/maps/${name}.bsp`), "--format", "glb"])).map);
  const [plain, repacked] = [await glbOf("cp_orange_x3"), await glbOf("cp_orange_x3_repacked")];
  assert.ok(plain.binary.length > 500_000 && plain.binary.equals(repacked.binary));
  assert.deepEqual({ ...plain.json, scenes: null }, { ...repacked.json, scenes: null });
});

test("real maps resolve their packed materials, into PNGs that a strict reader takes", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  for (const map of ["tf2-community/maps/pl_minepit.bsp", "csgo-community/maps/cs_assault_classic.bsp", "css-community/maps/fy_iceworld.bsp"]) {
    const { missing } = readJson((await sandbox.json(["import", "source-map", source(map), "--no-props"])).report);
    // Four of pl_minepit's overlays wear its game's own.
    assert.deepEqual([missing.materials.length, missing.textures], [map.includes("minepit") ? 4 : 0, []], map);
  }
  const pngs = filesUnder(sandbox.path("imported")).filter((file) => file.endsWith(".png"));
  assert.ok(pngs.length > 180);
  for (const file of pngs) assert.ok(PNG.sync.read(fs.readFileSync(sandbox.path("imported", file)), { checkCRC: true }).width > 0);
});

test("a map without its game names that game", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  for (const [map, game] of [
    ["tf2-community/maps/cp_orange_x3.bsp", "Team Fortress 2"],
    ["l4d2/maps/l4d2_cannals_ep1.bsp", "Left 4 Dead 2"],
    ["csgo-community/maps/ar_churches.bsp.bz2", "Global Offensive"],
    ["css-community/maps/fy_pool_day_reloaded.bsp.bz2", "Counter-Strike: Source"],
  ]) {
    assert.ok((await sandbox.json(["import", "source-map", source(map)])).missing.includes(game), map);
  }
});
