import * as THREE from "three";

import type { Components } from "./formats.js";

type Pool = Components["dh.boxBrush"];

/** Its lower and upper X and Z. */
type Patch = [number, number, number, number];

const patchOf = ({ center: [x, , z], size: [width, , depth] }: Pool): Patch => [x - width / 2, z - depth / 2, x + width / 2, z + depth / 2];
const topOf = ({ center, size }: Pool): number => center[1] + size[1] / 2;
const hasArea = ([x, z, X, Z]: Patch): boolean => X - x > 0.001 && Z - z > 0.001;

function without(patch: Patch, hole: Patch): Patch[] {
  const [x, z, X, Z] = patch;
  const shared: Patch = [Math.max(x, hole[0]), Math.max(z, hole[1]), Math.min(X, hole[2]), Math.min(Z, hole[3])];
  const around: Patch[] = [[x, z, shared[0], Z], [shared[2], z, X, Z], [shared[0], z, shared[2], shared[1]], [shared[0], shared[3], shared[2], Z]];
  return hasArea(shared) ? around.filter(hasArea) : [patch];
}

/** The tops of `own`, but for where another of `pools` lies on them or has the same top. */
export function waterSurfaces(own: Pool[], pools: Pool[]): (Pool & { geometry: THREE.BufferGeometry })[] {
  return own.flatMap((pool) => {
    const index = pools.indexOf(pool);
    const top = topOf(pool);
    const covers = (other: Pool, place: number) => topOf(other) - other.size[1] < top + 0.01 && topOf(other) > top + (place < index ? -0.01 : 0.01);
    const patches = pools.filter(covers).reduce((left, other) => left.flatMap((patch) => without(patch, patchOf(other))), [patchOf(pool)]);
    return patches.map(([x, z, X, Z]) => ({ ...pool, geometry: new THREE.PlaneGeometry(X - x, Z - z).rotateX(-Math.PI / 2).translate((x + X) / 2, top, (z + Z) / 2) }));
  });
}
