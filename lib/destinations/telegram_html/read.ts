import { STYLE } from "../../markdown/inline/run.ts";
import { UNITS } from "../../text/units.ts";
import type { Reading, ShownRun } from "../destination.ts";

/** The innermost tag that is open, and how the text inside it looks. */
interface Look extends Omit<ShownRun, "text"> {
  closer: string;
  outside?: Look;
}

const TAGS = new Map(([
  ["b", STYLE.bold],
  ["i", STYLE.italic],
  ["s", STYLE.strike],
  ["u", STYLE.underline],
  ["tg-spoiler", STYLE.spoiler],
  ["code", STYLE.code],
  ["pre", STYLE.code],
  ["a", 0],
  ["blockquote", 0],
] as const).map(([name, style]) => [name as string, { style, closer: `</${name}>` }]));

/** The most bytes that a message may have, with its tags. */
export const MAX_BYTES = 32_768;

const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"' };
const TAG = /<(\/?)([a-z-]+)(?: href="([^"]*)"| class="language-[^"]*"| expandable)?>/y;

/** Reads HTML as Telegram does. Its limit counts the text without tags, and each tag is an entity. */
export function readTelegramHtml(html: string): Reading {
  const runs: ShownRun[] = [];
  const counts = { bytes: bytesIn(html), entities: 0, "characters of addresses": 0 };
  const refused = (refusal: string): Reading => ({ runs, refusal });
  let look: Look = {
    closer: "",
    styles: 0,
    href: undefined,
    block: undefined,
    quoted: undefined,
    outside: undefined,
  };

  for (let at = 0; at < html.length;) {
    const start = html.indexOf("<", at);
    const text = html.slice(at, start < 0 ? undefined : start);
    const { styles, href, block, quoted } = look;
    if (text !== "") runs.push({ text: decode(text), styles, href, block, quoted });
    if (start < 0) break;

    if (look.outside && html.startsWith(look.closer, start)) {
      at = start + look.closer.length;
      look = look.outside;
      continue;
    }
    TAG.lastIndex = start;
    const tag = TAG.exec(html);
    const name = tag?.[2] ?? "";
    const known = TAGS.get(name);
    if (!known) return refused("a < starts no tag that Telegram knows");
    if (tag![1]) return refused(`</${name}> closes no tag`);
    at = TAG.lastIndex;
    if (name === "blockquote" && quoted) return refused("a quote is inside a quote");
    // `<pre><code>` is one entity.
    if (block !== "code") counts.entities++;
    counts["characters of addresses"] += tag![3]?.length ?? 0;
    look = {
      closer: known.closer,
      styles: styles | known.style,
      href: linkTo(tag![3]) ?? href,
      block: name === "pre" ? "code" : block,
      quoted: name === "blockquote" || quoted,
      outside: look,
    };
  }
  if (look.outside) return refused(`${look.closer.replace("/", "")} is not closed`);
  return { runs, counts, pings: telegramPings(runs) };
}

/** Counting is slow, so a text that surely leaves room for a header is given three bytes a unit. */
function bytesIn(html: string): number {
  return 3 * html.length < 0.9 * MAX_BYTES ? 3 * html.length : UNITS.bytes.size(html);
}

/** Telegram drops a link whose host has no dot. Parsing is slow, and a plain host needs none. */
function linkTo(address: string | undefined): string | undefined {
  const href = address && decode(address);
  if (!href || /^https?:\/\/[a-z]+(?:\.[a-z]+)+\//.test(href)) return href || undefined;
  return URL.parse(href)?.hostname.includes(".") ? href : undefined;
}

/** Telegram finds a mention in the plain text, across styles, but not in code or in an address. */
export function telegramPings(runs: readonly ShownRun[]): Reading["pings"] {
  const isProse = ({ styles, href }: ShownRun): boolean => !(styles & STYLE.code) && !href;
  const mention = /@(?<![\p{L}\p{N}_]@)\w{2}/u;
  if (!runs.some((run) => isProse(run) && run.text.includes("@"))) return undefined;
  const prose = runs.map((run) => isProse(run) ? run.text : " ").join("");
  return mention.test(prose) && mention.test(prose.replace(/\b\w+:\/\/\S+/g, " "))
    ? "person"
    : undefined;
}

function decode(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:lt|gt|amp|quot);/g, (entity) => ENTITIES[entity]!);
}
