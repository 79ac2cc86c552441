// Pictures of an import, from headless Chromium and three.js.
//
//   node tests/browser/render.mjs <GLB or map file> <out.png> [x y z yaw pitch]
//   node tests/browser/render.mjs <a model's GLB> <out.png> [clip seconds]
//
// The view is in Source's units and angles. Without one it is the first player start's, or all of a model.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

import { readGlb } from "../support/gltf.mjs";
import { readJson, repository } from "../support/sandbox.mjs";

export const browserPath = (process.env.PATH ?? "")
  .split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find((file) => fs.existsSync(file));

export const launchBrowser = () =>
  chromium.launch({ executablePath: browserPath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"] });

// Every request is answered from the disk, and none reaches a socket.
const origin = "http://localhost";
const three = path.join(repository, "node_modules/three");
const importMap = { imports: { three: `${three}/build/three.module.js`, "three/addons/": `${three}/examples/jsm/` } };

/** @typedef {import("./viewer.mjs").View} View */

/** @param {number[] | View} view x, y, z, yaw and pitch, or as the viewer takes it @returns {View} */
function sceneView(view) {
  if (!Array.isArray(view)) return view;
  const [x, y, z, yaw, pitch] = view;
  return { position: [x, z, -y].map((units) => units * 0.0254), yaw, pitch };
}

/** A PNG for each view. @param {string} file @param {(number[] | View)[]} views */
export async function render(file, views, width = 960, height = 540) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.route("**/*", (route) => {
      const wanted = decodeURIComponent(new URL(route.request().url()).pathname);
      const body = `<script type="importmap">${JSON.stringify(importMap)}</script>`;
      if (wanted === "/") return route.fulfill({ contentType: "text/html", body });
      return fs.existsSync(wanted) ? route.fulfill({ path: wanted }) : route.fulfill({ status: 404 });
    });
    await page.goto(origin);
    /** @type {string[]} */
    const pictures = await page.evaluate(async ({ viewer, request }) => (await import(viewer)).render(...request), {
      viewer: path.join(repository, "tests/browser/viewer.mjs"),
      request: [origin + path.resolve(file), views.map(sceneView), width, height],
    });
    return pictures.map((url) => Buffer.from(url.split(",")[1], "base64"));
  } finally {
    await browser.close();
  }
}

/** @param {string} file @param {string[]} words */
function usualView(file, [clip, seconds]) {
  /** @type {any[]} */
  const objects = file.endsWith(".glb") ? readGlb(file).json.nodes : readJson(file).objects;
  if (!objects[0].id && !objects[0].extras?.id) return { yaw: 150, pitch: 15, clip, seconds: Number(seconds ?? 0) };
  const spawn = objects
    .map((object) => object.entity ?? object.extras?.entity)
    .find((entity) => entity?.classname?.startsWith("info_player_"));
  const [x, y, z] = (spawn?.origin ?? "0 0 0").split(" ").map(Number);
  return [x, y, z + 64, Number(spawn?.angles?.split(" ")[1] ?? 0), 0];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [file, out, ...view] = process.argv.slice(2);
  const [picture] = await render(file, [view.length === 5 ? view.map(Number) : usualView(file, view)]);
  fs.writeFileSync(out, picture);
}
