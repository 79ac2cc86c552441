// Light for what has none baked in: the probes around it, and the lamps that it can see.
import * as THREE from "three";
import type { MeshBVH } from "three-mesh-bvh";

import { type Components, componentsOf, type MapObject } from "./formats.js";

/** Sets `light` for a normal in the map's frame. */
export type Shading = (normal: THREE.Vector3, light: THREE.Vector3) => void;

/** The nine coefficients nearest to a point, from a .probes.bin. */
function probeNear(file: DataView, point: THREE.Vector3): THREE.Vector3[] | undefined {
  const vectorAt = (at: number) => new THREE.Vector3(...[0, 4, 8].map((offset) => file.getFloat32(at + offset, true)));
  const [nodes, cells, probes] = [8, 12, 16].map((at) => file.getUint32(at, true));
  let node = nodes > 0 ? 0 : -1;
  for (let steps = 0; node >= 0 && steps <= nodes; steps++) {
    const at = 20 + 24 * node;
    node = file.getInt32(at + (vectorAt(at).dot(point) >= file.getFloat32(at + 12, true) ? 16 : 20), true);
  }
  const cell = 20 + 24 * nodes + 32 * (-node - 1);
  const own = [24, 28].map((offset) => file.getUint32(cell + offset, true));
  // What is partly in a wall has no cell.
  const [first, count] = own[1] > 0 ? own : [0, probes];
  let [nearest, least] = [-1, Infinity];
  for (let probe = first; probe < first + count; probe++) {
    const at = 20 + 24 * nodes + 32 * cells + 120 * probe;
    const away = (file.getFloat32(at, true) - point.x) ** 2 + (file.getFloat32(at + 4, true) - point.y) ** 2 + (file.getFloat32(at + 8, true) - point.z) ** 2;
    if (away < least) [nearest, least] = [at, away];
  }
  return nearest < 0 ? undefined : Array.from({ length: 9 }, (_, index) => vectorAt(nearest + 12 + 12 * index));
}

export class PropLight {
  #lamps: { lamp: Components["dh.light"]; place: THREE.Vector3; way: THREE.Vector3 }[];

  /** `walls` cast the shadows. */
  constructor(
    objects: MapObject[],
    private readonly probes: DataView | undefined,
    private readonly walls: MeshBVH | undefined,
  ) {
    this.#lamps = objects.flatMap((object) =>
      componentsOf(object, "dh.light").filter(({ enabled }) => enabled).map((lamp) => ({
        lamp,
        place: new THREE.Vector3(...object.position),
        way: new THREE.Vector3(0, 0, -1).applyQuaternion(new THREE.Quaternion(...object.rotation)),
      })),
    );
  }

  /** For a thing of that `radius`, which casts no shadow on itself. */
  at(point: THREE.Vector3, radius: number): Shading {
    const coefficients = this.probes && probeNear(this.probes, point);
    if (!coefficients) return ({ x, y }, light) => light.setScalar(0.45 + 0.2 * y + 0.08 * x);
    const harmonics = new THREE.SphericalHarmonics3().set(coefficients);
    const strongest = this.#lamps.map((one) => this.#arrival(one, point)).filter(({ strength }) => strength > 0.01).sort((one, other) => other.strength - one.strength);
    const isSeen = ({ toward, away }: (typeof strongest)[number]) =>
      !this.walls?.raycastFirst(new THREE.Ray(point, toward), THREE.DoubleSide, Math.min(radius / 2, 0.5), away - 0.1);
    const seen = strongest.slice(0, 8).filter(isSeen).slice(0, 4);
    return (normal, light) => {
      harmonics.getAt(normal, light).clampScalar(0, Infinity);
      for (const { toward, color, strength } of seen) light.addScaledVector(color, strength * Math.max(0, normal.dot(toward)));
    };
  }

  #arrival({ lamp, place, way }: { lamp: Components["dh.light"]; place: THREE.Vector3; way: THREE.Vector3 }, point: THREE.Vector3) {
    const color = new THREE.Vector3(...lamp.color);
    if (lamp.type === "sun") return { toward: way.clone().negate(), away: 1e4, color, strength: lamp.intensity };
    const away = place.distanceTo(point);
    const toward = place.clone().sub(point).normalize();
    const cone = lamp.type === "spot" ? THREE.MathUtils.smoothstep(-toward.dot(way), Math.cos(lamp.outerCone ?? 1), Math.cos(lamp.innerCone ?? 0) + 1e-3) : 1;
    return { toward, away, color, strength: Math.min(2, (cone * lamp.intensity) / Math.max(away * away, 0.25)) };
  }
}
