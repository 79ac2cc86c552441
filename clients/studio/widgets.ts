import { type Daemon, Failure } from "./daemon.js";
import { type Child, fill, h, icon, type IconName } from "./dom.js";
import type { Job, Jobs } from "./jobs.js";
import { lastName, spelledOut } from "./text.js";

const fixes: Record<string, string> = {
  "daemon-unreachable": "Try again once it is back.",
  "game-missing": "Install it with Steam, or run dh studio --game <folder>. A dropped file needs no game.",
  "map-ambiguous": "Name one under Options, as Pick.",
  "output-failed": "Check that the folder can be written and the disk has room.",
  "file-changed": "Wait until it has been saved, and try again.",
  "not-humanoid": "Give it a humanoid rig, or name a rig file under Options.",
  "studiomdl-missing": "Choose the native compiler under Options.",
  "wine-missing": "Choose the native compiler under Options.",
  "limit-exceeded": "Each flag has a field of its name under Options.",
};

export function problem(error: unknown): HTMLElement {
  const code = error instanceof Failure ? error.code : "";
  if (code === "canceled") return h("p.notice", { role: "status" }, "Canceled. Nothing was changed.");
  return h("div.notice.bad", { role: "alert" }, h("p", {}, error instanceof Error ? error.message : `${error}`), fixes[code] && h("p.quiet", {}, fixes[code]));
}

/** Shows in `place` what `work` gives, or why it failed. */
export async function showIn(place: HTMLElement, work: () => Promise<Child>): Promise<void> {
  fill(place, await work().catch(problem));
}

export const heading = (title: string, about: string, ...tools: Child[]): HTMLElement =>
  h("header", {}, h("div", {}, h("h1", {}, title), h("p.quiet", {}, about)), tools);

export const empty = (name: IconName, title: string, ...advice: Child[]): HTMLElement => h("div.empty", {}, icon(name), h("h2", {}, title), h("p", {}, advice));

export const button = (label: string, onclick: () => unknown, kind = "plain"): HTMLButtonElement => h(`button.${kind}`, { type: "button", onclick }, label);

export const badge = (label: string, kind = "plain"): HTMLElement => h(`span.badge.${kind}`, {}, label);

export function picker(label: string, take: (files: File[]) => void): HTMLElement {
  const input = h("input", { type: "file", multiple: true, hidden: true });
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  };
  return h("span", {}, input, h("button.plain", { type: "button", onclick: () => input.click() }, icon("drop"), label));
}

export const facts = (rows: Record<string, Child>): HTMLElement =>
  h("dl", {}, Object.entries(rows).map(([name, value]) => value && [h("dt", {}, name), h("dd", {}, value)]));

export function listing(title: string, lines: string[], most = 200): Child {
  const shown = lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
  return lines.length > 0 && h("details", {}, h("summary", {}, title, badge(`${lines.length}`)), h("ul", {}, shown.map((line) => h("li", {}, line))));
}

export function download(daemon: Daemon, path: string, label: string): HTMLElement {
  const place = h("div");
  const save = async () => {
    const href = URL.createObjectURL(await (await daemon.read(path)).blob());
    h("a", { href, download: lastName(path) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return null;
  };
  return h("div", {}, button(label, () => showIn(place, save)), place);
}

export function statusOf({ info, items, hasEnded }: Job): string {
  if (hasEnded || !info.step) return spelledOut(info.state);
  return [spelledOut(info.step.name), items?.total ? `${items.done} of ${items.total}` : items?.item].filter(Boolean).join(" · ");
}

/** For `Jobs.run`: shows the job's steps in `place` until it ends. */
export function watchIn(place: HTMLElement, jobs: Jobs): (job: Job) => void {
  return (job) => {
    const [status, bar] = [h("span"), h("progress", { max: 1 })];
    const update = () => {
      status.textContent = statusOf(job);
      bar.value = job.share;
      if (job.hasEnded) jobs.onChange.delete(update);
    };
    jobs.onChange.add(update);
    update();
    fill(place, h("div.running", { role: "status" }, status, button("Cancel", () => jobs.cancel(job)), bar));
  };
}

/** Arrow keys move among a grid's or a list's buttons, and Tab passes over all but one. */
export function withArrowKeys(container: HTMLElement): HTMLElement {
  container.tabIndex = 0;
  container.onkeydown = (event) => {
    const items = [...container.querySelectorAll<HTMLElement>(":scope > button:not([hidden])")];
    const columns = getComputedStyle(container).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    const at = items.indexOf(event.target as HTMLElement);
    items[at < 0 ? 0 : at + step]?.focus();
  };
  return container;
}
