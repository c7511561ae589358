// The part of a source's configuration that carries meaning, and so is kept when the rest is removed.
import { isRecord } from "../../input/is_record.ts";
import { EditedSource } from "../source/edited_source.ts";
import { alignFrontMatter, removeFence } from "../source/envelope.ts";
import { bodyStart, directiveFor } from "../source/pieces.ts";

/** Gives what a source's front matter and directives set, as Mermaid reads them, in order. */
export type ReadConfig = (source: string) => Promise<unknown[]>;

/** Settings by their paths, such as `{ "themeVariables.pie1": "#2e7d32" }`. */
export type WrittenSettings = Record<string, string | number | boolean>;

// Enough for colours, a unit or a number format, and nothing that could load, or end a directive.
const PLAIN = /^(?!.*(?:url|%%))[^\p{C}"'\\<>{};:]{0,400}$/iu;

/** Reads the settings whose paths match `kept`, and says whether the source has any others. */
export async function keptSettings(
  source: string,
  { kept, readConfig }: { kept: RegExp; readConfig: ReadConfig },
): Promise<{ settings: WrittenSettings; hasOthers: boolean }> {
  const edited = new EditedSource(source);
  for (const find of [removeFence, alignFrontMatter]) edited.edit(find(edited.text));
  const all = (await readConfig(edited.text)).flatMap((config) => leavesOf(config, []));
  const plain = all.filter((leaf): leaf is [string, WrittenSettings[string]] =>
    kept.test(leaf[0]) && typeof leaf[1] !== "object" && PLAIN.test(leaf.join(" "))
  );
  // Where nothing could be read, whatever was removed is lost.
  return {
    settings: Object.fromEntries(plain),
    hasOthers: plain.length < all.length || all.length === 0,
  };
}

/** Nests settings as Mermaid's configuration has them. */
export function asConfig(settings: WrittenSettings): Record<string, Record<string, unknown>> {
  const config = {};
  for (const [path, value] of Object.entries(settings)) {
    const keys = path.split(".");
    const last = keys.pop()!;
    let parent: Record<string, unknown> = config;
    for (const key of keys) parent = Object(parent[key] ??= {});
    parent[last] = value;
  }
  return config;
}

/** Writes settings back into a source, so that Mermaid draws it in the same colours elsewhere. */
export function withSettings(source: string, settings: WrittenSettings): string {
  if (Object.keys(settings).length === 0) return source;
  const start = bodyStart(source);
  return source.slice(0, start) + directiveFor(asConfig(settings)) + source.slice(start);
}

function leavesOf(value: unknown, path: string[]): [path: string, value: unknown][] {
  if (!isRecord(value)) return [[path.join("."), value]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}
