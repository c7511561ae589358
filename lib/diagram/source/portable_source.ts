// Source for a page that draws Mermaid itself, as GitHub does. That page decides what may link or
// load, so nothing is sanitised, and none of our own limits apply.
import type { Warning } from "../../result/verdict.ts";
import { DIAGRAM_TYPES } from "../types/types.ts";
import { EditedSource, type SourceDefect } from "./edited_source.ts";
import { diagramType } from "./header.ts";
import { missingType, newerSyntax, pastLimit } from "./mermaid_11.ts";
import type { ParseSource } from "./parse.ts";
import { misreadings, syntaxDefects } from "./parse_defects.ts";
import { readSource, type SourceReading } from "./read_source.ts";
import { repairSource } from "./repair_source.ts";
import { reportSource } from "./report_source.ts";
import { unwantedStatements } from "./sanitise.ts";

/** A source that was repaired with its links, icons, settings and HTML left in. */
interface PortableRepair {
  edited: EditedSource;
  /** Why it still cannot be drawn. */
  errors: SourceDefect[];
  /** What it would lose, although it parses. */
  misread: SourceDefect[];
}

/** Why Mermaid cannot draw a source. Its line and column are counted from 1. */
export interface SourceFault {
  line: number;
  column: number;
  hint: string;
  /** The source with every fault repaired, if that is possible and loses nothing. */
  repaired?: string;
}

/** Repairs a source without sanitising it, and parses the result. */
async function repairPortably(source: string, parse: ParseSource): Promise<PortableRepair> {
  const edited = new EditedSource(source);
  const name = await repairSource(edited, { parse, sanitise: false });
  if (typeof name !== "string") return { edited, errors: [name], misread: [] };
  const type = DIAGRAM_TYPES[name];
  const missing = missingType(edited.text, type);
  if (missing) return { edited, errors: [missing], misread: [] };
  let parsed = await parse(edited.text);
  // In source that does not parse, the only unwanted statements are styles for missing links.
  for (const stray of "errors" in parsed ? unwantedStatements(edited.text, parsed) : []) {
    edited.record(...stray);
    if (stray[1].length > 0) parsed = await parse(edited.text);
  }
  const repaired = { source: edited.text, type };
  const tooLarge = pastLimit({ ...repaired, parsed });
  if (tooLarge) return { edited, errors: [tooLarge], misread: [] };
  return "errors" in parsed
    ? { edited, errors: syntaxDefects({ ...repaired, parsed }), misread: [] }
    : { edited, errors: [], misread: misreadings({ ...repaired, parsed }) };
}

/** Finds the first thing that stops Mermaid 11 or 13 drawing a source, with no repair made. */
async function firstDefect(
  source: string,
  parse: ParseSource,
): Promise<SourceDefect | undefined> {
  const name = diagramType(source);
  if (typeof name !== "string") return "errors" in await parse(source) ? name : undefined;
  const type = DIAGRAM_TYPES[name];
  const missing = missingType(source, type);
  if (missing) return missing;
  const parsed = await parse(source);
  return pastLimit({ source, type, parsed }) ??
    ("errors" in parsed ? syntaxDefects({ source, type, parsed })[0] : newerSyntax(source, type));
}

/**
 * Gives the first of these that can be drawn: the source repaired, as it was given, or sanitised. What
 * Mermaid would misread in it is only a warning.
 */
export async function readPortableSource(
  source: string,
  { parse, maxRepairs }: { parse: ParseSource; maxRepairs: number },
): Promise<SourceReading> {
  const { edited, errors, misread } = await repairPortably(source, parse);
  const checks = ["source-syntax", "source-portable"];
  const report = reportSource(edited, { found: errors, maxRepairs });
  if (report.defects.length === 0) {
    const { defects } = reportSource(edited, { found: misread.slice(0, 1), maxRepairs });
    const warnings = defects.map((defect): Warning => ({ ...defect, code: "diagram-not-ready" }));
    return { ...report, checks, warnings: [...report.warnings, ...warnings] };
  }
  if (errors.some(({ code }) => code === "not-portable" || code === "diagram-too-large")) {
    return { ...report, checks };
  }
  if (!await firstDefect(new EditedSource(source).text, parse)) {
    return { source, checks, spent: 0, repairs: [], warnings: [], defects: [] };
  }
  const { diagram, ...sanitised } = await readSource(source, { parse, maxRepairs });
  return diagram ? sanitised : { ...report, checks };
}

/**
 * Finds the first thing that stops Mermaid 11 or 13 drawing a source as it is written. The parser decides,
 * and not our own checks, so that a diagram that works has no fault.
 */
export async function findFault(
  source: string,
  parse: ParseSource,
): Promise<SourceFault | undefined> {
  const written = new EditedSource(source);
  const defect = await firstDefect(written.text, parse);
  if (!defect) return undefined;
  // A statement that is cut short is reported at the end of the text, which may be past its line.
  const at = Math.min(defect.at ?? 0, written.text.trimEnd().length);
  const fault = { ...written.position(at), hint: defect.message };
  if (defect.code === "not-portable") return fault;
  const { edited: { text }, errors, misread } = await repairPortably(source, parse);
  const isSound = errors.length + misread.length === 0 && !await firstDefect(text, parse);
  return isSound ? { ...fault, repaired: text } : fault;
}
