import type { DiagramType, TypedSource } from "../types/diagram_type.ts";
import { ACTIVE_TAG, isLinkStatement } from "./sanitise.ts";
import { isSafeStyle } from "./styles.ts";
import type { SourceDefect } from "./edited_source.ts";
import { entityText } from "./entities.ts";
import { flattened, stringsIn } from "./parse.ts";
import { bodyStart } from "./pieces.ts";

const STYLE_STATEMENTS = ["style", "classDef", "linkStyle"];
// C4 styles with macros, such as `UpdateRelStyle(…)`, whose colours are checked in the model.
const STYLE_LIST = /^\w+\s+\S+\s+(?:interpolate\s+\w+)?([^]*)/;
const PLAIN_COLOUR = /^\s*(?:#?\w*|(?:rgb|hsl)a?\([\d\s.,%]*\))\s*$/;

/** Finds whatever could still configure Mermaid, link or load after the source was sanitised. */
export function checkSafety({ source, type, parsed }: TypedSource): SourceDefect[] {
  const { config, statements, model } = parsed;
  const unsafe = (what: string, at?: number): SourceDefect => (
    { code: "unsafe-source", message: `${what} is not allowed. Remove it.`, at }
  );
  const found = flattened(statements).flatMap((statement) => {
    const { kind, range: { start, end } } = statement;
    if (isLinkStatement(statement, source)) return [unsafe("A link or callback", start)];
    if (!STYLE_STATEMENTS.includes(kind)) return [];
    const list = STYLE_LIST.exec(source.slice(start, end))?.[1];
    return isSafeStyle(list ?? "") ? [] : [unsafe("This style", start)];
  });
  const written = JSON.stringify(config);
  if (written !== JSON.stringify(type.neededConfig?.(written) ?? {})) {
    found.push(unsafe("Configuration", Math.max(0, source.indexOf("%%{"))));
  }
  const tag = ACTIVE_TAG.exec(source.slice(bodyStart(source)));
  if (tag) found.push(unsafe("A tag that links, loads or runs", bodyStart(source) + tag.index));
  const linked = type.markdownLabels && stringsIn(model).some((text) => text.includes("]("));
  if (linked || loadsOrLinks(model, type)) found.push(unsafe("An image, icon or link in a label"));
  if (stringsIn(model).some(hasControl)) found.push(unsafe("A control character in a label"));
  return found;
}

function loadsOrLinks(value: unknown, type: DiagramType): boolean {
  if (typeof value === "string") return ACTIVE_TAG.test(value);
  if (typeof value !== "object" || value === null) return false;
  const { img, icon, link, labelType, markdown } = value as Record<string, unknown>;
  const parts = Object.values(value);
  const linked = (labelType === "markdown" || markdown) &&
    parts.flat().some((part) => typeof part === "string" && part.includes("]("));
  const painted = Object.entries(value).some(([key, part]) =>
    /color$/i.test(key) && typeof part === "string" && !PLAIN_COLOUR.test(part)
  );
  return Boolean(img || (icon && !type.drawsIcons) || link || linked || painted) ||
    parts.some((part) => loadsOrLinks(part, type));
}

/**
 * Whether a text holds a control character. YAML's `"\e"` and the entity `&#27;` would each reach a
 * terminal as an escape code.
 */
function hasControl(text: string): boolean {
  const entities = text.match(/&#(?:\d+|x[\da-f]+)/gi) ?? [];
  return /[^\P{Control}\t\n]|\p{Surrogate}/u.test(text) ||
    entities.some((entity) => !entityText(`${entity};`));
}
