// Jobs that write, each in two versions, so that a second run has something to replace.
import assert from "node:assert/strict";

import { humanBones, humanFbx } from "../support/avatars.mjs";
import { makeSample } from "../support/fixtures.mjs";
import { contentsOf, filesUnder } from "../support/sandbox.mjs";

/** @typedef {import("../support/sandbox.mjs").Sandbox} Sandbox */

/** @param {Sandbox} sandbox @returns {Promise<Record<string, (out: string, version: number) => string[]>>} */
export async function writingJobs(sandbox) {
  const { map } = await makeSample(sandbox);
  const avatar = sandbox.write("fox.fbx", humanFbx(humanBones()));
  const importing = (/** @type {string} */ out, /** @type {number} */ version) =>
    ["import", "source-map", map, "--out", out, "--rebuild", ...(version ? ["--no-props", "--luxel-scale", "2"] : [])];
  return {
    pallet: importing,
    glb: (out, version) => [...importing(out, version), "--format", "glb"],
    avatar: (out, version) => ["export", "source", avatar, "--out", out, "--rebuild", "--fit", version ? "eyes" : "hips"],
    schematic: (out, version) => ["convert", map, "--out", `${out}/level.schem`, "--scale", version ? "4" : "8"],
  };
}

/** Without the reports and indexes, which hold times. @param {string} folder */
export const productsIn = (folder) => new Map([...contentsOf(folder)].filter(([file]) => !/import-(report|index)\.json$/.test(file)));

/** @param {string[]} folders */
export function assertNoLeftovers(...folders) {
  assert.deepEqual(folders.flatMap(filesUnder).filter((file) => /\.import-(staging|journal|lock)|\.(tmp|dh-part)$|scratch\//.test(file)), []);
}
