import type { Daemon } from "./daemon.js";
import type { Jobs } from "./jobs.js";

export interface Studio {
  daemon: Daemon;
  jobs: Jobs;
}

/** It is made once, and keeps its state while others are shown. */
export interface Page {
  element: HTMLElement;
  /** With what follows its name in the address. */
  enter(argument: string): void;
  leave?(): void;
  /** Takes the files that are dropped anywhere on it. */
  take?(files: File[]): void;
}

export const addressOf = (page: string, argument = ""): string => `#/${page}/${encodeURIComponent(argument)}`;
