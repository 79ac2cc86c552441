// The real programs, in a folder of their own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const binaries = process.env.DH_BINARIES ?? path.join(repository, "build/release/bin");
export const corpus = process.env.DH_CORPUS;
/** For `test(name, needsCorpus, ...)`. */
export const needsCorpus = { skip: corpus ? false : "DH_CORPUS is not set" };

/** @typedef {{ code: number | null, stdout: string, stderr: string }} Exit */
/** @typedef {{ env?: Record<string, string | undefined>, cwd?: string, program?: string }} RunOptions */

export class Sandbox {
  /** @param {{ after(cleanup: () => Promise<void>): void }} [test] */
  constructor(test) {
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "dh-")));
    const inherited = Object.entries(process.env).filter(([name]) => !/^(DH|XDG)_/.test(name));
    /** @type {Record<string, string | undefined>} */
    this.env = { ...Object.fromEntries(inherited), HOME: this.path("user"), DH_HOME: this.path("state") };
    test?.after(() => this.dispose());
  }

  /** @param {string[]} parts */
  path(...parts) {
    return path.join(this.folder, ...parts);
  }

  /** @param {string} file @param {string | Uint8Array} content */
  write(file, content) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), content);
    return this.path(file);
  }

  /** @param {string[]} words @param {RunOptions} [options] */
  start(words, { env, cwd = this.folder, program = path.join(binaries, "dh") } = {}) {
    const child = spawn(program, words, { cwd, env: { ...this.env, ...env } });
    const output = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
    /** @type {Promise<Exit>} */
    const exit = once(child, "close").then(([code]) => ({ code, ...output }));
    return { child, output, exit };
  }

  /** @param {string[]} words @param {RunOptions} [options] */
  run(words, options) {
    return this.start(words, options).exit;
  }

  /** The result of a command that must succeed. @param {string[]} words @param {RunOptions} [options] */
  async json(words, options) {
    const { code, stdout, stderr } = await this.run([...words, "--json"], options);
    if (code !== 0) throw new Error(`dh ${words.join(" ")} exited with ${code}: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  }

  /** Runs dhd by hand. @param {string[]} [words] @param {RunOptions} [options] */
  async startDaemon(words = [], options = {}) {
    const daemon = this.start(words, { ...options, program: path.join(binaries, "dhd") });
    await until(() => fs.existsSync(this.path("state/daemon.json")));
    return daemon;
  }

  /** @returns {{ port: number, pid: number, token: string, version: string }} */
  record() {
    return readJson(this.path("state/daemon.json"));
  }

  async dispose() {
    await this.run(["stop"]);
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}

/** @param {string} file */
export function readJson(file) {
  return JSON.parse(fs.readFileSync(file, "utf8"));
}

/** @param {() => unknown} condition */
export async function until(condition) {
  for (const deadline = Date.now() + 60_000; !(await condition()); await sleep(5)) {
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${condition}`);
  }
}

/** Every file below a folder, relative to it. @param {string} folder @returns {string[]} */
export function filesUnder(folder) {
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory() ? filesUnder(path.join(folder, entry.name)).map((file) => `${entry.name}/${file}`) : [entry.name],
    )
    .sort();
}

/** @param {string} folder */
export function contentsOf(folder) {
  return new Map(filesUnder(folder).map((file) => [file, fs.readFileSync(path.join(folder, file))]));
}

/** What a process has open. A socket may close while we look. @param {number} pid */
export function openFilesOf(pid) {
  return fs.readdirSync(`/proc/${pid}/fd`).flatMap((fd) => {
    try {
      return [fs.readlinkSync(`/proc/${pid}/fd/${fd}`)];
    } catch {
      return [];
    }
  });
}
