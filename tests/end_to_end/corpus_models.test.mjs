import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { readGlb, validationErrors, vectorsOf } from "../support/gltf.mjs";
import { corpus, filesUnder, needsCorpus, Sandbox } from "../support/sandbox.mjs";

const inSource = ([x, y, z]) => [x, -z, y].map((meters) => meters / 0.0254);
const distance = (a, b) => Math.max(...a.map((value, axis) => Math.abs(value - b[axis])));
const linesOf = (file) => fs.readFileSync(path.resolve(corpus, "models", file), "latin1").split(/\r?\n/).map((line) => line.trim());
const numbersOf = (line) => line.split(/\s+/).map(Number);

/** The corners of an SMD's triangles. */
function cornersOf(file) {
  const lines = linesOf(file);
  const triangles = lines.slice(lines.indexOf("triangles") + 1, lines.lastIndexOf("end"));
  return triangles.filter((_, line) => line % 4 !== 0).map((line) => numbersOf(line).slice(1, 4));
}

/** How many of `points` are farther than 0.01 inch, along some axis, from all of `others`. */
function strays(points, others) {
  const cells = new Map();
  for (const other of others) {
    for (const cell of new Set([-0.01, 0.01].map((shift) => Math.floor((other[2] + shift) * 10)))) {
      (cells.get(cell) ?? cells.set(cell, []).get(cell)).push(other);
    }
  }
  return points.filter((point) => !cells.get(Math.floor(point[2] * 10))?.some((other) => distance(point, other) <= 0.01)).length;
}

async function importCompiled(sandbox, folder, name) {
  const file = path.resolve(corpus, "models", folder, "compiled", `${name}.mdl`);
  return readGlb((await sandbox.json(["import", "source-model", file, "--format", "glb"])).items[0].file);
}

test("all 50 models import both ways, validly", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  for (const format of ["glb", "pallet"]) {
    const result = await sandbox.json(["import", "source-model", path.resolve(corpus, "**/*.mdl"), "--format", format, "--out", format]);
    assert.deepEqual([result.items.length, result.failed], [50, 0]);
    assert.deepEqual(result.warnings.filter(({ code }) => code.endsWith("Unreadable")), []);
    const glbs = filesUnder(sandbox.path(format)).filter((file) => file.endsWith(".glb"));
    assert.equal(glbs.length, 50);
    for (const file of glbs) assert.deepEqual(await validationErrors(sandbox.path(format, file)), [], file);
  }
});

test("every loose material imports, validly", needsCorpus, async (t) => {
  const result = await new Sandbox(t).json(["import", "source-material", path.resolve(corpus, "source"), "--format", "glb"]);
  assert.deepEqual([result.items.length, result.failed], [136, 0]);
  for (const { file } of result.items) assert.deepEqual(await validationErrors(file), [], file);
});

test("compiled models have the triangles and the vertices of their SMD sources", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  for (const [folder, name, sources, { turned, knownStrays = 0 } = {}] of [
    ["scorpio", "scorpio", ["scorpio_body", "scorpio_face", "scorpio_jaw"]],
    ["scorpio", "scorpio_npc", ["scorpio_body", "scorpio_face", "scorpio_jaw"]],
    ["scorpio", "scorpio_c_arms", ["scorpio_c_arms"]],
    ["cortana", "cortana", ["cortana_reference", "cortana_hair"], { knownStrays: 69 }],
    ["cortana", "cortana_c_arms", ["cortana_c_arms"]],
    ["mahiro", "onimai_oyama_mahiro", ["head", "body", "hair"]],
    ["mahiro", "onimai_oyama_mahiro_c_arms", ["hands"]],
    ["paint_bomb", "prop_paint_bomb", ["prop_paint_bomb_ref"], { turned: true }],
    ["suit_charger", "item_suit_charger_hl2", ["suit_charger001_reference"], { turned: true }],
  ]) {
    const glb = await importCompiled(sandbox, folder, name);
    assert.equal(glb.json.meshes.length, sources.length, name);
    let strayed = 0;
    for (const [part, { primitives }] of glb.json.meshes.entries()) {
      const corners = cornersOf(`${folder}/src/${sources[part]}.smd`).map(([x, y, z]) => (turned ? [-y, x, z] : [x, y, z]));
      assert.equal(primitives.reduce((sum, { indices }) => sum + glb.json.accessors[indices].count, 0), corners.length, name);
      const vertices = primitives.flatMap(({ attributes }) => vectorsOf(glb, attributes.POSITION)).map(inSource);
      strayed += strays(vertices, corners);
      if (!knownStrays) assert.equal(strays(corners, vertices), 0, name);
    }
    assert.equal(strayed, knownStrays, name);
  }
});

test("morph targets move vertices as the VTA does", needsCorpus, async (t) => {
  const glb = await importCompiled(new Sandbox(t), "mahiro", "onimai_oyama_mahiro");
  const lines = linesOf("mahiro/src/head.vta");
  const frames = [];
  for (const line of lines.slice(lines.indexOf("vertexanimation") + 1, lines.lastIndexOf("end"))) {
    if (line.startsWith("time")) frames.push(new Map());
    else frames.at(-1).set(numbersOf(line)[0], numbersOf(line).slice(1, 4));
  }
  const moves = frames.slice(1).flatMap((frame) => [...frame].map(([vertex, to]) => to.map((value, axis) => value - frames[0].get(vertex)[axis])));
  const [head] = glb.json.meshes;
  const deltas = head.primitives.flatMap(({ targets }) => targets.flatMap(({ POSITION }) => vectorsOf(glb, POSITION))).map(inSource);
  assert.equal(head.extras.targetNames.length, 2);
  assert.ok(deltas.filter((delta) => distance(delta, [0, 0, 0]) > 0.1).length > 50);
  assert.equal(strays(deltas, [...moves, [0, 0, 0]]), 0);
});

test("real maps place their props, with the baked light and the clips that they name", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  for (const [map, expected] of [
    ["ricochet/maps/rc_deathmatch2.bsp", { static: 79, entity: 25, uniqueModels: 10, missing: 0 }],
    ["csgo-community/maps/fy_mario_quick.bsp.bz2", { static: 428, uniqueModels: 12, missing: 0 }],
    ["jazztronauts/maps/jazz_apartments.bsp", { static: 60, vertexLit: 60 }],
  ]) {
    const result = await sandbox.json(["import", "source-map", path.resolve(corpus, "source", map), "--format", "glb"]);
    const { props } = JSON.parse(fs.readFileSync(result.report, "utf8"));
    assert.deepEqual(props, { ...props, ...expected, failed: 0 }, map);
    if (map.includes("mario")) assert.deepEqual(readGlb(result.map).json.animations.map(({ name }) => name), ["spin"]);
  }
});
