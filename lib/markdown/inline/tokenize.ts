import MarkdownIt, { type Env, type StateInline, type Token } from "markdown-it";
import { unitAt } from "../../text/characters.ts";
import { InlineState, type PlacedToken } from "./inline_state.ts";
import { formulaAt } from "./math.ts";
import type { InlineOptions } from "./options.ts";

/** Reads the syntax at the state's position, if there is any. If `silent`, it only moves past it. */
type Rule = (state: InlineState, silent: boolean) => boolean;

// Text at which no rule can start. The bound keeps the pattern's stack small.
const PLAIN = /(?:[^\n!$&*:<[\\\]_`|~]+|!(?!\[)|:(?!\/\/)){1,100}/y;
const PLAIN_IN_HTML = /[^<&]+/y;
// An address ends at white space, at a sign that none has, and where Chinese or Japanese text goes on.
const URL_REST =
  /:\/\/(?:(?!(?<=[A-Za-z\d])[\u3040-\u9fff\uac00-\ud7af])[^\s<>`*"\\|«»\u2014\u2018\u201c\u201d\u2026\u3000-\u303f\uff00-\uff65\ud83c-\ud83e\u2600-\u27bf]|(?<=\/)\*(?=\/)|(?<=\w)\*(?=\w))+/y;
const PLAIN_ADDRESS = /^(?:#|https?:\/\/[a-z\d.-]+(?:\/|$))[\w./?=&#+~-]*$/;
// A chat's own syntax: a mention, a channel, a broadcast, an emoji, a time or a command.
const NATIVE =
  /<(?:[@#][!&]?\w+(?:\|[^<>\n]*)?|!(?:here|channel|everyone|subteam\^|date\^)[^<>\n]*|a?:\w+:\d+|t:-?\d+(?::\w)?|\/[\w -]+:\d+|id:\w+)>/y;
const DUNDER =
  /^(?:init|main|name|new|all|file|dict|class|call|str|repr|len|eq|enter|exit|iter|next|proto|dirname|filename|pycache|tests?)$/;
const PLAIN_CODE_SPAN = /`[^`\n ][^`\n]*`(?!`)/y;
const PLAIN_LINK = /\[[^\n!$&*<[\\\]_`|~]+\]\([\w.:/?=#+~-]+\)/y;
const MAY_BE_AUTOLINK = /<[^ <>:@]+[:@]/y;
const FOOTNOTE = /\[\^[^\s[\]]{1,100}\](?!\()/y;

const markdown = new MarkdownIt({ html: true, maxNesting: 20 });
// A writer spells out an address that its receiver would not link, such as `file:///a`.
markdown.validateLink = () => true;
markdown.normalizeLinkText = (url) => url;
// Most addresses need no encoding, and finding that out by parsing them is slow.
const normalizeLink = markdown.normalizeLink;
markdown.normalizeLink = (url) => PLAIN_ADDRESS.test(url) ? url : normalizeLink(url);

/** The rules that can start at each character, in the order that they are tried. */
const RULES = byCode([
  ["\n", [builtIn("newline")]],
  ["\\", [math, builtIn("escape")]],
  ["$", [math]],
  ["`", [plainCodeSpan, builtIn("backticks")]],
  ["~", [builtIn("strikethrough")]],
  ["*", [builtIn("emphasis")]],
  ["_", [builtIn("emphasis")]],
  ["[", [verbatim("footnote", FOOTNOTE), plainLink, builtIn("link")]],
  ["!", [builtIn("image")]],
  ["<", [
    verbatim("native", NATIVE),
    onlyAt(MAY_BE_AUTOLINK, builtIn("autolink")),
    builtIn("html_inline"),
  ]],
  ["&", [builtIn("entity")]],
  [":", [bareUrl]],
  ["|", [spoiler]],
]);
markdown.inline.ruler.push("step", step as unknown as (state: StateInline) => boolean);
markdown.inline.ruler.enableOnly("step");
markdown.inline.State = InlineState as unknown as typeof StateInline;

/** Reads inline Markdown with markdown-it, plus bare addresses, math, footnotes and chat syntax. */
export function tokenize(source: string, env: InlineOptions): PlacedToken[] {
  const tokens: PlacedToken[] = [];
  markdown.options.html = env.html !== "text";
  markdown.inline.parse(source, markdown, env as Env, tokens as Token[]);
  return tokens;
}

/** Whether the `__` at this index is part of a name such as `__init__.py`, and not a mark. */
export function isDunderName(tokens: readonly PlacedToken[], index: number): boolean {
  const step = tokens[index]!.nesting;
  // markdown-it leaves a token of text outside each mark, even an empty one.
  const word = index + step;
  const [before = "", inside = "", after = ""] = [-2, 0, 2].map((at) => tokens[word + at]?.content);
  return /^\w+$/.test(inside) && tokens[word + step]?.markup === "__" &&
    (DUNDER.test(inside) || /\w\.$/.test(before) || /^(?:\.\w|[(/])/.test(after));
}

/** Decodes Markdown's backslash escapes and HTML's entities. */
export const unescapeText: (text: string) => string = markdown.utils.unescapeAll;

/** Decodes HTML's entities, and leaves backslashes alone. */
export function decodeEntities(html: string): string {
  return html.replace(/&#?\w+;/g, unescapeText);
}

/** Percent-encodes what may not stand in an address. */
export function encodeAddress(address: string): string {
  return markdown.normalizeLink(address);
}

function matchAt(text: string, at: number, pattern: RegExp): string | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? text.slice(at, pattern.lastIndex) : undefined;
}

function byCode(rules: [char: string, Rule[]][]): (Rule[] | undefined)[] {
  const byChar = new Map(rules);
  return Array.from({ length: 128 }, (_, code) => byChar.get(String.fromCharCode(code)));
}

/** Returns one of markdown-it's own rules. */
function builtIn(name: string): Rule {
  markdown.inline.ruler.enableOnly(name);
  return markdown.inline.ruler.getRules("")[0] as unknown as Rule;
}

/** Returns a slow rule that is tried only where a quick pattern matches. */
function onlyAt(pattern: RegExp, rule: Rule): Rule {
  return (state, silent) =>
    matchAt(state.src, state.pos, pattern) !== undefined && rule(state, silent);
}

/** Reads plain text, or tries the rules for the next character. It notes where the last token ended. */
function step(state: InlineState, silent: boolean): boolean {
  const { src, pos, env, tokens } = state;
  const last = env.typed && !silent ? tokens.at(-1) : undefined;
  if (last?.start !== undefined) last.end ??= pos;
  const code = unitAt(src, pos);
  const mayStart = env.isHtml ? code === 60 || code === 38 : code < 128; // < &
  const rules = mayStart ? RULES[code] : undefined;
  if (rules) { for (const rule of rules) if (rule(state, silent)) return true; }
  const plain = env.isHtml ? PLAIN_IN_HTML : PLAIN;
  plain.lastIndex = pos;
  if (!plain.test(src)) return false;
  state.pos = Math.min(plain.lastIndex, state.posMax);
  if (!silent) state.pending += src.slice(pos, state.pos);
  return true;
}

/** A rule that makes a token of whatever the pattern matches, with nothing read inside it. */
function verbatim(type: string, pattern: RegExp): Rule {
  return (state, silent) => {
    const text = matchAt(state.src, state.pos, pattern);
    if (!text || state.pos + text.length > state.posMax) return false;
    // A link's label is searched for its brackets in silent mode, and would refuse a nested one.
    if (silent && type === "footnote") return false;
    if (!silent) state.push(type, "", 0).content = text;
    state.pos += text.length;
    return true;
  };
}

/** Most code spans are this simple, and markdown-it's rule would first list all the text's backticks. */
function plainCodeSpan(state: InlineState, silent: boolean): boolean {
  const span = matchAt(state.src, state.pos, PLAIN_CODE_SPAN);
  if (!span || state.pos + span.length > state.posMax) return false;
  if (!silent) state.push("code_inline", "code", 0).content = span.slice(1, -1);
  state.pos += span.length;
  return true;
}

/** Most links are this simple, and markdown-it's rule would read the label twice. */
function plainLink(state: InlineState, silent: boolean): boolean {
  const link = matchAt(state.src, state.pos, PLAIN_LINK);
  const end = state.pos + (link?.length ?? Infinity);
  if (!link || silent || end > state.posMax) return false;
  const label = link.slice(1, link.indexOf("]"));
  const href = encodeAddress(link.slice(label.length + "[](".length, -1));
  state.pos++;
  const opener = state.push("link_open", "a", 1);
  opener.attrs = [["href", href]];
  opener.end = opener.start;
  state.pending = label;
  state.pos += label.length;
  state.push("link_close", "a", -1);
  state.pos = end;
  return true;
}

function math(state: InlineState, silent: boolean): boolean {
  const formula = formulaAt(state.src, state.pos);
  if (!formula || state.pos + formula.source.length > state.posMax) return false;
  if (!silent) Object.assign(state.push("math", "", 0), { content: formula.source, meta: formula });
  state.pos += formula.source.length;
  return true;
}

/** An address is found at its `://`, so its scheme is taken back from the text before it. */
function bareUrl(state: InlineState, silent: boolean): boolean {
  const { src, pos } = state;
  if (silent || state.linkLevel > 0 || !src.startsWith("://", pos)) return false;
  const scheme = /(?<![A-Za-z])https?$/.exec(src.slice(Math.max(0, pos - 6), pos))?.[0];
  const rest = scheme && withoutTrailingMarks(matchAt(src, pos, URL_REST) ?? "");
  // `pending` is read last: that copies it, which at every colon would take quadratic time.
  if (!rest || rest.length <= "://".length || !state.pending.endsWith(scheme)) return false;
  state.pending = state.pending.slice(0, -scheme.length);
  state.push("url", "", 0).content = scheme + rest;
  state.pos += rest.length;
  return true;
}

/** Punctuation ends the sentence, and a closing bracket belongs to whoever opened it. */
function withoutTrailingMarks(url: string): string {
  if (!/[.,:;!?'’_~)\]]$/.test(url)) return url;
  const surplus = (open: string, close: string): number =>
    url.split(close).length - url.split(open).length;
  const unopened: Record<string, number> = { ")": surplus("(", ")"), "]": surplus("[", "]") };
  let end = url.length;
  for (; end > 0; end--) {
    const char = url[end - 1]!;
    if ((unopened[char] ?? 0) > 0) unopened[char]!--;
    else if (!".,:;!?'’_~".includes(char)) break;
  }
  return url.slice(0, end);
}

/** `||`, unless it is an operator: with a space, or a letter, on both sides. */
function spoiler(state: InlineState, silent: boolean): boolean {
  const { src, pos } = state;
  if (silent || !state.env.spoilers || !src.startsWith("||", pos)) return false;
  if (/^(?:[ \t]\|\|[ \t]|\w\|\|\w)$/.test(src.slice(Math.max(0, pos - 1), pos + 3))) return false;
  state.push("spoiler", "", 0).content = "||";
  state.pos += 2;
  return true;
}
