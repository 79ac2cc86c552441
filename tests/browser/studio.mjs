// Studio in headless Chromium, against a sandbox's own daemon.
import { launchBrowser } from "./render.mjs";

/** @typedef {import("playwright-core").Page} Page */

/**
 * `faults` gathers what the page throws or complains of, such as a breach of its security policy.
 * @param {import("../support/sandbox.mjs").Sandbox} sandbox
 * @param {{ words?: string[], env?: Record<string, string>, width?: number, height?: number, colorScheme?: "light" | "dark" }} [options]
 */
export async function openStudio(sandbox, { words = [], env, width = 1200, height = 700, colorScheme } = {}) {
  const link = (await sandbox.run(["studio", "--no-open", ...words], { env })).stdout.trim();
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width, height }, colorScheme });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(new URL(link).origin) || faults.push(request.url()));
  return { browser, page, link, faults };
}

/** What the corner of a walk says. @param {Page} page */
export async function whereabouts(page) {
  const text = (await page.getByLabel("Where you are").filter({ hasText: "draw call" }).textContent({ timeout: 120_000 })) ?? "";
  const [x, y, z, yaw, sounds, calls] = (text.match(/(\S+) (\S+) (\S+) facing (\d+)°.* (\d+) sounds? · ([\d,]+) draw/) ?? []).slice(1).map((number) => Number(number.replace(",", "")));
  return { x, y, z, yaw, sounds, calls };
}

/** Holds a key until the player is where `isThere` wants them. @param {Page} page @param {string} key @param {(now: Awaited<ReturnType<typeof whereabouts>>) => boolean} isThere */
export async function holdUntil(page, key, isThere) {
  await page.keyboard.down(key);
  for (const deadline = Date.now() + 60_000; !isThere(await whereabouts(page)); ) {
    if (Date.now() > deadline) throw new Error(`${key} led only to ${JSON.stringify(await whereabouts(page))}`);
  }
  await page.keyboard.up(key);
}
