// An import's report, for people. schemas/report.schema.json has its layout.
import { type Child, h } from "../dom.js";
import { counted, spelledOut } from "../text.js";
import { facts, listing } from "../widgets.js";

const kinds = ["materials", "textures", "models", "sounds", "soundscapes"] as const;

export interface Report {
  lumps: Record<string, number>;
  entities: Record<string, number>;
  missing: Partial<Record<(typeof kinds)[number], string[]>> & { searched: string[]; foundIn: { title: string; alias: string; files: number }[] };
  contentAddons: { title?: string; name?: string; id?: string; files: number }[];
  logic?: {
    connections: { total: number; mapped: number };
    dropped: { entity: string; output: string; target: string; input: string; why: string }[];
    leftOut: { name: string; class: string; why: string }[];
  };
  warnings: { message: string }[];
}

export const reportPathOf = (file: string): string => file.replace(/(\.map\.json|\.glb)$/i, ".import-report.json");

/** `mountToo` imports it again with another game behind its own. */
export function reportView({ lumps, entities, missing, contentAddons, logic, warnings }: Report, mountToo: (game: string, title: string) => Child): Child {
  const lacking = kinds.filter((kind) => missing[kind]?.length);
  const reason = (why: string) => spelledOut(why).toLowerCase();
  const whereToGet = missing.foundIn.map(({ title, alias, files }) => h("p", {}, `${title} has ${files} of them. `, mountToo(alias, title)));
  return [
    lacking.length === 0
      ? h("p.notice.good", {}, "Everything that it uses was found.")
      : h("div.notice.warn", {}, h("p", {}, `Missing: ${lacking.map((kind) => counted(missing[kind]?.length ?? 0, kind.slice(0, -1))).join(", ")}.`),
          whereToGet.length > 0 ? whereToGet : h("p.quiet", {}, "No installed game has them. Install the game or addon that the map was made for, and import it again.")),
    facts({
      Faces: lumps.faces?.toLocaleString("en"),
      Entities: Object.values(entities).reduce((sum, count) => sum + count, 0).toLocaleString("en"),
      Connections: logic && logic.connections.total > 0 && `${logic.connections.mapped} of ${logic.connections.total} work`,
    }),
    lacking.map((kind) => listing(`Missing ${kind}`, missing[kind] ?? [])),
    listing("Addons that it uses", contentAddons.map(({ title, name, id, files }) => `${title ?? name ?? id}: ${counted(files, "file")}`)),
    listing("Entities left out", logic?.leftOut.map((one) => `${one.name} (${one.class}): ${reason(one.why)}`) ?? []),
    listing("Connections dropped", logic?.dropped.map((one) => `${one.entity} ${one.output} → ${one.target} ${one.input}: ${reason(one.why)}`) ?? []),
    listing("Warnings", warnings.map(({ message }) => message)),
  ];
}
