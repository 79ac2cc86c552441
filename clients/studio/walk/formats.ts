// What a walk reads of a pallet's files. schemas/ has them whole.
export type Pair = [number, number];
export type Triple = [number, number, number];
export type Quadruple = [number, number, number, number];

export interface Fog {
  color: Triple;
  start: number;
  end: number;
  maxDensity: number;
}

export interface LightLayer {
  style: number;
  brightness: number;
  /** x, y, the same in the layers' image, width and height. */
  charts: number[][];
}

export interface Components {
  "dh.renderer": { mesh: number; visible?: boolean; materials?: Record<string, string> };
  "dh.collider": { kind: string; hullSet: number; enabled?: boolean };
  "dh.boxBrush": { center: Triple; size: Triple; material: string };
  "dh.sprite": { material: string; size: Pair; visible: boolean; pivot?: Pair; upright?: boolean };
  "dh.light": { type: string; color: Triple; intensity: number; enabled: boolean; range?: number; innerCone?: number; outerCone?: number };
  "dh.reflectionProbe": { image: string; resolution: number };
  "dh.lightProbeGroup": { file: string };
  "dh.lamp": { style: number };
  "dh.animator": { animations: { clip: string; loops: boolean }[] };
  "dh.message": { color?: Triple; fadeIn?: number; hold?: number; fadeOut?: number };
  "dh.screenFade": { color?: Triple; alpha?: number; seconds?: number; hold?: number; reveals?: boolean; stays?: boolean };
}

export interface Instance {
  object: string;
  static: boolean;
  enabled: boolean;
  skin?: number;
  skins?: Record<string, string>;
  children?: Record<string, { enabled: boolean }>;
  playsAtStart?: string;
  clips?: string[];
  vertexLight?: { first: number; count: number };
  reflectionProbe?: string;
}

export interface MapObject {
  id: string;
  name: string;
  position: Triple;
  rotation: Quadruple;
  scale?: number;
  folder?: string;
  parent?: string;
  template?: boolean;
  visible?: boolean;
  tint?: number[];
  entity?: Record<string, string | string[]>;
  components: { $type: string }[];
  connections?: { targets: string[] }[];
  instance?: Instance;
}

export interface MapFile {
  format: string;
  version: number;
  name: string;
  model: string;
  materials: Record<string, string>;
  objects: MapObject[];
  hullSets?: number[][][];
  lightmap?: { image: string; intensity: number; layerImage?: string; layers?: LightLayer[] };
  vertexLight?: { image: string; intensity: number };
  sky?: { image: string };
  fog?: Fog;
  backdrop?: { anchor: Triple; scale: number; fog?: Fog };
}

export interface ObjectFile {
  inherits?: string;
  model?: string;
  children?: Record<string, { enabled?: boolean; components?: Components["dh.renderer"][] }>;
}

export interface UvTransform {
  uvScale?: Pair;
  uvRotation?: number;
  uvOffset?: Pair;
}

type Textures = Partial<Record<"baseColor" | "normal" | "emissive", string>>;

export interface Layer extends UvTransform {
  mode: "lerp" | "add" | "mul" | "mulx2";
  textures?: Textures;
  strength?: number;
  tint?: Triple;
  vertexWeight?: "r" | "g" | "b";
  blendModulate?: UvTransform & { texture: string };
}

export interface MaterialFile extends UvTransform {
  shader: "lit" | "unlit";
  alphaMode: "opaque" | "mask" | "blend";
  alphaCutoff?: number;
  blendMode?: "additive" | "multiply" | "mod2x";
  renderFace?: "both";
  depthBias?: number;
  textures?: Textures;
  tint?: Quadruple;
  emissiveColor?: Triple;
  emissiveStrength?: number;
  uvScroll?: Pair;
  detail?: Layer;
  moreLayers?: Layer[];
  flipbook?: { columns: number; rows: number; frames: number; fps: number; textures?: Textures };
  envmap?: { tint: Triple; fresnel: number; contrast: number; saturation: number; mask?: { from: string; texture?: string } };
  water?: { fogColor: Triple; atDistance?: number; normalScale?: number };
  glass?: { tintColor: Triple };
}

export const componentsOf = <Type extends keyof Components>(object: MapObject | undefined, type: Type): Components[Type][] =>
  (object?.components.filter(({ $type }) => $type === type) ?? []) as unknown as Components[Type][];
