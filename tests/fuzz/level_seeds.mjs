// One small level in each of the other games' formats, by the name of its target.
import { entity, haloCache, mapBrush, roomMap, vmfSolid } from "../support/levels.mjs";

/** @typedef {string | Uint8Array} Part */

/** @param {Part[]} parts */
export const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
/** One input of several files. @param {Part} main @param {Record<string, Part>} others */
export const bundle = (main, others) => joined(main, ...Object.entries(others).flatMap(([name, part]) => [`\n@@ ${name}\n`, part]));

const ints = (/** @type {number[]} */ ...values) => Buffer.from(Int32Array.from(values).buffer);
const shorts = (/** @type {number[]} */ ...values) => Buffer.from(Int16Array.from(values).buffer);
const floats = (/** @type {number[]} */ ...values) => Buffer.from(Float32Array.from(values).buffer);
const record = (/** @type {number} */ size, /** @type {Part[]} */ ...parts) => Buffer.concat([joined(...parts)], size);

const planes = [[-1, 0, 0, 0], [1, 0, 0, 64], [0, -1, 0, 0], [0, 1, 0, 64], [0, 0, -1, 0], [0, 0, 1, 64]];
const square = [[0, 0], [0, 256], [256, 256], [256, 0]];
const entities = entity("worldspawn") + entity("func_wall", '"model" "*0"\n"origin" "9 0 0"\n') + entity("light", '"origin" "8 8 8"\n');
const planeLump = (/** @type {number} */ size) => joined(...planes.map((plane) => record(size, floats(...plane))));
const gridLump = (/** @type {number} */ size) => joined(...Array.from({ length: 9 }, (_, at) => record(size, floats(32 * (at % 3), 32 * Math.floor(at / 3), at))));
const palette = Buffer.alloc(768, 40);

/** @param {Buffer} head @param {number} count @param {Record<number, Part>} lumps */
function compiledMap(head, count, lumps, { stride = 8, sizeFirst = false } = {}) {
  const parts = Array.from({ length: count }, (_, number) => Buffer.from(lumps[number] ?? ""));
  const padded = parts.map((part) => record((part.length + 3) & ~3, part));
  let offset = head.length + count * stride;
  const directory = parts.map(({ length }, number) => {
    const start = offset;
    offset += padded[number].length;
    return record(stride, sizeFirst ? ints(length, start) : ints(start, length));
  });
  return joined(head, ...directory, ...padded);
}

const quake = (/** @type {number} */ version) => compiledMap(ints(version), 15, {
  0: entities,
  1: planeLump(20),
  2: joined(ints(1, 8), record(16, "brick"), ints(8, 8, 40, 104, 120, 124), Buffer.alloc(87), palette),
  3: gridLump(12),
  5: joined(record(24, ints(5), shorts(-1, 1)), record(24, ints(1), shorts(-2, -3))),
  6: record(40),
  7: record(20, ints(0, 0), shorts(3, 0)),
  10: joined(...[-2, -1, -3].map((contents) => record(28, ints(contents)))),
  12: shorts(0, 1, 1, 4, 0, 4),
  13: ints(0, 1, -2),
  14: joined(record(56, floats(0, 0, 0, 128, 128, 128)), ints(0, 1)),
});

const quake2 = compiledMap(joined("IBSP", ints(38)), 19, {
  0: entities,
  1: planeLump(20),
  4: record(28, ints(0, -1, -1)),
  5: record(76, record(40), "brick"),
  8: joined(record(24), shorts(0, 1)),
  10: shorts(0),
  13: record(48),
  14: ints(0, 6, 1),
  15: joined(...planes.map((_, plane) => shorts(plane, 0))),
});

const strata = compiledMap(joined("VBSP", ints(25)), 64, {
  0: entities,
  1: planeLump(20),
  2: record(32, floats(1, 0, 0)),
  5: record(48, ints(0, -1, -1)),
  6: record(72),
  10: record(56, record(44), ints(0, 1)),
  14: record(48),
  17: ints(0),
  18: ints(0, 6, 1),
  19: joined(...planes.map((_, plane) => record(16, ints(plane)))),
  43: "brick\0",
  44: ints(0),
}, { stride: 16 });

const shader = joined(record(64, "textures/brick"), ints(0, 1));
const quake3 = compiledMap(joined("IBSP", ints(46)), 17, {
  0: entities,
  1: shader,
  2: planeLump(16),
  7: joined(record(24), ints(0, 2, 0, 1)),
  8: ints(0, 6, 0),
  9: joined(...planes.map((_, plane) => ints(plane, 0))),
  10: gridLump(44),
  11: ints(0, 1, 4),
  13: joined(record(96, ints(0, 0, 2, 0, 9)), ints(3, 3), record(104, ints(0, 0, 3, 0, 9, 0, 3))),
});

function callOfDuty() {
  const sides = joined(...[0, 64, 0, 64, 0, 64].map((distance) => record(8, floats(distance))), ints(1, 0));
  const [brush, indices, model] = [shorts(7, 0), shorts(0, 1, 4, 0), joined(record(24), ints(0, 1, 0, 0, 0, 1))];
  const soup = joined(ints(0, 0), shorts(9, 3), ints(0));
  const patches = joined(shorts(0, 0, 3, 3), ints(0, 0), shorts(0, 1, 9, 3), ints(0, 0));
  const first = { 0: shader, 2: planeLump(16), 3: sides, 4: brush, 6: soup, 7: gridLump(44), 8: indices, 24: patches, 25: gridLump(12), 26: indices, 27: model, 29: entities };
  const fourth = Object.entries({ 0: shader, 4: planeLump(16), 5: sides, 8: brush, 9: joined(record(8), soup), 10: gridLump(68), 11: indices, 37: model, 39: record(160, entities) });
  return [
    compiledMap(joined("IBSP", ints(59)), 33, first, { sizeFirst: true }),
    joined("IBSP", ints(22, fourth.length), ...fourth.map(([number, lump]) => ints(Number(number), lump.length)), ...fourth.map(([, lump]) => lump)),
  ];
}

/** @param {Record<string, Part>} lumps */
function wad(lumps) {
  const all = Object.entries(lumps).map(([name, part]) => ({ name, bytes: Buffer.from(part) }));
  let end = 12 + 16 * all.length;
  const directory = all.map(({ name, bytes }) => record(16, ints((end += bytes.length) - bytes.length, bytes.length), name));
  return joined("PWAD", ints(all.length, 12), ...directory, ...all.map(({ bytes }) => bytes));
}

const doom = wad({
  PLAYPAL: palette,
  PNAMES: joined(ints(1), record(8, "PATCH")),
  TEXTURE1: joined(ints(1, 8), record(28, "WALL")),
  PATCH: joined(shorts(1, 2, 0, 0), ints(12), Buffer.of(0, 2, 0, 7, 7, 0, 255, 0)),
  MAP01: "",
  THINGS: record(12, shorts(64, 32, 0, 1)),
  LINEDEFS: joined(...square.map((_, at) => shorts(at, (at + 1) % 4, 0, 0, 0, at >> 1, -1)), shorts(2, 0, 0, 1, 0, 0, 1), shorts(0)),
  SIDEDEFS: joined(...[0, 1].map((sector) => joined(ints(0), ...Array(3).fill(record(8, "WALL")), shorts(sector)))),
  VERTEXES: shorts(...square.flat()),
  SECTORS: joined(...[0, 128].map((floor) => record(26, shorts(floor, 128), record(8, "FLAT"), "F_SKY1"))),
});

const udmf = joined("PWAD", ints(2, 12, 0, 0), record(8, "MAP01"), ints(44, 700), record(8, "TEXTMAP"), [
  'namespace = "zdoom"; thing { x = 9; y = 9; type = 1; } sidedef { sector = 0; texturemiddle = "wall"; }',
  'sector { heightfloor = 0; heightceiling = 128; texturefloor = "flat"; id = 1; }',
  ...square.map(([x, y], at) => `vertex { x = ${x}; y = ${y}; } linedef { v1 = ${at}; v2 = ${(at + 1) % 4}; sidefront = 0; }`),
].join("\n").padEnd(900));

const buildMap = joined(
  ints(7, 64, 64, 0, 0),
  shorts(1), record(40, shorts(0, 4), ints(-8192, 8192), shorts(0, 2, 0, 0, 0, 0, 0, 500)),
  shorts(4), ...square.toReversed().map(([x, y], at) => record(32, ints(4 * x, 4 * y), shorts((at + 1) % 4, -1, -1))),
  shorts(1), record(44, ints(99, 99, 0), shorts(0x11, 0, 0, 0, 0x4040)),
);
const art = joined(ints(1, 1, 0, 0), shorts(4, 4), ints(0), Buffer.alloc(16));
const group = joined("KenSilverman", ints(2), record(12, "A.MAP"), ints(buildMap.length), record(12, "A.ART"), ints(art.length), buildMap, art);

/** @param {string} operation @param {number} x */
function t3dBrush(operation, x) {
  const corners = ["+0,+0,+0", "+128,+0,+0", "+0,+128,+0", "+0,+0,+128"];
  const polygons = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].map((face) => `Begin Polygon Texture=brick Flags=0\n${face.map((at) => `Vertex ${corners[at]}\n`).join("")}End Polygon\n`);
  return `Begin Actor Class=Brush\nCsgOper=${operation}\nLocation=(X=${x})\nRotation=(Yaw=4096)\nMainScale=(Scale=(X=2))\n${polygons.join("")}End Actor\n`;
}

function robloxFiles() {
  const terrain = Buffer.of(1, 1, ...Array(12).fill(0), 0x82, 3, 0xc1, 200, 3);
  const counted = (/** @type {Part} */ part) => joined(ints(part.length), part);
  const chunk = (/** @type {string} */ kind, /** @type {Part[]} */ ...parts) => joined(kind, ints(0, joined(...parts).length, 0), ...parts);
  const placed = (/** @type {number} */ id, /** @type {string} */ kind) => joined(
    chunk("INST", ints(id), counted(kind), "\0", ints(1, id << 25)),
    chunk("PROP", ints(id), counted("CFrame"), Buffer.of(0x10, 2), ints(0, 0, 0)),
    chunk("PROP", ints(id), counted("size"), Buffer.of(0xe), ints(0x81, 0x81, 0x81)),
  );
  const binary = joined(
    record(32, "<roblox!"), placed(0, "Part"), placed(1, "Terrain"),
    chunk("PROP", ints(0), counted("shape"), Buffer.of(0x12), ints(0)),
    chunk("PROP", ints(0), counted("Color3uint8"), Buffer.of(0x1a, 1, 2, 3)),
    chunk("PROP", ints(1), counted("SmoothGrid"), Buffer.of(1), counted(terrain)),
    chunk("PRNT", "\0", ints(1, 0, 1 << 25)), chunk("END\0"),
  );
  const list = (/** @type {string} */ name, /** @type {number[]} */ ...values) => `<V name="${name}">${values.map((value) => `<N>${value}</N>`).join("")}</V>`;
  const item = (/** @type {string} */ kind, more = "", children = "") =>
    `<Item class="${kind}"><Properties>${list("CFrame", 0, 2, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1)}${list("size", 4, 1, 2)}${more}</Properties>${children}</Item>`;
  const tokens = ["shape", "Material", "BrickColor", "MeshType"].map((name) => `<token name="${name}">2</token>`).join("");
  const grid = `<BinaryString name="SmoothGrid">${terrain.toString("base64")}</BinaryString>`;
  return [binary, `<roblox>${item("SpawnLocation", tokens, item("SpecialMesh", tokens + list("scale", 1, 2, 1)))}${item("Terrain", grid)}</roblox>`];
}

const box = [0, 0, 0, 64, 64, 64];
const patch = `{\npatchDef2\n{\nbrick\n( 3 3 0 0 0 )\n(\n${[0, 32, 64].map((x) => `( ( ${x} 0 0 0 0 ) ( ${x} 32 9 0 0 ) ( ${x} 64 0 0 0 ) )\n`).join("")})\n}\n}\n`;
const mesh = `{\nmesh\n{\nbrick\n2 2 16 8\n${[0, 64].map((x) => `(\nv ${x} 0 0 t 0 0\nv ${x} 64 9 t 0 0\n)\n`).join("")}}\n}\n`;
const doom3 = `{\nbrushDef3\n{\n${planes.map(([x, y, z, far]) => `( ${x} ${y} ${z} ${-far} ) ( ( 1 0 0 ) ( 0 1 0 ) ) "brick" 0 0 0\n`).join("")}}\n}\n`;
const displaced = vmfSolid(box).replace(" }", ' dispinfo { "power" "2" "startposition" "[0 0 64]" "elevation" "1" normals { "row0" "0 0 1" } distances { "row0" "9" } } }');
const vmfEntity = (/** @type {string} */ kind, more = "") => `entity ${entity(kind, `"origin" "8 8 8"\n"angles" "0 45 0"\n${more}`)}`;

/** @type {Record<string, Part[]>} */
export const levelSeeds = {
  map: [roomMap(), entity("worldspawn", patch + mesh + doom3) + entity("func_water", mapBrush(box))],
  vmf: [bundle(
    `versioninfo {}\nworld {\n${displaced}${vmfSolid(box, "tools/toolsskybox")}}\n${vmfEntity("func_instance", '"file" "b"\n')}${vmfEntity("sky_camera")}${vmfEntity("info_player_start")}`,
    { "b.vmf": `world {\n${vmfSolid(box, "sample/bricks")}}\n` },
  )],
  quake: [quake(29), quake(30)],
  quake2: [quake2, strata],
  quake3: [quake3],
  call_of_duty: callOfDuty(),
  wad: [doom, udmf],
  build: [bundle(buildMap, { "a.art": art, "palette.dat": palette }), group],
  t3d: [`Begin Map\n${t3dBrush("CSG_Subtract", 0)}${t3dBrush("CSG_Subtract", 64)}${t3dBrush("CSG_Add", 9)}Begin Actor Class=PlayerStart\nLocation=(Z=9)\nEnd Actor\nEnd Map\n`],
  roblox: robloxFiles(),
  halo: [haloCache(5), haloCache(7)],
  obj: [bundle("mtllib a.mtl\nusemtl red\nv 0 0 0\nv 9 0 0\nv 9 1 9\nv 3 0 3\nv 0 0 9\nf 1 2/1 3 4 -1\n", { "a.mtl": "newmtl red\nKd 1 0 0\nmap_Kd -s 1 a.png\n" })],
};
