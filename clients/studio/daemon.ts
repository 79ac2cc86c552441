// The page's line to dhd: its credential, JSON-RPC, and files.
import type { JobEvent, Methods } from "./protocol.js";

export type Params<Name extends keyof Methods> = Methods[Name]["params"];
export type Result<Name extends keyof Methods> = Methods[Name]["result"];

export interface Schema {
  type?: string;
  enum?: string[];
  description?: string;
  default?: unknown;
  minimum?: number;
  maximum?: number;
}
export interface Parameter {
  name: string;
  schema: Schema;
}

interface Grant {
  token: string;
  context: Params<"studio.open">;
  /** A folder for previews. */
  scratch: string;
}

export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** From the link's ticket, or from before a reload. It is kept for this tab alone. */
export async function findGrant(): Promise<Grant | undefined> {
  const ticket = location.hash.match(/^#ticket=(\w+)$/)?.[1];
  if (ticket) {
    history.replaceState(null, "", "/");
    const response = await fetch("/ticket", { method: "POST", headers: { Authorization: `Bearer ${ticket}` } });
    if (response.ok) sessionStorage.setItem("grant", await response.text());
  }
  return JSON.parse(sessionStorage.getItem("grant") ?? "null") ?? undefined;
}

export class Daemon {
  /** `lost` may pass by itself. `gone` has lasted. */
  state: "lost" | "gone" | "open" = "lost";
  readonly onState = new Set<() => void>();
  onEvent: (event: JobEvent) => void = () => {};

  #socket?: WebSocket;
  #lastId = 0;
  #failures = 0;
  #waiting = new Map<number, { resolve: (result: never) => void; reject: (failure: Failure) => void }>();
  #parameters = new Map<string, Parameter[]>();

  constructor(readonly grant: Grant) {}

  /** And again whenever the line drops. */
  connect(): void {
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/rpc`, ["bearer", this.grant.token]));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onopen = async () => {
      const { methods } = (await this.call("rpc.discover", {})) as { methods: { name: string; params: Parameter[] }[] };
      this.#parameters = new Map(methods.map(({ name, params }) => [name, params]));
      this.#failures = 0;
      this.#enter("open");
    };
    socket.onclose = () => {
      for (const { reject } of this.#waiting.values()) reject(new Failure("daemon-unreachable", "The connection to the daemon was lost."));
      this.#waiting.clear();
      this.#enter(++this.#failures > 3 ? "gone" : "lost");
      setTimeout(() => this.connect(), Math.min(250 * this.#failures, 5000));
    };
  }

  parametersOf(method: keyof Methods): Parameter[] {
    return this.#parameters.get(method) ?? [];
  }

  /** With the folder and the settings of the `dh` that opened the page, where the method takes those. */
  call<Name extends keyof Methods>(method: Name, given: Params<Name>): Promise<Result<Name>> {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.reject(new Failure("daemon-unreachable", "The daemon is not connected."));
    const takes = ([key]: [string, unknown]) => ["cwd", "settings", "programs"].includes(key) && this.parametersOf(method).some(({ name }) => name === key);
    const params = { ...Object.fromEntries(Object.entries(this.grant.context).filter(takes)), ...given };
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id: ++this.#lastId, method, params }));
    return new Promise((resolve, reject) => this.#waiting.set(this.#lastId, { resolve, reject }));
  }

  read(path: string): Promise<Response> {
    return this.#fetch(`/files/${encodeURIComponent(path)}`, {});
  }

  /** Side by side in a new folder. Gives their paths. */
  async keep(files: File[]): Promise<string[]> {
    const drop = `${Date.now()}-${crypto.randomUUID().slice(0, 8)}`;
    const put = async (body: File) => (await this.#fetch(`/dropped/${drop}/${encodeURIComponent(body.name)}`, { method: "PUT", body })).text();
    return Promise.all(files.map(put));
  }

  async #fetch(url: string, init: RequestInit): Promise<Response> {
    const response = await fetch(url, { ...init, headers: { Authorization: `Bearer ${this.grant.token}` } });
    if (!response.ok) throw new Failure("file-unreadable", await response.text());
    return response;
  }

  #enter(state: Daemon["state"]): void {
    this.state = state;
    for (const listener of this.onState) listener();
  }

  #receive(message: { id?: number; params: JobEvent; result: never; error?: { message: string; data: { code: string } } }): void {
    if (message.id === undefined) return this.onEvent(message.params);
    const caller = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (message.error) caller?.reject(new Failure(message.error.data.code, message.error.message));
    else caller?.resolve(message.result);
  }
}
