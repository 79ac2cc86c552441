// The files of a folder of pallets, each fetched once.
import * as THREE from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { RGBELoader } from "three/addons/loaders/RGBELoader.js";

import type { Daemon } from "../daemon.js";
import type { ObjectFile } from "./formats.js";

/** A file, and the pallet that the barcodes in it start from. */
export interface Place {
  pallet: string;
  path: string;
}

export interface LightImage {
  width: number;
  height: number;
  /** Four values a pixel, top row first. */
  data: Float32Array;
}

export interface Prop {
  model: Place;
  slots: Record<string, Place>;
  parts: Record<string, { mesh?: number; enabled?: boolean }>;
}

/** Calls `make` once for each key. */
export function once<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

export function resolve(barcode: string, from: Place): Place {
  const [path, id] = barcode.split(":").reverse();
  if (barcode.split(/[:/\\]/).includes("..") || /[/\\]/.test(id ?? "")) throw new Error(`${barcode} leads out of the pallets.`);
  if (!id) return { pallet: from.pallet, path };
  const parts = id.split(".");
  return { pallet: `${from.pallet.replace(/[/\\][^/\\]+[/\\][^/\\]+$/, "")}/${parts.slice(0, 2).join(".")}/${parts.slice(2).join(".")}`, path };
}

export class Pallets {
  #known = new Map<string, Promise<unknown>>();

  constructor(
    private readonly daemon: Daemon,
    private readonly leaving: AbortSignal,
  ) {}

  bytes(place: Place): Promise<ArrayBuffer> {
    this.leaving.throwIfAborted();
    return this.daemon.read(`${place.pallet}/${place.path}`).then((response) => response.arrayBuffer());
  }

  json<Content>(place: Place): Promise<Content> {
    return this.#load("json", place, (bytes) => JSON.parse(new TextDecoder().decode(bytes)));
  }

  model(place: Place): Promise<GLTF> {
    return this.#load("model", place, (bytes) => new GLTFLoader().parseAsync(bytes, ""));
  }

  async light(place: Place): Promise<LightImage> {
    return new RGBELoader().setDataType(THREE.FloatType).parse(await this.bytes(place)) as LightImage;
  }

  /** The colour under a cutout's holes must not seep into its edges, so it is multiplied by its alpha. */
  texture(place: Place, colorSpace: THREE.ColorSpace, isCutout = false): Promise<THREE.Texture> {
    return this.#load(`${colorSpace} ${isCutout}`, place, async (bytes) => {
      const image = await createImageBitmap(new Blob([bytes]), { premultiplyAlpha: isCutout ? "premultiply" : "none", colorSpaceConversion: "none" });
      const wrap = THREE.RepeatWrapping;
      // So small a picture is meant to show its pixels.
      const magFilter = Math.max(image.width, image.height) <= 32 ? THREE.NearestFilter : THREE.LinearFilter;
      return Object.assign(new THREE.Texture(image), { colorSpace, flipY: false, wrapS: wrap, wrapT: wrap, magFilter, anisotropy: 8, needsUpdate: true });
    });
  }

  /** With what it inherits. */
  async prop(place: Place, depth = 0): Promise<Prop> {
    const { inherits, model, children = {} } = await this.json<ObjectFile>(place);
    const prop = inherits && depth < 16 ? await this.prop(resolve(inherits, place), depth + 1) : { model: place, slots: {}, parts: {} };
    if (model) prop.model = resolve(model, place);
    for (const [name, { enabled, components = [] }] of Object.entries(children)) {
      const part = (prop.parts as Prop["parts"])[name];
      Object.assign(prop.parts, { [name]: { mesh: components[0]?.mesh ?? part?.mesh, enabled: enabled ?? part?.enabled } });
      for (const [slot, barcode] of Object.entries(components[0]?.materials ?? {})) Object.assign(prop.slots, { [slot]: resolve(barcode, place) });
    }
    return prop;
  }

  #load<Value>(kind: string, place: Place, decode: (bytes: ArrayBuffer) => Value | Promise<Value>): Promise<Value> {
    return once(this.#known, `${kind} ${place.pallet}/${place.path}`, async () => decode(await this.bytes(place))) as Promise<Value>;
  }
}
