import type { Params } from "../daemon.js";
import { type Child, fill, h } from "../dom.js";
import { OptionsForm } from "../options.js";
import { addressOf, type Page, type Studio } from "../page.js";
import { byteSize, lastName } from "../text.js";
import { button, empty, heading, picker, problem, showIn, watchIn } from "../widgets.js";
import { type ImportEntry, importBadge, MapGrid, type MapItem } from "./map_grid.js";
import { reportPathOf, reportView } from "./report.js";

const staleReasons = {
  importer: "A newer importer would do better.",
  map: "The map has changed since it was imported.",
  content: "A file that it uses has changed.",
  output: "Some of its output is gone.",
};

/** A pallet, which can be walked, goes before a GLB. */
const importOf = (imports: ImportEntry[], name: string): ImportEntry | undefined =>
  imports.filter((one) => one.name === name).sort((one, other) => Number(!one.pallet) - Number(!other.pallet))[0];

export class ImportPage implements Page {
  readonly element: HTMLElement;
  #games = h("select", { ariaLabel: "Game", onchange: () => this.#load() });
  #notice = h("div");
  #panel = h("aside.panel", { ariaLabel: "Chosen map" }, empty("import", "Choose a map", "Or drop a .bsp, .gma or .zip anywhere on this page."));
  #maps: MapGrid;
  #options: OptionsForm<"import.map">;
  #items: MapItem[] = [];
  #hasGames = false;

  constructor(private readonly studio: Studio) {
    this.#maps = new MapGrid(studio.daemon, (item) => this.#choose(item));
    this.#options = new OptionsForm(studio.daemon, "import.map", { first: ["format"], own: ["map", "game", "out"] });
    const top = heading("Import", "Bring a map out of its game, whole and interactive.", picker("Import a file", (files) => this.take(files)));
    this.element = h("div.split", {}, h("section.page", {}, top, h("div.tools", {}, this.#games, this.#maps.tools), this.#notice, this.#maps.grid), this.#panel);
    let newest = 0;
    // Whoever imported it.
    studio.jobs.onChange.add(() => {
      const ended = studio.jobs.newestFirst.filter((job) => job.hasEnded && job.info.method === "import.map").reduce((sum, { info }) => sum + info.id, 0);
      if (newest !== (newest = ended) && this.element.isConnected && this.#hasGames) this.#markImports().catch(() => {});
    });
  }

  enter(): void {
    (this.#hasGames ? this.#markImports() : this.#findGames()).catch((error) => fill(this.#notice, problem(error)));
  }

  take(files: File[]): void {
    const place = h("div", {}, h("p.quiet", {}, "Copying…"));
    fill(this.#panel, h("h2", {}, files[0].name), place);
    void showIn(place, async () => {
      for (const map of await this.studio.daemon.keep(files)) this.#choose({ name: lastName(map), game: this.#games.value || undefined }, map);
      return null;
    });
  }

  async #findGames(): Promise<void> {
    const { daemon } = this.studio;
    const { games } = await daemon.call("list.games", {});
    const given = daemon.grant.context.game;
    const isGiven = ({ id, alias }: (typeof games)[number]) => [id, alias].includes(given ?? "gmod");
    const own = given && !games.some(isGiven) && h("option", { value: given }, lastName(given) || given);
    fill(this.#games, own, games.map((game) => h("option", { value: game.id, selected: isGiven(game) }, game.title)));
    this.#games.hidden = !this.#games.value;
    this.#hasGames = true;
    await this.#load();
  }

  async #load(): Promise<void> {
    const game = this.#games.value;
    let items: MapItem[] = [];
    await showIn(this.#notice, async () => {
      if (!game) return empty("import", "No Source game was found", "Drop a map here, which needs none. To list a game's maps, install it with Steam or run ", h("code", {}, "dh studio --game <folder>"), ".");
      items = (await this.studio.daemon.call("list.maps", { game })).maps.filter(({ hidden }) => !hidden).map((entry) => ({ name: entry.name, entry, game }));
      return items.length === 0 && empty("import", "This game has no maps", "Choose another, or drop a map here.");
    });
    if (game !== this.#games.value) return;
    this.#maps.show((this.#items = items));
    await this.#markImports();
  }

  async #markImports(): Promise<ImportEntry[]> {
    const { daemon } = this.studio;
    const { imports } = await daemon.call("list.imports", { out: daemon.grant.context.out });
    const known = new Set(this.#items.map(({ name }) => name));
    const others = [...new Set(imports.map(({ name }) => name))].filter((name) => !known.has(name));
    this.#items.unshift(...others.map((name) => ({ name })));
    for (const item of this.#items) item.imported = importOf(imports, item.name);
    if (others.length > 0) this.#maps.show(this.#items);
    else this.#maps.refresh();
    return imports;
  }

  /** A dropped `file` is imported at once. */
  #choose(item: MapItem, file?: string): void {
    const { daemon, jobs } = this.studio;
    const [mark, actions, outcome] = [h("span"), h("div.actions"), h("div.outcome")];
    let { imported } = item;
    const run = (more: Partial<Params<"import.map">> = {}) =>
      showIn(outcome, async () => {
        const own = { map: file ?? item.name, game: item.game, out: daemon.grant.context.out };
        const source = item.entry || file ? own : ((imported?.request as Params<"import.map"> | undefined) ?? own);
        const { map } = await jobs.run("import.map", { ...source, ...this.#options.values, ...more }, watchIn(outcome, jobs));
        imported = (await this.#markImports()).find((one) => one.file === map);
        return describe();
      });
    const describe = async (): Promise<Child> => {
      fill(mark, importBadge(imported));
      const canRun = item.entry ?? file ?? imported?.request;
      const canWalk = imported?.pallet && !imported.stale;
      fill(actions, imported?.pallet && h(`a.button.${canWalk ? "primary" : "plain"}`, { href: addressOf("walk", imported.file) }, "Walk"),
        Boolean(canRun) && button(imported ? "Re-import" : "Import", () => run(), canWalk ? "plain" : "primary"));
      if (!imported) return null;
      const report = await (await daemon.read(reportPathOf(imported.file))).json();
      const mountToo = (game: string, title: string) => button(`Import with ${title}`, () => run({ mount: [...(this.#options.values.mount ?? []), game] }));
      return [imported.reason && h("p.notice.warn", {}, staleReasons[imported.reason]), reportView(report, mountToo), h("p.path", {}, imported.file)];
    };
    const { entry } = item;
    const about = entry && h("p.quiet", {}, [entry.addonTitle, entry.category, entry.source, byteSize(entry.size)].filter(Boolean).join(" · "));
    fill(this.#panel, h("h2", {}, item.name, mark), about, actions, outcome, this.#options.element);
    void (file ? run() : showIn(outcome, describe));
  }
}
