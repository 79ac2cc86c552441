import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";

import { Sandbox } from "../support/sandbox.mjs";
import { browserPath, render } from "./render.mjs";

const side = 200;
const skip = browserPath ? false : "there is no chromium on the PATH";

/** The mean colour around a place, given in fractions from the top left. */
function colorAt(png, x, y) {
  const { data } = PNG.sync.read(png);
  const sum = [0, 0, 0];
  for (let pixel = 0; pixel < 100; pixel++) {
    const offset = 4 * ((y * side - 5 + Math.floor(pixel / 10)) * side + x * side - 5 + (pixel % 10));
    sum.forEach((_, channel) => (sum[channel] += data[offset + channel] / 100));
  }
  return sum;
}

test("three.js draws the sample upright, unmirrored, and lit at its lamps", { skip }, async (t) => {
  const { glb, pallet } = await new Sandbox(t).json(["demo"]);
  const atSign = [-64, 80, 64, 90, 0];
  const upAt = (x, y) => [x, y, 64, 0, -90];
  for (const { map } of [glb, pallet]) {
    const [sign, ...ceilings] = await render(map, [atSign, upAt(-125, 60), upAt(-40, -100), upAt(125, -50)], side, side);
    const isRed = ([r, g, b]) => r > 200 && g < 60 && b < 60;
    const corners = [[0.125, 0.125], [0.875, 0.125], [0.125, 0.875], [0.875, 0.875]];
    assert.deepEqual(corners.map(([x, y]) => isRed(colorAt(sign, x, y))), [true, false, false, false], map);

    const [warm, far, cool] = ceilings.map((picture) => colorAt(picture, 0.5, 0.5));
    assert.ok(warm[0] > 2 * far[0] && warm[0] > warm[2] + 20 && cool[2] > cool[0] + 20, `${map}: ${warm}; ${far}; ${cool}`);
  }
});
