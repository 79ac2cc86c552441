// Real maps in play. Times and poses are worked out here from the entities' own keys.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Box3, Quaternion, Vector3 } from "three";

import { readGlb } from "../support/gltf.mjs";
import { corpus, filesUnder, needsCorpus, readJson, Sandbox } from "../support/sandbox.mjs";

const metersPerUnit = 0.0254;
const tick = 0.01;
const wholeClasses = `func_door func_door_rotating prop_door_rotating func_movelinear func_rotating func_platrot func_tracktrain
  func_train path_track path_corner func_button func_rot_button momentary_rot_button func_brush func_wall_toggle func_breakable
  prop_dynamic prop_dynamic_override trigger_once trigger_multiple trigger_look trigger_hurt trigger_push trigger_teleport
  trigger_teleport_relative trigger_soundscape point_teleport filter_activator_name filter_activator_class filter_activator_team
  filter_multi point_template logic_auto logic_relay logic_timer logic_branch logic_compare logic_case math_counter ambient_generic
  env_soundscape env_soundscape_proxy env_soundscape_triggerable env_sprite env_spark env_fire point_spotlight light light_spot
  game_text env_fade env_shake`.split(/\s+/);

const numbersIn = (text) => text.split(" ").map(Number);
const placeOf = ({ origin }) => (([x, y, z]) => new Vector3(x, z, -y).multiplyScalar(metersPerUnit))(numbersIn(origin));
const outputsOf = (entity) =>
  Object.entries(entity).flatMap(([output, values]) =>
    [values].flat().map((value) => [output, ...value.split(value.includes("\x1b") ? "\x1b" : ",")]).filter((fields) => fields.length === 6));
const timesOf = ({ events }, object, output) => events.filter((event) => event.object === object && event.output === output).map(({ time }) => time);
const assertNear = (actual, expected, tolerance) => assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

function boundsOf(map, { components }) {
  const { hullSet } = components.find(({ $type }) => $type === "dh.collider");
  return new Box3().setFromArray(map.hullSets[hullSet].flat());
}

/** Of the connections from one of the classes to another: how many there are, and how many were dropped. */
function countBetweenClasses({ map, report }) {
  const whole = map.objects.filter(({ entity }) => wholeClasses.includes(entity.classname));
  const names = whole.map(({ entity }) => entity.targetname?.toLowerCase() ?? "");
  const isWhole = (target) => target === "!self" || names.some((name) => (target.endsWith("*") ? name.startsWith(target.slice(0, -1)) : name === target));
  return {
    total: whole.flatMap(({ entity }) => outputsOf(entity)).filter(([, target]) => isWhole(target.toLowerCase())).length,
    dropped: report.logic.dropped.filter(({ id, target }) => whole.some((object) => object.id === id) && isWhole(target.toLowerCase())).length,
  };
}

test("the corpus in play", needsCorpus, async (t) => {
  const sandbox = new Sandbox(t);
  const source = path.resolve(corpus, "source");
  const maps = {};
  for (const file of filesUnder(source).filter((name) => /\.bsp(\.bz2)?$/.test(name) && !name.startsWith("other-versions"))) {
    const result = await sandbox.json(["import", "source-map", path.join(source, file)]);
    const map = readJson(result.map);
    const play = (steps) => sandbox.json(["play", result.map, "--script", sandbox.write("steps.json", JSON.stringify(steps))]);
    maps[map.name] = { file: path.join(source, file), map, report: readJson(result.report), play, named: (name) => map.objects.find((object) => object.name === name) };
  }

  await t.test("nearly every connection between the classes is mapped, and is in the map file", (subtest) => {
    const sum = { all: 0, total: 0, dropped: 0 };
    for (const imported of Object.values(maps)) {
      const { total, mapped, dropped } = imported.report.logic.connections;
      assert.equal(mapped + dropped, total);
      assert.ok(imported.map.objects.flatMap(({ connections = [] }) => connections).length >= mapped);
      const between = countBetweenClasses(imported);
      Object.assign(sum, { all: sum.all + total, total: sum.total + between.total, dropped: sum.dropped + between.dropped });
    }
    subtest.diagnostic(JSON.stringify(sum));
    assert.equal(sum.all, 3709, "the corpus's index has so many");
    assert.ok(sum.total > 1200 && sum.dropped / sum.total <= 0.03);
  });

  await t.test("a button opens its door in deathrun_minecraft", async () => {
    const { map, named, play } = maps.deathrun_minecraft;
    const door = named("action_12_door2");
    const [, , , , delay] = outputsOf(named("button_12").entity).find(([, target, input]) => target === door.name && input === "Open");
    assert.equal(door.entity.movedir, "90 0 0");
    const drop = boundsOf(map, door).getSize(new Vector3()).y - door.entity.lip * metersPerUnit;
    const seconds = Number(delay) + drop / metersPerUnit / door.entity.speed;
    const result = await play([{ use: "button_12" }, { wait: seconds + 0.1 }]);
    assertNear(timesOf(result, door.name, "onOpened")[0], seconds, tick);
    assertNear(new Vector3(...result.movers[door.name].position).distanceTo(placeOf(door.entity).sub(new Vector3(0, drop, 0))), 0, 1e-3);
  });

  await t.test("the cart follows its track in pl_minepit", async (subtest) => {
    const { named, play } = maps.pl_minepit;
    const cart = named("minecart_tracktrain");
    const result = await play([{ send: [cart.name, "startForward"] }, { wait: 600 }]);
    let [stop, seconds, passed] = [named(cart.entity.target), 0, 0];
    for (let next; (next = named(stop.entity.target)) && !(next.entity.spawnflags & 1); stop = next, passed++) {
      seconds += placeOf(next.entity).distanceTo(placeOf(stop.entity)) / metersPerUnit / cart.entity.startspeed;
      assertNear(timesOf(result, next.name, "onPass")[0], seconds, 1.1 * tick);
    }
    subtest.diagnostic(`${passed} waypoints in ${seconds} s`);
    assert.ok(passed > 40);
    const end = placeOf(stop.entity).add(new Vector3(0, cart.entity.height * metersPerUnit, 0));
    assertNear(new Vector3(...result.movers[cart.name].position).distanceTo(end), 0, 1e-3);
  });

  await t.test("a GLB has the cart on its track, with what it carries", async () => {
    const { file, map, named } = maps.pl_minepit;
    const cart = named("minecart_tracktrain");
    const load = map.objects.find(({ parent, entity }) => parent === cart.id && entity.origin);
    const { nodes } = readGlb((await sandbox.json(["import", "source-map", file, "--format", "glb"])).map).json;
    const start = placeOf(named(cart.entity.target).entity).add(new Vector3(0, cart.entity.height * metersPerUnit, 0));
    for (const { id, entity } of [cart, load]) {
      const expected = placeOf(entity).sub(placeOf(cart.entity)).add(start);
      assertNear(new Vector3(...nodes.find(({ extras }) => extras?.id === id).translation).distanceTo(expected), 0, 1e-3);
    }
  });

  await t.test("a counter fires at its limit in ntre_class_tut", async () => {
    const { named, play } = maps.ntre_class_tut;
    const counter = named("therange_nadetargetcounter");
    const adding = Array.from({ length: Number(counter.entity.max) + 2 }, () => [{ wait: 1 }, { send: [counter.name, "add", 1] }]);
    const result = await play(adding.flat());
    assert.deepEqual(timesOf(result, counter.name, "onHitMax"), [Number(counter.entity.max)]);
    assert.deepEqual(timesOf(result, "therange_bridge", "onClose"), [Number(counter.entity.max)]);
  });

  await t.test("doorgod swings away from the player in jazz_apartments", async () => {
    const { map, named, play } = maps.jazz_apartments;
    const door = named("doorgod");
    const leaf = boundsOf(map, door).getCenter(new Vector3()).setY(0);
    for (const side of [1, -1]) {
      const towardsPlayer = new Vector3(0, side, 0).cross(leaf).normalize();
      const feet = placeOf(door.entity).add(leaf).addScaledVector(towardsPlayer, 1.2).setY(0);
      const result = await play([{ moveTo: feet.toArray() }, { use: door.name }, { wait: 2 }]);
      const swung = leaf.clone().applyQuaternion(new Quaternion(...result.movers[door.name].rotation));
      assert.deepEqual(timesOf(result, door.name, "onOpened"), [door.entity.distance / door.entity.speed]);
      assertNear((swung.angleTo(leaf) * 180) / Math.PI, Number(door.entity.distance), 0.01);
      assert.ok(swung.dot(towardsPlayer) < 0);
    }
  });

  await t.test("every map plays for ten minutes, left alone and with all that it has used and walked into", async () => {
    const wait = Number(process.env.DH_PLAY_SECONDS ?? 600);
    for (const [name, { map, play }] of Object.entries(maps)) {
      const having = (type) => map.objects.filter(({ components, template }) => !template && components.some(({ $type }) => $type === type));
      const middleOf = (object) => boundsOf(map, object).getCenter(new Vector3()).add(new Vector3(...object.position)).toArray();
      const busy = [
        ...[...having("dh.button"), ...having("dh.mover")].map(({ id }) => ({ use: id })),
        ...having("dh.trigger").filter(({ components }) => components.some(({ $type }) => $type === "dh.collider")).map((object) => ({ moveTo: middleOf(object) })),
        ...having("dh.relay").map(({ id }) => ({ send: [id, "trigger"] })),
        ...having("dh.spawner").map(({ id }) => ({ send: [id, "spawn"] })),
      ].flatMap((step) => [step, { wait: 0.25 }]);
      for (const steps of [[], busy]) {
        const result = await play([...steps, { wait }]);
        assert.deepEqual(result.warnings.filter(({ code, subject }) => code !== "objectAbsent" && subject !== "result"), [], name);
        assert.ok(result.time >= wait && !JSON.stringify(result).includes("null,"), name);
        if (steps === busy) assert.deepEqual(await play([...steps, { wait }]), result, name);
      }
    }
  });

  await t.test("each WAV has the samples that SoX reads from its source, and the loop of its chunks", async () => {
    const waves = filesUnder(source).filter((file) => /\.wav$/i.test(file));
    const text = `{ "classname" "worldspawn" }${waves.map((file, index) => `{ "classname" "ambient_generic" "message" "${index}.wav" }`).join("")}`;
    for (const [index, file] of waves.entries()) sandbox.write(`game/sound/${index}.wav`, fs.readFileSync(path.join(source, file)));
    sandbox.write("game/maps/choir_l_0.lmp", Buffer.concat([Buffer.from(Uint32Array.of(20, 0, 0, text.length, 1).buffer), Buffer.from(text)]));
    const choir = sandbox.write("game/maps/choir.bsp", fs.readFileSync(path.join(source, "bsp-tool/maps/test2.bsp")));
    const { sounds } = readJson((await sandbox.json(["import", "source-map", choir])).map).audio;
    const samplesOf = (file) => execFileSync("sox", ["-V1", "-D", "-t", "wav", file, "-t", "s16", "-"], { maxBuffer: 1 << 28 });
    let loops = 0;
    for (const [index, file] of waves.entries()) {
      const written = sandbox.path(`imported/local.games/game/sounds/${index}.wav`);
      const [ours, theirs] = [samplesOf(written), samplesOf(path.join(source, file))];
      assert.equal(fs.readFileSync(written).readUInt16LE(20), 1, file);
      assert.ok(theirs.length > 0 && ours.equals(theirs), file);

      const bytes = fs.readFileSync(path.join(source, file));
      const chunks = {};
      for (let at = 12; at + 8 <= bytes.length; at += 8 + 2 * Math.ceil(bytes.readUInt32LE(at + 4) / 2)) chunks[bytes.toString("latin1", at, at + 4)] = bytes.subarray(at + 8);
      const start = chunks.smpl?.readUInt32LE(28) ? chunks.smpl.readUInt32LE(44) : chunks["cue "]?.readUInt32LE(0) ? chunks["cue "].readUInt32LE(24) : undefined;
      const { loop } = sounds[`${index}.wav`].recordings[0];
      assert.equal(loop && Math.round(loop[0] * chunks["fmt "].readUInt32LE(4)), start, file);
      loops += loop ? 1 : 0;
    }
    assert.ok(waves.length >= 17 && loops >= 3);
  });
});
