// A second reader of BSP lumps, which shares nothing with the importer's. Units and axes are Source's.
import fs from "node:fs";

/** @typedef {number[]} Vector */
/** @typedef {{ normal: Vector, distance: number }} Plane */
/** @typedef {{ min: Vector, max: Vector }} Box */
/** @typedef {Plane & { children: number[] }} TreeNode */

const lumpNumbers = {
  entities: 0, planes: 1, vertices: 3, visibility: 4, nodes: 5, texInfos: 6, faces: 7, lighting: 8, leaves: 10, edges: 12,
  surfaceEdges: 13, models: 14, leafBrushes: 17, brushes: 18, brushSides: 19, ambientIndexHdr: 51, ambientIndex: 52,
  lightingHdr: 53, ambientHdr: 55, ambient: 56, facesHdr: 58,
};
/** @typedef {keyof typeof lumpNumbers} LumpName */

const headerSize = 1036;
export const axes = [0, 1, 2];

/** @template T @param {number} length @param {(index: number) => T} make */
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
/** @param {Buffer} bytes @param {number} at @param {number} count */
export const floatsAt = (bytes, at, count) => times(count, (index) => bytes.readFloatLE(at + 4 * index));
/** @param {Vector} a @param {Vector} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Plane} plane @param {Vector} point */
export const heightOver = ({ normal, distance }, point) => dot(normal, point) - distance;

/** A ColorRGBExp32. @param {Buffer} bytes @param {number} at */
const colorAt = (bytes, at) => axes.map((channel) => bytes[at + channel] * 2 ** bytes.readInt8(at + 3));
/** The light from +X, −X, +Y, −Y, +Z and −Z. @param {Buffer} bytes @param {number} at */
const cubeAt = (bytes, at) => times(6, (side) => colorAt(bytes, at + 4 * side));

/** The leaf of a point, and how near it came to a plane on the way. @param {TreeNode[]} nodes @param {Vector} point */
export function descend(nodes, point) {
  let [node, margin] = [0, Infinity];
  while (node >= 0) {
    const height = heightOver(nodes[node], point);
    margin = Math.min(margin, Math.abs(height));
    node = nodes[node].children[height >= 0 ? 0 : 1];
  }
  return { leaf: -node - 1, margin };
}

/** A row of bits, in which a zero byte is followed by how many it stands for. @param {Buffer} bytes @param {number} clusters */
export function expandRow(bytes, clusters) {
  const row = Buffer.alloc(Math.ceil(clusters / 8));
  let used = 0;
  for (let to = 0; to < row.length; ) {
    const byte = bytes.readUInt8(used++);
    if (byte === 0) to += bytes.readUInt8(used++);
    else row[to++] = byte;
  }
  if (clusters % 8 !== 0) row[row.length - 1] &= (1 << clusters % 8) - 1;
  return { row, used };
}

export class Bsp {
  /** @param {string} file */
  constructor(file) {
    const bytes = fs.readFileSync(file);
    // Left 4 Dead 2 puts each lump's version first, where the others have an offset.
    const isVersionFirst = bytes.readInt32LE(4) === 21 && bytes.readInt32LE(8) < headerSize;
    this.lumps = times(64, (index) => {
      const [a, b, c, unpackedSize] = times(4, (field) => bytes.readInt32LE(8 + 16 * index + 4 * field));
      const [offset, size, version] = isVersionFirst ? [b, c, a] : [a, b, c];
      return { bytes: bytes.subarray(offset, offset + size), version, isPacked: size > 0 && unpackedSize !== 0 };
    });
    /** Such a map is not read here. */
    this.isPacked = this.lumps.some(({ isPacked }) => isPacked);
    this.isHdr = this.lump("lightingHdr").length > 0;
    this.isLit = this.isHdr || this.lump("lighting").length > 0;
  }

  /** @param {LumpName} name */
  lump(name) {
    return this.lumps[lumpNumbers[name]].bytes;
  }

  /** @template T @param {LumpName} name @param {number} size @param {(record: Buffer) => T} read */
  records(name, size, read) {
    const bytes = this.lump(name);
    return times(Math.floor(bytes.length / size), (index) => read(bytes.subarray(index * size, (index + 1) * size)));
  }

  /** @returns {Record<string, string>[]} */
  entities() {
    return this.lump("entities").toString("latin1").split(/^\}/m).slice(0, -1)
      .map((block) => Object.fromEntries([...block.matchAll(/"([^"]*)" "([^"]*)"/g)].map(([, key, value]) => [key.toLowerCase(), value])));
  }

  planes() {
    return this.records("planes", 20, (record) => ({ normal: floatsAt(record, 0, 3), distance: record.readFloatLE(12) }));
  }

  /** @returns {TreeNode[]} */
  nodes() {
    const planes = this.planes();
    return this.records("nodes", 32, (record) => ({ ...planes[record.readInt32LE(0)], children: [record.readInt32LE(4), record.readInt32LE(8)] }));
  }

  leaves() {
    const brushes = this.records("leafBrushes", 2, (record) => record.readUInt16LE(0));
    const holdsCube = this.lumps[lumpNumbers.leaves].version === 0;
    return this.records("leaves", holdsCube ? 56 : 32, (record) => ({
      isSolid: (record.readInt32LE(0) & 1) !== 0,
      cluster: record.readInt16LE(4),
      area: record.readUInt16LE(6) & 0x1ff,
      min: axes.map((axis) => record.readInt16LE(8 + 2 * axis)),
      max: axes.map((axis) => record.readInt16LE(14 + 2 * axis)),
      brushes: brushes.slice(record.readUInt16LE(24), record.readUInt16LE(24) + record.readUInt16LE(26)),
      cube: holdsCube ? cubeAt(record, 30) : undefined,
    }));
  }

  models() {
    return this.records("models", 48, (record) => ({ firstFace: record.readInt32LE(40), faceCount: record.readInt32LE(44) }));
  }

  /** The leaves under node 0. The others are those of brush entities. */
  worldLeaves() {
    const [nodes, leaves] = [this.nodes(), this.leaves()];
    /** @type {(node: number) => typeof leaves} */
    const under = (node) => (node < 0 ? [leaves[-node - 1]] : nodes[node].children.flatMap(under));
    return under(0);
  }

  worldBrushes() {
    const allPlanes = this.planes();
    const sides = this.records("brushSides", 8, (record) => ({ ...allPlanes[record.readUInt16LE(0)], isBevel: record[6] !== 0 }));
    const used = new Set(this.worldLeaves().flatMap(({ brushes }) => brushes));
    return this.records("brushes", 12, (record) => times(3, (field) => record.readInt32LE(4 * field))).flatMap(([first, count, contents], index) => {
      if (!used.has(index)) return [];
      const planes = sides.slice(first, first + count);
      // The compiler gives every brush the six planes of its bounds.
      const bound = (/** @type {number} */ sign) =>
        axes.map((axis) => sign * Math.max(...planes.filter(({ normal }) => normal[axis] === sign).map(({ distance }) => distance)));
      // Bevels are for sweeping boxes and not for points, and some cut into their brush.
      return [{ index, contents, planes: planes.filter(({ isBevel }) => !isBevel), min: bound(-1), max: bound(1) }];
    });
  }

  /** What each cluster may see. */
  visibilityRows() {
    const bytes = this.lump("visibility");
    const clusters = bytes.length > 0 ? bytes.readInt32LE(0) : 0;
    return times(clusters, (cluster) => expandRow(bytes.subarray(bytes.readInt32LE(4 + 8 * cluster)), clusters).row);
  }

  /**
   * Each leaf's ambient cubes, in luxels. An older map has one for a leaf, and no position for it.
   * @returns {{ cube: Vector[], position?: Vector }[][]}
   */
  ambientSamples() {
    const bytes = this.lump(this.isHdr ? "ambientHdr" : "ambient");
    const index = this.lump(this.isHdr ? "ambientIndexHdr" : "ambientIndex");
    return this.leaves().map(({ min, max, cube }, leaf) => {
      if (cube) return [{ cube }];
      if (index.length === 0) return bytes.length > 0 ? [{ cube: cubeAt(bytes, 24 * leaf) }] : [];
      return times(index.readUInt16LE(4 * leaf), (sample) => {
        const at = 28 * (index.readUInt16LE(4 * leaf + 2) + sample);
        return { cube: cubeAt(bytes, at), position: axes.map((axis) => min[axis] + ((max[axis] - min[axis]) * bytes[at + 24 + axis]) / 255) };
      });
    });
  }

  /** The leaf whose cubes stand in for a leaf that has none. @param {number} leaf */
  ambientLender(leaf) {
    const index = this.lump(this.isHdr ? "ambientIndexHdr" : "ambientIndex");
    return index.length > 0 ? index.readUInt16LE(4 * leaf + 2) : leaf;
  }

  faces() {
    const planes = this.planes();
    const vertices = this.records("vertices", 12, (record) => floatsAt(record, 0, 3));
    const edges = this.records("edges", 4, (record) => [record.readUInt16LE(0), record.readUInt16LE(2)]);
    const corners = this.records("surfaceEdges", 4, (record) => record.readInt32LE(0)).map((edge) => vertices[edges[Math.abs(edge)][edge < 0 ? 1 : 0]]);
    const texInfos = this.records("texInfos", 72, (record) => ({ lightAxes: [floatsAt(record, 32, 4), floatsAt(record, 48, 4)], flags: record.readInt32LE(64) }));
    const lighting = this.lump(this.isHdr ? "lightingHdr" : "lighting");
    return this.records(this.isHdr && this.lump("facesHdr").length > 0 ? "facesHdr" : "faces", 56, (record) => {
      const { lightAxes, flags } = texInfos[record.readInt16LE(10)];
      const [lightOffset, width] = [record.readInt32LE(20), record.readInt32LE(36) + 1];
      return {
        normal: planes[record.readUInt16LE(0)].normal,
        corners: corners.slice(record.readInt32LE(4), record.readInt32LE(4) + record.readInt16LE(8)),
        isWater: (flags & 0x8) !== 0,
        isDisplacement: record.readInt16LE(12) >= 0,
        styles: lightOffset < 0 || !this.isLit ? [] : [...record.subarray(16, 20)].filter((style) => style !== 255),
        width,
        height: record.readInt32LE(40) + 1,
        /** Where a point is among the luxels, whose centres are at whole numbers. @param {Vector} point */
        luxelOf: (point) => lightAxes.map((axis, index) => dot(axis, point) + axis[3] - record.readInt32LE(28 + 4 * index)),
        /** Of the first style. @param {number} x @param {number} y */
        luxel: (x, y) => colorAt(lighting, lightOffset + 4 * (y * width + x)).map((value) => value / 255),
      };
    });
  }
}
