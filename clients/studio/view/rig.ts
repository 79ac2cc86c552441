import * as THREE from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

/** As docs/models.md has it. */
interface Solid {
  node?: number;
  points?: number;
  hullSizes: number[];
}

/** Draws a model's bones and ragdoll over it. Gives what shows or hides each. */
export async function showRig({ scene, parser }: GLTF): Promise<Record<string, { visible: boolean }>> {
  const skeleton = new THREE.SkeletonHelper(scene);
  skeleton.material = new THREE.LineBasicMaterial({ color: 0xffb224, depthTest: false, transparent: true });
  scene.add(skeleton);

  const lines = new THREE.LineBasicMaterial({ color: 0x12a594, transparent: true, opacity: 0.75 });
  for (const { node, points, hullSizes } of (scene.children[0].userData.solids ?? []) as Solid[]) {
    if (points === undefined) continue;
    const bone: THREE.Object3D = node === undefined ? scene : await parser.getDependency("node", node);
    const corners: THREE.BufferAttribute = await parser.getDependency("accessor", points);
    let first = 0;
    for (const length of hullSizes) {
      const hull = Array.from({ length }, () => new THREE.Vector3().fromBufferAttribute(corners, first++));
      bone.add(new THREE.LineSegments(new THREE.EdgesGeometry(new ConvexGeometry(hull), 12), lines));
    }
  }
  return { Skeleton: skeleton, "Ragdoll hulls": lines };
}
