// A .dh-mat as a three.js material.
import * as THREE from "three";

import type { Fog, Layer, MaterialFile, UvTransform } from "./formats.js";
import { once, type Pallets, type Place, resolve } from "./pallet.js";
import fragmentShader from "./surface.fragment.glsl";
import vertexShader from "./surface.vertex.glsl";

export type Surface = THREE.ShaderMaterial & { userData: MaterialFile };

export function linear([red, green, blue]: number[], alpha = 1): THREE.Vector4 {
  const { r, g, b } = new THREE.Color().setRGB(red, green, blue, THREE.SRGBColorSpace);
  return new THREE.Vector4(r, g, b, alpha);
}

function uvMatrix({ uvScale: [x, y] = [1, 1], uvRotation = 0, uvOffset: [right, down] = [0, 0] }: UvTransform): THREE.Matrix3 {
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of(THREE.MathUtils.degToRad(uvRotation)));
  return new THREE.Matrix3(cos * x, sin * y, right, -sin * x, cos * y, down, 0, 0, 1);
}

function blendingOf({ blendMode, alphaMode, water, glass }: MaterialFile): THREE.ShaderMaterialParameters {
  if (!blendMode && alphaMode !== "blend" && !water && !glass) return {};
  const clear = { transparent: true, depthWrite: false, forceSinglePass: true };
  if (blendMode === "additive") return { ...clear, blending: THREE.AdditiveBlending };
  if (!blendMode) return clear;
  const blendDst = blendMode === "mod2x" ? THREE.SrcColorFactor : THREE.ZeroFactor;
  return { ...clear, blending: THREE.CustomBlending, blendSrc: THREE.DstColorFactor, blendDst, blendSrcAlpha: THREE.ZeroFactor, blendDstAlpha: THREE.OneFactor };
}

const plainPicture = (...pixel: number[]) => Object.assign(new THREE.DataTexture(Uint8Array.from(pixel)), { needsUpdate: true });
const missing: MaterialFile = { shader: "lit", alphaMode: "opaque", tint: [0.8, 0, 0.8, 1] };

export class Materials {
  /** What all surfaces share. */
  readonly uniforms = {
    time: { value: 0 },
    lightmap: { value: null as THREE.Texture | null },
    lightIntensity: { value: 1 },
    sky: { value: null as THREE.Texture | null },
    fogColor: { value: new THREE.Vector3() },
    fogRange: { value: new THREE.Vector3(0, 1, 0) },
  };
  #white = plainPicture(255, 255, 255, 255);
  #flat = plainPicture(128, 128, 255, 255);
  #made = new Map<string, Promise<Surface>>();

  /** `warn` hears of each file that cannot be had. */
  constructor(
    private readonly pallets: Pallets,
    private readonly warn: (error: unknown) => undefined,
  ) {}

  setFog(fog: Fog | undefined, scale = 1): void {
    this.uniforms.fogColor.value.fromArray(fog?.color ?? [0, 0, 0]);
    this.uniforms.fogRange.value.set((fog?.start ?? 0) / scale, Math.max(fog?.end ?? 1, (fog?.start ?? 0) + 0.01) / scale, fog?.maxDensity ?? 0);
  }

  /** The same object for all that can be drawn together. */
  async get(place: Place | undefined, hasLightmap: boolean, mirror?: () => Promise<THREE.Texture | undefined>): Promise<Surface> {
    const file = (place && (await this.pallets.json<MaterialFile>(place).catch(this.warn))) ?? missing;
    const cube = file.envmap || file.water || file.glass ? await mirror?.() : undefined;
    const isLit = hasLightmap && file.shader === "lit" && this.uniforms.lightmap.value !== null;
    return once(this.#made, `${place?.pallet}/${place?.path} ${isLit} ${cube?.id}`, () => this.#make(file, place ?? { pallet: "", path: "" }, isLit, cube));
  }

  async #make(file: MaterialFile, place: Place, isLit: boolean, mirror?: THREE.Texture): Promise<Surface> {
    const { flipbook, envmap, water, glass, blendMode } = file;
    const isCutout = file.alphaMode === "mask";
    const picture = async (barcode: string | undefined, colorSpace: THREE.ColorSpace = THREE.SRGBColorSpace, plain: THREE.Texture = this.#white) =>
      (barcode && (await this.pallets.texture(resolve(barcode, place), colorSpace, isCutout && barcode === textures.baseColor).catch(this.warn))) || plain;
    const textures = { ...file.textures, ...flipbook?.textures };
    const layers = [file.detail, ...(file.moreLayers ?? [])].filter((layer): layer is Layer => Boolean(layer?.textures?.baseColor)).slice(0, 3);
    const modulate = layers[0]?.blendModulate;
    const tint = water ? linear(water.fogColor, 0.78) : glass ? linear(glass.tintColor, 0.15) : linear(file.tint ?? [1, 1, 1], file.tint?.[3]);
    const values = {
      base: await picture(glass ? undefined : textures.baseColor),
      baseUv: uvMatrix(file),
      tint,
      recolor: new THREE.Vector4(1, 1, 1, 1),
      cutoff: file.alphaCutoff ?? -1,
      scroll: file.uvScroll ?? [0, 0],
      flipbook: [flipbook?.columns, flipbook?.rows, flipbook?.frames, flipbook?.fps].map((value) => value ?? 1),
      glow: linear(file.emissiveColor ?? [1, 1, 1]).multiplyScalar(file.emissiveStrength ?? 1).toArray().slice(0, 3),
      glowMap: await picture(textures.emissive),
      layerMaps: await Promise.all(layers.map((layer) => picture(layer.textures?.baseColor, layer.mode === "mulx2" ? THREE.NoColorSpace : THREE.SRGBColorSpace))),
      layerUvs: layers.map(uvMatrix),
      layerTints: layers.map((layer) => linear(layer.tint ?? [1, 1, 1], layer.strength)),
      layerWays: layers.flatMap(({ vertexWeight, mode }) => [...[..."rgb"].map((channel) => Number(channel === vertexWeight)), ["lerp", "add", "mul", "mulx2"].indexOf(mode)]),
      modulate: await picture(modulate?.texture, THREE.NoColorSpace),
      modulateUv: uvMatrix(modulate ?? {}),
      mirror,
      mirrorMask: await picture(envmap?.mask?.texture, THREE.NoColorSpace),
      mirrorTint: linear(envmap?.tint ?? [1, 1, 1]).toArray().slice(0, 3),
      mirrorShape: [envmap?.contrast ?? 0, envmap?.saturation ?? 1, envmap?.fresnel ?? 1],
      ripples: await picture(water && textures.normal, THREE.NoColorSpace, this.#flat),
      rippleSize: water?.normalScale ?? 3,
    };
    const defines = {
      LAYERS: layers.length,
      CUTOUT: isCutout,
      BLENDS: file.alphaMode === "blend",
      FLIPBOOK: Boolean(flipbook),
      MODULATE: Boolean(modulate),
      LIGHTMAP: isLit,
      GLOW: Boolean(textures.emissive ?? file.emissiveColor),
      WATER: Boolean(water),
      MIRROR: Boolean(mirror),
      SKY: Boolean(water && this.uniforms.sky.value),
      SHINY: envmap && mirror ? ["texture", "baseAlpha"].indexOf(envmap.mask?.from ?? "") + 1 : false,
      FOG_COLOR: blendMode === "additive" ? "vec3(0.0)" : "fogColor",
      NEUTRAL: blendMode === "mod2x" ? "0.5" : blendMode === "multiply" && "1.0",
    };
    const material = new THREE.ShaderMaterial({
      vertexShader,
      fragmentShader,
      defines,
      uniforms: { ...Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])), ...this.uniforms },
      side: file.renderFace === "both" || water ? THREE.DoubleSide : THREE.FrontSide,
      polygonOffset: Boolean(file.depthBias),
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -4,
      ...blendingOf(file),
    });
    return Object.assign(material, { userData: file });
  }
}

/** A copy that shares all but its colour, which is multiplied by `factor`. */
export function recolored(material: Surface, factor: THREE.Vector4): Surface {
  const { uniforms, userData } = material;
  // A clone would copy every texture.
  const copy = Object.assign(material, { uniforms: {} }).clone();
  material.uniforms = uniforms;
  return Object.assign(copy, { userData, uniforms: { ...uniforms, recolor: { value: factor } }, transparent: material.transparent || factor.w < 1 });
}
