// Checks a whole output folder as a consumer would: by the schemas, and by following every reference.
import path from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";

import { readGlb } from "./gltf.mjs";
import { filesUnder, readJson, repository } from "./sandbox.mjs";

const endings = { map: ".map.json", object: ".dh-obj", material: ".dh-mat", report: ".import-report.json" };

// The schemas say which strings are barcodes, so an entity's key that looks like one is never taken for one.
const ajv = new Ajv2020({ strict: true, strictRequired: false, allowUnionTypes: true, allErrors: true, passContext: true });
ajv.addKeyword({
  keyword: "collect",
  schema: false,
  /** @this {Set<unknown>} @param {unknown} barcode */
  validate(barcode) {
    this.add(barcode);
    return true;
  },
});
/** @param {string} kind */
function readSchema(kind) {
  const schema = readJson(path.join(repository, `schemas/${kind}.schema.json`));
  schema.$defs.barcode.collect = true;
  return schema;
}
ajv.addSchema(readSchema("logic"), "logic.schema.json");
const kinds = Object.entries(endings).map(([kind, ending]) => ({ kind, ending, validate: ajv.compile(readSchema(kind)) }));

/** @param {string} id */
function folderOf(id) {
  const parts = id.split(".");
  return `${parts.slice(0, 2).join(".")}/${parts.slice(2).join(".")}`;
}

/** The references that are indices and names. @param {any} map @param {any} gltf @returns {Generator<string>} */
function* faultsWithinMap(map, gltf) {
  const ids = new Set();
  const probes = new Set();
  const wantedProbes = new Set();
  for (const { id, name, folder, instance, components } of map.objects) {
    if (ids.has(id)) yield `two objects have the id ${id}`;
    ids.add(id);
    if (folder && !map.backdrop) yield `${id} is in a backdrop that the map lacks`;
    if (instance?.vertexLight && !map.vertexLight) yield `${id} has vertex light that the map lacks`;
    if (instance?.reflectionProbe) wantedProbes.add(instance.reflectionProbe);
    for (const { $type, mesh, hullSet } of components) {
      if ($type === "dh.reflectionProbe") probes.add(name);
      if ($type === "dh.collider" && !map.hullSets?.[hullSet]) yield `${id} names the hull set ${hullSet}, which is not there`;
      if ($type === "dh.renderer" && !gltf.meshes?.[mesh]) yield `${id} names the mesh ${mesh}, which is not there`;
    }
  }
  for (const { id, parent, connections = [] } of map.objects) {
    for (const other of [parent ?? id, ...connections.flatMap((/** @type {any} */ { targets }) => targets)]) {
      if (!ids.has(other) && !other.startsWith("@")) yield `${id} names the object ${other}, which is not there`;
    }
  }
  for (const { primitives } of gltf.meshes ?? []) {
    for (const { material, extras } of primitives) {
      const slot = gltf.materials[material].name;
      if (!Object.hasOwn(map.materials, slot)) yield `the slot ${slot} has no material`;
      if (extras?.dh?.reflectionProbe) wantedProbes.add(extras.dh.reflectionProbe);
    }
  }
  for (const name of wantedProbes) if (!probes.has(name)) yield `the reflection probe ${name} is not there`;
  for (const [index, hulls] of (map.hullSets ?? []).entries()) {
    if (hulls.some((/** @type {number[]} */ hull) => hull.length % 3 !== 0)) yield `the hull set ${index} has part of a corner`;
  }
}

/**
 * What is wrong with the pallets in an output folder, and how many of each thing were looked at.
 * @param {string} out
 * @returns {{ faults: string[], checked: Record<string, number> }}
 */
export function checkPallets(out) {
  // A set, and not the disk, so that a name in the wrong case is a fault on every system.
  const files = new Set(filesUnder(out));
  /** @type {Set<string>} */
  const faults = new Set();
  /** @type {Record<string, number>} */
  const checked = { pallets: 0, map: 0, object: 0, material: 0, report: 0, barcodes: 0 };

  for (const pallet of new Set([...files].map((file) => file.split("/", 2).join("/")))) {
    const manifest = `${pallet}/pallet.dh`;
    if (!files.has(manifest)) {
      faults.add(`${pallet}: it has no manifest`);
      continue;
    }
    checked.pallets++;
    const { id, dependencies } = readJson(path.join(out, manifest));
    if (folderOf(id) !== pallet) faults.add(`${manifest}: the pallet ${id} belongs in another folder`);
    for (const other of Object.keys(dependencies)) {
      if (!files.has(`${folderOf(other)}/pallet.dh`)) faults.add(`${manifest}: the pallet ${other} is not there`);
    }

    for (const file of files) {
      const { kind, validate } = kinds.find(({ ending }) => file.endsWith(ending)) ?? {};
      if (!kind || !validate || !file.startsWith(`${pallet}/`)) continue;
      const fault = (/** @type {string} */ text) => faults.add(`${file}: ${text}`);
      const json = readJson(path.join(out, file));
      /** @type {Set<unknown>} */
      const barcodes = new Set();
      const isValid = validate.call(barcodes, json);
      for (const { keyword, instancePath, message, params } of validate.errors ?? []) {
        if (keyword !== "if") fault(`${instancePath || "/"} ${message} ${params.additionalProperty ?? ""}`.trim());
      }
      checked[kind]++;
      checked.barcodes += barcodes.size;

      for (const barcode of [...barcodes].map(String)) {
        const [owner, within] = barcode.includes(":") ? barcode.split(":") : [id, barcode];
        if (!files.has(`${folderOf(owner)}/${within}`)) fault(`${barcode} is not there`);
        // A report also lists what is reached only through other pallets.
        if (kind !== "report" && owner !== id && !Object.hasOwn(dependencies, owner)) faults.add(`${manifest}: ${owner} is not declared`);
      }
      if (kind === "map" && isValid && files.has(`${pallet}/${json.model}`)) {
        for (const text of faultsWithinMap(json, readGlb(path.join(out, pallet, json.model)).json)) fault(text);
      }
    }
  }
  return { faults: [...faults], checked };
}
