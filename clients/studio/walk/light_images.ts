// A map's HDR images as textures.
import * as THREE from "three";

import type { LightLayer } from "./formats.js";
import type { LightImage } from "./pallet.js";

const toHalf = (value: number): number => THREE.DataUtils.toHalfFloat(Math.min(Math.max(value, 0), 65000));

export function lightTexture({ width, height, data }: LightImage): THREE.DataTexture {
  const halves = new Uint16Array(data.length);
  for (let at = 0; at < data.length; at++) halves[at] = toHalf(data[at]);
  const texture = new THREE.DataTexture(halves, width, height, THREE.RGBAFormat, THREE.HalfFloatType);
  return Object.assign(texture, { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, colorSpace: THREE.LinearSRGBColorSpace, needsUpdate: true });
}

/** From the sharpest row of a reflection probe's faces. */
export function cubeTexture({ width, data }: LightImage, side: number): THREE.CubeTexture {
  const faces = Array.from({ length: 6 }, (_, face) => {
    const pixels = new Float32Array(4 * side * side);
    for (let row = 0; row < side; row++) pixels.set(data.subarray(4 * (row * width + face * side)).subarray(0, 4 * side), 4 * side * row);
    return lightTexture({ width: side, height: side, data: pixels });
  });
  return Object.assign(new THREE.CubeTexture(faces), { type: THREE.HalfFloatType, minFilter: THREE.LinearFilter, generateMipmaps: false, needsUpdate: true });
}

/** The atlas, with the lamps that can be switched. */
export class Lightmap {
  readonly texture: THREE.DataTexture;

  constructor(
    private readonly atlas: LightImage,
    private readonly layers: LightLayer[],
    private readonly layerImage?: LightImage,
  ) {
    this.texture = lightTexture(atlas);
  }

  setBrightness(style: number, brightness: number): void {
    const { atlas, layerImage } = this;
    const layer = this.layers.find((one) => one.style === style);
    if (!layer || !layerImage || layer.brightness === brightness) return;
    const change = brightness - layer.brightness;
    layer.brightness = brightness;
    const halves = this.texture.image.data as unknown as Uint16Array;
    for (const [x, y, layerX, layerY, width, height] of layer.charts) {
      for (let row = 0; row < height; row++) {
        const [to, from] = [4 * ((y + row) * atlas.width + x), 4 * ((layerY + row) * layerImage.width + layerX)];
        for (let at = 0; at < 4 * width; at++) halves[to + at] = toHalf((atlas.data[to + at] += change * layerImage.data[from + at]));
      }
    }
    this.texture.needsUpdate = true;
  }
}
