import type { Block } from "../../markdown/document/block.ts";
import { STYLE } from "../../markdown/inline/run.ts";
import { isQuote } from "../../markdown/line.ts";
import { matchesIn } from "../../text/patterns.ts";
import type { Dialect } from "../destination.ts";
import { escapeHtml } from "../escape_html.ts";
import {
  BULLETS,
  type ChatLayout,
  type ChatRow,
  isSpaced,
  layOut,
  sharesQuote,
} from "../lay_out.ts";
import { endsAddress, type InlineMarkup, writeRuns } from "../write_runs.ts";

// Telegram drops a link whose host it doubts, such as localhost, and shows only the label.
const PUBLIC_ADDRESS = /^https?:\/\/(?:[\w-]+\.)+[a-z\d-]+(?::\d+)?(?:[/?#]|$)/i;
// Only a number, a port or Punycode can be invalid, and parsing is slow.
const PLAIN_HOST = /^https?:\/\/(?:(?!xn--)[\w-]+\.)+[a-z]+(?:[/?#]|$)/i;
const MAX_ADDRESS_LENGTH = 2_048;
// An address is matched to be skipped.
const ESCAPE_IN_TEXT = /<a [^>]*>|&\w+;/g;
const FOLD = "<blockquote expandable>";

const LAYOUT: ChatLayout = {
  bullets: BULLETS,
  indent: "    ",
  canLink: isPublicAddress,
};

const MARKUP: InlineMarkup = {
  marks: {
    [STYLE.bold]: ["<b>", "</b>"],
    [STYLE.italic]: ["<i>", "</i>"],
    [STYLE.strike]: ["<s>", "</s>"],
    [STYLE.underline]: ["<u>", "</u>"],
    [STYLE.spoiler]: ["<tg-spoiler>", "</tg-spoiler>"],
  },
  // Telegram would take the text after a bare address for more of it.
  text: (run, next) =>
    run.kind === "url" && !endsAddress(next) && isPublicAddress(run.text)
      ? MARKUP.link(run.text, escapeHtml(run.text), run)
      : escapeHtml(run.text),
  code: (text) => `<code>${escapeHtml(text)}</code>`,
  link: (href, label) => `<a href="${escapeAttribute(href)}">${label}</a>`,
};

/** Writes blocks as the HTML of Telegram's `sendMessage`. */
export const telegramHtmlWriter: Pick<Dialect, "write" | "between" | "measure"> = {
  write: (block) => layOut(block, LAYOUT).map(writeRow).join("\n"),
  between(before, after) {
    const [closed, opened] = [quoteOf(before), quoteOf(after)];
    if (!before || !after) return closed ? "</blockquote>" : opened;
    const spaced = isSpaced(before, after);
    const gap = spaced ? "\n\n" : "\n";
    const goesOn = closed === opened && (opened === FOLD || !spaced || sharesQuote(before, after));
    return goesOn ? gap : (closed && "</blockquote>") + gap + opened;
  },
  measure(html) {
    let markup = 0;
    let entities = 0;
    let addresses = 0;
    for (let start, end = 0; (start = html.indexOf("<", end)) >= 0; markup += end - start) {
      end = html.indexOf(">", start) + 1 || html.length;
      const first = html[start + 1];
      // `<pre><code class="…">` is one entity.
      if (first !== "/" && (first !== "c" || end - start === "<code>".length)) entities++;
      if (first === "a") addresses += end - start - '<a href="">'.length;
    }
    for (const [escape] of html.includes("&") ? matchesIn(html, ESCAPE_IN_TEXT) : []) {
      if (escape[0] === "&") markup += escape.length - 1;
    }
    // Counting bytes is slow. Markup is ASCII, and a unit of text has at most three.
    const bytes = 3 * html.length - 2 * markup;
    return { markup, counts: { bytes, entities, "characters of addresses": addresses } };
  },
};

/** Whether Telegram takes this address for a link. */
export function isPublicAddress(href: string): boolean {
  if (href.length > MAX_ADDRESS_LENGTH) return false;
  return PLAIN_HOST.test(href) || (PUBLIC_ADDRESS.test(href) && URL.canParse(href));
}

function escapeAttribute(value: string): string {
  return /[&<>"]/.test(value) ? escapeHtml(value).replaceAll('"', "&quot;") : value;
}

/** Quotes do not nest, so a folded one takes the place of any inside it. */
function quoteOf(block: Block | undefined): string {
  if (block?.folds.some((fold) => fold.kind === "details" && !fold.open)) return FOLD;
  return block?.nesting.some(isQuote) ? "<blockquote>" : "";
}

function writeRow({ lead, runs, code }: ChatRow): string {
  if (!code) return lead + writeRuns(runs, MARKUP);
  if (code.language === "") return `<pre>${escapeHtml(code.text)}</pre>`;
  return `<pre><code class="language-${code.language}">${escapeHtml(code.text)}</code></pre>`;
}
