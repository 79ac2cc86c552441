// Sweeps an upright box through a map's convex hulls.
import * as THREE from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";

import { componentsOf, type MapFile, type MapObject } from "./formats.js";
import { matrixOf } from "./looks.js";
import type { ObjectState } from "./things.js";

/** A box stops this far from what it hits, so that it is never in it. */
const gap = 0.001;
const axes = [new THREE.Vector3(1, 0, 0), new THREE.Vector3(0, 1, 0), new THREE.Vector3(0, 0, 1)];

class Hull {
  readonly bounds: THREE.Box3;
  #planes?: THREE.Plane[];

  constructor(
    private readonly corners: THREE.Vector3[],
    readonly isLadder: boolean,
  ) {
    this.bounds = new THREE.Box3().setFromPoints(corners);
  }

  /** Its own, and those that keep a box from catching on its edges. Most hulls are never come near. */
  get planes(): THREE.Plane[] {
    if (this.#planes) return this.#planes;
    const normals = [...axes];
    for (const face of new ConvexHull().setFromPoints(this.corners).faces) {
      normals.push(face.normal);
      for (const edge of [face.edge, face.edge.next, face.edge.prev]) {
        if (face.normal.dot(edge.twin.face.normal) < 0.999) normals.push(...axes.map((axis) => edge.head().point.clone().sub(edge.prev.head().point).cross(axis).normalize()));
      }
    }
    const planes = new Map<string, THREE.Plane>();
    for (const normal of normals.filter((one) => one.lengthSq() > 0.5).flatMap((one) => [one, one.clone().negate()])) {
      const key = `${normal.toArray().map((part) => Math.round(200 * part))}`;
      if (!planes.has(key)) planes.set(key, new THREE.Plane(normal, -Math.max(...this.corners.map((corner) => corner.dot(normal)))));
    }
    return (this.#planes = [...planes.values()]);
  }

  /** How far a box with its middle at `point` is in front of a plane. */
  static clearance(plane: THREE.Plane, point: THREE.Vector3, half: THREE.Vector3): number {
    const { x, y, z } = plane.normal;
    return plane.distanceToPoint(point) - Math.abs(x) * half.x - Math.abs(y) * half.y - Math.abs(z) * half.z;
  }

  holds(point: THREE.Vector3, half: THREE.Vector3): boolean {
    return this.planes.every((plane) => Hull.clearance(plane, point, half) < 0);
  }

  /** A box that starts deep inside may leave any way. */
  stop(from: THREE.Vector3, move: THREE.Vector3, half: THREE.Vector3): Hit | undefined {
    let [entry, exit] = [-Infinity, 1];
    let hit: Hit | undefined;
    for (const plane of this.planes) {
      const start = Hull.clearance(plane, from, half);
      const approach = -plane.normal.dot(move);
      if (start > 0 && start - approach > gap / 2) return undefined;
      if (approach > 1e-9 && start > -0.03 && start / approach > entry) {
        entry = start / approach;
        hit = { share: Math.min(1, Math.max(0, (start - gap) / approach)), normal: plane.normal };
      } else if (approach <= 1e-9) {
        if (start > 0) return undefined;
        if (approach < -1e-9) exit = Math.min(exit, start / approach);
      }
    }
    return hit && hit.share <= exit ? hit : undefined;
  }
}

export interface Hit {
  /** Of the move that can be made. */
  share: number;
  normal: THREE.Vector3;
}

export class Collision {
  #hulls = new Map<string, Hull[]>();
  #near: Hull[] = [];

  constructor(private readonly map: MapFile) {
    for (const object of map.objects) if (!object.template && object.folder !== "backdrop") this.#place(object.id, object, matrixOf(object), false);
  }

  apply(state: ObjectState, object: MapObject): void {
    if (state.alive && state.collides) this.#place(state.id, object, matrixOf(state), true);
    else this.#hulls.delete(state.id);
  }

  /** The other questions are answered for this much around a point. */
  focus(point: THREE.Vector3, reach: number): void {
    const around = new THREE.Box3(point.clone(), point.clone()).expandByScalar(reach);
    this.#near = [];
    for (const hulls of this.#hulls.values()) for (const hull of hulls) if (hull.bounds.intersectsBox(around)) this.#near.push(hull);
  }

  sweep(from: THREE.Vector3, move: THREE.Vector3, half: THREE.Vector3): Hit | undefined {
    const path = new THREE.Box3().setFromPoints([from, from.clone().add(move)]).expandByVector(half).expandByScalar(2 * gap);
    let first: Hit | undefined;
    for (const hull of this.#near) {
      const hit = !hull.isLadder && hull.bounds.intersectsBox(path) ? hull.stop(from, move, half) : undefined;
      if (hit && (!first || hit.share < first.share)) first = hit;
    }
    return first;
  }

  touchesLadder(point: THREE.Vector3, half: THREE.Vector3): boolean {
    return this.#near.some((hull) => hull.isLadder && hull.holds(point, half));
  }

  #place(id: string, object: MapObject, matrix: THREE.Matrix4, isEnabled: boolean): void {
    const colliders = componentsOf(object, "dh.collider").filter(({ kind, enabled }) => kind !== "trigger" && (isEnabled || enabled !== false));
    const cornersOf = (numbers: number[]) => Array.from({ length: numbers.length / 3 }, (_, at) => new THREE.Vector3().fromArray(numbers, 3 * at).applyMatrix4(matrix));
    const hulls = colliders.flatMap(({ kind, hullSet }) => (this.map.hullSets?.[hullSet] ?? []).map((numbers) => new Hull(cornersOf(numbers), kind === "ladder")));
    if (hulls.length > 0) this.#hulls.set(id, hulls);
  }
}
