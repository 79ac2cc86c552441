// The addon's own Lua, as installed, in the stand-in game.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { holdFolder } from "../support/fixtures.mjs";
import { filesUnder, until } from "../support/sandbox.mjs";
import { Game, install, mailbox } from "./game.mjs";

const wornModel = /^models\/digitalheaven\/[0-9a-f]{16}\.mdl$/;

test("the menu lists, exports with live steps, mounts, registers and wears", async (t) => {
  const { sandbox } = await install(t);
  const game = new Game(t, sandbox);
  await game.run(`client.G.hook.Run("PopulateToolMenu") form = panels.form(client.G.RunConsoleCommand) client.buildMenu(form)`);
  const shows = (state) => until(async () => (await game.run("return form.list.lines[1] and form.list.lines[1].cells[2]")) === state);
  const enabled = () => game.run(`return { form["Export and wear"].isEnabled, form.Cancel.isEnabled }`);
  await shows("Not exported");
  assert.deepEqual([await enabled(), await game.run("return form.Fit.lines")], [[false, false], ["default", "hips", "eyes"]]);

  await game.run("client.G.g_SpawnMenu.m_UnsavedModifications = true");
  const release = await holdFolder(sandbox.path(mailbox, "avatars"));
  await game.run(`form.list:OnRowSelected(1, form.list.lines[1]) form["Export and wear"]:DoClick()`);
  await game.hear(/\(6 of 7\)/);
  assert.match(await game.run("return form.status.text"), /^\w.* \(6 of 7\)$/);
  assert.deepEqual(await enabled(), [false, true]);
  await release();
  await game.hear(/You are wearing Tubes\.$/);
  await shows("Exported");
  assert.equal(await game.run("client.G.g_SpawnMenu.m_UnsavedModifications = false return world.menuReloads"), 0);
  assert.equal(await game.run("return world.menuReloads"), 1);

  const [model, name, handsFor] = await game.run("return { player.model, world.convars.cl_playermodel, player.handsFor }");
  assert.match(model, wornModel);
  assert.equal(handsFor, model);
  for (const realm of ["client", "server"]) {
    const [models, hands, npcs] = await game.run(`return { ${realm}.models, ${realm}.hands, ${realm}.NPC }`);
    assert.deepEqual([models, hands], [{ [name]: model }, { [name]: model.replace(".mdl", "_arms.mdl") }]);
    assert.deepEqual([npcs[`${name}_friendly`].KeyValues.Hostile, npcs[`${name}_hostile`].KeyValues.Hostile], [undefined, "1"]);
    for (const file of [hands[name], ...Object.values(npcs).map((npc) => npc.Model)]) assert.ok(await game.run("return disk.mounted[...] ~= nil", file), file);
  }

  await game.command("dh_hands", "off");
  await game.command("dh_wear", '"tubes"');
  await game.hear(/You are wearing/);
  assert.notEqual(await game.run("return player.model"), model);
  assert.equal(await game.run("return server.hands[...]", name), "models/weapons/c_arms_citizen.mdl");
  await game.run(`form["Take it off"]:DoClick() form["Take it off"]:DoClick()`);
  assert.deepEqual(await game.run("return { player.model, world.convars.cl_playermodel }"), ["models/player/alyx.mdl", "alyx"]);
});

test("the choice is worn again after a restart, from a file that has been checked", async (t) => {
  const { sandbox, id } = await install(t);
  const first = new Game(t, sandbox);
  await first.command("dh_wear", id);
  await first.hear(/You are wearing/);
  const [model, name] = await first.run("return { player.model, world.convars.cl_playermodel }");
  const gma = sandbox.path(mailbox, "avatars", filesUnder(sandbox.path(mailbox, "avatars"))[0]);
  const bytes = fs.readFileSync(gma);
  fs.writeFileSync(gma, Buffer.from(bytes).fill(7, 3000, 3004));

  const second = new Game(t, sandbox);
  await second.run(`client.G.hook.Run("InitPostEntity")`);
  assert.deepEqual(await second.run("return world.console"), {}, "The player has picked a stock model since.");
  await second.run(`world.convars.cl_playermodel = ... client.G.hook.Run("InitPostEntity")`, name);
  await second.hear(/You are wearing/);
  assert.equal(await second.run("return player.model"), model);
  assert.ok(fs.readFileSync(gma).equals(bytes));
});

test("an export is canceled, and the next outlives its daemon", async (t) => {
  const { sandbox, id } = await install(t);
  const game = new Game(t, sandbox);
  const release = await holdFolder(sandbox.path(mailbox, "avatars"));
  await game.command("dh_wear", id);
  await game.hear(/6 of 7/);
  await game.command("dh_cancel");
  await game.hear(/Canceled/);
  await game.command("dh_wear", id);
  await game.hear(/6 of 7/);
  await game.command("dh_remove");
  await game.hear(/Canceled/);
  assert.deepEqual((await sandbox.json(["jobs"])).jobs.map(({ state }) => state), ["canceled", "canceled"]);

  await game.command("dh_wear", id);
  await game.hear(/6 of 7/);
  process.kill(sandbox.record().pid, "SIGKILL");
  await until(async () => ((game.skipped += 1), (await game.run("return client.G.DigitalHeaven.wardrobe.status")).includes("is not running")));
  await release();
  await sandbox.json(["status"]);
  await game.hear(/You are wearing/);
  assert.match(await game.run("return player.model"), wornModel);
});

test("an export waits for the one that the last map left running", async (t) => {
  const { sandbox, id } = await install(t);
  const [last, next] = [new Game(t, sandbox), new Game(t, sandbox)];
  const release = await holdFolder(sandbox.path(mailbox, "avatars"));
  await last.command("dh_wear", id);
  await last.hear(/6 of 7/);
  await next.command("dh_wear", id);
  await next.hear(/Another export is running/);
  await release();
  await next.hear(/You are wearing/);
  assert.ok(await next.run(`local nameOf = client.G.DigitalHeaven.models.nameOf return nameOf("a:きつね") ~= nameOf("a:たぬき")`));
});

test("it says what is wrong, and what to do", async (t) => {
  const { sandbox, id } = await install(t);
  const game = new Game(t, sandbox);
  await game.command("dh_wear", "nobody");
  assert.match(await game.hear(/notExported/), /Name one of these/);
  await game.run("player.isHost = false");
  await game.command("dh_wear", id);
  await game.hear(/someone else's server. It needs the model too/);
  await game.run(`world.message = { text = '{"stock": "gman"}' } world.receivers.digitalheaven_wear(0, player)`);
  assert.equal(await game.run("return player.model"), "models/player/kleiner.mdl");

  await sandbox.json(["addon", "unshare", id]);
  await game.command("dh_list");
  await game.hear(/No avatar is shared/);

  const source = sandbox.path("my games/garrysmod/addons/digitalheaven/lua/digitalheaven/mailbox.lua");
  fs.writeFileSync(source, fs.readFileSync(source, "utf8").replace("protocol = 1", "protocol = 0"));
  const old = new Game(t, sandbox);
  await old.command("dh_list");
  await old.hear(/Run `dh addon install`/);

  await sandbox.run(["stop"]);
  for (let time = 0; time < 2; ++time) {
    await game.command("dh_list");
    game.skipped += 4;
    await game.hear(/is not running. Start it with/);
  }
  assert.deepEqual(filesUnder(sandbox.path(mailbox, "requests")), []);
});
