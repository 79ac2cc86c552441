// Plays the voices that the runtime starts.
import * as THREE from "three";

import type { Result } from "../daemon.js";
import { once, type Pallets, type Place, resolve } from "./pallet.js";

type Sound = Result<"play.step">["sounds"][number];

interface Voice {
  sound: Sound;
  source: AudioBufferSourceNode;
  loudness: GainNode;
  nearness: GainNode;
  side: StereoPannerNode;
}

export class Sounds {
  #context = new AudioContext();
  #all = new GainNode(this.#context);
  #recordings = new Map<string, Promise<AudioBuffer>>();
  #voices = new Map<number, Voice>();

  constructor(
    private readonly pallets: Pallets,
    private readonly home: Place,
  ) {
    this.#all.connect(this.#context.destination);
  }

  get playing(): number {
    return this.#voices.size;
  }

  /** A browser keeps a page silent until a key or a click. */
  wake(): void {
    void this.#context.resume();
  }

  toggleMute(): void {
    this.#all.gain.value = 1 - this.#all.gain.value;
  }

  close(): void {
    void this.#context.close();
  }

  take(sound: Sound): void {
    if (sound.action === "play") this.#start(sound);
    const voice = this.#voices.get(sound.voice);
    if (!voice) return;
    const now = this.#context.currentTime;
    const { gain } = voice.loudness;
    gain.cancelScheduledValues(now).setValueAtTime(gain.value, now).linearRampToValueAtTime(sound.action === "stop" ? 0 : sound.volume, now + sound.fade + 0.005);
    if (sound.action !== "stop") {
      voice.source.playbackRate.value = sound.pitch;
      voice.sound = { ...voice.sound, range: sound.range, position: sound.position };
    } else if (this.#voices.delete(sound.voice) && voice.source.buffer) {
      voice.source.stop(now + sound.fade + 0.01);
    }
  }

  hearFrom(ears: THREE.Camera, placeOf: (id: string) => number[] | undefined): void {
    for (const { sound, nearness, side } of this.#voices.values()) {
      const place = sound.range > 0 ? (sound.position ?? placeOf(sound.id)) : undefined;
      const way = place ? ears.worldToLocal(new THREE.Vector3().fromArray(place)) : new THREE.Vector3();
      nearness.gain.value = place ? Math.max(0, 1 - way.length() / sound.range) : 1;
      side.pan.value = (0.7 * way.x) / Math.max(way.length(), 1);
    }
  }

  #start(sound: Sound): void {
    const { file, loops, loop: [loopStart, loopEnd] = [0, 0] } = sound;
    const context = this.#context;
    // What was to be heard once would all come at the first key.
    if (!file || (!loops && context.state !== "running")) return;
    const source = new AudioBufferSourceNode(context, { loop: loops, loopStart, loopEnd });
    const voice = { sound, source, loudness: new GainNode(context, { gain: 0 }), nearness: new GainNode(context, { gain: 0 }), side: new StereoPannerNode(context) };
    source.connect(voice.loudness).connect(voice.nearness).connect(voice.side).connect(this.#all);
    const forget = (source.onended = () => void (this.#voices.get(sound.voice) === voice && this.#voices.delete(sound.voice)));
    this.#voices.set(sound.voice, voice);
    once(this.#recordings, file, async () => context.decodeAudioData(await this.pallets.bytes(resolve(file, this.home)))).then((buffer) => {
      if (this.#voices.get(sound.voice) === voice) Object.assign(source, { buffer }).start();
    }, forget);
  }
}
