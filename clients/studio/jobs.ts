// Every job of the daemon, kept up to date.
import { type Daemon, Failure, type Params, type Result } from "./daemon.js";
import type { JobEvent, Methods } from "./protocol.js";

export type JobMethod = { [Name in keyof Methods]: Methods[Name] extends { job: unknown } ? Name : never }[keyof Methods];
export type Outcome<Name extends JobMethod> = Methods[Name]["job"];
type JobInfo = Result<"list.jobs">["jobs"][number];

export class Job {
  info: JobInfo;
  items: JobEvent["items"];
  steps: { name: string; summary?: string; seconds?: number }[] = [];
  warnings: NonNullable<JobEvent["warning"]>[] = [];
  /** Of the last event that it has taken. */
  seq = 0;

  constructor(id: number) {
    this.info = { id, method: "", title: "", state: "queued", seconds: 0, lastSeq: 0 };
  }

  get hasEnded(): boolean {
    return this.info.state !== "queued" && this.info.state !== "running";
  }

  /** From 0 to 1. */
  get share(): number {
    const { step } = this.info;
    return step ? (step.number - 1 + (this.items?.total ? this.items.done / this.items.total : 0)) / step.count : 0;
  }

  take(event: JobEvent): void {
    if (event.seq <= this.seq) return;
    this.seq = event.seq;
    const { type, step, summary, seconds, warning, state, result, error } = event;
    if (type === "step" || type === "items") this.items = event.items;
    if (step && type === "step") this.steps.push({ name: step.name });
    if (type === "summary") Object.assign(this.steps.at(-1) ?? {}, { summary, seconds });
    if (warning) this.warnings.push(warning);
    if (!this.hasEnded) Object.assign(this.info, state ? { state, seconds, result, error } : { state: "running", step: step ?? this.info.step });
  }
}

export class Jobs {
  readonly onChange = new Set<() => void>();
  #all = new Map<number, Job>();

  constructor(private readonly daemon: Daemon) {
    daemon.onEvent = (event) => {
      const isNew = !this.#all.has(event.job);
      const job = this.#job(event.job);
      job.take(event);
      if (isNew) void this.complete(job);
      this.#changed();
    };
    daemon.onState.add(() => void (daemon.state === "open" && this.#catchUp()));
  }

  get newestFirst(): Job[] {
    return [...this.#all.values()].filter(({ info }) => info.method).sort((one, other) => other.info.id - one.info.id);
  }

  /** `started` gets the job as soon as there is one. */
  async run<Name extends JobMethod>(method: Name, params: Params<Name>, started: (job: Job) => void = () => {}): Promise<Outcome<Name>> {
    const job = this.#job((await this.daemon.call(method, params)).job);
    void this.complete(job);
    started(job);
    await new Promise<void>((resolve) => {
      const check = () => void (job.hasEnded && this.onChange.delete(check) && resolve());
      this.onChange.add(check);
      check();
    });
    if (job.info.error) throw new Failure(job.info.error.code, job.info.error.message);
    return job.info.result as Outcome<Name>;
  }

  cancel(job: Job): void {
    this.daemon.call("job.cancel", { job: job.info.id }).catch(() => {});
  }

  /** Fetches what happened to it while nobody listened. */
  async complete(job: Job): Promise<void> {
    const reply = await this.daemon.call("progress.get", { job: job.info.id, after: job.seq }).catch(() => undefined);
    for (const event of reply?.events ?? []) job.take(event);
    if (reply) this.#update(reply.job);
    this.#changed();
  }

  async #catchUp(): Promise<void> {
    await this.daemon.call("progress.subscribe", { all: true });
    for (const info of (await this.daemon.call("list.jobs", {})).jobs) this.#update(info);
    this.#changed();
  }

  /** An event may have overtaken it. */
  #update(info: JobInfo): void {
    const job = this.#job(info.id);
    job.info = info.lastSeq >= job.seq ? info : { ...job.info, method: info.method, title: info.title };
  }

  #job(id: number): Job {
    const job = this.#all.get(id) ?? new Job(id);
    this.#all.set(id, job);
    for (const old of this.#all.size > 300 ? this.newestFirst.slice(200) : []) if (old.hasEnded) this.#all.delete(old.info.id);
    return job;
  }

  #changed(): void {
    for (const listener of [...this.onChange]) listener();
  }
}
