// Studio's pages, against the real daemon.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";

import { humanGlb } from "../support/avatars.mjs";
import { holdSamplePallet, makeInstall, makeSample } from "../support/fixtures.mjs";
import { roomMap } from "../support/levels.mjs";
import { filesUnder, Sandbox } from "../support/sandbox.mjs";
import { readNbt } from "../support/schematic.mjs";
import { browserPath } from "./render.mjs";
import { openStudio } from "./studio.mjs";

const skip = browserPath ? false : "there is no chromium on the PATH";

async function opened(t, sandbox, words = []) {
  const studio = await openStudio(sandbox, { words });
  t.after(() => studio.browser.close());
  const { page } = studio;
  const go = async (name) => {
    await page.getByRole("navigation").getByRole("link", { name }).click();
    await page.getByRole("heading", { name, exact: true }).waitFor();
  };
  const drop = (name, content) => page.locator("[type=file]").setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  return { ...studio, go, drop, press: (name) => page.getByRole("button", { name, exact: true }).click(), see: (text) => page.getByText(text).first().waitFor() };
}

test("the sample is imported, goes stale, and is imported again, all from the keyboard", { skip }, async (t) => {
  const sandbox = new Sandbox(t);
  const { game } = await makeSample(sandbox);
  sandbox.write("sample/maps/thumb/two_rooms.png", PNG.sync.write(new PNG({ width: 4, height: 4 })));
  const { page, link, faults, press, see } = await opened(t, sandbox, ["--game", game]);
  await page.goto(link);
  await page.locator(".card img").waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("ROOMS");
  for (const key of ["Tab", "Tab", "Tab", "ArrowRight", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await see("Everything that it uses was found.");
  await page.getByLabel("Newest jobs").getByText("Import map · succeeded").waitFor();
  assert.ok(fs.existsSync(sandbox.path("imported/local.maps/two_rooms/maps/two_rooms.map.json")));

  fs.rmSync(path.join(game, "materials/sample/bricks.vmt"));
  await page.reload();
  await page.getByRole("button", { name: /two_rooms.*Stale/ }).click();
  await page.getByText("Options").click();
  await page.getByLabel("Max texture size").fill("4");
  await press("Re-import");
  await see("Missing: 1 material.");
  assert.equal(PNG.sync.read(fs.readFileSync(sandbox.path("imported/local.games/sample/textures/sample/tiles.png"))).width, 4);
  assert.deepEqual(faults, []);
});

test("a job of the command line shows, outlives a reload and a dropped line, and is canceled", { skip }, async (t) => {
  const sandbox = new Sandbox(t);
  const { game, map } = await makeSample(sandbox);
  t.after(await holdSamplePallet(sandbox.path("imported")));
  const { page, link, go, press, see } = await opened(t, sandbox);
  await page.addInitScript(() => {
    const Real = WebSocket;
    window.WebSocket = class extends Real {
      constructor(...given) {
        super(...given);
        window.line = this;
      }
    };
  });
  await page.goto(link);
  await go("Jobs");
  const command = sandbox.start(["import", "source-map", map, "--game", game]);
  await see(/47 faces/);
  await page.reload();
  await see(/47 faces/);
  await page.evaluate(() => window.line.close());
  await see("Reconnecting");
  await page.getByText("Reconnecting").waitFor({ state: "hidden" });
  await press("Cancel");
  await see(/Import map · Canceled/);
  assert.equal(await page.getByRole("rowheader", { name: "Mount" }).count(), 1);
  assert.equal((await command.exit).code, 1);
  

  await sandbox.json(["stop"]);
  await sandbox.json(["status"]);
  await see(/stopped or restarted. Run dh studio/);
});

test("a dropped avatar is exported and shown, and a dropped level converted and downloaded", { skip }, async (t) => {
  const sandbox = new Sandbox(t);
  const { page, link, faults, go, drop, press, see } = await opened(t, sandbox);
  await page.goto(link);
  await see("No Source game was found");
  await go("Avatars");
  await drop("föx 1.glb", humanGlb());
  await see("Ragdoll hulls");
  await page.getByLabel("Avatars", { exact: true }).getByText("Exported").waitFor();
  assert.equal(filesUnder(sandbox.folder).filter((file) => file.endsWith(".gma")).length, 1);

  await go("Convert");
  await drop("notes.txt", "hello");
  await page.getByRole("alert").getByText("notes.txt is no level").waitFor();
  await drop("room.map", roomMap());
  await see("10 × 6 × 10 blocks");
  await page.getByLabel(/^Scale/).fill("16");
  await page.keyboard.press("Tab");
  await see("20 × 12 × 20 blocks");
  await press("Convert");
  await see("Show up to");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download room.schem")]);
  assert.equal(readNbt(fs.readFileSync(await download.path())).Width, 20);
  assert.deepEqual(faults, []);
});

test("of a thousand maps only those in sight are drawn, and markup in a title stays text", { skip }, async (t) => {
  const sandbox = new Sandbox(t);
  const game = await makeInstall(sandbox, { folders: 2, vpkSets: 2, addons: 8, files: 2000, looseFiles: 100, maps: 1000 });
  const markup = '<img src=x onerror="document.title=1"><b>bold';
  for (const file of filesUnder(sandbox.path("Steam")).filter((name) => name.endsWith("addon.gma")).map((name) => sandbox.path("Steam", name)))
    fs.writeFileSync(file, fs.readFileSync(file, "latin1").replace(/Addon \d+/, markup), "latin1");
  fs.copyFileSync((await makeSample(sandbox)).map, path.join(game, "maps/<i>slanted.bsp"));
  const { page, link, faults, see } = await opened(t, sandbox);
  await page.goto(link);
  await see("1,001 maps");
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const drawn = await page.locator(".card b").evaluateAll((names) => names.filter((name) => name.checkVisibility({ contentVisibilityAuto: true })).length);
  assert.ok(drawn > 0 && drawn < 100, `${drawn}`);
  await page.getByLabel("Source", { exact: true }).selectOption("workshop");
  await page.getByRole("button", { name: markup }).first().click();
  await page.getByLabel("Source", { exact: true }).selectOption("");
  await page.getByRole("searchbox").fill("<i>");
  await page.getByRole("button", { name: "<i>slanted" }).click();
  assert.deepEqual([await page.locator("main i, main img[src=x]").count(), faults], [0, []]);
});

test("a link works once", { skip }, async (t) => {
  const { browser, page, link, see } = await opened(t, new Sandbox(t));
  await page.goto(link);
  await see("Choose a map");
  assert.ok(!page.url().includes("ticket"));
  assert.deepEqual(await page.context().cookies(), []);
  const other = await browser.newPage();
  await other.goto(link);
  await other.getByText("This link has been used").waitFor();
});
