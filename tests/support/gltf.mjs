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
