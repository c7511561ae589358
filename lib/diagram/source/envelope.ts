// Repairs of what surrounds the statements of any diagram: a fence, front matter and comments.
import { change, codeLines, groups, insertion, masked, matches, pieceAt } from "./pieces.ts";
import type { SourceLine, SourcePiece } from "./edited_source.ts";

const OWN_COMMENT = /^([#%](?= )|\/\/|\/\*(?=.*\*\/$)|<!--(?=.*-->$))/d;
// In a label, which follows a colon, only `%%` opens a comment.
const TRAILING_COMMENT = /^(?!title )(?:[^:]*?( (?:[%#]|\/\/))|.*?( %%)) /d;

/** Removes a Markdown fence around the source, or either half of one. */
export function removeFence(source: string): SourcePiece[] {
  const lines = matches(source, /\S[^\n]*\n?/g);
  const [first, last] = [lines[0], lines.at(-1)];
  const opens = first && /^(`{3,}|~{3,})? *(mermaid|mmd)?$/i.test(first.text.trim());
  const closes = last && last !== first && /^(`{3,}|~{3,})$/.test(last.text.trim());
  return [...opens ? change(first, "") : [], ...closes ? change(last, "") : []];
}

/** Shortens a very long gap within a line. It draws as one space, and would make patterns slow. */
export function closeGaps(source: string): SourcePiece[] {
  return change(matches(source, /(?<=\S)[ \t]{100,}/g), " ");
}

/** Removes spaces after a statement, and indents with plain ones. Some statements take no others. */
export function plainMargins(source: string): SourcePiece[] {
  return codeLines(source).flatMap(({ start, end }) => {
    const lineEnd = source.indexOf("\n", end);
    const after = pieceAt(end, source.slice(end, lineEnd < 0 ? undefined : lineEnd));
    const lineStart = source.lastIndexOf("\n", start) + 1;
    const before = pieceAt(lineStart, source.slice(lineStart, start));
    return [...change(before, before.text.replace(/[^\S\t]/g, " ")), ...change(after, "")];
  });
}

/** Puts front matter first and flush left, the only place where every version reads it. */
export function alignFrontMatter(source: string): SourcePiece[] {
  const lines = matches(source, /[^\n]+\n?|\n/g);
  const open = lines.findIndex(({ text }) => !/^\s*(?:%%|$)/.test(text));
  const isFence = ({ text }: SourcePiece): boolean => text.trim() === "---";
  const close = lines.findIndex((line, index) => index > open && isFence(line));
  if (close < 0 || open < 0 || !isFence(lines[open]!)) return [];
  const indent = new RegExp(`^[ \\t]{0,${lines[open]!.text.indexOf("-")}}`);
  const before = source.slice(0, lines[open]!.start);
  return [
    ...change(before, ""),
    ...lines.slice(open, close + 1).flatMap((line) =>
      change(line, isFence(line) ? "---\n" : line.text.replace(indent, ""))
    ),
    insertion(lines[close]!.end, before.trimStart()),
  ];
}

/** Moves `accTitle` and `accDescr` from above the header to below it. */
export function headerFirst(source: string): SourcePiece[] {
  const start = codeLines(source)[0]?.start ?? 0;
  const [above, header] = groups(
    pieceAt(start, source.slice(start)),
    /^((?:acc(?:Title|Descr) *:.*\n\s*|accDescr *\{[^}]*\}\s*)+)(?!acc[TD])(\w.*)/d,
  );
  if (!above || !header) return [];
  return [...change(above, ""), insertion(header.end, `\n${above.text.trimEnd()}`)];
}

/** Corrects comments on a line of their own: `// why` → `%% why`. */
export function correctComments(source: string): SourcePiece[] {
  return change(groups(codeLines(source), /^(\/\/)\s/d), "%%");
}

/** Rewrites other languages' comments in statements, and moves each to a line of its own. */
export function correctCommentsIn(statements: SourceLine[]): SourcePiece[] {
  return statements.flatMap((line) => {
    const [own, trailing] = [OWN_COMMENT, TRAILING_COMMENT]
      .map((pattern) => groups({ ...line, text: masked(line.text) }, pattern)[0]);
    if (own) return change(own, "%%");
    return trailing ? change(trailing, `\n${line.indent}%%`) : [];
  });
}
