// Times the export of avatars as a user runs it. docs/performance.md has the method.
import path from "node:path";

import { humanBones, humanVrm } from "../support/avatars.mjs";
import { connect } from "../support/fixtures.mjs";
import { corpus, Sandbox } from "../support/sandbox.mjs";
import { daemonMegabytes, hold, removeAndFlush, runDh, time } from "./timing.mjs";

const sandbox = new Sandbox();
try {
  const client = await connect(sandbox);
  const out = sandbox.path("out");
  /** @param {string} avatar */
  const run = (avatar) => runDh(sandbox, ["export", "source", avatar, "--out", out]);
  /** @param {string} avatar */
  const anew = (avatar) => time(() => run(avatar), () => removeAndFlush(out));
  if (corpus) {
    for (const name of ["cool_loops.vrm", "godette.vrm", "mannequin.glb"]) console.log(`${name}: ${await anew(path.resolve(corpus, "avatars", name))}`);
    const avatar = path.resolve(corpus, "avatars/rpm_male.glb");
    console.log(`rpm_male.glb through RPC: ${await time(() => client.runJob("export.avatar", { avatar, out }), () => removeAndFlush(out))}`);
    hold("rpm_male.glb, ms", await anew(avatar), 1000);
    hold("rpm_male.glb unchanged, ms", await time(() => run(avatar)), 50);
  }
  const large = sandbox.write("large.vrm", humanVrm({ sides: 39, materials: 8 }));
  hold("100,000 triangles, ms", await anew(large), 2000);
  hold("100,000 triangles unchanged, ms", await time(() => run(large)), 50);
  const huge = sandbox.write("huge.vrm", humanVrm({ bones: humanBones({ hair: 68 }), materials: 60, sides: 23 }));
  console.log(`318,000 triangles, 301 bones, 60 materials: ${await anew(huge)}, ${daemonMegabytes(sandbox, "VmHWM")} MB`);
  client.socket.close();
} finally {
  await sandbox.dispose();
}
