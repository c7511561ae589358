import type plugin from "@mermaid-js/diagram-json";
import type { DiagramType, ModelOf } from "./diagram_type.ts";
import { figure } from "../../text/wording.ts";
import { flattened } from "../source/parse.ts";

type JsonValue = NonNullable<ModelOf<typeof plugin>["root"]>;

// Mermaid routes a line from each alias of a list or map, in a time that grows with the square of
// the boxes. These keep a layout to a few seconds.
const MAX_ALIASES = 32;
const MAX_BOXES_WITH_ALIASES = 64;
const MAX_ROUTING_WORK = 20_000;

/** JSON or YAML data, as boxes of rows. */
export const json: DiagramType<ModelOf<typeof plugin>> = {
  headers: ["json", "json-beta", "yaml", "yaml-beta"],
  holdsData: true,
  mermaid11: { missing: true },
  contents: ({ root }) => ({ texts: root ? textsOf(root).filter(Boolean) : [] }),
  maxSize: { nodes: 1000, edges: 0, nouns: ["text"] },
  tooSlowAsPicture({ root }) {
    const values = flattened(root ? [root] : [], partsOf);
    const boxes = values.filter((value) => partsOf(value).length > 0).length;
    const aliases = values.filter((value) => value.type === "alias" && !value.scalar).length;
    const most = boxes > MAX_BOXES_WITH_ALIASES
      ? 0
      : Math.min(MAX_ALIASES, Math.floor(MAX_ROUTING_WORK / boxes ** 2));
    if (aliases <= most) return undefined;
    const room = `Among ${figure(boxes)} lists and maps, a picture can link ${most} aliases`;
    return `${room}, and this has ${figure(aliases)}.`;
  },
  // An escape in a string, and a comment.
  syntax: /\\(?:u\w{4}|\w)|(?<!\S)#.*/g,
  keywords: "true false",
  // In YAML a `title:` line is data, and stays where it is.
  titleStatement: true,
};

function textsOf(value: JsonValue): string[] {
  if (value.type === "object") {
    return value.members.flatMap(({ key, value }) => [key, ...textsOf(value)]);
  }
  if (value.type === "array") return value.items.flatMap(textsOf);
  // A string may be drawn with escapes, so the text between them is what is looked for.
  const written = value.type === "number"
    ? value.text
    : "value" in value
    ? String(value.value)
    : "";
  return written.split(/["\\\p{Control}]/u);
}

function partsOf(value: JsonValue): readonly JsonValue[] {
  if (value.type === "object") return value.members.map(({ value }) => value);
  return value.type === "array" ? value.items : [];
}
