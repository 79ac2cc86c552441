// What the addon does to the bones and flexes of a real export.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Matrix4, Vector3 } from "three";

import { humanBones, humanVrm } from "../support/avatars.mjs";
import { assertNear, exported, framesOf, placeOf } from "../support/playermodel.mjs";
import { Game, install } from "./game.mjs";

const assertAllNear = (actual, expected, tolerance) => expected.forEach((value, index) => assertNear(actual[index], value, tolerance));

/** Wears the avatar, and gives what shows it in a pose and returns that pose as the addon left it. */
async function wear(t, avatar, fit) {
  const { sandbox, id } = await install(t, avatar);
  const { model, keys } = await exported(sandbox, [id, "--fit", fit]);
  const { bones, controllers } = model.mdl;
  const game = new Game(t, sandbox);
  const listed = (frames) => bones.map(({ name, parent }, index) => ({ name, parent, columns: [0, 4, 8, 12].map((at) => frames[index].elements.slice(at, at + 3)) }));
  await game.run("player.bones, player.flexes = unpack(...)", [listed(Object.values(framesOf(model))), controllers.map(({ name }) => name)]);
  await game.command("dh_fit", fit);
  await game.command("dh_wear", id);
  await game.hear(/You are wearing/);
  game.skipped += 0.3;
  const pose = async (frames) => {
    const posed = await game.run("player.bones = ... for _, build in ipairs(player.callbacks) do build() end return player.bones", listed(frames));
    return posed.map(({ columns }) => new Matrix4().fromArray(columns.flatMap((column, index) => [...column, Number(index === 3)])));
  };
  return { game, keys, pose, bones, rest: () => Object.values(framesOf(model)), indexOf: (name) => bones.findIndex((bone) => bone.name.endsWith(name)) };
}

test("a short-legged avatar crouches by its own measure, with its feet on the ground", async (t) => {
  const squat = ([x, y, z]) => [x, y < 0.9 ? y * 0.5 : y - 0.45, z];
  const shortLegs = humanBones().map((bone) => ({ ...bone, at: squat(bone.at), end: squat(bone.end) }));
  const { keys, pose, bones, rest, indexOf } = await wear(t, humanVrm({ bones: shortLegs }), "eyes");
  const ratio = Number(keys.hipRatio);
  assert.ok(ratio < 0.7, keys.hipRatio);

  // As the game leaves it: the knees bent, and the feet held by IK at a stock ankle's height.
  const frames = rest();
  const isUnder = (bone, top) => bone === top || (bone >= 0 && isUnder(bones[bone].parent, top));
  for (const side of ["L_", "R_"]) {
    for (const [name, radians] of [["Thigh", -1.1], ["Calf", 2.2], ["Foot", -1.1]]) {
      const pivot = placeOf(frames[indexOf(side + name)]);
      const turn = new Matrix4().makeTranslation(pivot).multiply(new Matrix4().makeRotationX(radians)).multiply(new Matrix4().makeTranslation(pivot.clone().negate()));
      frames.forEach((frame, bone) => isUnder(bone, indexOf(side + name)) && frame.premultiply(turn));
    }
  }
  const drop = placeOf(frames[indexOf("L_Foot")]).z - 4.28;
  for (const frame of frames) frame.premultiply(new Matrix4().makeTranslation(0, 0, -drop));
  assert.ok(drop > 5);

  const posed = await pose(frames);
  const at = (all, name) => placeOf(all[indexOf(name)]);
  for (const name of ["Pelvis", "Head1"]) assertNear(at(posed, name).z, at(rest(), name).z - drop * ratio, 0.05);
  for (const side of ["L_", "R_"]) {
    assertNear(at(posed, `${side}Foot`).z, Number(keys.ankle));
    const lengths = (all) => [["Thigh", "Calf"], ["Calf", "Foot"]].map(([from, to]) => at(all, side + from).distanceTo(at(all, side + to)));
    assertAllNear(lengths(posed), lengths(frames));
    assertAllNear(posed[indexOf(`${side}Foot`)].elements.slice(0, 12), frames[indexOf(`${side}Foot`)].elements.slice(0, 12));
    assert.ok(at(posed, `${side}Calf`).y < at(posed, `${side}Thigh`).y - 3, "The knee is in front.");
  }
});

test("eyes follow the aim as far as the avatar allows, and blink", async (t) => {
  const { game, keys, pose, rest, indexOf } = await wear(t, humanVrm(), "hips");
  const gazeAt = async (aim) => {
    await game.run("player.aim = ...", aim);
    const gaze = new Vector3().setFromMatrixColumn((await pose(rest()))[indexOf(keys.eyeLeft)], 0);
    return [Math.atan2(gaze.x, -gaze.y), Math.asin(gaze.z)].map((radians) => (radians * 180) / Math.PI);
  };
  const five = Math.tan((5 * Math.PI) / 180);
  assertAllNear(await gazeAt([0, -1, 0]), [0, 0], 0.1);
  assertAllNear(await gazeAt([five, -1, 0]), [5, 0], 0.1);
  assertAllNear(await gazeAt([0, -1, five]), [0, 5], 0.1);
  assertAllNear(await gazeAt([1, -1, 0]), [20, 0], 0.1);
  assertAllNear(await gazeAt([0, -1, 1]), [0, 12], 0.1);

  const lids = [];
  for (let frame = 0; frame < 300; ++frame, game.skipped += 0.02) lids.push(await game.run("return player.weights[...]", keys.eyeBlink));
  assert.equal(Math.max(...lids), 1);
  assert.ok(lids.filter((shut) => shut === 0).length > 200);
});
