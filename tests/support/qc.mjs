// Sources for the model compiler.

const skeleton = (/** @type {number} */ bones) => {
  const each = Array.from({ length: bones }, (_, bone) => bone);
  return [
    "version 1", "nodes", ...each.map((bone) => `${bone} "bone${bone}" ${bone - 1}`), "end",
    "skeleton", "time 0", ...each.map((bone) => `${bone} 0 0 ${bone ? 1 : 0} 0 0 0`), "end",
  ];
};

/** An SMD of an open tube of radius 4 around a chain of bones an inch apart. */
export function tubeSmd({ bones = 2, rings = 2, sides = 4 } = {}) {
  /** @param {number} ring @param {number} side */
  const corner = (ring, side) => {
    const [x, y] = [Math.cos, Math.sin].map((part) => part((2 * Math.PI * (side % sides)) / sides));
    const height = (ring / rings) * bones;
    const [bone, share] = [Math.min(Math.floor(height), bones - 2), 0.25];
    const numbers = [4 * x, 4 * y, height, x, y, 0, side / sides, ring / rings].map((number) => number.toFixed(6));
    return `0 ${numbers.join(" ")} 2 ${bone} ${1 - share} ${bone + 1} ${share}`;
  };
  const triangles = Array.from({ length: rings * sides }, (_, quad) => {
    const [ring, side] = [Math.floor(quad / sides), quad % sides];
    const [a, b, c, d] = [corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1), corner(ring + 1, side)];
    return ["skin", a, b, c, "skin", a, c, d].join("\n");
  });
  return [...skeleton(bones), "triangles", ...triangles, "end", ""].join("\n");
}

/** It names tube.smd. */
export const tubeQc = `$modelname "things/Tube.mdl"\n$body body "tube.smd"\n$sequence idle "tube.smd"\n`;
