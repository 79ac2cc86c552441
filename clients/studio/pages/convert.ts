import type { Params } from "../daemon.js";
import { type Child, fill, h } from "../dom.js";
import type { Outcome } from "../jobs.js";
import { OptionsForm } from "../options.js";
import type { Page, Studio } from "../page.js";
import { lastName, spelledOut } from "../text.js";
import { Turntable } from "../view/turntable.js";
import { button, download, empty, facts, heading, listing, picker, showIn, watchIn } from "../widgets.js";

type Converted = Outcome<"convert.level">;

/** A browser draws the surface of this many without trouble. */
const mostCells = 400_000_000;


const isBuild = (info: Converted): boolean => /schematic|Litematica|Minecraft/.test(info.kind);

function summaryOf({ kind, size, scale, blocks, limits, skipped, unknown, warnings }: Converted): Child {
  const count = (number: number) => number.toLocaleString("en");
  const counts = (table: Record<string, number>) => Object.entries(table).map(([name, number]) => `${name}: ${count(number)}`);
  const shownLimits = Object.entries(limits).filter(([name, limit]) => name === "brushes" || limit.count > limit.most);
  return [
    facts({
      Format: kind,
      Size: `${size.map(count).join(" × ")} blocks`,
      Scale: `${scale}`,
      Blocks: blocks > 0 && count(blocks),
      ...Object.fromEntries(shownLimits.map(([name, limit]) => [spelledOut(name), `${count(limit.count)} of ${count(limit.most)}`])),
    }),
    listing("Left out", counts(skipped)),
    listing("Unknown blocks", counts(unknown)),
    warnings.slice(0, 4).map(({ message }) => h("p.notice.warn", {}, message)),
    listing("More warnings", warnings.slice(4).map(({ message }) => message)),
  ];
}

export class ConvertPage implements Page {
  readonly element: HTMLElement;
  #invitation = empty("convert", "Drop a level or a schematic", "Source, Quake, Doom, Call of Duty, Build, Unreal, Halo and Roblox levels become schematics. Minecraft builds become Source maps.");
  #stage = h("div.stage", {}, this.#invitation);
  #panel = h("aside.panel", { ariaLabel: "Chosen file" }, empty("drop", "No file yet", "Its size shows here before anything is converted."));
  #turntable = new Turntable();
  #file = "";

  constructor(private readonly studio: Studio) {
    const top = heading("Convert", "Game levels to Minecraft, and Minecraft builds to Source.", picker("Open a file", (files) => this.take(files)));
    this.element = h("div.split", {}, h("section.page", {}, top, this.#stage), this.#panel);
  }

  enter(): void {}

  /** The largest is converted. The others, such as its textures, lie beside it. */
  take(files: File[]): void {
    const isCompanion = ({ name }: File) => Number(/\.(mtl|png|jpg|tga|art|dat|lmp|bin)$/i.test(name));
    files.sort((one, other) => isCompanion(one) - isCompanion(other) || other.size - one.size);
    const place = h("div", {}, h("p.quiet", {}, "Copying…"));
    fill(this.#panel, h("h2", {}, files[0].name), place);
    fill(this.#stage, this.#invitation);
    void showIn(place, async () => {
      const [file] = await this.studio.daemon.keep(files);
      this.#open(file, await this.studio.jobs.run("convert.level", { file, list: true }, watchIn(place, this.studio.jobs)));
      return null;
    });
  }

  #open(file: string, listed: Converted): void {
    const { daemon, jobs } = this.studio;
    this.#file = file;
    const own = ["file", "out", "preview", "list", "info", "explain", "alias", "map", "dumpMaterials", "flip"] as const;
    const options = new OptionsForm(daemon, "convert.level", { first: ["format", "scale"], own: [...own] }, ({ schema }) => isBuild(listed) || !/VMF|a build's/.test(schema.description ?? ""));
    const maps = h("select", { ariaLabel: "Map", hidden: listed.maps.length < 2 }, listed.maps.map((name) => h("option", {}, name)));
    const outcome = h("div.outcome");
    const run = (more: Partial<Params<"convert.level">>) =>
      jobs.run("convert.level", { file, map: maps.hidden ? undefined : maps.value, ...options.values, ...more }, watchIn(outcome, jobs));
    const measure = () => showIn(outcome, async () => summaryOf(await run({ info: true })));
    const convert = () =>
      showIn(outcome, async () => {
        const result = await run({});
        const out = result.out ?? "";
        if (!isBuild(listed)) void this.#preview(file, out, result);
        return [summaryOf(result), download(daemon, out, `Download ${lastName(out)}`), result.files.map((path) => h("p.path", {}, `Also written: ${path}`))];
      });
    maps.onchange = options.element.onchange = measure;
    fill(this.#panel, h("h2", {}, lastName(file)), maps, h("div.actions", {}, button("Convert", convert, "primary")), outcome, options.element);
    void measure();
    if (isBuild(listed)) void this.#preview(file, file, listed);
    else fill(this.#stage, empty("convert", "Ready to convert", "Check its size, then press Convert. The blocks will show here."));
  }

  async #preview(input: string, file: string, { size: [width, height, length] }: Converted): Promise<void> {
    const { daemon, jobs } = this.studio;
    const place = h("div.fills", {}, h("p.quiet", {}, "Drawing…"));
    fill(this.#stage, place);
    await showIn(place, async () => {
      if (width * height * length > mostCells) return empty("convert", "Too large to draw", "It converts all the same. A larger scale gives fewer blocks.");
      const out = `${daemon.grant.scratch}/blocks.glb`;
      await jobs.run("convert.level", { file, out });
      const bytes = await (await daemon.read(out)).arrayBuffer();
      if (input !== this.#file) return null;
      await this.#turntable.show(bytes, { lookDown: 0.7 });
      const cut = h("input", { type: "range", min: "1", max: `${height}`, value: `${height}`, oninput: () => this.#turntable.cutAt(cut.valueAsNumber + 0.01) });
      return [this.#turntable.canvas, h("div.overlay", {}, h("label", {}, "Show up to", cut))];
    });
  }
}
