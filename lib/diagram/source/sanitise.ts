// Removes from untrusted source whatever could configure Mermaid, link, load or run. The removals
// work on the text; `checkSafety` then reads the parse, and refuses whatever they missed.
import type { DiagramType } from "../types/diagram_type.ts";
import type { FindEdits, Removal, SourcePiece, SourceRange } from "./edited_source.ts";
import { typeOf } from "./header.ts";
import { flattened, type ParsedSource, type ParsedStatement, type ParseFailure } from "./parse.ts";
import { bodyOf, bodyStart, change, codeLines, directiveFor, matches, pieceAt } from "./pieces.ts";
import { unsafeStyles } from "./styles.ts";

const CONFIG: Removal = {
  code: "config-removed",
  what: "configuration",
  reason: "The request's options set the theme and the limits.",
};

const LINK: Removal = {
  code: "link-removed",
  what: "links, scripts or outside images",
  reason: "A diagram neither loads nor runs anything.",
};

/** The removal of styles. */
export const STYLE: Removal = {
  code: "style-removed",
  what: "styles",
  reason: "Only plain colours, strokes and font settings are kept, for what the diagram has.",
};

// The parser's names for the statements that link or call back.
const LINK_STATEMENTS = ["click", "link", "links", "properties", "details"];

// A line that only styles or links: it holds no arrow, and no second statement.
const WORDLESS =
  /^(?:(?:style|class[Dd]ef|class|cssClass|linkStyle|click) +[^\s[({&:]|Update\w+\()(?!.*(?:--[->]|==>|\.->|; *\w+(?:[[({]|$)))/;

/** Matches a tag that links, loads or runs something. */
export const ACTIVE_TAG = /<[a-z]+(?=[\s/])[^<>]*?[\s/"'](?:href|src|srcset|on[a-z]+)\s*=[^<>]*>/i;
const ACTIVE_MARKUP = new RegExp(
  `<(script|style|iframe)\\b[^<>]*>[^<\\n]*</\\1>|${ACTIVE_TAG.source}|</a>`,
  "gi",
);
const MARKDOWN_LINK = /!?\[([^[\]\n]*)\]\((?:[^()\n]|\([^()\n]*\))*\)/g;

/** What is removed before anything else reads the source, in order. */
export const REMOVALS: [Removal, FindEdits][] = [
  [CONFIG, directives],
  [CONFIG, frontMatterSettings],
  [LINK, activeMarkup],
  [LINK, markdownLinks],
  [LINK, outsideImages],
  [LINK, outsideOfType],
  [STYLE, unsafeStyles],
];

/** Removes `%%{…}%%` directives. One inside a label is text, and is escaped with the label. */
function directives(source: string): SourcePiece[] {
  const pattern = /^([ \t]*(?:(?:flowchart|graph) \w\w +)?)%%\{(?:[^%]|%(?!%))*\}%%[ \t]*\n?/gm;
  const type = typeOf(source);
  return [...source.matchAll(pattern)].flatMap(({ 0: text, 1: before, index }) =>
    change(pieceAt(index, text), before!.trim() ? `${before!.trim()}\n` : keptOf(text, type))
  );
}

/** The directive that stands for some configuration: empty, unless the type keeps a part of it. */
function keptOf(written: string, type: DiagramType | undefined): string {
  const kept = type?.neededConfig?.(written);
  return kept ? directiveFor(kept) : "";
}

/** Removes everything from the front matter but the title. */
function frontMatterSettings(source: string): SourcePiece[] {
  const whole = pieceAt(0, source.slice(0, bodyStart(source)));
  const lines = whole.text.split("\n").slice(1, -2).filter((line) => line.trim() !== "");
  const depth = (line: string): number => line.length - line.trimStart().length;
  const outer = depth(lines[0] ?? "");
  let inTitle = false;
  const kept = lines.filter((line) => {
    if (depth(line) <= outer) inTitle = line.trimStart().startsWith("title:");
    return inTitle;
  });
  if (kept.length === lines.length) return [];
  const frontMatter = kept.length > 0 ? `---\n${kept.join("\n")}\n---\n` : "";
  return change(whole, frontMatter + keptOf(whole.text, typeOf(source)));
}

function activeMarkup(source: string): SourcePiece[] {
  const tags = matches(bodyOf(source), ACTIVE_MARKUP);
  if (tags.every(({ text }) => text.toLowerCase() === "</a>")) return [];
  return tags.flatMap((tag) => {
    const alternative = /\salt=["']([\p{L}\p{N} ]+)["']/u.exec(tag.text)?.[1];
    // A label may not be left empty.
    const alone = /["[(]/.test(source[tag.start - 1]!) && /["\])]/.test(source[tag.end] ?? "");
    return change(tag, alternative ?? (alone ? " " : ""));
  });
}

/** Replaces each link in a Markdown string with its text. Elsewhere `a[i](x)` is not a link. */
function markdownLinks(source: string): SourcePiece[] {
  return change(matches(source, /"`[^`]*`"/g), (label) => label.replace(MARKDOWN_LINK, "$1"));
}

/** Removes images and icons: `A@{ img: "https://…", label: "Logo" }` → `A@{ label: "Logo" }`. */
function outsideImages(source: string): SourcePiece[] {
  const entry = /"[^"]*"|\b(?:img|icon) *: *(?:"[^"]*"|'[^']*'|[^,}\n]*),? */g;
  const entries = matches(matches(source, /@\{[^{}]*\}/g), entry);
  return change(entries.filter(({ text }) => !text.startsWith('"')), "");
}

/** Removes the links and icons that only the source's own type has syntax for. */
function outsideOfType(source: string): SourcePiece[] {
  const outside = typeOf(source)?.outside;
  return outside ? change(matches(source, outside), "") : [];
}

/** Whether a statement links or calls back. In a Wardley map, the parser calls `a -> b` a link. */
export function isLinkStatement({ kind, range }: ParsedStatement, source: string): boolean {
  if (kind === "link") return /^link\s/i.test(source.slice(range.start, range.end));
  return LINK_STATEMENTS.includes(kind);
}

/** Finds the styles and links that Mermaid cannot parse. They draw no words, so they can go. */
export function brokenStatements(
  source: string,
  { errors }: ParseFailure,
): [Removal, SourcePiece[]][] {
  const declares = typeOf(source)?.declaresClasses;
  const broken = codeLines(source).filter(({ start, end, text }, index, lines) =>
    // The rest of a style that runs over several lines would be left to be drawn as nodes.
    !/^(?:fill|stroke|color|font)[\w-]* *:/.test(lines[index + 1]?.text ?? "") &&
    WORDLESS.test(text) && !(declares && text.startsWith("class ")) &&
    errors.some(({ range }) => range && start <= range.start && range.start <= end)
  );
  const removed = (isLink: boolean): SourcePiece[] =>
    change(broken.filter(({ text }) => text.startsWith("click") === isLink), "");
  return [[LINK, removed(true)], [STYLE, removed(false)]];
}

/** Finds the links, and the styles for unknown ids, that only the parse shows, to remove them. */
export function unwantedStatements(
  source: string,
  parse: ParsedSource | ParseFailure,
): [Removal, SourcePiece[]][] {
  const blank = ({ start, end }: SourceRange): SourcePiece => {
    const own = /\n[ \t]*$/.exec(source.slice(Math.max(0, start - 40), start))?.[0] ?? "";
    const rest = /^.*/.exec(source.slice(end, end + 40))![0];
    // The parser ends a callback before its closing bracket.
    const tail = /^(?:\(?\))?;?/.exec(rest)![0];
    return { start: start - (rest === tail ? own.length : 0), end: end + tail.length, text: "" };
  };
  if ("errors" in parse) {
    const stray = parse.errors.filter(({ code }) => code === "LINK_STYLE_INDEX");
    return [[STYLE, stray.map(({ range }) => blank(range!))]];
  }
  const statements = flattened(parse.statements);
  // A style for a mistyped id would add a node by that name.
  const mistyped = new Set(
    parse.warnings.filter(({ code }) => code === "STYLE_UNKNOWN_NODE")
      .map(({ range }) => source.slice(range!.start, range!.end)),
  );
  const stray = statements.filter(({ kind, range }) =>
    kind === "style" && mistyped.has(source.slice(range.start, range.end).split(/\s+/)[1]!)
  );
  const links = statements.filter((statement) => isLinkStatement(statement, source));
  return [
    [LINK, links.map(({ range }) => blank(range))],
    [STYLE, stray.map(({ range }) => blank(range))],
  ];
}
