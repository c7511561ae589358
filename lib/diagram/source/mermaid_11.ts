// GitHub draws with Mermaid 11, and we parse with 13. This finds what only 13 can draw.
import { figure, quote } from "../../text/wording.ts";
import { type DiagramType, sizeOfContents, type TypedSource } from "../types/diagram_type.ts";
import type { SourceDefect, SourcePiece } from "./edited_source.ts";
import type { ParsedSource, ParseFailure } from "./parse.ts";
import { bodyStart, change, codeLines, groups } from "./pieces.ts";

const GITHUB = "Mermaid 11, which GitHub runs,";
// Its `maxTextSize`, which counts neither front matter nor comments.
const MAX_LENGTH = 50_000;

/** Writes the name that Mermaid 11 knows a type by: `venn` → `venn-beta`. */
export function betaHeader(source: string, { mermaid11 }: DiagramType): SourcePiece[] {
  const name = headerWord(source);
  return mermaid11?.needsBeta && !name.text.endsWith("-beta")
    ? change(name, `${name.text}-beta`)
    : [];
}

/** Gives a defect if Mermaid 11 has no such type. No repair helps, so the source need not be read. */
export function missingType(source: string, { mermaid11 }: DiagramType): SourceDefect | undefined {
  if (!mermaid11?.missing) return undefined;
  const { text, start } = headerWord(source);
  const message = `${GITHUB} has no ${quote(text)} diagram. Use another type, or a picture.`;
  return { code: "not-portable", message, at: start };
}

/** Gives a defect if a source is past one of Mermaid 11's limits. */
export function pastLimit(
  { source, type, parsed }: TypedSource<ParsedSource | ParseFailure>,
): SourceDefect | undefined {
  const tooLarge = (limit: string): SourceDefect => ({
    code: "not-portable",
    message: `${GITHUB} draws at most ${limit}. Split the diagram.`,
    at: headerWord(source).start,
  });
  if (source.slice(bodyStart(source)).replace(/^[ \t]*%%.*\n?/gm, "").trim().length > MAX_LENGTH) {
    return tooLarge(`${figure(MAX_LENGTH)} characters`);
  }
  const maxEdges = type.mermaid11?.maxEdges;
  const hasMore = maxEdges !== undefined &&
    ("errors" in parsed
      ? parsed.errors.some(({ code }) => code === "EDGE_LIMIT")
      : sizeOfContents(type.contents(parsed.model, source)).edges > maxEdges);
  return hasMore ? tooLarge(`${maxEdges} edges`) : undefined;
}

/** Finds the first syntax that Mermaid 11 fails on, and that a repair can mend. */
export function newerSyntax(source: string, type: DiagramType): SourceDefect | undefined {
  const finders = [
    { find: () => betaHeader(source, type), hint: 'End the name of its type with "-beta"' },
    ...type.repairs?.breaksMermaid11 ?? [],
  ];
  for (const { find, hint } of finders) {
    const [edit] = find(source);
    const message = `${GITHUB} cannot draw this. ${hint}.`;
    if (edit) return { code: "source-syntax", message, at: edit.start };
  }
}

function headerWord(source: string): SourcePiece {
  return groups(codeLines(source)[0]!, /^([\w-]+)/d)[0]!;
}
