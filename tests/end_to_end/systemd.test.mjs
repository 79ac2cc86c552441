// The user units, and the daemon under systemd's own tools.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { describe, test } from "node:test";

import { binaries, filesUnder, Sandbox, until } from "../support/sandbox.mjs";

const skip = spawnSync("systemd-socket-activate", ["--version"]).error ? "needs ./dev install desktop" : false;

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

/** Listens as a socket unit does, and knocks. */
async function activate(sandbox, address, knock, env = {}) {
  const variables = Object.entries({ DH_HOME: sandbox.env.DH_HOME, HOME: sandbox.env.HOME, ...env }).map(([name, value]) => `--setenv=${name}=${value}`);
  const daemon = sandbox.start([`--listen=${address}`, ...variables, path.join(binaries, "dhd")], { program: "systemd-socket-activate" });
  await until(() => daemon.output.stderr.includes("Listening on"));
  assert.deepEqual(filesUnder(sandbox.path("state")), []);
  const socket = net.connect(knock).on("error", () => {});
  await once(socket, "connect");
  socket.destroy();
  return daemon;
}

describe("systemd", { skip }, () => {
  test("a connection starts the daemon, which says when it is ready, alive and stopping", async (t) => {
    const sandbox = new Sandbox(t);
    // Node has no datagram sockets of this family, so systemd's tool opens one for cat.
    const notices = sandbox.start(["--datagram", `--listen=${sandbox.path("notify")}`, "sh", "-c", "exec cat <&3"], { program: "systemd-socket-activate" });
    t.after(() => notices.child.kill());
    await until(() => notices.output.stderr.includes("Listening on"));
    const port = await freePort();
    const daemon = await activate(sandbox, `127.0.0.1:${port}`, { host: "127.0.0.1", port }, { NOTIFY_SOCKET: sandbox.path("notify"), WATCHDOG_USEC: 20_000 });
    await until(() => /^READY=1(WATCHDOG=1){3}/.test(notices.output.stdout));
    assert.deepEqual([sandbox.record().port, (await sandbox.json(["status"])).pid], [port, daemon.child.pid]);
    await sandbox.run(["stop"]);
    assert.equal((await daemon.exit).code, 0);
    await until(() => notices.output.stdout.includes("STOPPING=1"));
  });

  test("a socket that is not on 127.0.0.1 is refused", async (t) => {
    const sandbox = new Sandbox(t);
    const daemon = await activate(sandbox, sandbox.path("socket"), { path: sandbox.path("socket") });
    assert.match((await daemon.exit).stderr, /must have one ListenStream, on 127\.0\.0\.1/);
  });

  test("autostart writes units that systemd accepts, and dh then asks it for the daemon", async (t) => {
    const sandbox = new Sandbox(t);
    const units = sandbox.path("user/.config/systemd/user");
    // There is no user manager to talk to, so only the verbs that work without one are passed on.
    const systemctl = `#!/bin/sh\necho "$*" >>"$XDG_RUNTIME_DIR/calls"\ncase $2 in *able) PATH=\${PATH#*:} SYSTEMD_OFFLINE=1 exec systemctl "$@" ;; esac\n`;
    fs.chmodSync(sandbox.write("bin/systemctl", systemctl), 0o755);
    const env = { PATH: `${sandbox.path("bin")}:${process.env.PATH}`, XDG_RUNTIME_DIR: sandbox.folder, DH_HOME: sandbox.path('50% "$HOME"') };
    const { place } = await sandbox.json(["autostart", "on"], { env });
    assert.equal(path.dirname(place), units);
    const verdict = await sandbox.run(["verify", "--user", "--man=no", "--recursive-errors=no", place, place.replace(/service$/, "socket")], { program: "systemd-analyze", env: { ...env, SYSTEMD_LOG_LEVEL: "debug" } });
    assert.equal(verdict.code, 0, verdict.stderr);
    assert.ok(verdict.stdout.includes(`--home "${sandbox.folder}/50% \\"\\$HOME\\""`), verdict.stdout);

    await sandbox.json(["status"], { env });
    await sandbox.run(["stop"], { env });
    assert.ok(fs.readFileSync(sandbox.path("calls"), "utf8").endsWith(`--user start ${path.basename(place)}\n`));
    await sandbox.json(["autostart", "off"], { env });
    assert.deepEqual(filesUnder(units), []);
  });
});
