// What a pallet holds of a map's world, against the map's lumps as a second reader has them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FloatType, Matrix4, Quaternion, Ray, Vector3 } from "three";
import { RGBELoader } from "three/addons/loaders/RGBELoader.js";
import { ConvexHull } from "three/addons/math/ConvexHull.js";

import { axes, Bsp, descend, dot, expandRow, floatsAt, heightOver, times } from "../support/bsp.mjs";
import { readGlb } from "../support/gltf.mjs";
import { checkPallets } from "../support/pallets.mjs";
import { corpus, filesUnder, needsCorpus, readJson, Sandbox } from "../support/sandbox.mjs";

const metersPerUnit = 0.0254;
const inSource = ([x, y, z]) => [x, -z, y].map((meters) => meters / metersPerUnit);
const inScene = ([x, y, z]) => [x, z, -y].map((units) => units * metersPerUnit);
const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const distance = (a, b) => Math.max(...minus(a, b).map(Math.abs));
const shown = (vector) => `(${vector.map((value) => Number(value.toPrecision(6))).join(" ")})`;

const boxOf = (points) => ({
  min: axes.map((axis) => points.reduce((least, point) => Math.min(least, point[axis]), Infinity)),
  max: axes.map((axis) => points.reduce((most, point) => Math.max(most, point[axis]), -Infinity)),
});
const boxAround = (boxes) => boxOf(boxes.flatMap(({ min, max }) => [min, max]));
const touches = (a, b, gap) => axes.every((axis) => a.min[axis] <= b.max[axis] + gap && b.min[axis] <= a.max[axis] + gap);
const holds = ({ min, max }, [x, y, z], gap) =>
  x >= min[0] - gap && x <= max[0] + gap && y >= min[1] - gap && y <= max[1] + gap && z >= min[2] - gap && z <= max[2] + gap;

/** The same numbers on every run. */
class Random {
  state = 1;

  next() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  oneOf(list) {
    return list[Math.floor(this.next() * list.length)];
  }

  within({ min, max }, gap) {
    return axes.map((axis) => min[axis] - gap + this.next() * (max[axis] - min[axis] + 2 * gap));
  }
}

/** An object's hulls of one kind, where they stand in Source's frame. */
function hullsOf({ hullSets }, { position, rotation, scale = 1, components }, wanted) {
  const matrix = new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(scale, scale, scale));
  return components
    .filter(({ $type, kind, enabled = true }) => $type === "dh.collider" && kind === wanted && enabled)
    .flatMap(({ hullSet }) => hullSets[hullSet])
    .map((numbers) => {
      const corners = times(numbers.length / 3, (corner) => inSource(new Vector3().fromArray(numbers, 3 * corner).applyMatrix4(matrix).toArray()));
      let shape;
      return { ...boxOf(corners), shape: () => (shape ??= new ConvexHull().setFromPoints(corners.map((corner) => new Vector3(...corner)))) };
    });
}

/** The header and the partition of a binary file, and the bytes after them. */
function readPartitioned(file, letters) {
  const bytes = fs.readFileSync(file);
  assert.deepEqual([bytes.toString("latin1", 0, 4), bytes.readUInt32LE(4)], [letters, 1], file);
  const [nodeCount, cellCount, count] = times(3, (index) => bytes.readUInt32LE(8 + 4 * index));
  const nodes = times(nodeCount, (node) => {
    const at = 20 + 24 * node;
    return { normal: floatsAt(bytes, at, 3), distance: bytes.readFloatLE(at + 12), children: [bytes.readInt32LE(at + 16), bytes.readInt32LE(at + 20)] };
  });
  return { nodes, cellCount, count, rest: bytes.subarray(20 + 24 * nodeCount) };
}

function* checkSpawns({ map }, tally) {
  const hulls = map.objects.flatMap((object) => hullsOf(map, object, "solid"));
  for (const { id, position, components } of map.objects) {
    if (!components.some(({ $type }) => $type === "dh.spawnPoint")) continue;
    tally("spawns");
    // From knee height, since mappers sink spawns into the floor.
    const [x, y, z] = inSource(position);
    const ray = new Ray(new Vector3(x, y, z + 18), new Vector3(0, 0, -1));
    const column = { min: [x, y, -Infinity], max: [x, y, z + 18] };
    if (!hulls.some((hull) => touches(hull, column, 0) && hull.shape().intersectsRay(ray))) yield `nothing is under ${id} at ${shown([x, y, z])}`;
  }
}

/** The bounds of the 3D skybox, and the leaves outside it in which a player can be. */
function skyboxOf({ bsp, map }) {
  if (!map.backdrop) return undefined;
  const camera = bsp.entities().find(({ classname }) => classname === "sky_camera");
  const { area } = bsp.leaves()[descend(bsp.nodes(), camera.origin.split(" ").map(Number)).leaf];
  const open = bsp.worldLeaves().filter(({ cluster }) => cluster >= 0);
  return { bounds: boxAround(open.filter((leaf) => leaf.area === area)), others: open.filter((leaf) => leaf.area !== area) };
}

function* checkBrushes(imported, tally) {
  const { bsp, map, report } = imported;
  const skybox = skyboxOf(imported);
  const isOfSkybox = (brush) => skybox && touches(brush, skybox.bounds, 1) && !skybox.others.some((leaf) => touches(brush, leaf, 0));
  const brushes = bsp.worldBrushes().filter(({ contents }) => contents & 0x400b);
  const ofSkybox = new Set(brushes.filter(isOfSkybox));
  const hulls = hullsOf(map, map.objects.find(({ id }) => id === "collision"), "solid").slice(0, report.collision.worldBrushes);
  const [random, world] = [new Random(), boxAround(brushes)];
  const nearBrush = (isOnPlane) => {
    const brush = random.oneOf(brushes);
    const [point, plane] = [random.within(brush, 4), random.oneOf(brush.planes)];
    const shift = isOnPlane ? heightOver(plane, point) + 2 * random.next() - 1 : 0;
    return point.map((value, axis) => value - shift * plane.normal[axis]);
  };

  for (const point of times(8000, (index) => (index % 2 ? nearBrush(index % 4 === 1) : random.within(world, 16)))) {
    const heightOf = ({ planes }) => Math.max(...planes.map((plane) => heightOver(plane, point)));
    const around = brushes.filter((brush) => holds(brush, point, 0.1) && heightOf(brush) < 0.1);
    if (around.some((brush) => heightOf(brush) > -0.1)) continue;
    const brush = around.find((candidate) => !ofSkybox.has(candidate));
    if (!brush && around.length > 0) {
      tally("points in the 3D skybox's brushes");
      continue;
    }
    tally(brush ? "points inside" : "points outside");
    const hull = hulls.findIndex((candidate) => holds(candidate, point, 0) && candidate.shape().containsPoint(new Vector3(...point)));
    if (brush && hull < 0) yield `${shown(point)} is ${-heightOf(brush)} deep in brush ${brush.index} and in no hull`;
    if (!brush && hull >= 0) yield `${shown(point)} is in hull ${hull} and in no brush`;
  }
}

function* checkPartition(bsp, { nodes, cellCount }, tally) {
  const [tree, leaves, random] = [bsp.nodes(), bsp.worldLeaves(), new Random()];
  if (cellCount !== bsp.leaves().length) yield `${cellCount} cells stand for ${bsp.leaves().length} leaves`;
  for (const point of times(4000, () => random.within(random.oneOf(leaves), 8))) {
    const { leaf, margin } = descend(tree, point);
    if (margin < 0.01) continue;
    tally("points");
    const cell = descend(nodes, inScene(point)).leaf;
    if (cell !== leaf) yield `${shown(point)} is in leaf ${leaf} and in cell ${cell}`;
  }
}

function* checkVisibility({ bsp, map, fileOf }, tally) {
  const rows = bsp.visibilityRows();
  if (Boolean(map.visibility) !== rows.length > 0) return yield `the lump has ${rows.length} rows, and the file is ${map.visibility}`;
  if (!map.visibility) return;
  const file = readPartitioned(fileOf(map.visibility), "DHVS");
  const { cellCount, count, rest } = file;
  if (count !== rows.length) return yield `${count} clusters stand for ${rows.length}`;
  yield* checkPartition(bsp, file, tally);
  for (const [cell, { cluster }] of bsp.leaves().entries()) {
    if (rest.readInt32LE(4 * cell) !== cluster) yield `cell ${cell} has cluster ${rest.readInt32LE(4 * cell)}, and not ${cluster}`;
  }
  const packed = rest.subarray(4 * (cellCount + count + 1));
  const starts = times(count + 1, (cluster) => rest.readUInt32LE(4 * (cellCount + cluster)));
  if (starts[count] !== packed.length) yield `the rows end at ${starts[count]} of ${packed.length} bytes`;
  for (const [cluster, expected] of rows.entries()) {
    tally("rows");
    const { row, used } = expandRow(packed.subarray(starts[cluster]), count);
    if (!row.equals(expected) || starts[cluster] + used !== starts[cluster + 1]) yield `the row of cluster ${cluster} differs`;
  }
}

const harmonicsAt = ([x, y, z]) => [
  0.282095, 0.488603 * y, 0.488603 * z, 0.488603 * x,
  1.092548 * x * y, 1.092548 * y * z, 0.315392 * (3 * z * z - 1), 1.092548 * x * z, 0.546274 * (x * x - y * y),
];
/** Of Source's +X, −X, +Y, −Y, +Z and −Z, in the scene's frame. */
const cubeHarmonics = [[1, 0, 0], [-1, 0, 0], [0, 0, -1], [0, 0, 1], [0, 1, 0], [0, -1, 0]].map(harmonicsAt);

function* checkCube(coefficients, cube) {
  const rounding = 1e-3 * Math.max(...cube.flat()) + 1e-9;
  for (const [side, harmonics] of cubeHarmonics.entries()) {
    const light = axes.map((channel) => harmonics.reduce((sum, weight, index) => sum + weight * coefficients[3 * index + channel], 0));
    // Nine harmonics hold the mean of two opposite sides exactly, and at least three quarters of their difference.
    const isOff = (channel) => Math.abs(light[channel] - cube[side][channel]) > Math.abs(cube[side][channel] - cube[side ^ 1][channel]) / 8 + rounding;
    if (axes.some(isOff) || light.some(Number.isNaN)) return yield `gives ${shown(light)} on side ${side}, and the lump ${shown(cube[side])}`;
  }
}

function* checkProbes({ bsp, map, fileOf }, tally) {
  const [leaves, samples] = [bsp.leaves(), bsp.ambientSamples()];
  const group = map.objects.flatMap(({ components }) => components).find(({ $type }) => $type === "dh.lightProbeGroup");
  if (!group) {
    if (bsp.isLit && samples.flat().some(({ cube }) => Math.max(...cube.flat()) > 0)) yield "the map has ambient light and no probes";
    return;
  }
  const file = readPartitioned(fileOf(group.file), "DHPG");
  const { cellCount, count, rest } = file;
  if (rest.length !== 32 * cellCount + 120 * count) return yield `${rest.length} bytes hold ${cellCount} cells and ${count} probes`;
  yield* checkPartition(bsp, file, tally);
  const probesOf = (cell) => [rest.readUInt32LE(32 * cell + 24), rest.readUInt32LE(32 * cell + 28)];
  for (const [cell, leaf] of leaves.entries()) {
    const [first, probeCount] = probesOf(cell);
    // Nothing can stand in a solid leaf, so it needs none.
    if (probeCount === 0 && (leaf.isSolid || samples[cell].length === 0)) continue;
    if (samples[cell].length === 0) {
      tally("cells that borrow");
      const lender = bsp.ambientLender(cell);
      if (probesOf(cell).join() !== probesOf(lender).join()) yield `cell ${cell} has not the probes of cell ${lender}`;
      continue;
    }
    if (probeCount !== samples[cell].length) {
      yield `cell ${cell} has ${probeCount} probes for ${samples[cell].length} cubes`;
      continue;
    }
    const box = { min: floatsAt(rest, 32 * cell, 3), max: floatsAt(rest, 32 * cell + 12, 3) };
    const expected = boxOf([leaf.min, leaf.max].map(inScene));
    if (distance(box.min, expected.min) + distance(box.max, expected.max) > 1e-3) yield `cell ${cell} has not its leaf's bounds`;
    for (const [index, { cube, position }] of samples[cell].entries()) {
      tally("probes");
      const numbers = floatsAt(rest, 32 * cellCount + 120 * (first + index), 30);
      const name = `probe ${index} of cell ${cell} at ${shown(inSource(numbers))}`;
      if (!holds(box, numbers, 1e-4)) yield `${name} is outside its cell`;
      if (position && distance(inSource(numbers), position) > 0.01) yield `${name} belongs at ${shown(position)}`;
      for (const fault of checkCube(numbers.slice(3), cube)) yield `${name} ${fault}`;
    }
  }
}

const keyOf = (point) => point.map((value) => Math.round(value * 8 + 0.137)).join();

/** The lit triangles of some meshes, by where their first corner is. */
function trianglesOf({ json, binary }, meshes) {
  const numbersOf = (index, width) => {
    const { bufferView, componentType, count } = json.accessors[index];
    const Numbers = { 5121: Uint8Array, 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array }[componentType];
    return new Numbers(binary.buffer, binary.byteOffset + json.bufferViews[bufferView].byteOffset, count * width);
  };
  const triangles = new Map();
  for (const { attributes, indices } of meshes.flatMap((mesh) => json.meshes[mesh].primitives)) {
    if (attributes.TEXCOORD_1 === undefined) continue;
    const [positions, uvs, order] = [numbersOf(attributes.POSITION, 3), numbersOf(attributes.TEXCOORD_1, 2), numbersOf(indices, 1)];
    const vertices = times(uvs.length / 2, (at) => ({ position: inSource(positions.subarray(3 * at)), uv: [uvs[2 * at], uvs[2 * at + 1]] }));
    for (let at = 0; at < order.length; at += 3) {
      const triangle = axes.map((corner) => vertices[order[at + corner]]);
      const key = keyOf(triangle[0].position);
      (triangles.get(key) ?? triangles.set(key, []).get(key)).push(triangle);
    }
  }
  return triangles;
}

function isPartOf(face, triangle) {
  if (!triangle.every(({ position }) => face.corners.some((corner) => distance(corner, position) < 0.01))) return false;
  const [a, b] = [1, 2].map((corner) => new Vector3(...minus(triangle[corner].position, triangle[0].position)));
  return dot(a.cross(b).toArray(), face.normal) > 0.01;
}

/** How the chart that a triangle points at differs from its face's luxels, if it does. */
function chartFault(face, triangle, atlas) {
  const sizes = [face.width, face.height];
  const origins = triangle.map(({ position, uv }) => {
    const luxel = face.luxelOf(position);
    return [atlas.width, atlas.height].map((size, axis) => uv[axis] * size - 0.5 - Math.min(Math.max(luxel[axis], 0), sizes[axis] - 1));
  });
  const [left, top] = origins[0].map(Math.round);
  if (origins.some((origin) => distance(origin, [left, top]) > 0.02)) return `its corners put its chart at ${origins.map(shown).join(", ")}`;
  for (let y = 0; y < face.height; y++) {
    for (let x = 0; x < face.width; x++) {
      const luxel = face.luxel(x, y);
      // three.js divides by 255 where Radiance divides by 256.
      const texel = axes.map((channel) => (atlas.data[4 * ((top + y) * atlas.width + left + x) + channel] * 255) / 256);
      if (!(distance(texel, luxel) <= Math.max(...luxel) / 128 + 1e-30)) return `luxel ${x}, ${y} is ${shown(luxel)} and its texel ${shown(texel)}`;
    }
  }
  return undefined;
}

function* checkLightmap({ bsp, map, fileOf }, tally) {
  const faces = bsp.faces();
  if (!map.lightmap) {
    if (faces.some(({ styles }) => styles.length > 0)) yield "the map has light and no lightmap";
    return;
  }
  const atlas = new RGBELoader().setDataType(FloatType).parse(new Uint8Array(fs.readFileSync(fileOf(map.lightmap.image))).buffer);
  const glb = readGlb(fileOf(map.model));
  const modelOf = ({ entity }) => Number(/^\*(\d+)$/.exec(entity.model)?.[1] ?? 0);
  for (const [model, { firstFace, faceCount }] of bsp.models().entries()) {
    const components = map.objects.filter((object) => modelOf(object) === model).flatMap((object) => object.components);
    const triangles = trianglesOf(glb, components.filter(({ $type }) => $type === "dh.renderer").map(({ mesh }) => mesh));
    for (const [index, face] of faces.slice(firstFace, firstFace + faceCount).entries()) {
      if (face.isDisplacement || face.styles.join() !== "0") continue;
      // Welding folds some slivers onto their neighbours' corners, and then position cannot tell whose a triangle is.
      if (new Set(face.corners.map(String)).size < face.corners.length) {
        tally("folded faces");
        continue;
      }
      const found = face.corners.flatMap((corner) => triangles.get(keyOf(corner)) ?? []).filter((triangle) => isPartOf(face, triangle));
      tally(found.length > 0 ? "faces" : face.isWater ? "faces of water boxes" : "faces not drawn");
      if (found.length === 0) continue;
      tally("luxels", face.width * face.height);
      // Two faces may have the same corners, and then one of the charts is this one's.
      if (found.every((triangle) => chartFault(face, triangle, atlas))) {
        yield `face ${firstFace + index} at ${shown(face.corners[0])}: ${chartFault(face, found[0], atlas)}`;
      }
    }
  }
}

test("the corpus as pallets", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const source = path.resolve(corpus, "source");
  const maps = [];
  for (const name of filesUnder(source).filter((file) => /\.bsp(\.bz2)?$/.test(file) && !file.startsWith("other-versions"))) {
    const result = await sandbox.json(["import", "source-map", path.join(source, name)]);
    const bsp = name.endsWith(".bsp") ? new Bsp(path.join(source, name)) : undefined;
    if (!bsp || bsp.isPacked) continue;
    const fileOf = (file) => path.resolve(result.map, "../..", file);
    maps.push({ name: path.basename(name), bsp, map: readJson(result.map), report: readJson(result.report), fileOf });
  }
  assert.equal(maps.length, 16);

  await t.test("maps, models and materials follow the schemas, and all that they name is there and declared", async (subtest) => {
    await sandbox.json(["import", "source-model", path.resolve(corpus, "**/*.mdl")]);
    await sandbox.json(["import", "source-material", source]);
    const { faults, checked } = checkPallets(sandbox.path("imported"));
    subtest.diagnostic(JSON.stringify(checked));
    assert.deepEqual(faults, []);
    assert.ok(checked.map === 25 && checked.report === 25 && checked.object >= 50 && checked.material > 900);
  });

  // The least counts keep a check from passing because it found nothing to look at.
  for (const [title, check, least] of [
    ["a ray down from each spawn meets a hull", checkSpawns, { spawns: 200 }],
    ["points are in a hull exactly when they are in a solid brush", checkBrushes, { "points inside": 50_000, "points outside": 60_000 }],
    ["visibility has the lump's rows and the tree's leaves", checkVisibility, { rows: 4600, points: 50_000 }],
    ["probes lie in their cells and hold the ambient cubes", checkProbes, { probes: 50_000, points: 50_000 }],
    ["the atlas has each face's luxels where its vertices point", checkLightmap, { faces: 20_000, luxels: 1_700_000 }],
  ]) {
    await t.test(title, (subtest) => {
      const counts = {};
      const tally = (what, count = 1) => (counts[what] = (counts[what] ?? 0) + count);
      const faults = maps.flatMap((imported) => {
        const found = [...check(imported, tally)];
        return found.slice(0, 4).map((fault, index) => `${imported.name}, ${index + 1} of ${found.length}: ${fault}`);
      });
      subtest.diagnostic(JSON.stringify(counts));
      assert.deepEqual(faults, []);
      for (const [what, count] of Object.entries(least)) assert.ok(counts[what] >= count, `${counts[what]} ${what}`);
    });
  }
});
