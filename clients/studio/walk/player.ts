// The player's own movement, in meters, with Source's sizes and speeds.
import * as THREE from "three";

import type { Collision } from "./collision.js";

const [halfWidth, stepHeight, gravity, jumpSpeed] = [0.4064, 0.4572, 15.24, 5.2];
const [standing, crouching] = [1.8288, 0.9144];
const up = new THREE.Vector3(0, 1, 0);

export interface Wishes {
  /** From -1 to 1, as the next is. */
  ahead: number;
  right: number;
  jumps: boolean;
  crouches: boolean;
  hurries: boolean;
}

export class Player {
  readonly feet = new THREE.Vector3();
  readonly velocity = new THREE.Vector3();
  /** These two come from the runtime. */
  readonly push = new THREE.Vector3();
  gravityFactor = 1;
  /** Degrees. */
  yaw = 0;
  pitch = 0;
  flies = false;
  #height = standing;
  #isOnGround = false;
  /** How far the eyes trail after a step up or a crouch. */
  #lag = 0;

  constructor(
    private readonly collision: Collision,
    private readonly isWet: (point: THREE.Vector3) => boolean,
  ) {}

  get eyes(): THREE.Vector3 {
    return this.feet.clone().addScaledVector(up, this.#height - 0.2032 + this.#lag);
  }

  get facing(): THREE.Euler {
    return new THREE.Euler(THREE.MathUtils.degToRad(this.pitch), THREE.MathUtils.degToRad(this.yaw - 90), 0, "YXZ");
  }

  advance(seconds: number, wishes: Wishes): void {
    const steps = Math.ceil(seconds * 120);
    this.collision.focus(this.feet, 3 + 2 * seconds * (12 + this.velocity.length() + this.push.length()));
    for (let step = 0; step < steps; step++) this.#step(seconds / steps, wishes);
  }

  get #half(): THREE.Vector3 {
    return new THREE.Vector3(halfWidth, this.#height / 2, halfWidth);
  }

  #middle(feet = this.feet): THREE.Vector3 {
    return feet.clone().addScaledVector(up, this.#height / 2);
  }

  #step(seconds: number, { ahead, right, jumps, crouches, hurries }: Wishes): void {
    this.#lag *= Math.exp(-14 * seconds);
    const climbs = !jumps && this.collision.touchesLadder(this.#middle(), this.#half.addScalar(0.05)) && (!this.#isOnGround || ahead * (this.pitch + 20) > 0);
    const floats = this.flies || this.isWet(this.#middle());
    const wish = new THREE.Vector3(right, 0, -ahead).normalize().applyEuler(floats ? this.facing : new THREE.Euler(0, this.facing.y, 0));
    if (floats) wish.y += Number(jumps) - Number(crouches);
    else if (climbs) wish.multiplyScalar(0.3).y = ahead * Math.sign(this.pitch + 20);
    wish.multiplyScalar((this.flies ? 12 : floats || climbs ? 3.8 : this.#height < standing ? 1.8 : 4.8) * (hurries ? (this.flies ? 3.5 : 1.7) : 1));
    const { velocity } = this;
    if (floats || climbs) {
      velocity.lerp(wish, 1 - Math.exp(-12 * seconds));
    } else {
      const falling = this.#isOnGround && jumps ? jumpSpeed : velocity.y - gravity * this.gravityFactor * seconds;
      // In the air a player steers a little, and keeps the speed that they were given.
      velocity.lerp(wish, this.#isOnGround || (wish.lengthSq() > 0 && velocity.x ** 2 + velocity.z ** 2 < 70) ? 1 - Math.exp((this.#isOnGround ? -14 : -2) * seconds) : 0).y = Math.max(falling, -89);
    }
    if (this.flies) return void this.feet.addScaledVector(velocity, seconds);
    this.#crouch(crouches && !floats);
    this.#walk(seconds, this.#isOnGround || floats || climbs);
  }

  /** In the air it is the feet that move. */
  #crouch(crouches: boolean): void {
    const growth = (crouches ? crouching : standing) - this.#height;
    if (growth === 0) return;
    if (growth > 0 && this.collision.sweep(this.#middle(), up.clone().multiplyScalar(this.#isOnGround ? growth : -growth), this.#half)) return;
    this.#height += growth;
    if (this.#isOnGround) this.#lag -= growth;
    else this.feet.y -= growth;
  }

  /** Moves `feet` as far as it goes, and says what stopped it. */
  #go(feet: THREE.Vector3, move: THREE.Vector3) {
    const hit = this.collision.sweep(this.#middle(feet), move, this.#half);
    feet.addScaledVector(move, hit?.share ?? 1);
    return hit;
  }

  #slide(from: THREE.Vector3, seconds: number) {
    const [feet, velocity] = [from.clone(), this.velocity.clone()];
    const move = velocity.clone().add(this.push).multiplyScalar(seconds);
    let last: THREE.Vector3 | undefined;
    for (let tries = 0; tries < 5; tries++) {
      const hit = this.#go(feet, move);
      if (!hit) break;
      for (const vector of [move.multiplyScalar(1 - hit.share), velocity]) {
        vector.addScaledVector(hit.normal, Math.max(0, -1.001 * vector.dot(hit.normal)));
        if (last && vector.dot(last) < 0) vector.projectOnVector(last.clone().cross(hit.normal));
      }
      last = hit.normal;
    }
    return { feet, velocity };
  }

  #walk(seconds: number, canStepUp: boolean): void {
    const isFloor = (hit?: { normal: THREE.Vector3 }) => hit !== undefined && hit.normal.y > 0.7;
    const gained = ({ x, z }: THREE.Vector3) => Math.hypot(x - this.feet.x, z - this.feet.z);
    const rises = this.velocity.y + this.push.y > 1;
    if (this.#isOnGround && !rises) this.velocity.y = 0;
    let best = this.#slide(this.feet, seconds);
    if (canStepUp) {
      const raised = this.feet.clone();
      this.#go(raised, up.clone().multiplyScalar(stepHeight));
      const stepped = this.#slide(raised, seconds);
      if (isFloor(this.#go(stepped.feet, up.clone().multiplyScalar(this.feet.y - raised.y))) && gained(stepped.feet) > gained(best.feet) + 1e-4) best = stepped;
    }
    // Stairs and slopes are followed down as well as up.
    const lowered = best.feet.clone();
    const wasOnGround = this.#isOnGround;
    this.#isOnGround = !rises && isFloor(this.#go(lowered, up.clone().multiplyScalar(wasOnGround ? -stepHeight : -0.01)));
    if (this.#isOnGround) best = { feet: lowered, velocity: best.velocity.setY(0) };
    if (wasOnGround && Math.abs(best.feet.y - this.feet.y) > 0.08) this.#lag -= best.feet.y - this.feet.y;
    this.feet.copy(best.feet);
    this.velocity.copy(best.velocity);
  }
}
