// Inputs for tests of the programs, all from the product's own sample generator.
import { spawn } from "node:child_process";
import { randomFillSync } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";

import { Client } from "./client.mjs";
import { binaries } from "./sandbox.mjs";

/** @typedef {import("./sandbox.mjs").Sandbox} Sandbox */

/** A client of the sandbox's daemon, which is started if need be. @param {Sandbox} sandbox */
export async function connect(sandbox) {
  await sandbox.json(["status"]);
  return Client.connect(sandbox.record());
}

/** @param {Sandbox} sandbox @returns {Promise<{ game: string, map: string }>} */
export async function makeSample(sandbox) {
  const client = await connect(sandbox);
  const sample = await client.runJob("sample.create", { out: sandbox.folder });
  client.socket.close();
  return sample;
}

/** Holds an output folder's lock from another process, until the returned function is called. @param {string} folder */
export async function holdFolder(folder) {
  fs.mkdirSync(folder, { recursive: true });
  const holder = spawn("flock", [path.join(folder, ".import-lock"), "sh", "-c", "echo held; timeout --foreground 120 cat"]);
  await once(holder.stdout, "data");
  return async () => {
    holder.stdin.end();
    await once(holder, "close");
  };
}

/** An import of the sample map then stops in its models step. @param {string} out */
export const holdSamplePallet = (out) => holdFolder(path.join(out, "local.maps/two_rooms"));

/** Swaps the sample's opaque textures for 8192-pixel noise, which takes seconds. @param {string} game */
export function makeHeavy(game) {
  const texture = (/** @type {string} */ name) => path.join(game, `materials/sample/${name}.vtf`);
  const side = 8192;
  const small = fs.readFileSync(texture("tiles"));
  const header = small.subarray(0, small.readUInt32LE(12));
  header.writeUInt16LE(side, 16);
  header.writeUInt16LE(side, 18);
  header.writeUInt8(1, 56); // Mips.
  const noise = randomFillSync(Buffer.alloc((side * side) / 2));
  // Textures that are the same would be converted once.
  for (const name of ["tiles", "bricks", "bricks_normal", "planks", "plaster", "grass", "dirt"])
    fs.writeFileSync(texture(name), Buffer.concat([header, noise.fill(name, 0, 8)]));
}

/** The size of the install that the benchmarks use. */
export const typicalInstall = { folders: 42, vpkSets: 56, addons: 277, files: 500_000, looseFiles: 25_000, maps: 771 };

/**
 * Generates a Garry's Mod under Steam, and makes it the sandbox's.
 * @param {Sandbox} sandbox @param {Partial<typeof typicalInstall>} size
 */
export async function makeInstall(sandbox, size) {
  const counts = Object.values({ ...typicalInstall, ...size }).map(String);
  const { code, stderr } = await sandbox.run([sandbox.folder, ...counts], { program: path.join(binaries, "dh_make_install") });
  if (code !== 0) throw new Error(stderr);
  sandbox.env.DH_STEAM_ROOT = sandbox.path("Steam");
  return sandbox.path("Steam/steamapps/common/GarrysMod/garrysmod");
}
