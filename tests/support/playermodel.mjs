// An export, read back with readers that share nothing with the product's.
import assert from "node:assert/strict";
import fs from "node:fs";
import { Matrix4, Quaternion, Vector3 } from "three";

import { compareModels } from "./model_comparison.mjs";
import { readModel } from "./studio.mjs";

/** @typedef {ReturnType<typeof readModel>} Model */
/** @typedef {import("./sandbox.mjs").Sandbox} Sandbox */

/** What Facepunch's gmad allows of a model's files. */
const whitelist = /^(models\/[a-z0-9_/]+\.(mdl|vvd|phy|dx90\.vtx)|materials\/[a-z0-9_/]+\.(vmt|vtf))$/;

/** @param {string} file */
export function readGma(file) {
  const bytes = fs.readFileSync(file);
  assert.equal(bytes.toString("latin1", 0, 5), "GMAD\x03");
  let at = 22;
  const text = () => bytes.toString("utf8", at, (at = bytes.indexOf(0, at) + 1) - 1);
  JSON.parse([text(), text(), text()][1]);
  /** @type {[string, number][]} */
  const sizes = [];
  for (at += 8; bytes.readUInt32LE(at - 4) !== 0; at += 16) sizes.push([text(), bytes.readUInt32LE(at)]);
  const files = new Map(sizes.map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
  assert.equal(at + 4, bytes.length);
  return files;
}

/** Exports, and checks what every export must hold. @param {Sandbox} sandbox @param {string[]} words @param {Record<string, string>} [env] */
export async function exported(sandbox, words, env) {
  const result = await sandbox.json(["export", "source", ...words], { env });
  const files = readGma(result.gma);
  for (const [name, bytes] of files) {
    assert.ok(whitelist.test(name) && bytes.length > 0, name);
    sandbox.write(`unpacked/${name}`, bytes);
  }
  const read = (/** @type {string} */ path) => readModel(sandbox.path("unpacked", path.slice(0, -".mdl".length)));
  const model = read(result.model);
  /** Each material's keys, and its texture's file. @type {Record<string, any>[]} */
  const materials = model.mdl.textures.map((/** @type {{ name: string }} */ { name }) => {
    const vmt = String(files.get(`materials/${model.mdl.folders[0].replaceAll("\\", "/")}${name}.vmt`));
    const keys = Object.fromEntries([...vmt.matchAll(/"\$(\w+)" "(.*)"/g)].map(([, key, value]) => [key, value]));
    assert.ok(files.has(`materials/${keys.basetexture}.vtf`), vmt);
    return { ...keys, shader: vmt.split('"')[1], vtf: files.get(`materials/${keys.basetexture}.vtf`) };
  });
  const keys = Object.fromEntries([...model.mdl.keyValues.matchAll(/"(\w+)" "([^"]*)"/g)].map(([, key, value]) => [key, value]));
  return { result, files, read, model, materials, keys };
}

/** The first pixel of the DXT1 block at a place of the largest mip. @param {Buffer} vtf @param {number[]} uv */
export function colourAt(vtf, [u, v]) {
  const [columns, rows] = [vtf.readUInt16LE(16) / 4, vtf.readUInt16LE(18) / 4];
  const block = vtf.length - 8 * (columns * rows - Math.floor(v * rows) * columns - Math.floor(u * columns));
  const [one, other] = [0, 2].map((at) => vtf.readUInt16LE(block + at)).map((bits) => [(bits >> 11) / 31, (bits >> 5 & 63) / 63, (bits & 31) / 31]);
  const share = [0, 1, 1 / 3, 2 / 3][vtf[block + 4] & 3];
  return one.map((part, channel) => Math.round(255 * (part + share * (other[channel] - part))));
}

/** Each bone's matrix in the model, by its name without ValveBiped's prefix. @param {Model} model @param {Record<string, any>[]} [pose] */
export function framesOf({ mdl }, pose = mdl.bones) {
  /** @type {Matrix4[]} */
  const frames = [];
  for (const { position, rotation } of pose) {
    const own = new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(1, 1, 1));
    frames.push(own.premultiply(frames[mdl.bones[frames.length].parent] ?? new Matrix4()));
  }
  return Object.fromEntries(frames.map((frame, bone) => [mdl.bones[bone].name.replace(/^ValveBiped\.(Bip01_)?/, ""), frame]));
}

/** @param {Matrix4} frame */
export const placeOf = (frame) => new Vector3().setFromMatrixPosition(frame);

/** @param {Model} model @returns {{ material: number, corners: Record<string, any>[] }[]} */
export function trianglesOf({ mdl, vertices, strips }) {
  return strips.flatMap((choices, part) => choices.flatMap(([lod], choice) => lod.meshes.flatMap(({ groups }, index) => {
    const { vertexBytes, meshes: { [index]: { firstVertex, slot } } } = mdl.bodyParts[part].models[choice];
    const corners = groups.flatMap((group) => group.indices.map((corner) => vertices[vertexBytes / 48 + firstVertex + group.vertices[corner].vertex]));
    return Array.from({ length: corners.length / 3 }, (_, first) => ({ material: slot, corners: corners.slice(3 * first, 3 * first + 3) }));
  })));
}

/** The indices of a splat of blood from the front at a height, with each triangle clipped to its square. @param {ReturnType<typeof trianglesOf>} triangles @param {number} height */
export function splatAt(triangles, height) {
  let indices = 0;
  for (const { corners } of triangles) {
    let points = corners.map(({ position: [x, , z] }) => [x, z - height]);
    const [a, b, c] = points;
    if ((b[0] - a[0]) * (c[1] - a[1]) >= (b[1] - a[1]) * (c[0] - a[0])) continue;
    for (const [axis, sign] of [[0, 1], [0, -1], [1, 1], [1, -1]]) {
      points = points.flatMap((from, index, all) => {
        const to = all[(index + 1) % all.length];
        const [out, next] = [from, to].map((point) => sign * point[axis] - 8);
        return [...out <= 0 ? [from] : [], ...out * next < 0 ? [from.map((part, at) => part + (to[at] - part) * out / (out - next))] : []];
      });
    }
    indices += 3 * Math.max(points.length - 2, 0);
  }
  return indices;
}

/** How `dh compile` of the sources that an export kept differs from the export. @param {Sandbox} sandbox @param {string} model its path in the game */
export async function differencesThroughQc(sandbox, model) {
  const stem = model.slice(0, -".mdl".length);
  await sandbox.json(["compile", `sources/${stem.split("/").pop()}/model.qc`, "--out", "again"]);
  return compareModels(readModel(sandbox.path("again", stem)), readModel(sandbox.path("unpacked", stem)));
}

/** @param {number} actual @param {number} expected */
export function assertNear(actual, expected, tolerance = 0.01) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
