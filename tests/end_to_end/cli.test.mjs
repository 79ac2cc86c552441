import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { holdSamplePallet, makeSample } from "../support/fixtures.mjs";
import { readGlb, validationErrors } from "../support/gltf.mjs";
import { binaries, readJson, Sandbox, until } from "../support/sandbox.mjs";

test("the demo leaves valid GLBs, in the caller's folder", async (t) => {
  const sandbox = new Sandbox(t);
  const cwd = path.dirname(sandbox.write("мои карты/note", ""));
  const { glb, pallet } = await sandbox.json(["demo"], { cwd });
  assert.equal(glb.map, path.join(cwd, "demo/imported/two_rooms.glb"));
  assert.deepEqual(glb.files, { written: 2, unchanged: 0, kept: 0, removed: 0 });
  assert.equal(readJson(pallet.report).geometry.brushEntities, 2);
  assert.deepEqual(await validationErrors(glb.map), []);
  assert.deepEqual(await validationErrors(pallet.map.replace(".map.json", ".glb")), []);

  const { json } = readGlb(glb.map);
  assert.ok(json.images.every((image) => image.uri === undefined));
  assert.equal(json.extensionsRequired, undefined);
  const crate = json.nodes.find((node) => node.name === "crate");
  assert.deepEqual(crate.translation.map((meters) => Math.round(meters / 0.0254)), [-56, 20, 80]);
  assert.equal(crate.extras.entity.classname, "func_brush");
});

test("--progress prints the lines that DigitalHeaven's Studio parses", async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await makeSample(sandbox);
  const words = ["import", "source-map", map, "--progress", "--luxel-scale", "2"];
  const lines = (await sandbox.run(words)).stdout.split("\n");
  const progress = lines.filter((line) => /^(progress|summary) /.test(line));
  for (const line of progress) assert.match(line, /^(progress \d+\/\d+ \w+( \d+\/\d+ ".*")?|summary \w+ .+ \(\d+\.\d s\))$/);
  assert.equal(progress[0], `progress 1/${progress.filter((line) => line.startsWith("summary")).length} mount`);
  assert.ok(lines.some((line) => line.startsWith("Timings: total")));

  const result = await sandbox.json(words);
  assert.equal(result.files.written, 0);
  assert.equal(readJson(result.map).lightmap.intensity, 2);
});

test("a terminal gets a bar, and a pipe no escape codes", async (t) => {
  const sandbox = new Sandbox(t);
  const onTerminal = { program: "script", env: { TERM: "xterm", DH: path.join(binaries, "dh") } };
  assert.match((await sandbox.run(["-qec", '"$DH" demo', "/dev/null"], onTerminal)).stdout, /\[\d+\/\d+\] textures +█+ 10\/10/);
  const piped = await sandbox.run(["demo"]);
  assert.ok(!(piped.stdout + piped.stderr).includes("\x1b"));
});

test("wrong usage exits with 2, names the mistake, and starts no daemon", async (t) => {
  const sandbox = new Sandbox(t);
  const cases = [
    [["frobnicate"], /frobnicate/],
    [["import"], /dh import needs a command/],
    [["import", "source-map"], /map is required/],
    [["import", "source-map", "a.bsp", "--format", "fbx"], /--format must be pallet or glb/],
    [["import", "source-map", "a.bsp", "--luxel-scale", "1,5"], /--luxel-scale must be a number/],
    [["jobs", "cancel", "first"], /job must be a whole number/],
  ];
  for (const [words, message] of cases) {
    const plain = await sandbox.run(words);
    assert.deepEqual([plain.code, plain.stdout], [2, ""]);
    assert.match(plain.stderr, message);
    assert.match(JSON.parse((await sandbox.run([...words, "--json"])).stdout).error.message, message);
  }
  assert.match((await sandbox.run(["demo"], { env: { DH_THREADS: "lots" } })).stderr, /DH_THREADS must be a whole number/);
  assert.ok(!fs.existsSync(sandbox.path("state")));
});

test("every command's help has an example", async (t) => {
  const sandbox = new Sandbox(t);
  for (const command of ["", "import source-map", "list games", "list maps", "files list", "files which", "files cat", "files extract", "demo", "jobs", "jobs watch", "jobs cancel", "status", "stop"]) {
    const { code, stdout } = await sandbox.run([...command.split(" ").filter(Boolean), "--help"]);
    assert.equal(code, 0);
    assert.ok(stdout.split("Examples:")[1].includes(`dh ${command}`), command);
  }
});

test("a truncated or foreign file gets one sentence, and the daemon goes on", async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await makeSample(sandbox);
  const { pid } = sandbox.record();
  sandbox.write("cut.bsp", fs.readFileSync(map).subarray(0, 9000));
  sandbox.write("page.bsp", "<html>404</html>");
  for (const [file, code, message] of [
    ["cut.bsp", "file-truncated", /^error: cut\.bsp looks like a Source map that was cut short[^.\n]*\.\n$/],
    ["page.bsp", "wrong-format", /^error: page\.bsp is not a Source map[^.\n]*looks like a web page[^.\n]*\.\n$/],
    ["./absent.bsp", "file-missing", /^error: There is no file .*absent\.bsp\.\n$/],
  ]) {
    const plain = await sandbox.run(["import", "source-map", file]);
    assert.equal(plain.code, 1);
    assert.match(plain.stderr, message);
    assert.equal(JSON.parse((await sandbox.run(["import", "source-map", file, "--json"])).stdout).error.code, code);
  }
  assert.ok(!fs.existsSync(sandbox.path("imported")));
  await sandbox.json(["import", "source-map", map]);
  assert.equal(sandbox.record().pid, pid);
});

test("links in the output folder are not followed into harm", async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await makeSample(sandbox);
  const precious = sandbox.write("keep/notes.txt", "mine");
  fs.mkdirSync(sandbox.path("imported"));
  fs.symlinkSync("../keep", sandbox.path("imported/.import-staging"));
  await sandbox.json(["import", "source-map", map, "--format", "glb"]);
  assert.deepEqual(fs.readdirSync(path.dirname(precious)), ["notes.txt"]);

  fs.symlinkSync("unplugged", sandbox.path("drive"));
  assert.match((await sandbox.run(["import", "source-map", map, "--out", "drive"])).stderr, /a link that leads nowhere/);
});

test("Ctrl-C cancels a job, jobs cancel another, and a killed client leaves its job running", async (t) => {
  const sandbox = new Sandbox(t);
  const { map } = await makeSample(sandbox);
  const release = await holdSamplePallet(sandbox.path("imported"));
  const startImport = async () => {
    const run = sandbox.start(["import", "source-map", map, "--progress"]);
    await until(() => run.output.stdout.includes(" models"));
    return run;
  };

  const interrupted = await startImport();
  interrupted.child.kill("SIGINT");
  assert.match((await interrupted.exit).stderr, /canceled/);
  const canceled = await startImport();
  await sandbox.json(["jobs", "cancel", "3"]);
  assert.equal((await canceled.exit).code, 1);

  (await startImport()).child.kill("SIGKILL");
  const everything = sandbox.start(["jobs", "watch"]);
  await until(() => everything.output.stdout.includes("job 4: geometry:"));
  const watched = sandbox.json(["jobs", "watch", "4"]);
  await release();
  assert.ok(fs.existsSync((await watched).map));
  await until(() => everything.output.stdout.includes("job 4: succeeded"));
  everything.child.kill("SIGINT");
  const { jobs } = await sandbox.json(["jobs"]);
  assert.deepEqual(jobs.map((job) => job.state), ["succeeded", "canceled", "canceled", "succeeded"]);
});

test("a setting reaches a daemon that already runs, and the config is read for each job", async (t) => {
  const sandbox = new Sandbox(t);
  await sandbox.json(["demo"]);
  sandbox.write("workspace/dh-config.jsonc", "{ broken");
  assert.match((await sandbox.run(["demo"], { env: { DH_WORKSPACE: "workspace" } })).stderr, /workspace.dh-config\.jsonc cannot be used/);
  await sandbox.json(["demo"]);

  sandbox.write("user/Documents/DigitalHeaven/dh-config.jsonc", `{"workspaceRoot": "${sandbox.path("workspace")}"}`);
  assert.equal((await sandbox.run(["demo"])).code, 1);
});
