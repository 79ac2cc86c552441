// A form for a method's parameters, made from its schema.
import type { Daemon, Parameter, Params } from "./daemon.js";
import { h } from "./dom.js";
import type { Methods } from "./protocol.js";
import { spelledOut } from "./text.js";

interface Field {
  control: HTMLInputElement | HTMLSelectElement;
  /** Undefined unless the user gave one. */
  value(): unknown;
}

function fieldFor({ schema }: Parameter): Field {
  if (schema.type === "boolean" && schema.default === false) {
    const control = h("input", { type: "checkbox" });
    return { control, value: () => control.checked || undefined };
  }
  const choices = schema.type === "boolean" ? ["on", "off"] : schema.enum;
  if (choices) {
    const usual = h("option", { value: "" }, schema.default ? `${schema.default} (default)` : "Default");
    const control = h("select", {}, usual, choices.map((choice) => choice !== schema.default && h("option", {}, choice)));
    return { control, value: () => (control.value && schema.type === "boolean" ? control.value === "on" : control.value || undefined) };
  }
  const isNumber = schema.type === "number" || schema.type === "integer";
  const hint = { array: "one, another", object: "name=value, …" }[schema.type ?? ""] ?? `${schema.default ?? ""}`;
  const control = h("input", isNumber ? { type: "number", step: "any", placeholder: hint } : { placeholder: hint, spellcheck: false });
  const pieces = () => control.value.split(",").map((piece) => piece.trim());
  const value = () => {
    if (!control.value) return undefined;
    if (schema.type === "object") return Object.fromEntries(pieces().map((piece) => piece.split("=")));
    return isNumber ? control.valueAsNumber : schema.type === "array" ? pieces() : control.value;
  };
  return { control, value };
}

export class OptionsForm<Name extends keyof Methods> {
  readonly element: HTMLElement;
  #fields = new Map<string, Field>();

  /** Those of `first` are always in sight, and those of `own` are the page's to set. */
  constructor(daemon: Daemon, method: Name, { first = [], own }: { first?: (keyof Params<Name>)[]; own: (keyof Params<Name>)[] }, isShown = (parameter: Parameter) => Boolean(parameter)) {
    const rowFor = (parameter: Parameter) => {
      const field = fieldFor(parameter);
      this.#fields.set(parameter.name, field);
      return h("label.option", {}, h("span", {}, spelledOut(parameter.name)), field.control, h("small", {}, parameter.schema.description));
    };
    const isAmong = (names: unknown[]) => (parameter: Parameter) => names.includes(parameter.name);
    const parameters = daemon.parametersOf(method).filter((one) => isShown(one) && !isAmong([...own, "cwd", "settings", "programs"])(one));
    const rest = parameters.filter((one) => !isAmong(first)(one));
    this.element = h("div.options", {}, parameters.filter(isAmong(first)).map(rowFor), h("details", {}, h("summary", {}, "Options"), rest.map(rowFor)));
  }

  /** Only what the user gave, so that their settings still count. */
  get values(): Partial<Params<Name>> {
    return Object.fromEntries([...this.#fields].map(([name, field]) => [name, field.value()]).filter(([, value]) => value !== undefined));
  }
}
