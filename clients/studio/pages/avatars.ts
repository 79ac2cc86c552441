import type { Result } from "../daemon.js";
import { type Child, fill, h } from "../dom.js";
import type { Outcome } from "../jobs.js";
import { OptionsForm } from "../options.js";
import type { Page, Studio } from "../page.js";
import { lastName, spelledOut } from "../text.js";
import { showRig } from "../view/rig.js";
import { Turntable } from "../view/turntable.js";
import { badge, button, download, empty, facts, heading, listing, picker, problem, showIn, watchIn, withArrowKeys } from "../widgets.js";

type Avatar = Result<"list.avatars">["avatars"][number];

const stateBadge = (state: Avatar["state"]): HTMLElement => badge(spelledOut(state), { exported: "good", outdated: "warn", notExported: "plain" }[state]);

function exportView(result: Outcome<"export.avatar">): Child {
  const count = (number: number) => number.toLocaleString("en");
  return [
    facts({ Triangles: count(result.triangles), Bones: count(result.bones), Jigglebones: count(result.jigglebones), Materials: count(result.materials), Scale: result.scale.toFixed(2), Compiler: result.compiler }),
    listing("Flexes", result.flexes),
    listing("Adjustments", result.adjustments),
    listing("Its licence", Object.entries(result.license).map(([key, value]) => `${spelledOut(key)}: ${value}`)),
    listing("Warnings", result.warnings.map(({ message }) => message)),
  ];
}

export class AvatarsPage implements Page {
  readonly element: HTMLElement;
  #list = withArrowKeys(h("div.chips", { role: "group", ariaLabel: "Avatars" }));
  #stage = h("div.stage");
  #panel = h("aside.panel", { ariaLabel: "Chosen avatar" }, empty("avatars", "Choose an avatar", "Or drop a VRM, GLB, FBX or .unitypackage, with its textures."));
  #options: OptionsForm<"export.avatar">;
  #turntable = new Turntable();
  #chosen = "";

  constructor(private readonly studio: Studio) {
    this.#options = new OptionsForm(studio.daemon, "export.avatar", { first: ["fit", "proportions"], own: ["avatar"] });
    const top = heading("Avatars", "Turn an avatar into a Garry's Mod playermodel.", picker("Export a file", (files) => this.take(files)));
    this.element = h("div.split", {}, h("section.page", {}, top, this.#list, this.#stage), this.#panel);
  }

  enter(): void {
    void this.#load();
  }

  take(files: File[]): void {
    void showIn(this.#stage, async () => {
      const paths = await this.studio.daemon.keep(files);
      const file = paths.find((path) => /\.(vrm|glb|gltf|fbx|unitypackage)$/i.test(path)) ?? paths[0];
      this.#choose({ id: file, name: lastName(file), file, state: "notExported", shared: false }, true);
      return null;
    });
  }

  #load(): Promise<void> {
    return showIn(this.#list, async () => {
      const { avatars, folder } = await this.studio.daemon.call("list.avatars", {});
      if (avatars.length === 0 && !this.#chosen) fill(this.#stage, empty("avatars", "No avatars yet", "Drop one here, or put it in ", h("code", {}, folder), "."));
      if (avatars.length > 0 && !this.#chosen) this.#choose(avatars[0]);
      return avatars.map((avatar) => {
        const onclick = () => {
          this.#choose(avatar);
          for (const other of this.#list.children) other.ariaCurrent = other === chip ? "true" : null;
        };
        const chip = h("button.plain", { tabIndex: -1, title: avatar.file, onclick, ariaCurrent: avatar.id === this.#chosen ? "true" : null }, avatar.name, stateBadge(avatar.state));
        return chip;
      });
    });
  }

  #choose(avatar: Avatar, exportsAtOnce = false): void {
    const { daemon, jobs } = this.studio;
    const outcome = h("div.outcome");
    const saved = (gma: string) => [download(daemon, gma, "Download the .gma"), h("p.path", {}, gma)];
    const share = () => daemon.call("addon.share", { avatar: avatar.id, shared: sharing.checked }).then(() => this.#load(), (error) => fill(outcome, problem(error)));
    const sharing: HTMLInputElement = h("input", { type: "checkbox", checked: avatar.shared, onchange: share });
    const sharingRow = h("label.option", {}, h("span", {}, "Share with the game"), sharing, h("small", {}, "The addon, and any server that you join, can then list and export it."));
    const run = () =>
      showIn(outcome, async () => {
        const { exports: out, game } = daemon.grant.context;
        // A folder of content stands in for the game. Another of Steam's games does not.
        const result = await jobs.run("export.avatar", { avatar: avatar.id, out, game: out && game, ...this.#options.values }, watchIn(outcome, jobs));
        if (this.#chosen === avatar.id) void this.#preview((this.#chosen = result.id), result.gma);
        void this.#load();
        sharing.checked = (await daemon.call("list.avatars", {})).avatars.some(({ id, shared }) => id === result.id && shared);
        return [exportView(result), saved(result.gma)];
      });
    this.#chosen = avatar.id;
    fill(outcome, avatar.gma && saved(avatar.gma));
    fill(this.#panel, h("h2", {}, avatar.name), h("div.actions", {}, button("Export", run, "primary")), outcome, sharingRow, this.#options.element);
    if (avatar.gma) void this.#preview(avatar.id, avatar.gma);
    else fill(this.#stage, empty("avatars", "Not exported yet", "Its playermodel will show here."));
    if (exportsAtOnce) void run();
  }

  /** Read back from the addon, so that it shows what the game will get. */
  async #preview(id: string, gma: string): Promise<void> {
    const { daemon, jobs } = this.studio;
    const place = h("div.fills");
    fill(this.#stage, place);
    await showIn(place, async () => {
      const { files } = await daemon.call("list.files", { game: gma, path: "models" });
      const [path] = files.map((file) => file.path).filter((name) => name.endsWith(".mdl")).sort((one, other) => one.length - other.length);
      const out = `${daemon.grant.scratch}/playermodel.glb`;
      await jobs.run("import.model", { path, game: gma, out });
      const bytes = await (await daemon.read(out)).arrayBuffer();
      if (id !== this.#chosen) return null;
      const layers = await showRig(await this.#turntable.show(bytes, { lookDown: 0.1 }));
      const switches = Object.entries(layers).map(([label, layer]) => h("label", {}, h("input", { type: "checkbox", checked: true, onchange: () => (layer.visible = !layer.visible) }), label));
      return [this.#turntable.canvas, h("div.overlay", {}, switches)];
    });
  }
}
