// One visit to a map. The page moves the player and draws; all else that happens is the runtime's, through play.step.
import * as THREE from "three";

import { type Daemon, Failure, type Result } from "../daemon.js";
import { fill, isTyping } from "../dom.js";
import { counted } from "../text.js";
import { fitCanvas, makeRenderer } from "../view/canvas.js";
import { Collision } from "./collision.js";
import { componentsOf, type MapFile } from "./formats.js";
import { Hud } from "./hud.js";
import { Level } from "./level.js";
import { Pallets } from "./pallet.js";
import { Player } from "./player.js";
import { Sounds } from "./sounds.js";

type Happened = Result<"play.step">;

export class Walk {
  #camera = new THREE.PerspectiveCamera(74, 1, 0.08, 1600);
  #hud = new Hud();
  #held = new Set<string>();
  #collision: Collision;
  #player: Player;
  #session = 0;
  #start?: Happened["player"];
  /** Since the last step. */
  #unplayed = 0;
  #uses = false;
  #isStepping = false;
  #shake = { amplitude: 0, until: 0 };
  #health = 100;

  private constructor(
    private readonly daemon: Daemon,
    private readonly level: Level,
    private readonly sounds: Sounds,
  ) {
    this.#collision = new Collision(level.map);
    this.#player = new Player(this.#collision, (point) => level.poolAt(point) !== undefined);
  }

  /** It runs in `stage` until `leaving`. */
  static async open(daemon: Daemon, file: string, stage: HTMLElement, leaving: AbortSignal): Promise<void> {
    const [, pallet, path] = file.match(/^(.*)[/\\](maps[/\\][^/\\]+)$/) ?? [];
    if (!pallet) throw new Error(`${file} is no map of a pallet.`);
    const [home, pallets] = [{ pallet, path }, new Pallets(daemon, leaving)];
    const map = await pallets.json<MapFile>(home);
    if (map.format !== "dhs.map" || map.version > 1) throw new Error(`${path} is not a map that this version can show. Import it again.`);
    const level = await Level.load(map, home, pallets);
    const opening = await daemon.call("play.open", { map: file });
    const close = () => void daemon.call("play.close", { session: opening.session ?? 0 }).catch(() => {});
    if (leaving.aborted) return close();
    leaving.addEventListener("abort", close);
    new Walk(daemon, level, new Sounds(pallets, home)).#run(opening, stage, leaving);
  }

  #run(opening: Happened, stage: HTMLElement, leaving: AbortSignal): void {
    const renderer = Object.assign(makeRenderer({}), { autoClear: false });
    renderer.info.autoReset = false;
    fill(stage, renderer.domElement, this.#hud.element);
    this.#session = opening.session ?? 0;
    this.#start = opening.player;
    this.#restart();
    this.#take(opening, this.#player.feet.clone());
    if (this.level.faults.size > 0) this.#hud.say(`${[...this.level.faults][0]}\nImport the map again to mend it.`, { hold: 8 });
    this.#listen(renderer.domElement, leaving);
    const clock = new THREE.Clock();
    renderer.setAnimationLoop(() => this.#frame(renderer, Math.min(clock.getDelta(), 0.25)));
    leaving.addEventListener("abort", () => {
      renderer.setAnimationLoop(null);
      renderer.dispose();
      renderer.forceContextLoss();
      this.sounds.close();
    });
  }

  #listen(canvas: HTMLElement, signal: AbortSignal): void {
    const actions: Record<string, () => unknown> = {
      KeyE: () => (this.#uses = true),
      KeyF: () => (this.#player.flies = !this.#player.flies),
      KeyR: () => this.#restart(),
      KeyM: () => this.sounds.toggleMute(),
    };
    const onKey = (event: KeyboardEvent) => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
      this.#held.add(event.code);
      this.sounds.wake();
      if (!event.repeat) actions[event.code]?.();
    };
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", ({ code }) => this.#held.delete(code), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
    document.addEventListener("pointerlockchange", () => (this.#hud.help.hidden = document.pointerLockElement === canvas), { signal });
    canvas.onmousemove = ({ movementX, movementY, buttons }) => (document.pointerLockElement === canvas || buttons > 0) && this.#turn(-0.12 * movementX, -0.12 * movementY);
    canvas.onclick = () => {
      this.sounds.wake();
      void canvas.requestPointerLock()?.catch(() => {});
    };
  }

  #turn(left: number, upward: number): void {
    this.#player.yaw = THREE.MathUtils.euclideanModulo(this.#player.yaw + left, 360);
    this.#player.pitch = THREE.MathUtils.clamp(this.#player.pitch + upward, -89, 89);
  }

  #restart(): void {
    const { position = [0, 0, 0], yaw = 0, pitch = 0 } = this.#start ?? {};
    Object.assign(this.#player, { yaw, pitch }).feet.fromArray(position).y += 0.02;
    this.#player.velocity.set(0, 0, 0);
    this.#hud.clearFade();
  }

  #frame(renderer: THREE.WebGLRenderer, seconds: number): void {
    const [player, camera] = [this.#player, this.#camera];
    const holds = (code: string) => this.#held.has(code);
    const axis = (more: string, less: string) => Number(holds(more)) - Number(holds(less));
    this.#turn(110 * seconds * axis("ArrowLeft", "ArrowRight"), 80 * seconds * axis("ArrowUp", "ArrowDown"));
    player.advance(seconds, { ahead: axis("KeyW", "KeyS"), right: axis("KeyD", "KeyA"), jumps: holds("Space"), crouches: holds("KeyC"), hurries: holds("ShiftLeft") || holds("ShiftRight") });
    if (player.feet.y < -450 && !player.flies) this.#restart();
    this.#unplayed = Math.min(this.#unplayed + seconds, 1);
    if (!this.#isStepping && this.daemon.state === "open") void this.#step();

    camera.position.copy(player.eyes);
    if (performance.now() < this.#shake.until) camera.position.addScaledVector(new THREE.Vector3().randomDirection(), this.#shake.amplitude / 2);
    camera.rotation.copy(player.facing);
    fitCanvas(renderer, camera);
    const calls = this.level.draw(renderer, camera, seconds);
    this.sounds.hearFrom(camera, (id) => this.level.things.get(id)?.node.position.toArray() ?? this.level.objectOf(id)?.position);
    const place = `${player.feet.toArray().map((along) => along.toFixed(2)).join(" ")} facing ${Math.round(player.yaw)}°`;
    this.#hud.setStatus(this.level.map.name, place, player.flies && "flying", this.#health < 100 && `health ${Math.round(this.#health)}`, counted(this.sounds.playing, "sound"), counted(calls, "draw call"));
  }

  async #step(): Promise<void> {
    const { feet, velocity, yaw, pitch } = this.#player;
    const sent = feet.clone();
    const params = { session: this.#session, position: sent.toArray(), velocity: velocity.toArray(), yaw, pitch, use: this.#uses, seconds: this.#unplayed };
    [this.#isStepping, this.#uses, this.#unplayed] = [true, false, 0];
    try {
      this.#take(await this.daemon.call("play.step", params), sent);
      this.#isStepping = false;
    } catch (error) {
      this.#isStepping = !(error instanceof Failure && error.code === "daemon-unreachable");
      if (this.#isStepping) this.#hud.say(`${(error as Error).message}\nReload the page to go on playing.`, { hold: 10 });
    }
  }

  /** The player has walked on from `sent`, so only what the runtime did to them is taken over. */
  #take({ objects, sounds, effects, player: state }: Happened, sent: THREE.Vector3): void {
    for (const changed of objects) {
      this.level.apply(changed);
      const object = this.level.objectOf(changed.id);
      if (object) this.#collision.apply(changed, object);
    }
    for (const sound of sounds) this.sounds.take(sound);
    const player = this.#player;
    if (player.flies) return;
    player.feet.sub(sent).add(new THREE.Vector3().fromArray(state.position));
    player.push.fromArray(state.push);
    player.gravityFactor = state.gravity;
    this.#health = state.health;
    for (const effect of effects) this.#feel(effect, state);
  }

  #feel({ kind, id, value }: Happened["effects"][number], state: Happened["player"]): void {
    const [player, object, numbers] = [this.#player, this.level.objectOf(id), value as number[]];
    if (kind === "teleport" || kind === "death") Object.assign(player, { yaw: state.yaw, pitch: state.pitch }).feet.fromArray(state.position).y += 0.02;
    if (kind === "death") player.velocity.set(0, 0, 0);
    if (kind === "setVelocity") player.velocity.fromArray(numbers);
    if (kind === "addVelocity") player.velocity.add(new THREE.Vector3().fromArray(numbers));
    if (kind === "damage") this.#hud.fade({ color: [0.7, 0, 0], alpha: 0.3, seconds: 0.4, reveals: true });
    if (kind === "message") this.#hud.say(`${value}`, componentsOf(object, "dh.message")[0]);
    if (kind === "fade") this.#hud.fade(componentsOf(object, "dh.screenFade")[0]);
    if (kind === "shake") this.#shake = { amplitude: numbers[0], until: performance.now() + 1000 * numbers[2] };
    if (kind === "stopShake") this.#shake.until = 0;
  }
}
