import { fill, h } from "../dom.js";
import { addressOf, type Page, type Studio } from "../page.js";
import { Walk } from "../walk/walk.js";
import { empty, heading, problem, showIn } from "../widgets.js";
import { coverFor, importBadge } from "./map_grid.js";

export class WalkPage implements Page {
  readonly element = h("div.fills");
  #leaving = new AbortController();

  constructor(private readonly studio: Studio) {}

  enter(file: string): void {
    const { signal } = (this.#leaving = new AbortController());
    if (!file) return this.#list();
    const stage = h("div.walk", {}, empty("walk", "Loading the map…"));
    fill(this.element, stage);
    Walk.open(this.studio.daemon, file, stage, signal).catch((error) => fill(stage, problem(error)));
  }

  leave(): void {
    this.#leaving.abort();
  }

  #list(): void {
    const { daemon } = this.studio;
    const place = h("div");
    fill(this.element, h("section.page", {}, heading("Walk", "Go inside an imported map, with its doors, lifts and sounds."), place));
    void showIn(place, async () => {
      const maps = (await daemon.call("list.imports", { out: daemon.grant.context.out })).imports.filter(({ pallet }) => pallet);
      if (maps.length === 0) return empty("walk", "Nothing to walk through yet", h("a", { href: addressOf("import") }, "Import a map"), " as a pallet, and it will be here.");
      return h("div.grid", {}, maps.map((map) => h("a.card", { href: addressOf("walk", map.file) }, coverFor(map.name), h("b", {}, map.name), h("small", {}, map.pallet), h("span.mark", {}, map.stale && importBadge(map)))));
    });
  }
}
