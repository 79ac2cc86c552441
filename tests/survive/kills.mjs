// kill -9 at 100 random moments.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Sandbox, until } from "../support/sandbox.mjs";
import { assertNoLeftovers, productsIn, writingJobs } from "./jobs.mjs";

/** @param {string} folder */
function processesNaming(folder) {
  return fs.readdirSync("/proc").filter((pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(folder);
    } catch {
      return false;
    }
  });
}

for (const name of ["pallet", "glb", "avatar", "schematic"]) {
  test(`${name}: each file stays whole, and the next run finishes`, async (t) => {
    const sandbox = new Sandbox(t);
    const words = (await writingJobs(sandbox))[name];
    const out = sandbox.path("out");
    /** @type {Map<string, Buffer>[]} */
    const clean = [];
    let duration = 0;
    for (const version of [0, 1, 0, 1]) {
      const start = performance.now();
      await sandbox.json(words(out, version));
      duration = performance.now() - start;
      clean[version] = productsIn(out);
    }

    let interrupted = 0;
    for (let round = 0; interrupted < 25; ++round) {
      assert.ok(round < 500, "The jobs end before they can be killed.");
      const version = round % 2;
      const client = sandbox.start([...words(out, version), "--json"]);
      await sleep(Math.random() * duration);
      process.kill(sandbox.record().pid, "SIGKILL");
      const { code, stdout } = await client.exit;
      if (code !== 0) assert.equal(JSON.parse(stdout).error.code, "daemon-unreachable");
      interrupted += Number(code !== 0);
      // A client that came after the kill has started another daemon.
      await sandbox.run(["stop"]);
      await until(() => processesNaming(sandbox.folder).length === 0);

      const left = productsIn(out);
      for (const file of clean[0].keys()) {
        if (clean[1].has(file)) assert.ok(clean.some((files) => left.get(file)?.equals(files.get(file) ?? Buffer.alloc(0))), file);
      }
      await sandbox.json(words(out, version));
      assert.deepEqual([...productsIn(out).keys()], [...clean[version].keys()]);
      for (const [file, bytes] of productsIn(out)) assert.ok(clean[version].get(file)?.equals(bytes), file);
      assertNoLeftovers(out, sandbox.path("state"));
    }
  });
}
