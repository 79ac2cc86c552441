// Generated humanoids: a tube around each bone, as GLB, VRM 1.0 or FBX.
import { PNG } from "pngjs";

/** @typedef {{ name: string, parent: number, at: number[], end: number[], radius: number }} Bone */
/** @typedef {Record<string, any>} Json */

/** In a T-pose and in meters, under Unity's names. `hair` adds that many chains of four. @returns {Bone[]} */
export function humanBones({ hair = 0, armDrop = 0 } = {}) {
  /** @type {Bone[]} */
  const bones = [];
  /** @param {string} parent @param {string[]} names @param {number[][]} points @param {number} radius */
  const chain = (parent, names, points, radius) => names.forEach((name, link) => {
    bones.push({ name, parent: bones.findIndex((bone) => bone.name === (names[link - 1] ?? parent)), at: points[link], end: points[link + 1], radius });
  });
  chain("", ["Hips", "Spine", "Chest", "Neck", "Head"], [0.9, 1.05, 1.2, 1.45, 1.52, 1.75].map((y) => [0, y, 0]), 0.1);
  for (const [side, x] of Object.entries({ Left: 1, Right: -1 })) {
    const arm = (/** @type {number} */ reach) => [x * (0.2 + reach * Math.cos(armDrop)), 1.4 - reach * Math.sin(armDrop), 0];
    const sided = (/** @type {string} */ names) => names.split(" ").map((name) => side + name);
    chain("Chest", sided("Shoulder UpperArm LowerArm Hand IndexProximal IndexIntermediate IndexDistal"),
      [[x * 0.05, 1.4, 0], ...[0, 0.27, 0.52, 0.6, 0.63, 0.66, 0.69].map(arm)], 0.035);
    chain("Hips", sided("UpperLeg LowerLeg Foot Toes"), [[0.9, 0], [0.5, 0], [0.04, -0.03], [0.04, 0.09], [0.04, 0.15]].map(([y, z]) => [x * 0.1, y, z]), 0.04);
    chain("Head", sided("Eye"), [[x * 0.03, 1.62, 0.09], [x * 0.03, 1.62, 0.11]], 0.01);
  }
  for (let strand = 0; strand < hair; ++strand) {
    chain("Head", [0, 1, 2, 3].map((link) => `髪${strand}.${link}`), [0, 1, 2, 3, 4].map((link) => [strand / 500, 1.7 - link / 10, -0.13]), 0.01);
  }
  return bones;
}

/** @param {Bone} bone @param {number} sides also its rings */
function tubeAround({ at, end, radius }, sides) {
  const along = end.map((part, axis) => part - at[axis]);
  const [x, y, z] = along.map((part) => part / Math.hypot(...along));
  const [u, v] = Math.abs(z) > 0.9 ? [[1, 0, 0], [0, z, -y]] : [[0, 0, 1], [y, -x, 0]];
  const tube = { positions: /** @type {number[]} */ ([]), uvs: /** @type {number[]} */ ([]), indices: /** @type {number[]} */ ([]) };
  for (let ring = 0; ring <= sides; ++ring) {
    for (let side = 0; side <= sides; ++side) {
      const [cos, sin] = [Math.cos, Math.sin].map((part) => radius * part((2 * Math.PI * (side % sides)) / sides));
      tube.positions.push(...at.map((part, axis) => part + (along[axis] * ring) / sides + cos * u[axis] + sin * v[axis]));
      tube.uvs.push(side / sides, ring / sides);
      const here = ring * (sides + 1) + side;
      if (ring < sides && side < sides) tube.indices.push(here, here + 1, here + sides + 2, here, here + sides + 2, here + sides + 1);
    }
  }
  return tube;
}

/** @param {(x: number, y: number) => number[]} colourAt */
export function pngOf(colourAt, side = 8) {
  const png = new PNG({ width: side, height: side });
  for (let pixel = 0; pixel < side * side; ++pixel) png.data.set([...colourAt(pixel % side, Math.floor(pixel / side)), 255].slice(0, 4), 4 * pixel);
  return PNG.sync.write(png);
}

/** @param {number} material */
export const colourOf = (material) => [(material * 40) % 256, (material * 97) % 256, 200];

/**
 * Its meshes are Body, and Hat if it has one. The Body's shapes are Blink, which lowers the eyes by 1 cm, and Smile.
 * `change` gets its JSON last.
 * @param {{ bones?: Bone[], sides?: number, materials?: number, hat?: boolean, root?: Json, rename?: (name: string) => string, change?: (json: Json) => unknown }} options
 */
export function humanGlb({ bones = humanBones(), sides = 4, materials = 1, hat = false, root = {}, rename = (name) => name, change = () => {} } = {}) {
  /** @type {Json} */
  const json = { asset: { version: "2.0" }, bufferViews: [], accessors: [], scenes: [{ nodes: [bones.length] }] };
  /** @type {Buffer[]} */
  const chunks = [];
  let size = 0;
  const view = (/** @type {Buffer} */ bytes) => {
    chunks.push(Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4));
    size += Math.ceil(bytes.length / 4) * 4;
    return json.bufferViews.push({ buffer: 0, byteOffset: size - Math.ceil(bytes.length / 4) * 4, byteLength: bytes.length }) - 1;
  };
  /** @param {number[]} numbers @param {number} width */
  const accessor = (numbers, width, componentType = 5126) => json.accessors.push({
    bufferView: view(Buffer.from((componentType === 5126 ? Float32Array : Uint16Array).from(numbers).buffer)),
    componentType, count: numbers.length / width, type: width === 1 ? "SCALAR" : width === 16 ? "MAT4" : `VEC${width}`,
  }) - 1;
  /** @param {Bone} bone @param {number} joint */
  const primitive = (bone, joint) => {
    const { positions, uvs, indices } = tubeAround(bone, sides);
    const each = (/** @type {number[]} */ value) => Array(uvs.length / 2).fill(value).flat();
    return {
      material: joint % materials, indices: accessor(indices, 1, 5123),
      attributes: { POSITION: accessor(positions, 3), TEXCOORD_0: accessor(uvs, 2), JOINTS_0: accessor(each([joint, 0, 0, 0]), 4, 5123), WEIGHTS_0: accessor(each([1, 0, 0, 0]), 4) },
      targets: ["Eye", "Head"].map((part) => ({ POSITION: accessor(each([0, bone.name.endsWith(part) ? -0.01 : 0, 0]), 3) })),
    };
  };
  const hatBone = { name: "", parent: 4, at: [0, 1.75, 0], end: [0, 2, 0], radius: 0.15 };
  json.meshes = [{ primitives: bones.map(primitive), extras: { targetNames: ["Blink", "Smile"] } }, { primitives: [primitive(hatBone, 4)] }];
  json.nodes = bones.map(({ name, parent, at }, index) => ({
    name: rename(name), translation: at.map((part, axis) => part - (bones[parent]?.at[axis] ?? 0)),
    children: bones.some((bone) => bone.parent === index) ? [...bones.keys()].filter((child) => bones[child].parent === index) : undefined,
  }));
  const meshes = (hat ? ["Body", "Hat"] : ["Body"]).map((name, mesh) => ({ name, mesh, skin: 0 }));
  json.nodes.push({ name: "Armature", children: [0, ...meshes.map((_, mesh) => bones.length + 1 + mesh)], ...root }, ...meshes);
  json.skins = [{ joints: [...bones.keys()], inverseBindMatrices: accessor(bones.flatMap(({ at }) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at[0], -at[1], -at[2], 1]), 16) }];
  const numbers = [...Array(materials).keys()];
  json.images = numbers.map((number) => ({ bufferView: view(pngOf(() => colourOf(number))), mimeType: "image/png" }));
  json.textures = numbers.map((source) => ({ source }));
  json.materials = numbers.map((index) => ({ name: `Skin${index}`, pbrMetallicRoughness: { baseColorTexture: { index } } }));
  json.buffers = [{ byteLength: size }];
  change(json);
  return packGlb(json, Buffer.concat(chunks));
}

/** @param {Json} json @param {Buffer} binary */
export function packGlb(json, binary) {
  const bare = Buffer.from(JSON.stringify(json));
  const text = Buffer.concat([bare, Buffer.alloc(-bare.length & 3, " ")]);
  const words = (/** @type {number[]} */ ...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([words(0x46546c67, 2, 28 + text.length + binary.length, text.length, 0x4e4f534a), text, words(binary.length, 0x4e4942), binary]);
}

/** Its bones' names say nothing. Each strand of hair is a spring with `joint`'s settings. @param {Parameters<typeof humanGlb>[0]} options */
export function humanVrm(options = {}, joint = { stiffness: 0.3, dragForce: 0.05, gravityPower: 0 }) {
  const { bones = humanBones({ hair: 1 }) } = options;
  const nodes = [...bones.entries()];
  const isHair = (/** @type {Bone} */ { name }) => name.startsWith("髪");
  const shape = (/** @type {number} */ index) => ({ morphTargetBinds: [{ node: bones.length + 1, index, weight: 1 }] });
  const extensions = {
    VRMC_vrm: {
      specVersion: "1.0",
      meta: { name: "Tubes", authors: ["The tests"], licenseUrl: "https://vrm.dev/licenses/1.0/", allowRedistribution: false },
      humanoid: { humanBones: Object.fromEntries(nodes.filter(([, bone]) => !isHair(bone)).map(([node, { name }]) => [name[0].toLowerCase() + name.slice(1), { node }])) },
      expressions: { preset: { blink: shape(0), happy: shape(1) } },
      lookAt: { type: "bone", rangeMapVerticalUp: { outputScale: 12 }, rangeMapHorizontalOuter: { outputScale: 20 } },
    },
    VRMC_springBone: {
      specVersion: "1.0",
      springs: nodes.filter(([, bone]) => isHair(bone) && bone.parent === 4).map(([first]) => ({ joints: [0, 1, 2, 3].map((link) => ({ node: first + link, ...joint })) })),
    },
  };
  const rename = (/** @type {string} */ name) => (name.startsWith("髪") ? name : `n${bones.findIndex((bone) => bone.name === name)}`);
  return humanGlb({ ...options, bones, rename, change: (json) => Object.assign(json, { extensions, extensionsUsed: Object.keys(extensions) }) });
}

/** As text, in centimeters. Its meshes are Body and Hat, and its one material names `texture`. @param {Bone[]} bones */
export function humanFbx(bones, texture = "C:\\Users\\artist\\skin.psd") {
  const list = (/** @type {string} */ name, /** @type {number[]} */ values) => `${name}: *${values.length} {\na: ${values.join()}\n}`;
  const place = (/** @type {number[]} */ at) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...at.map((part) => 100 * part), 1];
  const objects = ['Material: 1, "Material::Skin", "" {\n}', `Texture: 2, "Texture::Skin", "" {\nRelativeFilename: "${texture}"\n}`];
  const links = ['"OP",2,1,"DiffuseColor"'];
  bones.forEach(({ name, parent, at }, index) => {
    const local = at.map((part, axis) => 100 * (part - (bones[parent]?.at[axis] ?? 0)));
    objects.push(`Model: ${100 + index}, "Model::${name}", "LimbNode" {\nProperties70: {\nP: "Lcl Translation", "Lcl Translation", "", "A",${local}\n}\n}`);
    links.push(`"OO",${100 + index},${parent < 0 ? 0 : 100 + parent}`);
  });
  for (const [name, id, own] of /** @type {[string, number, Bone[]][]} */ ([["Body", 1000, bones], ["Hat", 2000, [bones[4]]]])) {
    const tubes = own.map((bone) => tubeAround(bone, 4));
    const corners = tubes.flatMap(({ indices }, tube) => indices.map((index, corner) => (corner % 3 === 2 ? ~(25 * tube + index) : 25 * tube + index)));
    objects.push(`Model: ${id}, "Model::${name}", "Mesh" {\n}`, `Deformer: ${id + 2}, "Deformer::", "Skin" {\n}`, `Geometry: ${id + 1}, "Geometry::", "Mesh" {
${list("Vertices", tubes.flatMap(({ positions }) => positions.map((part) => 100 * part)))}\n${list("PolygonVertexIndex", corners)}
LayerElementMaterial: 0 {\nMappingInformationType: "AllSame"\nReferenceInformationType: "IndexToDirect"\n${list("Materials", [0])}\n}
Layer: 0 {\nLayerElement: {\nType: "LayerElementMaterial"\nTypedIndex: 0\n}\n}\n}`);
    links.push(`"OO",${id},0`, `"OO",${id + 1},${id}`, `"OO",${id + 2},${id + 1}`, `"OO",1,${id}`);
    own.forEach((bone, tube) => {
      const vertices = Array.from({ length: 25 }, (_, vertex) => 25 * tube + vertex);
      objects.push(`Deformer: ${id + 3 + tube}, "SubDeformer::", "Cluster" {\n${list("Indexes", vertices)}\n${list("Weights", vertices.map(() => 1))}
${list("Transform", place(bone.at.map((part) => -part)))}\n${list("TransformLink", place(bone.at))}\n}`);
      links.push(`"OO",${id + 3 + tube},${id + 2}`, `"OO",${100 + bones.indexOf(bone)},${id + 3 + tube}`);
    });
  }
  return `; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\nP: "UnitScaleFactor", "double", "Number", "",1\n}\n}
Objects: {\n${objects.join("\n")}\n}\nConnections: {\n${links.map((link) => `C: ${link}`).join("\n")}\nC: "PO",1,"Constrained Object",100\n}\n`;
}
