// Real sources against what studiomdl made of them. docs/compile.md explains each difference that is let through.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { compareModels } from "../support/model_comparison.mjs";
import { contentsOf, corpus, needsCorpus, Sandbox } from "../support/sandbox.mjs";
import { readModel } from "../support/studio.mjs";

const bounds = { "mdl.sequences.bounds": 6 };
const withoutFlexes = { ...bounds, "mdl.flexNames.length": 1, "mdl.rules.length": 1, "mdl.mouths.flex": 1, "strips.meshes": 3, "corner.flex": 732 };
/** How many values of each field differ. */
const twins = [
  ["scorpio", "scorpio", withoutFlexes],
  ["scorpio", "scorpio_npc", withoutFlexes],
  ["scorpio", "scorpio_c_arms", {}],
  ["cortana", "cortana", { ...bounds, "corner.handedness": 78 }],
  ["cortana", "cortana_c_arms", {}],
  ["mahiro", "onimai_oyama_mahiro", { ...bounds, "mdl.bones.angles": 19, "mdl.bones.angleStep": 11, "corner.handedness": 120 }],
  ["mahiro", "onimai_oyama_mahiro_c_arms", {}],
  ["paint_bomb", "prop_paint_bomb", { "mdl.version": 1 }],
  ["suit_charger", "suit_charger001", { "corner.handedness": 2 }],
];

for (const [set, name, expected] of twins) {
  test(`${name} compiles to what studiomdl made`, needsCorpus, async (t) => {
    const sandbox = new Sandbox(t);
    const folder = path.join(corpus, "models", set);
    for (const [file, bytes] of contentsOf(path.join(folder, "src"))) sandbox.write(file, bytes);
    const qc = sandbox.path(`${name}.qc`);
    if (expected === withoutFlexes) {
      // Its author published no VTA files.
      assert.match((await sandbox.run(["compile", qc])).stderr, /line 15: there is no scorpio_face\.vta/);
      fs.writeFileSync(qc, fs.readFileSync(qc, "utf8").replace(/flexfile[^}]*}|^\s*%.*/gm, ""));
    }
    const { files } = await sandbox.json(["compile", qc, "--out", "out", "--sources", "again"]);
    const stem = files.find((file) => file.endsWith(".mdl")).slice(0, -".mdl".length);
    const found = Object.entries(compareModels(readModel(stem), readModel(path.join(folder, "compiled", path.basename(stem)))));
    assert.deepEqual(Object.fromEntries(found.map(([field, lines]) => [field, lines.length])), expected, found.map(([, lines]) => lines[0]).join("\n"));

    // What studiomdl would be given compiles to the same model.
    await sandbox.json(["compile", `again/${path.basename(stem)}/model.qc`, "--out", "second"]);
    assert.deepEqual(compareModels(readModel(stem.replace(sandbox.path("out"), sandbox.path("second"))), readModel(stem)), {});
  });
}

test("the game's own skeleton, IK chains, hitboxes and ragdoll compile", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const folder = path.join(corpus, "models/valvebiped");
  const sources = contentsOf(path.join(folder, "src"));
  for (const [file, bytes] of sources) if (!file.startsWith("female/")) sandbox.write(path.basename(file), bytes);
  sandbox.write("ragdoll_pose.smd", sources.get("male/Ragdoll.smd"));
  const includes = ["commonbones", "standardikchains", "hitbox", "ragdoll"].map((name) => `$include ${name}.qci`);
  await sandbox.json(["compile", sandbox.write("man.qc", ["$modelname man", "$body body ragdoll", ...includes].join("\n"))]);
  const { mdl, physics } = readModel(sandbox.path("models/man"));
  assert.deepEqual([mdl.bones.length, mdl.ikChains.length, mdl.hitboxSets[0].boxes.length, physics.solids.length], [56, 4, 17, 15]);
  const friction = Object.fromEntries(physics.blocks.find(({ kind }) => kind === "animatedfriction").keys);
  assert.deepEqual([friction.animfrictiontimehold, friction.animfrictiontimeout], ["0.000000", "0.300000"]);
});
