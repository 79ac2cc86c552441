import * as THREE from "three";

export function makeRenderer(options: THREE.WebGLRendererParameters): THREE.WebGLRenderer {
  try {
    return new THREE.WebGLRenderer({ antialias: true, ...options });
  } catch {
    throw new Error("This browser cannot draw 3D. Turn on hardware acceleration or WebGL in its settings.");
  }
}

/** To the size that the page gives its canvas. */
export function fitCanvas(renderer: THREE.WebGLRenderer, camera: THREE.PerspectiveCamera): void {
  const canvas = renderer.domElement;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.floor(side * Math.min(devicePixelRatio, 2))));
  if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
}

export const meshesOf = (root: THREE.Object3D): THREE.Mesh<THREE.BufferGeometry, THREE.Material>[] =>
  root.getObjectsByProperty("isMesh", true) as THREE.Mesh<THREE.BufferGeometry, THREE.Material>[];
