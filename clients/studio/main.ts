import { Daemon, findGrant } from "./daemon.js";
import { fill, h, icon, isTyping } from "./dom.js";
import { Jobs } from "./jobs.js";
import { addressOf, type Page, type Studio } from "./page.js";
import { AvatarsPage } from "./pages/avatars.js";
import { ConvertPage } from "./pages/convert.js";
import { ImportPage } from "./pages/import.js";
import { jobDock, JobsPage } from "./pages/jobs.js";
import { WalkPage } from "./pages/walk.js";
import { spelledOut } from "./text.js";
import { empty } from "./widgets.js";

const pageKinds = { import: ImportPage, walk: WalkPage, avatars: AvatarsPage, convert: ConvertPage, jobs: JobsPage };
const pageNames = Object.keys(pageKinds) as (keyof typeof pageKinds)[];
const reopen = () => ["Run ", h("code", {}, "dh studio"), " to open it again."];

function themeButton(): HTMLElement {
  const root = document.documentElement;
  root.dataset.theme = localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  const onclick = () => localStorage.setItem("theme", (root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark"));
  return h("button.theme", { onclick }, icon("theme"), h("span", {}, "Light or dark"));
}

function connectionBanner(daemon: Daemon): HTMLElement {
  const banner = h("div.banner", { role: "alert", hidden: true });
  daemon.onState.add(() => {
    banner.hidden = daemon.state === "open";
    fill(banner, daemon.state === "gone" ? ["The daemon has stopped or restarted. ", reopen()] : "The connection was lost. Reconnecting…");
  });
  return banner;
}

function route(studio: Studio, main: HTMLElement, links: HTMLElement[]): void {
  const pages = new Map<string, Page>();
  let current: Page | undefined;
  const show = () => {
    const [, wanted, argument = ""] = location.hash.split("/");
    const name = pageNames.find((one) => one === wanted) ?? "import";
    current?.leave?.();
    pages.set(name, (current = pages.get(name) ?? new pageKinds[name](studio)));
    fill(main, current.element);
    links.forEach((link, index) => (link.ariaCurrent = pageNames[index] === name ? "page" : null));
    document.title = `${spelledOut(name)} · DigitalHeaven Source`;
    current.enter(decodeURIComponent(argument));
  };
  addEventListener("hashchange", show);
  addEventListener("keydown", (event) => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || document.pointerLockElement) return;
    links[Number(event.key) - 1]?.click();
    if (event.key !== "/") return;
    event.preventDefault();
    main.querySelector<HTMLElement>("[type=search]")?.focus();
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    main.classList.toggle("dropping", Boolean(current?.take));
  });
  addEventListener("dragleave", () => main.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    main.classList.remove("dropping");
    if (event.dataTransfer?.files.length) current?.take?.([...event.dataTransfer.files]);
  });
  show();
}

// A new link that is pasted into this tab changes only the part after the #.
addEventListener("hashchange", () => location.hash.startsWith("#ticket=") && location.reload());
const theme = themeButton();
const grant = await findGrant();
if (grant) {
  const daemon = new Daemon(grant);
  const studio = { daemon, jobs: new Jobs(daemon) };
  const links = pageNames.map((name, index) => h("a", { href: addressOf(name) }, icon(name), h("span", {}, spelledOut(name)), h("kbd", { ariaHidden: "true" }, `${index + 1}`)));
  const main = h("main");
  const brand = h("div.brand", {}, icon("logo"), h("span", {}, "DigitalHeaven ", h("small", {}, "Source")));
  fill(document.body, h("aside.side", {}, brand, h("nav", {}, links), jobDock(studio), theme), main, connectionBanner(daemon));
  const start = () => daemon.state === "open" && daemon.onState.delete(start) && route(studio, main, links);
  daemon.onState.add(start);
  daemon.connect();
} else {
  fill(document.body, h("main", {}, empty("logo", "This link has been used, or is too old", reopen())));
}
