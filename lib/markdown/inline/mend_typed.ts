import { runEnd, ZERO_WIDTH_SPACE } from "../../text/characters.ts";
import { anyOf, matchesIn } from "../../text/patterns.ts";
import { isInertBetween } from "../escape.ts";
import { attribute, type Tag } from "./html_elements.ts";
import { addressOf, OPERATOR, type PlacedToken } from "./inline_state.ts";
import type { Formula } from "./math.ts";
import type { InlineOptions, TypedRules } from "./options.ts";
import { isMisleading, MASK_SIGN, UNMARKED_MASK } from "./run.ts";
import { isDunderName, unescapeText } from "./tokenize.ts";

/** Inline Markdown, and how we have read it. */
interface ReadInline {
  source: string;
  tokens: readonly PlacedToken[];
  tags: ReadonlyMap<PlacedToken, Tag> | undefined;
}

/** Tokens in which nothing is read. */
const VERBATIM = /^(?:code_inline|url|math|image|link_close|footnote)$/;
const FILLER = "\ufffc";
const AT_SIGN = /\\?[@<]|&(?:#0*64|#x0*40|commat);/gi;
const MASKS = new RegExp(MASK_SIGN, "g");
const OPERATORS = new RegExp(OPERATOR, "g");
const MISREAD = anyOf([
  // GitHub strikes text out between single tildes too: `~5 to 10~`, `a~b~c`.
  /~(?:(?<=\w~)|(?<![~\\]~)(?=\d))(?![~\s])(?=[^~]*(?:\w~(?!~)|[^~\s]~(?![~\w])))/,
  // We have not read these as the start of a quote, or of HTML.
  /^>|^<(?=[?!a-z])/,
], "gim");

/**
 * Returns inline Markdown as it was typed, changed only where its receiver would hide something,
 * read it otherwise than we have, or notify someone.
 *
 *     Vec<u8> by @ann, 2*3*4   →   Vec&lt;u8> by @‹U+200B›ann, 2\*3\*4
 */
export function mendTyped(
  read: ReadInline,
  options: InlineOptions & { typed: TypedRules },
): string {
  const edits = new Edits(read.source);
  const { words, unlinked } = editTokens(read, { edits, options });
  const { pings, labelsPing } = options.typed;
  for (const { 0: sign, index } of pings ? matchesIn(labelsPing ? words : unlinked, AT_SIGN) : []) {
    const after = unescapeText(read.source.slice(index, index + 100));
    const before = unescapeText(read.source.slice(Math.max(0, index - 10), index)).at(-1) ?? " ";
    pings!.lastIndex = 1;
    if (pings!.exec(before + after)?.index === 1) {
      edits.insert(index + sign.length, ZERO_WIDTH_SPACE);
    }
  }
  if (options.isHtml) return edits.apply();
  for (const { index } of matchesIn(words, MASKS)) {
    edits.replace(index, index + 1, `${words[index - 1] === "\\" ? "\\" : ""}\\*\\*\\*`);
  }
  if (!options.mends) return edits.apply();
  const operators = words.includes("*") ? matchesIn(words, OPERATORS) : [];
  const misread = [...operators.length > 1 ? operators : [], ...matchesIn(words, MISREAD)];
  for (const { 0: mark, index } of misread) {
    edits.replace(index, index + mark.length, mark.replace(/./g, "\\$&"));
    options.onRepair?.("escape-text", "Escaped signs that would be read as marks.");
  }
  return edits.apply();
}

/** Returns the source with a filler for all but plain words, and with one for links' labels too. */
function editTokens(
  { source, tokens, tags }: ReadInline,
  { edits, options }: { edits: Edits; options: InlineOptions },
): { words: string; unlinked: string } {
  const { mends, labelFor, onRepair } = options;
  const [words, unlinked] = [new Edits(source), new Edits(source)];
  let link: { token: PlacedToken; href: string } | undefined;
  let lastPadded = -1;
  const hasLooseDollar = tokens.some(({ type, content }) =>
    type === "text" && content.includes("$")
  );
  for (const [index, token] of tokens.entries()) {
    const { type, content, markup, meta } = token;
    const tag = tags?.get(token);
    if (token.start === undefined || type === "text") continue;
    // An address is found at its `://`, and a mark is one token for each of its characters.
    const end = token.end ?? tokens.slice(index + 1, index + 4).find((next) =>
      next.start! > token.start!
    )?.start ?? source.length;
    const start = type === "url" ? end - content.length : token.start;
    const isMark = token.nesting !== 0 && !type.startsWith("link");

    if (type === "link_open" || (tag && /^(?:a|code|pre|tt)$/.test(tag.name) && !tag.closing)) {
      link ??= { token, href: addressOf(token) ?? attribute(token, "href") ?? "" };
    } else if (
      link && (type === "link_close" || (tag?.closing && link.token.content.includes(tag.name)))
    ) {
      const label = source.slice(link.token.start!, start).replace(/^\[|<[^<>]*>|!\[.*/gs, "");
      if (mends && isMisleading(link.href, unescapeText(label).replace(/[*`]/g, ""))) {
        edits.insert(
          start,
          ` (${link.href.replace(/[[\]*_]/g, (char) => `&#${char.charCodeAt(0)};`)})`,
        );
      }
      relabel(link.token.meta?.label, { start, end, edits, labelFor });
      unlinked.fill(link.token.start!, end);
      if (markup === "autolink") words.fill(link.token.start!, end);
      link = undefined;
    }

    if (type === "image") {
      relabel(meta?.label, { start: start + 2 + content.length, end, edits, labelFor });
    } else if (type === "url") {
      // A receiver would take the text after it for more of the address.
      const runsOn = mends && /[^\s!-~]/.test(source[end] ?? "");
      const address = content.replaceAll(MASK_SIGN, UNMARKED_MASK);
      edits.replace(start, end, runsOn ? `<${address}>` : address);
    } else if (type === "math" && options.typed?.math) {
      const isAlone = !/[^\s(]/.test(source[start - 1] ?? "") && !/\w/.test(source[end] ?? "") &&
        !hasLooseDollar;
      const written = options.typed.math(
        (meta as unknown as Formula).tex.replace(/\s*\n\s*/g, " "),
        isAlone,
      );
      const isSound = content === written || (options.html === "drawn" && content.startsWith("$`"));
      if (!isSound) {
        edits.replace(start, end, written);
        onRepair?.("convert-math", "Wrote math in the destination's own delimiters.");
      }
    } else if (
      mends && isMark && /^\*/.test(markup) &&
      isInert(source, { at: start, opens: token.nesting > 0 })
    ) {
      const at = token.nesting > 0 ? runEnd(source, start) : start;
      if (at !== lastPadded) edits.insert(lastPadded = at, ZERO_WIDTH_SPACE);
      onRepair?.("mend-markdown", "Made marks take effect between punctuation and a letter.");
    } else if (type === "footnote") {
      const label = labelFor?.(content.slice(1, -1)) ?? (mends ? content.slice(2, -1) : undefined);
      if (label !== undefined) edits.replace(start + 1, end - 1, label);
    } else if (mends && markup === "__" && isDunderName(tokens, index)) {
      edits.replace(start, start + 2, "\\_\\_");
      onRepair?.("escape-text", "Escaped signs that would be read as marks.");
    }
    const isMarkup = type === "html_inline" &&
      (tag || content.startsWith("<!--"));
    if (type === "html_inline" && mends && !isMarkup) {
      edits.replace(start, start + 1, "&lt;");
      onRepair?.("escape-text", "Escaped text in angle brackets, which would be hidden as a tag.");
    }
    if (isMarkup || isMark || VERBATIM.test(type)) {
      for (const each of [words, unlinked]) each.fill(start, isMark ? start + markup.length : end);
    }
  }
  return { words: words.apply(), unlinked: unlinked.apply() };
}

/** Whether CommonMark would show the run of marks at this offset. */
function isInert(source: string, { at, opens }: { at: number; opens: boolean }): boolean {
  const [before = " ", after = " "] = [source[at - 1], source[runEnd(source, at)]];
  return opens ? isInertBetween(after, before) : isInertBetween(before, after);
}

/** Gives a reference link the label that its definition has been given. The range is `][old]`. */
function relabel(
  key: unknown,
  { start, end, edits, labelFor }: { start: number; end: number; edits: Edits } & InlineOptions,
): void {
  const label = typeof key === "string" ? labelFor?.(key) : key;
  if (label !== key) edits.replace(start, end, `][${label}]`);
}

/** Changes to a text, made in any order. One that overlaps an earlier range is cut back or left out. */
class Edits {
  readonly #text: string;
  readonly #edits: { start: number; end: number; text?: string }[] = [];

  constructor(text: string) {
    this.#text = text;
  }

  replace(start: number, end: number, text: string): void {
    this.#edits.push({ start, end, text });
  }

  insert(at: number, text: string): void {
    this.replace(at, at, text);
  }

  /** Hides a range from patterns, and keeps the offsets. */
  fill(start: number, end: number): void {
    this.#edits.push({ start, end });
  }

  apply(): string {
    let [written, done] = ["", 0];
    for (
      const { start, end, text } of this.#edits.sort((a, b) => a.start - b.start || a.end - b.end)
    ) {
      if (text === undefined ? end <= done : start < done) continue;
      const from = Math.max(start, done);
      written += this.#text.slice(done, from) + (text ?? FILLER.repeat(end - from));
      done = end;
    }
    return written + this.#text.slice(done);
  }
}
