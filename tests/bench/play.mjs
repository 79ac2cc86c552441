// Times the runtime as a user runs it. docs/performance.md has the method.
import path from "node:path";

import { connect, makeSample } from "../support/fixtures.mjs";
import { corpus, Sandbox } from "../support/sandbox.mjs";
import { hold, runDh, time } from "./timing.mjs";

const corpusMaps = [
  "tf2-community/maps/arena_tankwar_a3.bsp",
  "tf2-community/maps/pl_minepit.bsp",
  "neotokyo/maps/ntre_class_tut.bsp",
];
const seconds = 600;

const sandbox = new Sandbox();
try {
  const sources = [(await makeSample(sandbox)).map, ...(corpus ? corpusMaps.map((file) => path.resolve(corpus ?? "", "source", file)) : [])];
  const steps = [{ wait: seconds }];
  const script = sandbox.write("steps.json", JSON.stringify(steps));
  const client = await connect(sandbox);
  /** @type {Record<string, object>} */
  const table = {};
  for (const source of sources) {
    const { map } = await sandbox.json(["import", "source-map", source]);
    const whole = await time(() => runDh(sandbox, ["play", map, "--script", script, "--json"]));
    const { session } = await client.call("play.open", { map });
    table[path.basename(source, ".bsp")] = {
      "dh play": whole,
      "times real time": Math.round((seconds * 1000) / whole),
      "play.run": await time(() => client.runJob("play.run", { map, steps })),
      "a frame's play.step": await time(() => client.call("play.step", { session, seconds: 1 / 60 }), undefined, 601),
      "play.open": await time(() => client.call("play.open", { map })),
    };
    if (source.includes("tankwar")) hold("Ten minutes of arena_tankwar_a3, ms", whole, seconds);
  }
  console.log("Ten minutes of play, in ms:");
  console.table(table);
} finally {
  await sandbox.dispose();
}
