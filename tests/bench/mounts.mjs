// Times mounting and listing on a generated Steam install, and on one ten times its size.
import { setTimeout as sleep } from "node:timers/promises";

import { connect, makeInstall, typicalInstall } from "../support/fixtures.mjs";
import { Sandbox } from "../support/sandbox.mjs";
import { daemonMegabytes, hold, removeAndFlush, runDh, time } from "./timing.mjs";

/** @param {number} scale */
async function measure(scale) {
  const sandbox = new Sandbox();
  const dh = (/** @type {string[]} */ ...words) => runDh(sandbox, words);
  const emptyOutput = () => removeAndFlush(sandbox.path("out"));
  try {
    await makeInstall(sandbox, Object.fromEntries(Object.entries(typicalInstall).map(([key, count]) => [key, count * scale])));
    emptyOutput();
    await sleep(100);
    const cold = await time(() => dh("list", "maps"), () => dh("stop"));
    const megabytes = daemonMegabytes(sandbox, "VmHWM");
    const client = await connect(sandbox);
    return {
      "cold list maps": cold,
      "peak MB": megabytes,
      "warm list maps": await time(() => dh("list", "maps")),
      "warm list.maps by RPC": await time(() => client.call("list.maps", { settings: { steamRoot: sandbox.path("Steam") } })),
      "list games": await time(() => dh("list", "games")),
      "files which": await time(() => dh("files", "which", "maps/two_rooms.bsp")),
      "files list, one folder": await time(() => dh("files", "list", "materials/props_pack100")),
      "files list, all": scale === 1 ? await time(() => dh("files", "list"), undefined, 3) : undefined,
      "files extract, one folder": await time(() => dh("files", "extract", "materials/props_pack100", "--out", "out"), emptyOutput),
      "import by name": await time(() => dh("import", "source-map", "two_rooms", "--out", "out"), emptyOutput),
    };
  } finally {
    await sandbox.dispose();
  }
}

const [typical, tenfold] = [await measure(1), await measure(10)];
console.log("A generated Steam install, in ms; cold includes starting dhd:");
const keys = /** @type {(keyof typeof typical)[]} */ (Object.keys(typical));
console.table(Object.fromEntries(keys.map((key) => [key, { typical: typical[key], "ten times": tenfold[key] }])));
hold("Cold mount and catalogue, ms", typical["cold list maps"], 200);
hold("Its peak, MB", typical["peak MB"], 150);
hold("Warm list maps, ms", typical["warm list maps"], 20);
for (const key of /** @type {const} */ (["cold list maps", "warm list maps", "peak MB"])) {
  hold(`Ten times the install, ${key}, ratio`, tenfold[key] / typical[key], 12);
}
