import { batched, fill, h } from "../dom.js";
import type { Job } from "../jobs.js";
import { addressOf, type Page, type Studio } from "../page.js";
import { counted, duration, lastName, spelledOut } from "../text.js";
import { Failure } from "../daemon.js";
import { button, empty, heading, listing, problem, statusOf } from "../widgets.js";

const kindOf = ({ info }: Job): string => spelledOut(info.method.replace(".", " "));
const dot = ({ info }: Job): HTMLElement => h(`span.dot.${info.state}`);

/** The newest jobs, for every screen. */
export function jobDock({ jobs }: Studio): HTMLElement {
  const dock = h("section.dock", { ariaLabel: "Newest jobs" });
  const rows = Array.from({ length: 4 }, () => h("a", { hidden: true }));
  dock.append(...rows);
  const draw = () => {
    const newest = jobs.newestFirst;
    rows.forEach((row, index) => {
      const job = newest[index];
      row.hidden = !job;
      if (!job) return;
      row.href = addressOf("jobs", `${job.info.id}`);
      fill(row, dot(job), h("b", {}, lastName(job.info.title)), h("small", {}, job.hasEnded ? `${kindOf(job)} · ${job.info.state}` : statusOf(job)), !job.hasEnded && h("progress", { max: 1, value: job.share }));
    });
  };
  jobs.onChange.add(batched(draw));
  return dock;
}

/** Its buttons stay the same elements while it changes, so that they can be clicked. */
class JobRow {
  readonly element: HTMLDetailsElement;
  #title = h("span.title");
  #body = h("div.steps");
  #warnings = h("div");
  #cancel: HTMLElement;
  #drawn = "";
  #warningCount = 0;

  constructor(
    private readonly job: Job,
    { jobs }: Studio,
  ) {
    this.#cancel = button("Cancel", () => jobs.cancel(job));
    const ontoggle = () => void (this.element.open && jobs.complete(job));
    this.element = h("details.job", { ontoggle, open: !job.hasEnded }, h("summary", {}, this.#title, this.#cancel), this.#body, this.#warnings);
  }

  draw(): void {
    const { job } = this;
    const { info, steps, warnings } = job;
    if (this.#drawn === (this.#drawn = `${job.seq} ${info.state}`)) return;
    this.#cancel.hidden = job.hasEnded;
    const facts = [kindOf(job), statusOf(job), job.hasEnded && duration(info.seconds), warnings.length > 0 && counted(warnings.length, "warning")];
    fill(this.#title, dot(job), h("b", { title: info.title }, lastName(info.title)), h("small", {}, facts.filter(Boolean).join(" · ")), !job.hasEnded && h("progress", { max: 1, value: job.share }));
    const rows = steps.map(({ name, summary, seconds }) =>
      h("tr", {}, h("th", { scope: "row" }, spelledOut(name)), h("td", {}, summary ?? (job.hasEnded ? "" : (job.items?.item ?? "…"))), h("td", {}, seconds !== undefined && duration(seconds))),
    );
    fill(this.#body, info.error && problem(new Failure(info.error.code, info.error.message)), h("table", {}, rows));
    if (this.#warningCount !== warnings.length) fill(this.#warnings, listing("Warnings", warnings.map(({ message }) => message)));
    this.#warningCount = warnings.length;
  }
}

export class JobsPage implements Page {
  #list = h("div.jobs");
  #none = empty("jobs", "No jobs yet", "Imports, exports and conversions show here as they run, also those started with ", h("code", {}, "dh"), ".");
  #rows = new Map<Job, JobRow>();
  readonly element = h("section.page", {}, heading("Jobs", "Everything that the daemon is doing, for any client."), this.#none, this.#list);

  constructor(private readonly studio: Studio) {
    studio.jobs.onChange.add(batched(() => this.element.isConnected && this.#draw()));
  }

  enter(id: string): void {
    this.#draw();
    for (const [job, { element }] of this.#rows) if (`${job.info.id}` === id) Object.assign(element, { open: true }).scrollIntoView({ block: "nearest" });
  }

  #draw(): void {
    const jobs = this.studio.jobs.newestFirst;
    this.#none.hidden = jobs.length > 0;
    this.#rows = new Map(jobs.map((job) => [job, this.#rows.get(job) ?? new JobRow(job, this.studio)]));
    [...this.#rows.values()].forEach((row, index) => {
      if (this.#list.children[index] !== row.element) this.#list.insertBefore(row.element, this.#list.children[index] ?? null);
      row.draw();
    });
    while (this.#list.children.length > jobs.length) this.#list.lastChild?.remove();
  }
}
