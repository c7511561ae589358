import { counted, figure } from "../../text/wording.ts";
import { type DiagramLimit, type DiagramSize, sizeOfContents } from "../types/diagram_type.ts";
import { DIAGRAM_TYPES, type DiagramTypeName } from "../types/types.ts";
import { checkSafety } from "./check_safety.ts";
import { type Diagram, labelsOf } from "./diagram.ts";
import { EditedSource, type SourceDefect } from "./edited_source.ts";
import { scriptsAsText } from "./label_math.ts";
import { labelText } from "./label_text.ts";
import type { ParsedSource, ParseFailure, ParseSource } from "./parse.ts";
import { misreadings, syntaxDefects } from "./parse_defects.ts";
import { repairSource } from "./repair_source.ts";
import { reportSource, type SourceReport } from "./report_source.ts";
import { brokenStatements, unwantedStatements } from "./sanitise.ts";

/** The result of reading a source: the diagram, or the defects that prevent one. */
export interface SourceReading extends SourceReport {
  checks: string[];
  /** Absent if there are defects. Only its source is known to be safe. */
  diagram?: Diagram;
}

type SourceCheck = { checks: string[]; defects: SourceDefect[]; diagram?: Diagram };

// The default for a type's `maxSize`. It bounds the work of laying a diagram out.
const MAX_SIZE: DiagramLimit = { nodes: 200, edges: 500 };
// For every type. It bounds what is neither node nor edge: members, notes, tags, rows and groups.
const MAX_TEXTS = 5000;

const TOO_DEEP: SourceDefect = {
  code: "diagram-too-large",
  message: "A diagram may be nested 100 levels deep, and this has more. Flatten it.",
};

/**
 * Reads untrusted Mermaid source. It removes what could link, load or configure, repairs what is
 * plain in meaning, and checks that Mermaid's parse has lost nothing.
 */
export async function readSource(
  source: string,
  { parse, maxRepairs }: { parse: ParseSource; maxRepairs: number },
): Promise<SourceReading> {
  const edited = new EditedSource(source);
  const name = await repairSource(edited, { parse, sanitise: true });
  const { checks, defects: found, diagram }: SourceCheck = typeof name === "string"
    ? checkParse(await parseSanitised(edited, parse), { name, source: edited.text })
    : { checks: ["source-syntax"], defects: [name] };

  const reading = { ...reportSource(edited, { found, maxRepairs }), checks };
  if (!diagram || reading.defects.length > 0) return reading;
  return { ...reading, diagram: await withTextForm(diagram, parse) };
}

async function withTextForm(diagram: Diagram, parse: ParseSource): Promise<Diagram> {
  const source = scriptsAsText(diagram.source);
  if (source === diagram.source) return diagram;
  const { diagram: asText } = checkParse(await parse(source), { name: diagram.type, source });
  return { ...diagram, asText: asText && { ...diagram, ...asText } };
}

/** Parses a source, removes the unwanted statements that the parse shows, and parses it again. */
async function parseSanitised(
  edited: EditedSource,
  parse: ParseSource,
): Promise<ParsedSource | ParseFailure> {
  // Five passes clear any ordinary source. Whatever is left then is refused by the checks.
  for (let pass = 0;; pass++) {
    const parsed = await parse(edited.text);
    const unwanted = [
      ...unwantedStatements(edited.text, parsed),
      ..."errors" in parsed ? brokenStatements(edited.text, parsed) : [],
    ].find(([, edits]) => edits.length > 0);
    if (!unwanted || pass === 5) return parsed;
    edited.record(...unwanted);
  }
}

function checkParse(
  parsed: ParsedSource | ParseFailure,
  { name, source }: { name: DiagramTypeName; source: string },
): SourceCheck {
  const type = DIAGRAM_TYPES[name];
  const largest = type.maxSize ?? MAX_SIZE;
  if ("errors" in parsed) {
    const limit = parsed.errors.find(({ code }) => code.endsWith("_LIMIT"));
    if (limit) {
      const size = limit.code === "DEPTH_LIMIT"
        ? TOO_DEEP
        : tooLarge("far more", wordSize(largest));
      return { checks: ["source-size"], defects: [size] };
    }
    return { checks: ["source-syntax"], defects: syntaxDefects({ source, type, parsed }) };
  }
  const contents = type.contents(parsed.model, source);
  const title = parsed.model.title && { title: labelText(parsed.model.title) };
  const expected = "graph" in contents
    ? { graph: contents.graph }
    : { ...title, texts: contents.texts.filter(Boolean), model: parsed.model };
  const diagram = { type: name, source, ...expected };
  const misfit = checkSize(
    { ...sizeOfContents(contents), texts: labelsOf(diagram).length },
    largest,
  );
  // The other checks take long over a diagram that is far too large.
  if (misfit?.code === "diagram-too-large") return { checks: ["source-size"], defects: [misfit] };
  return {
    checks: ["source-syntax", "source-safe", "source-size", "source-complete"],
    defects: [
      ...checkSafety({ source, type, parsed }),
      ...misfit ? [misfit] : [],
      ...misreadings({ source, type, parsed }),
    ],
    diagram,
  };
}

function checkSize(
  size: DiagramSize & { texts: number },
  largest: DiagramLimit,
): SourceDefect | undefined {
  if (size.nodes === 0) {
    return { code: "empty-diagram", message: "The diagram is empty. Add a node." };
  }
  if (size.nodes > largest.nodes || size.edges > largest.edges) {
    return tooLarge(wordSize({ ...largest, ...size }), wordSize(largest));
  }
  if (size.texts > MAX_TEXTS) return tooLarge(figure(size.texts), counted(MAX_TEXTS, "text"));
}

function tooLarge(found: string, limit: string): SourceDefect {
  const message =
    `A diagram of this type may have ${limit}, and this has ${found}. Split it into several.`;
  return { code: "diagram-too-large", message };
}

function wordSize({ nodes, edges, nouns: [node, edge] = ["node", "edge"] }: DiagramLimit): string {
  return counted(nodes, node) + (edge ? ` and ${counted(edges, edge)}` : "");
}
