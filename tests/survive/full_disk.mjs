// A disk that fills at each stage of a job. It mounts a tmpfs, so run it under `unshare --map-root-user --mount`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";

import { contentsOf, Sandbox } from "../support/sandbox.mjs";
import { assertNoLeftovers, writingJobs } from "./jobs.mjs";

const diskBytes = 16 << 20;

/** @param {string} disk @param {number} room in bytes */
function fillBut(disk, room) {
  assert.throws(() => fs.writeFileSync(`${disk}/filler`, Buffer.alloc(diskBytes)), /ENOSPC/);
  fs.truncateSync(`${disk}/filler`, fs.statSync(`${disk}/filler`).size - room);
}

for (const full of ["out", "state"]) {
  for (const name of ["pallet", "glb", "avatar", "schematic"]) {
    test(`${name}, with the ${full} folder's disk full`, async (t) => {
      const sandbox = new Sandbox();
      const [disk, out] = [sandbox.path(full), sandbox.path("out/files")];
      fs.mkdirSync(disk, { mode: 0o700 });
      execFileSync("mount", ["-t", "tmpfs", "-o", `size=${diskBytes},mode=700`, "none", disk]);
      t.after(async () => {
        await sandbox.run(["stop"]);
        execFileSync("umount", [disk]);
        await sandbox.dispose();
      });
      const words = (await writingJobs(sandbox))[name];
      await sandbox.json(words(out, 1));
      const before = contentsOf(out);

      for (let room = 0; ; room = room * 2 + 4096) {
        fillBut(disk, room);
        const { code, stdout } = await sandbox.run([...words(out, 0), "--json"]);
        assertNoLeftovers(out, sandbox.path("state"));
        if (code === 0) return assert.ok(room > 0 || full === "state");
        assert.match(JSON.parse(stdout).error.message, /No space left on device/);
        if (full === "out") assert.deepEqual(contentsOf(out), before);
      }
    });
  }
}
