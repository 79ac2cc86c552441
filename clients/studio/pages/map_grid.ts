// A game's maps as cards, with search and filters.
import type { Daemon, Result } from "../daemon.js";
import { fill, h } from "../dom.js";
import { counted } from "../text.js";
import { badge, withArrowKeys } from "../widgets.js";

export type ImportEntry = Result<"list.imports">["imports"][number];

export interface MapItem {
  name: string;
  /** What its game says of it. One that was imported from a file has none. */
  entry?: Result<"list.maps">["maps"][number];
  game?: string;
  imported?: ImportEntry;
}

export function coverFor(name: string): HTMLElement {
  const cover = h("span.cover", { ariaHidden: "true" }, name.match(/^[a-z]{1,4}(?=_)/i)?.[0] ?? name.slice(0, 2));
  cover.style.setProperty("--hue", `${[...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7)}`);
  return cover;
}

export const importBadge = (imported?: ImportEntry): HTMLElement | undefined => imported && (imported.stale ? badge("Stale", "warn") : badge("Imported", "good"));

const categoryOf = ({ entry }: MapItem): string => entry?.category ?? "From files";

export class MapGrid {
  #search = h("input", { type: "search", placeholder: "Search maps", ariaLabel: "Search maps" });
  #category = h("select", { ariaLabel: "Category" });
  #source = h("select", { ariaLabel: "Source" }, Object.entries({ "": "All sources", stock: "Stock", workshop: "Workshop", local: "Local", imported: "Imported" }).map(([value, label]) => h("option", { value }, label)));
  #count = h("span.quiet", { role: "status" });
  #cards = new Map<HTMLElement, MapItem>();
  #wanted = new Set<HTMLElement>();
  #isFetching = false;
  #observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) this.#wanted[isIntersecting ? "add" : "delete"](target as HTMLElement);
    void this.#fetchThumbnails();
  });
  readonly grid = withArrowKeys(h("div.grid", { ariaLabel: "Maps", role: "group" }));
  readonly tools = [this.#search, this.#category, this.#source, this.#count];

  constructor(
    private readonly daemon: Daemon,
    private readonly choose: (item: MapItem) => void,
  ) {
    for (const control of this.tools) control.oninput = () => this.#filter();
  }

  show(items: MapItem[]): void {
    this.#observer.disconnect();
    this.#wanted.clear();
    this.#cards = new Map(items.map((item) => [this.#cardFor(item), item]));
    const categories = [...new Set(items.map(categoryOf))].sort();
    const chosen = this.#category.value;
    fill(this.#category, h("option", { value: "" }, "All categories"), categories.map((name) => h("option", { selected: name === chosen }, name)));
    fill(this.grid, [...this.#cards.keys()]);
    this.#filter();
  }

  /** After their `imported` has changed. */
  refresh(): void {
    for (const [card, { imported }] of this.#cards) fill(card.lastElementChild as Element, importBadge(imported));
    this.#filter();
  }

  #cardFor(item: MapItem): HTMLElement {
    const { name, entry } = item;
    const onclick = () => {
      this.grid.querySelector("[aria-current]")?.removeAttribute("aria-current");
      card.ariaCurrent = "true";
      this.choose(item);
    };
    const card = h("button.card", { onclick, tabIndex: -1 }, coverFor(name), h("b", {}, name), h("small", {}, entry?.addonTitle ?? categoryOf(item)), h("span.mark", {}, importBadge(item.imported)));
    if (entry?.thumbnail) this.#observer.observe(card);
    return card;
  }

  #filter(): void {
    const words = this.#search.value.toLowerCase().split(" ");
    const [category, source] = [this.#category.value, this.#source.value];
    let shown = 0;
    for (const [card, item] of this.#cards) {
      const text = `${item.name} ${item.entry?.addonTitle ?? ""}`.toLowerCase();
      const hasSource = source === "imported" ? item.imported : !source || (item.entry?.source ?? "local") === source;
      card.hidden = !(hasSource && (!category || categoryOf(item) === category) && words.every((word) => text.includes(word)));
      shown += Number(!card.hidden);
    }
    this.#count.textContent = shown === 0 && this.#cards.size > 0 ? "No map matches. Clear the search or a filter." : counted(shown, "map");
  }

  /** One at a time and only those in sight, so that no other request waits behind them. */
  async #fetchThumbnails(): Promise<void> {
    if (this.#isFetching) return;
    this.#isFetching = true;
    for (const card of this.#wanted) {
      this.#wanted.delete(card);
      this.#observer.unobserve(card);
      const { entry, game } = this.#cards.get(card) ?? {};
      const file = await this.daemon.call("files.read", { path: entry?.thumbnail ?? "", game }).catch(() => undefined);
      const picture = h("img.cover", { alt: "", onload: () => card.firstChild?.replaceWith(picture) });
      if (file) picture.src = `data:image/png;base64,${file.base64}`;
    }
    this.#isFetching = false;
  }
}
