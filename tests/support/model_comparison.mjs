// Two compiled models, field by field.

/** @typedef {ReturnType<typeof import("./studio.mjs").readModel>} Model */
/** @typedef {import("./studio.mjs").Fields} Fields */

/** Offsets, and what depends on the order of the vertices. */
const layoutKeys = new Set("second vertexBytes tangentBytes vertexCount firstVertex lodVertices flexes".split(" "));

/** As docs/compile.md has them: a field, by what share it may differ, and by how much in any case. @type {[RegExp, number, number][]} */
const looser = [
  [/animations.*position\.\d$/, 0.001, 0.005], [/\.(mass|volume)$/, 0.14, 0], [/turning\.\d$/, 0.16, 0], [/drag\.\d$/, 0, 0.11],
   [/(speed|side)$/, 0, 2], [/[sS]tep\.\d$/, 0.01, 0],
];

/** @param {number[]} one @param {number[]} other */
const dot = (one, other) => one.reduce((sum, part, index) => sum + part * other[index], 0);
/** @param {number[]} one @param {number[]} other */
const distance = (one, other) => Math.hypot(...one.map((part, index) => part - other[index]));

/** Every path at which two values differ. @param {any} ours @param {any} theirs @param {string} at @returns {string[]} */
function differences(ours, theirs, at, tolerance = 0.005) {
  const [, share = 0, least = tolerance] = looser.find(([field]) => field.test(at)) ?? [];
  if (ours === theirs || (typeof ours === "number" && Math.abs(ours - theirs) <= Math.max(least, share * Math.abs(theirs)))) return [];
  if (!ours || !theirs || typeof ours !== "object") return [`${at}: ${ours}, not ${theirs}`];
  if (ours.length !== theirs.length) return [`${at}.length: ${ours.length}, not ${theirs.length}`];
  const isOpposite = /\.(rotation|trigger)$/.test(at) && dot(ours, theirs) < 0;
  return Object.keys(theirs).filter((key) => !layoutKeys.has(key))
    .flatMap((key) => differences(isOpposite ? -ours[key] : ours[key], theirs[key], `${at}.${key}`, tolerance));
}

/** The corners of each mesh at each level of detail, with their flexes. @param {Model} model @returns {Fields[][][]} */
function trianglesOf({ mdl, vertices, strips }) {
  return strips.flatMap((choices, part) => choices.flatMap((lods, choice) => lods.flatMap((lod) => lod.meshes.map(({ groups }, index) => {
    const model = mdl.bodyParts[part].models[choice];
    const mesh = model.meshes[index];
    const own = vertices.slice(model.vertexBytes / 48 + mesh.firstVertex).slice(0, mesh.vertexCount).map((vertex) => {
      const weights = Array(mdl.bones.length).fill(0);
      for (let slot = 0; slot < vertex.boneCount; ++slot) weights[vertex.bones[slot]] += vertex.weights[slot];
      const { position, normal, uv, tangent } = /** @type {Fields} */ (vertex);
      return { position, normal, uv, weights, handedness: tangent[3], moves: /** @type {Fields} */ ({}) };
    });
    for (const flex of mesh.flexes) {
      for (const { vertex, position, speed, side } of flex.vertices) {
        if (Math.hypot(...position) > 0.005) own[vertex].moves[`${flex.name} ${flex.otherSide} ${flex.ramp.map((/** @type {number} */ step) => step.toFixed(2))}`] = { position, speed, side };
      }
    }
    const corners = groups.flatMap((group) => group.indices.map((corner) => own[group.vertices[corner].vertex]));
    return Array.from({ length: corners.length / 3 }, (_, first) => corners.slice(3 * first, 3 * first + 3));
  }))));
}

/** Each of their triangles against the nearest of ours. @param {Fields[][]} ours @param {Fields[][]} theirs */
function compareTriangles(ours, theirs) {
  if (ours.length !== theirs.length) return [`triangles.length: ${ours.length}, not ${theirs.length}`];
  /** @param {Fields[]} corners */
  const cellOf = (corners) => Math.round(20 * corners.reduce((sum, { position: [x, y, z] }) => sum + x + 2 * y + 3 * z, 0));
  /** @type {Map<number, Fields[][]>} */
  const cells = new Map();
  for (const [a, b, c] of ours) cells.set(cellOf([a, b, c]), [...cells.get(cellOf([a, b, c])) ?? [], [a, b, c], [b, c, a], [c, a, b]]);
  return theirs.flatMap((wanted) => {
    /** @param {Fields[]} corners */
    const gap = (corners) => corners.reduce((sum, { position, uv, normal }, index) =>
      sum + distance(position, wanted[index].position) + distance(uv, wanted[index].uv) + distance(normal, wanted[index].normal) / 100, 0);
    const near = [-1, 0, 1].flatMap((step) => cells.get(cellOf(wanted) + step) ?? []);
    if (near.length === 0) return ["triangles.missing: "];
    return near.reduce((best, next) => (gap(next) < gap(best) ? next : best)).flatMap((corner, index) => {
      const { moves, normal, ...rest } = wanted[index];
      const flexes = Object.keys({ ...moves, ...corner.moves });
      return [
        ...differences(corner, rest, "corner"), ...differences(corner.normal, normal, "corner.normal", 0.07),
        ...flexes.flatMap((flex) => differences(corner.moves[flex], moves[flex], "corner.flex")),
      ];
    });
  });
}

/** Solids and joints by the names of their solids, since their order is free. @param {Model} model */
function physicsOf({ physics }) {
  if (!physics) return undefined;
  /** @type {{ kind: string, keys: string[][], fields: Fields }[]} */
  const blocks = physics.blocks.map(({ kind, keys }) => ({ kind, keys, fields: Object.fromEntries(keys.map(([key, text]) => [key, Number.isNaN(Number(text)) ? text.toLowerCase() : Number(text)])) }));
  const names = blocks.filter(({ kind }) => kind === "solid").map(({ fields }) => fields.name);
  /** @type {Fields} */
  const named = { solid: {}, ragdollconstraint: {} };
  for (const { kind, keys, fields: { index, child, collisionpair, ...fields } } of blocks) {
    if (kind === "solid") {
      const { centre, inertia, drag, hulls } = physics.solids[index];
      named.solid[fields.name] = { ...fields, centre, turning: inertia, drag, hulls: hulls.map((/** @type {Fields} */ hull) => hull.bone) };
    } else if (kind === "ragdollconstraint") {
      named[kind][names[child]] = { ...fields, parent: names[fields.parent] };
    } else {
      const pairs = keys.filter(([key]) => collisionpair && key === "collisionpair");
      named[kind] = { ...fields, pairs: pairs.map(([, pair]) => pair.split(",").map((solid) => names[Number(solid)]).join()).sort() };
    }
  }
  return named;
}

/** The differences, by their paths without indices. @param {Model} ours @param {Model} theirs */
export function compareModels(ours, theirs) {
  /** @param {Model} model */
  const headerOf = ({ mdl, physics }) => ({
    ...mdl,
    name: mdl.name.replaceAll("\\", "/"),
    bones: mdl.bones.map((/** @type {Fields} */ bone) => ({ ...bone, solid: physics?.solids[bone.solid].hulls[0].bone })),
  });
  const [ourMeshes, theirMeshes] = [ours, theirs].map(trianglesOf);
  /** @param {Model} model */
  const stripKinds = ({ strips }) => strips.flat(2).map(({ distance: from, meshes }) => ({ from, meshes: meshes.map(({ flags, groups }) => [flags, groups.map((group) => group.flags).join()]) }));
  /** @type {Record<string, string[]>} */
  const byField = {};
  for (const line of [
    ...differences(headerOf(ours), headerOf(theirs), "mdl"), ...differences(stripKinds(ours), stripKinds(theirs), "strips"),
    ...differences(physicsOf(ours), physicsOf(theirs), "physics"),
    ...theirMeshes.flatMap((triangles, index) => compareTriangles(ourMeshes[index] ?? [], triangles)),
  ]) (byField[line.split(":")[0].replace(/\.\d+|\.valvebiped\.\w+/g, "")] ??= []).push(line);
  return byField;
}
