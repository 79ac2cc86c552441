// A JSON-RPC client on npm's ws, which shares nothing with ours.
import { once } from "node:events";
import WebSocket from "ws";

import { until } from "./sandbox.mjs";

export class Client {
  /** @type {any[]} */
  events = [];
  /** Replies that no `call` waits for. @type {any[]} */
  replies = [];
  /** @type {Map<string, (reply: any) => void>} */
  #waiting = new Map();
  #lastId = 0;

  /** @param {{ port: number, token: string }} daemon @param {Record<string, string>} [headers] */
  static async connect(daemon, headers = { Authorization: `Bearer ${daemon.token}` }) {
    const client = new Client(new WebSocket(`ws://127.0.0.1:${daemon.port}/rpc`, { headers }));
    await once(client.socket, "open");
    return client;
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.socket = socket;
    socket.on("message", (data) => {
      const message = JSON.parse(data.toString());
      const isEvent = message.method === "progress.event";
      if (isEvent) this.events.push(message.params);
      const key = isEvent && message.params.type === "final" ? `job ${message.params.job}` : message.id;
      const resolve = this.#waiting.get(key);
      this.#waiting.delete(key);
      if (resolve) resolve(message);
      else if (!isEvent) this.replies.push(message);
    });
  }

  /** The whole reply. @param {string} method @param {unknown} [params] @returns {Promise<any>} */
  request(method, params) {
    const id = `call ${++this.#lastId}`;
    this.socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  /** @param {string} method @param {unknown} [params] */
  async call(method, params) {
    const reply = await this.request(method, params);
    if (reply.error) throw new Error(`${method}: ${reply.error.message}`);
    return reply.result;
  }

  /** Every reply to a raw message. @param {unknown} message */
  async exchange(message) {
    this.socket.send(typeof message === "string" ? message : JSON.stringify(message));
    await this.call("daemon.status"); // Replies keep their order.
    return this.replies.splice(0);
  }

  /** @param {number} job @param {string} name */
  async reachStep(job, name) {
    await until(() => this.events.some((event) => event.job === job && event.step?.name === name));
  }

  /** @param {number} job @returns {Promise<any>} */
  async finalEvent(job) {
    const seen = this.events.find((event) => event.job === job && event.type === "final");
    return seen ?? (await new Promise((resolve) => this.#waiting.set(`job ${job}`, resolve))).params;
  }

  /** The result of a job that must succeed. @param {string} method @param {unknown} params */
  async runJob(method, params) {
    const { result, error } = await this.finalEvent((await this.call(method, params)).job);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
}
