// Rules for the blocks that CommonMark would read as something that their writer did not mean. Each
// is given a block's first line, and returns the block's lines if it knows them.
import { dedent } from "../blocks.ts";
import { formulaAt, survivesMarkdown } from "../inline/math.ts";
import { decodeEntities } from "../inline/tokenize.ts";
import { codeOf, contentOf, type Line } from "../line.ts";
import { type Group, type GroupSource, leftClosed, mendedGroup } from "./group.ts";
import { joinLines } from "./lines.ts";
import { unfencedCode } from "./unfenced_code.ts";
import { unfencedDrawing } from "./unfenced_drawing.ts";

const YAML_KEY = /^["']?[\p{L}\p{N}_$][\p{L}\p{N}_. "'-]*:(?: |$)/u;
// An indented line, a comment, a closing bracket, an entry of a list, or a blank line.
const YAML_OTHER = /^(?:[\s#\]}]|- |$)/;
const FENCE_AFTER_TEXT = /^((?:[^`]|`[^`]+`)*[^`\s]) ?```[\w+#-]*\s*$/;
const MATH_OPENER = /^(?:\$\$|\\\[|\\begin\{(\w+\*?)\})/;

/** Reads a block that starts in this line by one of these rules, if any applies. */
export function mendGroup(
  first: Line,
  source: GroupSource,
  { isFirst }: { isFirst: boolean },
): Group | undefined {
  const { role, cut } = first;
  if (cut || role === "code" || role === "row" || role === "html") return undefined;
  if (role === "opener") return outerFence(first, source);
  if (!source.syntax.mends) return undefined;
  return byOpener(first, source, { isFirst }) ?? unfencedCode(first, source) ??
    unfencedDrawing(first, source) ?? unspacedHeading(first) ?? textBeforeFence(first, source);
}

/** The rules for blocks that are known by their first character. */
function byOpener(
  first: Line,
  source: GroupSource,
  { isFirst }: { isFirst: boolean },
): Group | undefined {
  const { typed, html } = source.syntax;
  switch (first.source[first.content]) {
    case "-":
      return isFirst && !typed ? frontMatter(first, source) : undefined;
    case "<":
      return typed || html === "text" || first.continues ? undefined : commentOrPre(first, source);
    case "$":
    case "\\":
      return displayMath(first, source);
  }
}

/** The lines from `first` to the one that `isLast`. None if it is never met, or gives undefined. */
function linesUpTo(
  first: Line,
  { lines }: GroupSource,
  isLast: (text: string) => boolean | undefined,
): Line[] | undefined {
  const own = [first];
  for (const line of lines.verbatim(first)) {
    const ends = isLast(codeOf(line));
    if (ends === undefined) break;
    if (ends) return [...own, leftClosed(line)];
    own.push(line);
  }
}

/** An `isLast` that gives up at a second opener, so that many unclosed ones take linear time. */
function closedBy(
  closer: string,
  { never }: { never: string },
): (text: string) => boolean | undefined {
  return (text) =>
    text.includes(closer) || (text.trimStart().startsWith(never) ? undefined : false);
}

/**
 * Models put fences of three backticks inside a `markdown` fence of three. Where each inner one names
 * a language and is closed, the pairing is plain.
 */
function outerFence(first: Line, source: GroupSource): Group | undefined {
  const [, language] = /^```\s*(markdown|md)\s*$/i.exec(contentOf(first)) ?? [];
  let [depth, deepest] = [1, 1];
  const lines = language && linesUpTo(first, source, (text) => {
    const [, marker = "```", info] = /^[ \t>]*(```+)(.*)/.exec(text) ?? [];
    if (info !== undefined) depth += /^\s*[\w+#.-]/.test(info) ? 1 : -1;
    deepest = Math.max(deepest, depth);
    return marker === "```" ? depth === 0 : undefined;
  });
  if (!lines || deepest === 1) return undefined;
  const indent = first.leaf?.kind === "fence" ? first.leaf.indent : 0;
  const text = joinLines(lines.slice(1, -1), (line) => dedent(codeOf(line), indent));
  const detail = "Lengthened a markdown fence, so that the fences inside it do not close it.";
  return mendedGroup({ kind: "code", lines, text, language }, { action: "lengthen-fence", detail });
}

/** YAML between two `---` at the top is code. Markdown would see a rule and a heading. */
function frontMatter(first: Line, source: GroupSource): Group | undefined {
  if (contentOf(first).trimEnd() !== "---" || first.content > first.start) return undefined;
  const lines = linesUpTo(first, source, (text) => {
    if (/^(?:---|\.\.\.)\s*$/.test(text)) return true;
    return YAML_KEY.test(text) || YAML_OTHER.test(text) ? false : undefined;
  });
  const yaml = lines?.slice(1, -1).map((line) => codeOf(line).trimEnd()) ?? [];
  // Prose between two rules has blank lines next to them.
  if (!yaml[0] || !yaml.at(-1) || !yaml.some((line) => YAML_KEY.test(line))) return undefined;
  return { kind: "code", lines: lines!, text: yaml.join("\n"), language: "yaml", mended: true };
}

/** A comment and a `<pre>` go on past blank lines. One that is not closed is text. */
function commentOrPre(first: Line, source: GroupSource): Group | undefined {
  const start = contentOf(first);
  const opening = /^<(?:!--|pre(?: [^<>]*)?>)/i.exec(start)?.[0];
  if (!opening) return undefined;
  const closing = opening === "<!--" ? "-->" : "</pre>";
  const lines = start.includes(closing)
    ? [leftClosed(first)]
    : linesUpTo(first, source, closedBy(closing, { never: opening.slice(0, 4) }));
  if (!lines) return undefined;
  const text = joinLines(
    [first, ...lines.slice(1)],
    (line) => line === first ? start : codeOf(line),
  );
  if (opening === "<!--") return { kind: "text", lines, text };
  const html = text.slice(opening.length).replace(/<\/?(?:pre|code|span|b|i)(?: [^<>]*)?>/g, "");
  return { kind: "code", lines, text: decodeEntities(html), language: "", mended: true };
}

/** A formula that has its lines to itself. They may look like list items, or like an underline. */
function displayMath(first: Line, source: GroupSource): Group | undefined {
  const start = contentOf(first);
  const [opener, environment] = MATH_OPENER.exec(start) ?? [];
  if (!opener) return undefined;
  const closer = environment ? `\\end{${environment}}` : opener === "$$" ? opener : "\\]";
  const lines = start.includes(closer, opener.length) ? [leftClosed(first)] : linesUpTo(
    first,
    source,
    (text) => /^\s*```/.test(text) ? undefined : closedBy(closer, { never: opener })(text),
  );
  const text = lines && joinLines(lines).trimEnd();
  const formula = text && formulaAt(text, 0);
  if (!formula || formula.source !== text) return undefined;
  const group: Group = { kind: "code", lines, text: formula.tex, language: "math" };
  const isWellFormed = opener === "$$" && survivesMarkdown(formula.tex) && !/\n\s*\n/.test(text);
  return isWellFormed ? group : { ...group, mended: true };
}

/** `##Overview`. With one `#`, it could be a tag or a number. */
function unspacedHeading(first: Line): Group | undefined {
  const text = contentOf(first);
  if (
    first.role !== "text" || !/^#{2,6}(?:\*\*)?(?:\p{Lu}\p{Ll}|\p{Lo}|\d+\. )[^#]*$/u.test(text)
  ) {
    return undefined;
  }
  return mendedGroup(
    { kind: "heading", lines: [{ ...leftClosed(first), role: "heading" }], text },
    {
      action: "mend-markdown",
      detail: "Read a heading that had no space after its marks.",
    },
  );
}

/** `Run this: ```sh`, with code right under it and then a closing fence. The fence becomes the next line. */
function textBeforeFence(first: Line, source: GroupSource): Group | undefined {
  const line = contentOf(first);
  const text = first.role === "text" && line.includes("```") && FENCE_AFTER_TEXT.exec(line)?.[1];
  if (!text) return undefined;
  let count = 0;
  const code = linesUpTo(first, source, (each) => {
    if (count++ === 0 && each.trim() === "") return undefined;
    return each.includes("```") ? each.trim() === "```" || undefined : false;
  });
  if (!code || code.length < 3) return undefined;
  const end = first.content + line.lastIndexOf("```");
  return mendedGroup({ kind: "text", lines: [{ ...leftClosed(first), end, next: end }], text }, {
    action: "mend-markdown",
    detail: "Read a fence that opened at the end of a line of text.",
  });
}
