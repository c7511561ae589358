// Reads and repairs a diagram's header, which is the line that names its type, and its title.
import { quoteTitle } from "../../forms/mermaid/escape_label.ts";
import { quote } from "../../text/wording.ts";
import type { DiagramType } from "../types/diagram_type.ts";
import {
  DIAGRAM_TYPES,
  type DiagramTypeName,
  typeWithHeader,
  UNSUPPORTED_HEADER,
} from "../types/types.ts";
import type { SourceDefect, SourcePiece } from "./edited_source.ts";
import { bodyStart, change, codeLines, groups, insertion, isUnder } from "./pieces.ts";

const MAX_TITLE_LENGTH = 500;
// How many types a message names, from the top of the table.
const SUGGESTED_TYPES = 5;
const FENCE = /^(`{3,}|~{3,})/;

/** Corrects the header (`Flowchart td` → `flowchart TD`), and moves a `direction` line into it. */
export function correctHeader(source: string): SourcePiece[] {
  const [header, next] = codeLines(source);
  if (!header) return [];
  const [word, gap, direction, rest] = groups(
    header,
    /^([\w-]+(?: diagram\b)?)(:?[ \t]*)((?:TB|TD|BT|LR|RL)\b|)(.*)/di,
  );
  const keyword = Object.values(DIAGRAM_TYPES).flatMap(({ headers }) => headers).find((name) =>
    name.toLowerCase() === word?.text.replace(" ", "").toLowerCase()
  );
  if (!keyword || !word || !gap || !direction || !rest) return [];
  const { colonInHeader, directionInHeader, text } = DIAGRAM_TYPES[typeWithHeader(keyword)!];
  const edits = [
    ...change(word, keyword),
    ...colonInHeader ? [] : change(gap, gap.text.replace(":", "")),
  ];
  if (text?.turns && direction.text) edits.push(insertion(direction.start, "\ndirection "));
  if (!directionInHeader) return edits;
  if (direction.text) {
    const runsOn = /^[ \t]+[^\s;]/.test(rest.text) ? [insertion(rest.start, "\n")] : [];
    return [...edits, ...change(direction, direction.text.toUpperCase()), ...runsOn];
  }
  const stated = next && !rest.text && /^direction (TB|TD|BT|LR|RL)$/.exec(next.text);
  if (!stated) return edits;
  return [...edits, { start: header.end, end: next.end, text: ` ${stated[1]}` }];
}

/** Quotes a title that YAML would cut or refuse, and moves a `title` line to where it is read. */
export function correctTitle(
  source: string,
  { titleStatement, untitled }: DiagramType,
): SourcePiece[] {
  const start = bodyStart(source);
  if (start > 0) {
    const [title] = groups(source.slice(0, start), /^title: +([^\s"'|>].*)/dm);
    const misread = title && title.text.length <= MAX_TITLE_LENGTH &&
      /: |:$| #|^[[{&*!%@`#]/.test(title.text);
    return misread ? change(title, quoteTitle(title.text.trim())) : [];
  }
  const [, line, next] = codeLines(source);
  const title = line && /^title(?::\s*|\s+)("?)([\p{L}\p{N}].*)\1$/u.exec(line.text)?.[2];
  if (!title || title.length > MAX_TITLE_LENGTH) return [];
  if (titleStatement || /--|==|\.-/.test(title)) return [];
  // In an outline, such as a mind map, a line with others under it is a node.
  if (untitled && next && isUnder(next, line)) return [];
  return [
    insertion(0, `---\ntitle: ${quoteTitle(title)}\n---\n`),
    { start: source.lastIndexOf("\n", line.start), end: line.end, text: "" },
  ];
}

/** The diagram's type, or why it has none that can be checked. */
export function diagramType(source: string): DiagramTypeName | SourceDefect {
  const lines = codeLines(source);
  const fence = lines.find(({ text }) => FENCE.test(text));
  if (fence) {
    const message = "There is more here than one fenced diagram. Send the diagram alone, or " +
      "give the whole text to compose.";
    return { code: "source-syntax", message, at: fence.start };
  }
  const { text = "", start: at = 0 } = lines[0] ?? {};
  const word = /^[^\s;:]*/.exec(text)![0];
  const type = typeWithHeader(word);
  if (type) return type;
  const headers = Object.values(DIAGRAM_TYPES).map(({ headers }) => headers[0]);
  const supported = `${headers.slice(0, SUGGESTED_TYPES).join(", ")} or another of Mermaid's types`;
  if (word === UNSUPPORTED_HEADER) {
    const message = `${quote(word)} draws only Mermaid's version. Use ${supported}.`;
    return { code: "unsupported-diagram", message, at };
  }
  const found = text ? `${quote(word || text)} is not a diagram type` : "There is no diagram";
  return { code: "source-syntax", message: `${found}. Begin with ${supported}.`, at };
}

/** The row of the diagram's type, if it has one. */
export function typeOf(source: string): DiagramType | undefined {
  const name = diagramType(source);
  return typeof name === "string" ? DIAGRAM_TYPES[name] : undefined;
}
