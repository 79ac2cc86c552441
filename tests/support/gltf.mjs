import fs from "node:fs";
import { createRequire } from "node:module";

const validator = createRequire(import.meta.url)("gltf-validator");

/** The errors that Khronos's validator finds. @param {string} file @returns {Promise<string[]>} */
export async function validationErrors(file) {
  const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
  /** @type {{ severity: number, code: string, pointer: string }[]} */
  const messages = report.issues.messages;
  return messages.filter((message) => message.severity === 0).map(({ code, pointer }) => `${code} at ${pointer}`);
}

/** @param {string} file */
export function readGlb(file) {
  const bytes = fs.readFileSync(file);
  const jsonSize = bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.subarray(20, 20 + jsonSize).toString()), binary: bytes.subarray(28 + jsonSize) };
}

/**
 * The vectors of an accessor of floats, or of the sparse part of one.
 * @param {ReturnType<typeof readGlb>} glb @param {number} index @returns {number[][]}
 */
export function vectorsOf({ json, binary }, index) {
  const { sparse, bufferView, count } = json.accessors[index];
  const { byteOffset } = json.bufferViews[sparse?.values.bufferView ?? bufferView];
  const vectorAt = (/** @type {number} */ at) => [0, 4, 8].map((axis) => binary.readFloatLE(byteOffset + 12 * at + axis));
  return Array.from({ length: sparse?.count ?? count }, (_, at) => vectorAt(at));
}
