// Every job, on a small and a large real input, through dh and through RPC. docs/performance.md has the method.
import path from "node:path";

import { corpus, Sandbox } from "../support/sandbox.mjs";
import { hold, measure } from "./timing.mjs";

/** @typedef {import("./timing.mjs").Task} Task */

const sandbox = new Sandbox();
const real = (/** @type {string} */ file) => path.resolve(corpus ?? "", file);

/** @type {(words: string, method: string, name: string, out?: string) => (file: string) => Task} */
const job = (words, method, name, out = "out") => (file) => ({ words: [...words.split(" "), real(file), "--out", out], method, params: { [name]: real(file), out } });

/** @type {[string, (file: string) => Task, string[]][]} */
const features = [
  ["import", job("import source-map", "import.map", "map"), ["source/bsp-tool/maps/test2.bsp", "source/l4d2/maps/l4d2_cannals_ep1.bsp", "source/csgo-community/maps/hl_lambda_bunker_classic.bsp"]],
  ["import", job("import source-model", "import.model", "path"), ["source/ricochet/models/arrow.mdl", "source/jazztronauts/models/andy/basecat/cat_all.mdl"]],
  ["import", job("import source-material", "import.material", "path"), ["source/ricochet/materials/floor", "source/ricochet/materials/models"]],
  ["export", job("export source", "export.avatar", "avatar"), ["avatars/cool_loops.vrm", "avatars/godette.vrm", "avatars/rpm_male.glb"]],
  ["compile", job("compile", "compile.model", "path"), ["models/paint_bomb/src/prop_paint_bomb.qc", "models/cortana/src/cortana.qc", "models/mahiro/src/onimai_oyama_mahiro.qc"]],
  ["to a VMF", job("convert", "convert.level", "file", "out/a.vmf"), ["levels/litematic/mansion.litematic", "levels/mcedit/soul_wastes.schematic"]],
  ["to a GLB", job("convert", "convert.level", "file", "out/a.glb"), ["levels/litematic/island.litematic"]],
  ["extract", job("files extract --game", "files.extract", "game"), ["source/ricochet"]],
];

/** The largest of each reader's. */
const levels = [
  "doom/cig.wad", "bsp-quake1/lq_e0m2.bsp", "bsp-goldsrc/Hangar.bsp", "bsp-quake2/lq_e0m2-quake2.bsp", "bsp-quake3/mp_lobby.bsp", "bsp-cod/brmap2.bsp",
  "../source/tf2-community/maps/pl_minepit.bsp", "vmf/OldCaptureTooComplex.vmf", "map/gg_splattertown_cod1.map", "build/nsnoal.map",
  "t3d/MG_NTW2_Lib_Stairway.t3d", "roblox/Dodge_Stuff.rbxl",
];
const cells = 50e6;

async function timeFeatures() {
  /** @type {Record<string, { "dh, ms": number }>} */
  const table = {};
  for (const [name, task, files] of features) {
    for (const file of files) table[`${name} ${path.basename(file)}`] = await measure(sandbox, { ...task(file), count: 5 });
  }
  console.table(table);
  hold("rpm_male.glb, ms", table["export rpm_male.glb"]["dh, ms"], 500);
}

/** Each at the scale that gives it the same number of cells, so that the readers can be compared. */
async function timeReaders() {
  /** @type {Record<string, Record<string, unknown> & { "ns a cell": number }>} */
  const table = {};
  const volumeOf = (/** @type {{ size: number[] }} */ { size }) => size[0] * size[1] * size[2];
  for (const level of levels) {
    const file = real(`levels/${level}`);
    const usual = await sandbox.json(["convert", file, "--info"]);
    const scale = usual.scale * Math.cbrt(volumeOf(usual) / cells);
    const words = ["convert", file, "--scale", `${scale}`, "--out", "out/a.schem"];
    const figures = await measure(sandbox, { words, method: "convert.level", params: { file, scale, out: "out/a.schem" }, count: 3 });
    table[`${usual.kind}: ${path.basename(level)}`] = { ...figures, "ns a cell": Number(((1e6 * figures["dh, ms"]) / volumeOf(await sandbox.json(words))).toFixed(1)) };
  }
  console.table(table);
  const rates = Object.values(table).map((row) => row["ns a cell"]).sort((a, b) => a - b);
  hold("The slowest reader over the middle one", Math.max(...rates) / rates[rates.length >> 1], 3);
}

try {
  if (corpus) {
    await timeFeatures();
    await timeReaders();
  } else {
    console.log("DH_CORPUS is not set, so the jobs are not timed on real files.");
  }
} finally {
  await sandbox.dispose();
}
