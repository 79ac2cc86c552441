// Settings, hashes, the listing and the errors of dh export source.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { humanBones, humanGlb, pngOf } from "../support/avatars.mjs";
import { connect } from "../support/fixtures.mjs";
import { assertNear, exported, framesOf, placeOf } from "../support/playermodel.mjs";
import { Sandbox } from "../support/sandbox.mjs";

const besideIt = { change: (json) => (json.images = [{ uri: "my%20skin.png" }]) };
const pallet = "user/Documents/DigitalHeaven/Source/org.test/fox";

function withPallet(t) {
  const sandbox = new Sandbox(t);
  sandbox.write(`${pallet}/pallet.dh`, '{"id": "org.test.fox"}');
  sandbox.write(`${pallet}/fox.glb`, humanGlb({ hat: true }));
  sandbox.write(`${pallet}/a/fox.dh-avatar`, '{"name": "Fox", "model": "fox.glb"}');
  return sandbox;
}

test("an unchanged avatar is not compiled again, and any change gives a new hash", async (t) => {
  const sandbox = new Sandbox(t);
  const run = (...words) => sandbox.json(["export", "source", "fox.glb", ...words]);
  const states = async () => (await sandbox.json(["list", "avatars"])).avatars.map(({ id, state }) => [id, state]);
  sandbox.write("fox.glb", humanGlb(besideIt));
  const hashes = [(await run()).hash];
  sandbox.write("Textures/My Skin.PNG", pngOf(() => [1, 2, 3]));
  const first = await run();
  const bytes = fs.readFileSync(first.gma);
  assert.deepEqual([first.gma, first.compiler, first.warnings, first.reused], [sandbox.path(`${first.hash}.gma`), "native", [], false]);
  assert.match(first.hash, /^[0-9a-f]{16}$/);
  assert.deepEqual(await run("--fit", "hips"), { ...first, reused: true });
  assert.deepEqual(await states(), [[first.id, "exported"]]);

  fs.writeFileSync(first.gma, Buffer.from(bytes).fill(1, 2000, 2001));
  assert.equal((await sandbox.json(["export", "source", first.id], { env: { DH_THREADS: "1" } })).reused, false);
  assert.ok(fs.readFileSync(first.gma).equals(bytes));

  sandbox.write("Textures/My Skin.PNG", pngOf(() => [3, 2, 1]));
  assert.deepEqual(await states(), [[first.id, "outdated"]]);
  hashes.push(first.hash, (await run()).hash, (await run("--hands", "off")).hash);
  assert.equal(new Set(hashes).size, 4);

  sandbox.write("state/avatars/more/dropped.vrm", humanGlb());
  const [[id, state]] = await states();
  assert.deepEqual([state, (await sandbox.json(["export", "source", id])).id], ["notExported", id]);
});

test("settings are layered, and a key that is not known only warns", async (t) => {
  const sandbox = withPallet(t);
  const [before] = (await sandbox.json(["export", "source"])).avatars;
  assert.equal(before.hash, (await sandbox.json(["export", "source", before.id])).hash);
  sandbox.write("user/Documents/DigitalHeaven/dh-config.jsonc", JSON.stringify({
    platforms: { gmod: { fit: "eyes", blood: { Hat: "off" } }, source: { fit: "hips", npcs: false, hands: false, colour: 1 } },
  }));
  sandbox.write(`${pallet}/platforms/com.valvesoftware.source/a/fox.jsonc`, '{"proportions": "own", "hands": true, "springBones": false}');
  sandbox.write(`${pallet}/platforms/GMod/a/fox.jsonc`, '\ufeff{"proportions": "hl2", // Stretched.\r\n"fit": "ears", "blood": {"Body": "off"},}');
  assert.equal((await sandbox.json(["list", "avatars"])).avatars[0].state, "outdated");
  const { keys, result } = await exported(sandbox, ["org.test.fox:a/fox", "--spring-bones", "on"]);
  assert.deepEqual([keys.barcode, keys.fit, keys.proportions, keys.springBones], ["org.test.fox:a/fox.dh-avatar", "eyes", "hl2", "1"]);
  assert.deepEqual([Boolean(result.hands), result.npc, result.blood.map(({ choice }) => choice)], [true, undefined, ["off", "off"]]);
  assert.deepEqual(result.warnings.map(({ code }) => code), ["unknownSetting", "unknownSetting"]);
});

test("a game gives its own skeleton, and takes the addon in its data folder", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("garrysmod/gameinfo.txt", "GameInfo { game test FileSystem { SearchPaths { game |gameinfo_path|. } } }");
  sandbox.write("still.smd", 'version 1\nnodes\n0 "root" -1\nend\nskeleton\ntime 0\n0 0 0 0 0 0 0\nend\n');
  await sandbox.json(["compile", sandbox.write("a.qc", '$modelname m_anm\n$definebone ValveBiped.Bip01_Pelvis "" 0 0 30 0 0 90\n$sequence idle still'), "--out", "garrysmod"]);
  const { model, result, keys } = await exported(sandbox, [sandbox.write('a "b" {c}.glb', humanGlb()), "--game", "garrysmod"]);
  assertNear(placeOf(framesOf(model).Pelvis).z, 30);
  assert.equal(path.dirname(result.gma), sandbox.path("garrysmod/data/digitalheaven/avatars"));
  assert.equal(keys.barcode, "a _b_ _c_.glb");
});

test("the seven steps are reported by name, and a job can be canceled", async (t) => {
  const sandbox = new Sandbox(t);
  const client = await connect(sandbox);
  const avatar = sandbox.write("fox.glb", humanGlb({ sides: 80 }));
  const { job } = await client.call("export.avatar", { avatar, out: sandbox.path("out") });
  await client.call("job.cancel", { job });
  assert.equal((await client.finalEvent(job)).error.code, "canceled");
  assert.ok(!fs.existsSync(sandbox.path("out")));
  await client.runJob("export.avatar", { avatar: sandbox.write("fox.glb", humanGlb()), out: sandbox.path("out") });
  assert.deepEqual(client.events.filter((event) => event.job > job && event.summary).map(({ step }) => step.name),
    ["Read the avatar", "Fit to Valve's skeleton", "Compile the model", "Compile the hands", "Compile the NPC", "Pack the .gma", "Done"]);
});

test("each failure has its code", async (t) => {
  const sandbox = withPallet(t);
  const fox = sandbox.write("fox.glb", humanGlb());
  const hairy = humanBones({ hair: 30 });
  const rig = (name, json) => ["--rig", sandbox.write(name, JSON.stringify(json))];
  const avatar = (name, json) => sandbox.write(`${pallet}/${name}.dh-avatar`, JSON.stringify(json));
  const broken = (name, change) => sandbox.write(name, humanGlb({ change }));
  sandbox.write("user/Documents/DigitalHeaven/Pallets/org.test.built.pallet", "?");
  for (const [code, message, words, env] of [
    ["workspace-missing", /nowhere/, ["org.test.fox:a/fox"], { DH_WORKSPACE: "nowhere" }],
    ["avatar-not-found", /no avatar wolf/, ["org.test.fox:wolf"]],
    ["avatar-not-found", /no pallet org\.test\.wolf/, ["org.test.wolf:wolf"]],
    ["avatar-not-found", /wolf\.vrm is no file/, ["wolf.vrm"]],
    ["avatar-unreadable", /compiled pallet.*source folder/, ["org.test.built:fox"]],
    ["avatar-unreadable", /compiled pallet/, [sandbox.write("fox.pallet", "?")]],
    ["avatar-unreadable", /dh\.melt.*Remove it/, [avatar("melted", { patches: [{ $type: "dh.melt" }] })]],
    ["avatar-unreadable", /inherits or imports itself/, [avatar("loop", { inherits: "loop.dh-avatar" })]],
    ["avatar-unreadable", /has no \.\.\/fox\/fox\.glb/, [avatar("outside", { model: "../fox/fox.glb" })]],
    ["avatar-unreadable", /ends in the middle/, [sandbox.write("cut.glb", humanGlb().subarray(0, 50_000))]],
    ["avatar-unreadable", /cycle/, [broken("cycle.glb", (json) => (json.nodes.at(-1).children = [29]))]],
    ["avatar-unreadable", /wrong kind/, [broken("kind.glb", (json) => (json.nodes[0].name = 5))]],
    ["avatar-unreadable", /looks like a PNG/, [sandbox.write("picture.vrm", pngOf(() => [0, 0, 0]))]],
    ["avatar-unreadable", /bad\.fbx could not be read/, [sandbox.write("bad.fbx", "Kaydara FBX Binary  \0\x1a\0 and no more")]],
    ["avatar-unreadable", /no node Tail/, [fox, ...rig("tail.json", { Hips: "Tail" })]],
    ["not-humanoid", /--rig/, [sandbox.write("blob.glb", humanGlb({ rename: () => "part" }))]],
    ["no-hip-bone", /no Hips/, [fox, ...rig("hips.json", { bones: { Hips: null } })]],
    ["missing-bones", /LeftUpperArm/, [fox, ...rig("arm.json", { bones: { LeftUpperArm: null } })]],
    ["too-many-bones", /limit is 128/, [sandbox.write("hairy.glb", humanGlb({ bones: hairy })), ...rig("all.json", { customBones: { ...hairy.map(({ name }) => name) } })]],
    ["game-missing", /nowhere/, [fox, "--game", "nowhere"]],
    ["studiomdl-missing", /DH_STUDIOMDL/, [fox, "--compiler", "studiomdl"]],
    ["output-failed", /fox\.glb/, [fox, "--out", "fox.glb/out"]],
    ["export-failed", /out of all reach/, [broken("far.glb", (json) => (json.meshes[0].weights = [1e12, 0]))]],
  ]) {
    const { error } = JSON.parse((await sandbox.run(["export", "source", ...words, "--json"], { env })).stdout);
    assert.equal(error?.code, code, words[0]);
    assert.match(error.message, message);
  }
  const armless = broken("armless.glb", (json) => json.meshes[0].primitives.splice(5));
  assert.deepEqual((await sandbox.json(["export", "source", armless])).warnings.map(({ code }) => code), ["hands-no-mesh"]);
});

test("--out may name the .gma itself", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.write("out/my.gma", "an older one");
  const run = (out) => sandbox.json(["export", "source", "a.glb", "--out", out]);
  sandbox.write("a.glb", humanGlb());
  const [named, again, usual] = [await run("out/my.gma"), await run("out/my.gma"), await run("folder")];
  assert.deepEqual([named.gma, again.reused, fs.readdirSync(sandbox.path("out"))], [sandbox.path("out/my.gma"), true, ["my.gma"]]);
  assert.ok(fs.readFileSync(named.gma).equals(fs.readFileSync(usual.gma)));
});
