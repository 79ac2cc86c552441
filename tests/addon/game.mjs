// Drives the stand-in for Garry's Mod, beside a real daemon and relay.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";

import { humanVrm } from "../support/avatars.mjs";
import { readJson, repository, Sandbox, until } from "../support/sandbox.mjs";

export const mailbox = "my games/garrysmod/data/digitalheaven";

/** With the addon installed and `fox.vrm` shared. @param {import("node:test").TestContext} t */
export async function install(t, avatar = humanVrm()) {
  const sandbox = new Sandbox(t);
  sandbox.write("my games/garrysmod/gameinfo.txt", "GameInfo { FileSystem { SearchPaths { game |gameinfo_path|. } } }");
  sandbox.write("private/fox.vrm", avatar);
  await sandbox.json(["addon", "install", "--game", "my games"]);
  const { id } = await sandbox.json(["addon", "share", "private/fox.vrm"]);
  await until(() => fs.existsSync(sandbox.path(mailbox, "replies")));
  return { sandbox, id };
}

/** As any server's Lua could. @param {Sandbox} sandbox @param {string} id @param {unknown} request */
export function post(sandbox, id, request) {
  const text = typeof request === "string" ? request : JSON.stringify({ protocol: 1, ...Object(request) });
  fs.renameSync(sandbox.write("letter", text), sandbox.path(mailbox, `requests/${id}.json`));
}

let posted = 0;

/** The last reply. @param {Sandbox} sandbox @param {unknown} request */
export async function ask(sandbox, request) {
  const reply = sandbox.path(mailbox, `replies/${++posted}.json`);
  post(sandbox, String(posted), request);
  await until(() => fs.existsSync(reply) && readJson(reply).state !== "working");
  return readJson(reply);
}

let seeds = 0;

export class Game {
  /** Seconds that a test has skipped. */
  skipped = 0;
  #errors = "";

  /** @param {import("node:test").TestContext} t @param {Sandbox} sandbox */
  constructor(t, sandbox) {
    const script = path.join(repository, "tests/addon/game/main.lua");
    this.process = spawn("luajit", [script, sandbox.path("my games/garrysmod"), String(++seeds)]);
    this.process.stderr.on("data", (text) => (this.#errors += text));
    this.lines = readline.createInterface(this.process.stdout)[Symbol.asyncIterator]();
    t.after(() => this.process.stdin.end());
  }

  /** @param {string} code @param {unknown} [argument] `...` to the code @returns {Promise<any>} */
  async run(code, argument) {
    this.process.stdin.write(`${JSON.stringify([performance.now() / 1000 + this.skipped, code, argument])}\n`);
    const { value, done } = await this.lines.next();
    if (done) throw new Error(`The game stopped: ${this.#errors}`);
    return JSON.parse(value)[0];
  }

  /** @param {string} name @param {string} [line] */
  command(name, line = "") {
    return this.run("client.G.RunConsoleCommand(unpack(...))", [name, line]);
  }

  /** Runs until the console shows this, and gives what it has printed since the last time. @param {RegExp} pattern */
  async hear(pattern) {
    /** @type {string[]} */
    const lines = [];
    await until(async () => {
      lines.push(...Object.values(await this.run("local lines = world.console world.console = {} return lines")));
      return lines.some((line) => pattern.test(line));
    }).catch((cause) => Promise.reject(new Error(`${cause.message}\nWaited for ${pattern} in:\n${lines.join("\n")}`)));
    return lines.join("\n");
  }
}
