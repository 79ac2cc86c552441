// Times the model compiler as a user runs it. docs/performance.md has the method.
import path from "node:path";

import { tubeQc, tubeSmd } from "../support/qc.mjs";
import { corpus, Sandbox } from "../support/sandbox.mjs";
import { hold, removeAndFlush, runDh, time } from "./timing.mjs";

const corpusModels = ["cortana/src/cortana.qc", "mahiro/src/onimai_oyama_mahiro.qc", "paint_bomb/src/prop_paint_bomb.qc"];

const sandbox = new Sandbox();
try {
  /** @param {string} qc */
  const compile = (qc) => time(() => runDh(sandbox, ["compile", qc, "--out", "out"]), () => removeAndFlush(sandbox.path("out")));
  for (const qc of corpus ? corpusModels : []) console.log(`${qc}: ${await compile(path.resolve(corpus ?? "", "models", qc))}`);
  sandbox.write("tube.smd", tubeSmd({ bones: 100, rings: 500, sides: 100 }));
  hold("100,000 triangles on 100 bones, ms", await compile(sandbox.write("tube.qc", tubeQc)), 500);
} finally {
  await sandbox.dispose();
}
