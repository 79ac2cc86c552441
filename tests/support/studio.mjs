// A second reader of compiled Source models, by the layouts of the SDK's studio.h and optimize.h.
import fs from "node:fs";

/** @typedef {Record<string, any>} Fields */

/** @param {number} bits */
const half = (bits) => (bits & 0x8000 ? -1 : 1) * (bits & 0x7c00 ? (1 + (bits & 1023) / 1024) * 2 ** ((bits >> 10 & 31) - 15) : (bits & 1023) * 2 ** -24);
/** @template T @param {number} count @param {(index: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** @param {Buffer} bytes @param {number} at */
const textAt = (bytes, at) => bytes.toString("latin1", at, bytes.indexOf(0, at));

/**
 * A layout's words are `name:<type><count>`: int, float, byte, word, half, char or string offset. `_` is skipped.
 * @param {Buffer} bytes @param {number} at @param {string} layout @returns {Fields}
 */
function record(bytes, at, layout) {
  /** @type {Record<string, [number, (offset: number) => unknown]>} */
  const types = {
    i: [4, (offset) => bytes.readInt32LE(offset)], f: [4, (offset) => bytes.readFloatLE(offset)], b: [1, (offset) => bytes[offset]],
    w: [2, (offset) => bytes.readUInt16LE(offset)], h: [2, (offset) => half(bytes.readUInt16LE(offset))], c: [64, (offset) => textAt(bytes, offset)],
    s: [4, (offset) => (bytes.readInt32LE(offset) ? textAt(bytes, at + bytes.readInt32LE(offset)) : "")],
  };
  const fields = Object.defineProperties({}, { at: { value: at }, end: { value: at, writable: true } });
  const out = /** @type {Fields} */ (fields);
  for (const [, name, type = "i", count] of layout.matchAll(/(\w+)(?::([a-z])(\d*))?/g)) {
    const [size, read] = types[type];
    if (name !== "_") out[name] = count ? times(Number(count), (index) => read(out.end + index * size)) : read(out.end);
    out.end += size * Number(count || 1);
  }
  return out;
}

/** @param {Buffer} bytes @param {number} from @param {number[]} table its count and offset @param {string} layout */
function records(bytes, from, [count, offset], layout) {
  let at = from + offset;
  return times(count, () => {
    const fields = record(bytes, at, layout);
    at = fields.end;
    return fields;
  });
}

const headerLayout = `_:i1 version _:i1 name:c _:i1 eye:f3 illumination:f3 hull:f6 view:f6 flags bones:i2 _:i2 hitboxSets:i2 animations:i2
  sequences:i2 _:i2 textures:i2 folders:i2 slotCount skins:i2 bodyParts:i2 attachments:i2 _:i3 flexNames:i2 controllers:i2 rules:i2
  ikChains:i2 mouths:i2 _:i2 surface:s keyValues:i2 ikLocks:i2 mass:f contents includes:i2 _:i5 bonesByName _:i4 controllerUi:i2 _:i2 second`;
const boneLayout = `name:s parent _:i6 position:f3 rotation:f4 angles:f3 positionStep:f3 angleStep:f3 poseToBone:f12 alignment:f4 flags
  procedure procedureData solid surface:s contents _:i8`;
const sequenceLayout = `_:i1 name:s activity:s flags activityNumber activityWeight events:i2 bounds:f6 blendCount blends _:i1 grid:i2
  parameters:i2 _:i5 fadeIn:f fadeOut:f _:i8 ikRuleCount layers:i2 weights _:i1 locks:i2 _:i10`;
const eyeballLayout = `name:s bone origin:f3 zOffset:f radius:f up:f3 forward:f3 texture _:i1 irisScale:f _:i1 upperFlexes:i3 lowerFlexes:i3
  upperTargets:f3 lowerTargets:f3 upperLid lowerLid _:i12`;

/** @param {Buffer} bytes @param {number} at */
function rotation64(bytes, at) {
  const bits = bytes.readBigUInt64LE(at);
  const parts = times(3, (part) => (Number(bits >> BigInt(21 * part) & 0x1fffffn) - 1048576) / 1048576.5);
  return [...parts, Math.sqrt(1 - parts.reduce((sum, part) => sum + part * part, 0)) * (bits >> 63n ? -1 : 1)];
}

/** @param {number[]} angles */
function quaternionOf(angles) {
  const [[sr, cr], [sp, cp], [sy, cy]] = angles.map((angle) => [Math.sin(angle / 2), Math.cos(angle / 2)]);
  return [sr * cp * cy - cr * sp * sy, cr * sp * cy + sr * cp * sy, cr * cp * sy - sr * sp * cy, cr * cp * cy + sr * sp * sy];
}

/** Each bone's position and rotation in one frame. @param {Buffer} bytes @param {Fields} animation @param {Fields[]} bones @param {number} frame */
function poseOf(bytes, animation, bones, frame) {
  const isDelta = (animation.flags & 4) !== 0;
  const pose = bones.map(({ position, rotation }) => (isDelta ? { position: [0, 0, 0], rotation: [0, 0, 0, 1] } : { position, rotation }));
  /** @param {number} list @param {number[]} base @param {number[]} step */
  const runs = (list, base, step) => times(3, (axis) => {
    let [at, left] = [list + bytes.readInt16LE(list + 2 * axis), frame];
    if (at === list) return isDelta ? 0 : base[axis];
    for (; bytes[at + 1] <= left; at += 2 + 2 * bytes[at]) left -= bytes[at + 1];
    return (isDelta ? 0 : base[axis]) + step[axis] * bytes.readInt16LE(at + 2 + 2 * Math.min(left, bytes[at] - 1));
  });
  for (let at = animation.at + animation.data, next = 1; next !== 0 && bytes[at] !== 255; at += next) {
    const [bone, flags] = [bones[bytes[at]], bytes[at + 1]];
    const place = at + 4 + (flags & 0x20 ? 8 : flags & 0x08 ? 6 : 0);
    if (flags & 0x20) pose[bytes[at]].rotation = rotation64(bytes, at + 4);
    if (flags & 0x08) pose[bytes[at]].rotation = quaternionOf(runs(at + 4, bone.angles, bone.angleStep));
    if (flags & 0x01) pose[bytes[at]].position = record(bytes, place, "value:h3").value;
    if (flags & 0x04) pose[bytes[at]].position = runs(place, bone.position, bone.positionStep);
    next = bytes.readInt16LE(at + 2);
  }
  return pose;
}

/** @param {Buffer} bytes @param {Fields} model */
function readSubModel(bytes, model) {
  model.eyeballs = records(bytes, model.at, model.eyeballs, eyeballLayout);
  model.meshes = records(bytes, model.at, model.meshes, "slot _:i1 vertexCount firstVertex flexes:i2 kind parameter id centre:f3 _:i1 lodVertices:i8 _:i8");
  for (const mesh of model.meshes) {
    mesh.flexes = records(bytes, mesh.at, mesh.flexes, "name ramp:f4 vertices:i2 otherSide _:i7");
    for (const flex of mesh.flexes) flex.vertices = records(bytes, flex.at, flex.vertices, "vertex:w speed:b side:b position:h3 normal:h3");
  }
  return model;
}

/** @param {Buffer} bytes */
function readMdl(bytes) {
  const mdl = record(bytes, 0, headerLayout);
  /** @type {(key: string, layout: string, more?: (fields: Fields) => unknown) => void} */
  const expand = (key, layout, more = () => {}) => {
    mdl[key] = records(bytes, 0, mdl[key], layout);
    mdl[key].forEach(more);
  };
  expand("bones", boneLayout, (bone) => {
    const at = bone.at + bone.procedureData;
    bone.procedureData = bone.procedure === 5 ? record(bytes, at, "flags values:f29") : bone.procedure === 2 ? record(bytes, at, "control triggers:i2") : null;
    if (bone.procedure === 2) bone.procedureData.triggers = records(bytes, at, bone.procedureData.triggers, "sharpness:f trigger:f4 position:f3 rotation:f4");
  });
  mdl.bonesByName = [...bytes.subarray(mdl.bonesByName, mdl.bonesByName + mdl.bones.length)];
  expand("hitboxSets", "name:s boxes:i2", (set) => (set.boxes = records(bytes, set.at, set.boxes, "bone group bounds:f6 name:s _:i8")));
  expand("animations", "_:i1 name:s fps:f flags frames _:i9 data ikRules:i2 _:i8", (animation) => {
    animation.data = times(animation.frames, (frame) => poseOf(bytes, animation, mdl.bones, frame));
    animation.ikRules = records(bytes, animation.at, animation.ikRules, "index type chain bone slot shape:f3 position:f3 rotation:f4 _:i2 first _:i1 range:f4 _:i1 contact:f _:i13");
  });
  expand("sequences", sequenceLayout, (sequence) => {
    sequence.blends = record(bytes, sequence.at + sequence.blends, `list:w${sequence.blendCount}`).list;
    sequence.weights = record(bytes, sequence.at + sequence.weights, `list:f${mdl.bones.length}`).list;
    sequence.events = records(bytes, sequence.at, sequence.events, "cycle:f number type options:c name:s");
    for (const key of ["layers", "locks"]) sequence[key] = sequence[key][0];
  });
  expand("textures", "name:s _:i15");
  mdl.folders = times(mdl.folders[0], (index) => textAt(bytes, bytes.readInt32LE(mdl.folders[1] + 4 * index)));
  mdl.skins = records(bytes, 0, mdl.skins, `slots:w${mdl.slotCount}`).map(({ slots }) => slots);
  expand("bodyParts", "name:s count base models", (part) => {
    part.models = records(bytes, part.at, [part.count, part.models], "name:c _:i1 radius:f meshes:i2 vertexCount vertexBytes tangentBytes _:i2 eyeballs:i2 _:i10")
      .map((model) => readSubModel(bytes, model));
  });
  expand("attachments", "name:s flags bone matrix:f12 _:i8");
  expand("flexNames", "name:s");
  expand("controllers", "type:s name:s _:i1 range:f2");
  expand("controllerUi", "name:s _:i3 remap:b stereo:b _:b2");
  expand("rules", "flex operations:i2", (rule) => {
    rule.operations = records(bytes, rule.at, rule.operations, "kind _:i1").map(({ kind, at }) =>
      [kind, kind === 1 ? bytes.readFloatLE(at + 4) : kind <= 3 ? bytes.readInt32LE(at + 4) : 0]);
  });
  expand("ikChains", "name:s _:i1 links:i2", (chain) => (chain.links = records(bytes, chain.at, chain.links, "bone knee:f3 _:i3")));
  expand("mouths", "bone forward:f3 flex");
  expand("ikLocks", "chain weights:f2 _:i5");
  expand("includes", "label:s path:s");
  mdl.keyValues = mdl.keyValues[1] ? textAt(bytes, mdl.keyValues[0]) : "";
  mdl.second = record(bytes, mdl.second, "sourceBones _:i1 illuminationAttachment eyeDeflection:f linearBones");
  return mdl;
}

/** In the order that the meshes count them. @param {Buffer} bytes */
function readVertices(bytes) {
  const { counts, fixups, vertices, tangents } = record(bytes, 0, "_:i4 counts:i8 fixups:i2 vertices tangents");
  const runs = fixups[0] ? records(bytes, 0, fixups, "lod first count") : [{ first: 0, count: counts[0] }];
  return runs.flatMap(({ first, count }) => times(count, (index) => Object.assign(
    record(bytes, vertices + 48 * (first + index), "weights:f3 bones:b3 boneCount:b position:f3 normal:f3 uv:f2"),
    record(bytes, tangents + 16 * (first + index), "tangent:f4"))));
}

/** By body part, model, level of detail and mesh. @param {Buffer} bytes */
function readStrips(bytes) {
  const { parts } = record(bytes, 0, "_:i7 parts:i2");
  return records(bytes, 0, parts, "list:i2").map((part) => records(bytes, part.at, part.list, "list:i2").map((model) =>
    records(bytes, model.at, model.list, "meshes:i2 distance:f").map((lod) => ({
      distance: lod.distance,
      meshes: records(bytes, lod.at, lod.meshes, "groups:i2 flags:b").map((mesh) => ({
        flags: mesh.flags,
        groups: records(bytes, mesh.at, mesh.groups, "vertices:i2 indices:i2 strips:i2 flags:b").map((group) => ({
          flags: group.flags,
          vertices: records(bytes, group.at, group.vertices, "order:b3 boneCount:b vertex:w bones:b3"),
          indices: times(group.indices[0], (index) => bytes.readUInt16LE(group.at + group.indices[1] + 2 * index)),
          strips: records(bytes, group.at, group.strips, "indices:i2 vertices:i2 boneCount:w flags:b bones:i2").map((strip) =>
            Object.assign(strip, { bones: records(bytes, strip.at, strip.bones, "slot bone") })),
        })),
      })),
    }))));
}

/** @param {Buffer} bytes */
function readPhysics(bytes) {
  let at = 16;
  /** @param {number} node @returns {Fields[]} */
  const hullsUnder = (node) => {
    const { right, ledge } = record(bytes, node, "right ledge");
    if (right) return [...hullsUnder(node + 28), ...hullsUnder(node + right)];
    const hull = record(bytes, node + ledge, "points bone _:i1 triangles:w _:w1");
    hull.triangles = times(hull.triangles, (index) => times(3, (edge) => bytes.readUInt16LE(hull.end + 16 * index + 4 + 4 * edge)));
    hull.points = [...new Set(hull.triangles.flat())].map((index) => record(bytes, hull.at + hull.points + 16 * index, "place:f3").place);
    return [hull];
  };
  const solids = times(bytes.readInt32LE(8), () => {
    const solid = record(bytes, at, "size _:i3 drag:f3 _:i1 centre:f3 inertia:f3 radius:f deviation:b _:b3 root");
    solid.hulls = hullsUnder(at + 32 + solid.root);
    at += 4 + solid.size;
    return solid;
  });
  const blocks = [...textAt(bytes, at).matchAll(/(\w+)\s*\{([^}]*)\}/g)].map(([, kind, body]) =>
    ({ kind, keys: [...body.matchAll(/"([^"]*)"\s*"([^"]*)"/g)].map(([, key, value]) => [key, value]) }));
  return { solids, blocks };
}

/** @param {string} file a .mdl */
export function readBones(file) {
  const bytes = fs.readFileSync(file);
  return records(bytes, 0, record(bytes, 0, headerLayout).bones, boneLayout);
}

/** @param {string} stem its files' path without their endings */
export function readModel(stem) {
  return {
    mdl: readMdl(fs.readFileSync(`${stem}.mdl`)),
    vertices: readVertices(fs.readFileSync(`${stem}.vvd`)),
    strips: readStrips(fs.readFileSync(`${stem}.dx90.vtx`)),
    physics: fs.existsSync(`${stem}.phy`) ? readPhysics(fs.readFileSync(`${stem}.phy`)) : undefined,
  };
}
