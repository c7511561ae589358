import MarkdownIt, { type Token } from "markdown-it";
import { STYLE } from "../markdown/inline/run.ts";
import { encodeAddress } from "../markdown/inline/tokenize.ts";
import type { Reading, ShownRun } from "./destination.ts";

/** A document as plain markdown-it reads it. */
interface GfmReading {
  runs: ShownRun[];
  /** Its block tokens, for counting. */
  tokens: Token[];
}

type Markdown = InstanceType<typeof MarkdownIt>;

const { unescapeAll } = new MarkdownIt("zero").utils;
const HTML_PIECE = /<!--[^]*?(?:-->|$)|<(\/?)([a-z][\w-]*)(?:[^<>"']|"[^"]*"|'[^']*')*>|[^][^<]*/gi;
const STYLES: Record<string, number> = {
  "code": STYLE.code,
  "strong": STYLE.bold,
  "em": STYLE.italic,
  "s": STYLE.strike,
  "u": STYLE.underline,
  "tg-spoiler": STYLE.spoiler,
};

/**
 * Returns a reader of GitHub's Markdown: markdown-it with none of our rules, after `extend` has added
 * the dialect's own. HTML tags are not shown, so a `<` that was left unescaped loses text.
 */
export function gfmReader(
  extend?: (markdown: Markdown) => void,
  { softBreak = "\n" } = {},
): (text: string) => GfmReading {
  const markdown = new MarkdownIt({ html: true }).disable(["html_block", "reference"]);
  markdown.normalizeLinkText = (url) => url;
  markdown.normalizeLink = encodeAddress;
  markdown.validateLink = () => true;
  extend?.(markdown);
  return (text) => {
    const tokens = markdown.parse(text, {});
    const runs: ShownRun[] = [];
    let quotes = 0;
    for (const [index, { type, nesting, content, children }] of tokens.entries()) {
      if (type.startsWith("blockquote")) quotes += nesting;
      const quoted = quotes > 0;
      if (children) {
        const block = tokens[index - 1]!.type === "heading_open" ? "heading" : undefined;
        for (const child of children) if (child.type === "softbreak") child.content = softBreak;
        for (const { text, styles, href } of inlineRuns(children)) {
          runs.push({ text, styles, href, block, quoted });
        }
        runs.push({ text: "\n", styles: 0, quoted });
      } else if (type === "html_block") runs.push(...htmlRuns(content));
      else if (content !== "") {
        runs.push({ text: content, styles: STYLE.code, block: "code", quoted });
      }
    }
    return { runs, tokens };
  };
}

/** Teaches a reader GitHub's footnotes. One that nothing refers to is not shown. */
export function readFootnotes(markdown: Markdown): void {
  const paragraph = markdown.block.ruler.getRules("").at(-1)!;
  markdown.block.ruler.before("reference", "footnote", (state, line, endLine, silent) => {
    const start = state.bMarks[line]! + state.tShift[line]!;
    const [, label] = /^(\[\^[^\s\]]+\]):/.exec(state.src.slice(start, state.eMarks[line])) ?? [];
    if (!label || silent) return !!label;
    paragraph(state, line, endLine, silent);
    const used = (state.env.footnotes ??= new Set(
      state.src.toLowerCase().match(/(?<=[^\s>])\[\^[^\s\]]{1,100}\]|\[\^[^\s\]]{1,100}\](?!:)/g),
    )) as Set<string>;
    if (!used.has(label.toLowerCase())) state.tokens.at(-2)!.content = "";
    return true;
  }, { alt: ["paragraph"] });
  markdown.inline.ruler.before("link", "footnote", (state, silent) => {
    const [reference] =
      /^\[\^[^\s[\]]+\](?!\()/.exec(state.src.slice(state.pos, state.pos + 110)) ?? [];
    if (!reference || silent) return false;
    state.pending += reference.replace("^", "");
    state.pos += reference.length;
    return true;
  });
}

/** Teaches a reader to take `$…$` and `$$…$$` for formulas, in which no Markdown is read. */
export function readDollarMath(markdown: Markdown): void {
  const formula = /\$\$([^$]+)\$\$|\$(?!\s)((?:\\\$|[^$\n])+)(?<!\s)\$(?!\d)/y;
  markdown.inline.ruler.before("escape", "math", (state, silent) => {
    formula.lastIndex = state.pos;
    const [, display, inline] = formula.exec(state.src) ?? [];
    if (!(display ?? inline) || formula.lastIndex > state.posMax) return false;
    const token = { content: display ?? inline, markup: display ? "$$" : "$" };
    if (!silent) Object.assign(state.push("math", "", 0), token);
    state.pos = formula.lastIndex;
    return true;
  });
}

/** Returns whom some runs notify. A mention is found in one run of prose, and not in an address. */
export function pingsIn(
  runs: readonly ShownRun[],
  { crowd, person }: { crowd: RegExp; person: RegExp },
): Reading["pings"] {
  const prose = runs.filter(({ text, styles }) => !(styles & STYLE.code) && text.includes("@"))
    .map(({ text }) => text.replace(/\w+:\/\/\S+/g, "")).join(" ");
  if (crowd.test(prose)) return "crowd";
  return person.test(prose) ? "person" : undefined;
}

/** Returns the most rows, and the most columns, that any table has. */
export function largestTable(tokens: readonly Token[]): { rows: number; columns: number } {
  const largest = { rows: 0, columns: 0 };
  let [rows, columns] = [0, 0];
  for (const { type } of tokens) {
    if (type === "table_open") rows = columns = 0;
    else if (type === "tr_open") largest.rows = Math.max(largest.rows, ++rows);
    else if (type === "th_open") largest.columns = Math.max(largest.columns, ++columns);
  }
  return largest;
}

/** Returns what a block of HTML shows: its text, without its tags and comments. */
function* htmlRuns(html: string): Generator<ShownRun> {
  let [code, href] = [0, undefined as string | undefined];
  for (const [piece, closing, name] of html.matchAll(HTML_PIECE)) {
    if (/^(?:code|pre|tt)$/i.test(name ?? "")) code = closing ? 0 : STYLE.code;
    else if (name?.toLowerCase() === "a") href = closing ? undefined : "";
    else if (!name && !piece.startsWith("<!--")) {
      yield { text: piece.replace(/&#?\w+;/g, unescapeAll), styles: code, href };
    }
  }
}

/** Returns the runs that a block's inline tokens make. */
export function inlineRuns(tokens: Token[]): ShownRun[] {
  const runs: ShownRun[] = [];
  /** For each open tag, its style and those of the tags around it. */
  const open: number[] = [];
  let href: string | undefined;
  for (const token of tokens) {
    const { type, content, nesting } = token;
    const html = type === "html_inline" ? /^<(\/?)([\w-]+)/.exec(content) : null;
    const tag = html?.[2] ?? token.tag;
    const styles = open.at(-1) ?? 0;
    if (type === "code_inline") runs.push({ text: content, styles: styles | STYLE.code, href });
    else if (Object.hasOwn(STYLES, tag)) {
      if (nesting < 0 || html?.[1]) open.pop();
      else open.push(styles | STYLES[tag]!);
    } else if (type.startsWith("link")) {
      href = nesting > 0 ? String(token.attrGet("href")) : undefined;
    } else if (tag === "a") href = html?.[1] ? undefined : "";
    else if (tag === "img") {
      runs.push({ text: type === "image" ? content : "", styles: STYLE.code });
    } else if (tag === "br") {
      runs.push({ text: type === "softbreak" && content ? content : "\n", styles });
    } else if (type === "text" || type === "math") runs.push({ text: content, styles, href });
  }
  return runs;
}
