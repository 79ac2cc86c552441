import { fill, h } from "../dom.js";
import type { Components } from "./formats.js";

const keys = { WASD: "move", Arrows: "look", Space: "jump", C: "crouch", Shift: "run", E: "use", F: "fly", R: "restart", M: "mute" };
const cssColor = (color: number[]): string => `rgb(${color.map((part) => 255 * part)})`;

export class Hud {
  #where = h("output.where", { ariaLabel: "Where you are", ariaLive: "off" });
  #says = h("p.says");
  #veil = h("div.veil");
  readonly help = h("p.keys", {}, "Click to look around", Object.entries(keys).map(([key, does]) => [h("kbd", {}, key), does]));
  readonly element = h("div.hud", {}, this.#veil, h("div.aim"), this.#says, this.#where, this.help);

  setStatus(...parts: (string | false)[]): void {
    fill(this.#where, parts.filter(Boolean).join(" · "));
  }

  say(text: string, { color = [1, 1, 1], fadeIn = 0, hold = 3, fadeOut = 0.5 }: Components["dh.message"] = {}): void {
    this.#says.textContent = text;
    this.#says.style.color = cssColor(color);
    const whole = fadeIn + hold + fadeOut + 0.01;
    this.#says.animate({ opacity: [0, 1, 1, 0], offset: [0, fadeIn / whole, (fadeIn + hold) / whole, 1] }, { duration: 1000 * whole, fill: "forwards" });
  }

  fade({ color = [0, 0, 0], alpha = 1, seconds = 1, hold = 0, reveals, stays }: Components["dh.screenFade"] = {}): void {
    this.clearFade();
    this.#veil.style.background = cssColor(color);
    const whole = seconds + hold + 0.01;
    const frames = reveals ? { opacity: [alpha, alpha, 0], offset: [0, hold / whole, 1] } : { opacity: [0, alpha, alpha], offset: [0, seconds / whole, 1] };
    this.#veil.animate(frames, { duration: 1000 * whole, fill: stays ? "forwards" : "none" });
  }

  clearFade(): void {
    for (const animation of this.#veil.getAnimations()) animation.cancel();
  }
}
