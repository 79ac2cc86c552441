// Writes protocol.ts from the built daemon's rpc.discover: node clients/studio/generate_protocol.mjs
import fs from "node:fs";
import { fileURLToPath } from "node:url";

import { connect } from "../../tests/support/fixtures.mjs";
import { Sandbox } from "../../tests/support/sandbox.mjs";

/** @typedef {{ type?: string, enum?: string[], items?: Schema, properties?: Record<string, Schema>, additionalProperties?: Schema, required?: string[] }} Schema */

/** @param {Schema} schema @returns {string} */
function typeOf({ type, enum: choices, items, properties, additionalProperties, required }) {
  if (choices) return choices.map((choice) => `"${choice}"`).join(" | ");
  if (items) return `Array<${typeOf(items)}>`;
  if (additionalProperties) return `Record<string, ${typeOf(additionalProperties)}>`;
  if (!properties) return type === "integer" ? "number" : (type ?? "unknown");
  return `{ ${Object.entries(properties).map(([name, inner]) => `${name}${required?.includes(name) ? "" : "?"}: ${name === "settings" ? "Settings" : typeOf(inner)}`).join("; ")} }`;
}

/** @param {Sandbox} sandbox */
export async function protocolText(sandbox) {
  const client = await connect(sandbox);
  const document = await client.call("rpc.discover");
  client.socket.close();
  /** @type {{ name: string, params: { name: string, required?: boolean, schema: Schema }[], result: { schema: Schema }, "x-job-result"?: Schema }[]} */
  const methods = document.methods;
  const entries = methods.map(({ name, params, result, "x-job-result": job }) => {
    const properties = Object.fromEntries(params.map((one) => [one.name, one.schema]));
    const required = params.filter((one) => one.required).map((one) => one.name);
    return `  "${name}": {\n    params: ${typeOf({ properties, required })};\n    result: ${typeOf(result.schema)};\n${job ? `    job: ${typeOf(job)};\n` : ""}  };\n`;
  });
  const settings = methods[0].params.find(({ name }) => name === "settings")?.schema ?? {};
  return `// Made by generate_protocol.mjs.

type Settings = ${typeOf({ ...settings, required: [] })};

export type JobEvent = ${typeOf(document["x-notifications"]["progress.event"])};

export interface Methods {
${entries.join("")}}
`;
}

export const protocolFile = fileURLToPath(new URL("protocol.ts", import.meta.url));

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const sandbox = new Sandbox();
  fs.writeFileSync(protocolFile, await protocolText(sandbox).finally(() => sandbox.dispose()));
}
