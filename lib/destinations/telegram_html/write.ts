import type { Block } from "../../markdown/document/block.ts";
import { STYLE } from "../../markdown/inline/run.ts";
import { isQuote } from "../../markdown/line.ts";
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
  link: (href, label) => `<a href="${escapeHtml(href).replaceAll('"', "&quot;")}">${label}</a>`,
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
    let [counted, entities, addresses, done] = ["", 0, 0, 0];
    for (let start; (start = html.indexOf("<", done)) >= 0;) {
      counted += html.slice(done, start);
      done = html.indexOf(">", start) + 1 || html.length;
      // `<pre><code class="…">` is one entity.
      if (html[start + 1] !== "/" && !html.startsWith("<code ", start)) entities++;
      if (html[start + 1] === "a") addresses += done - start - '<a href="">'.length;
    }
    counted += html.slice(done);
    // Counting bytes is slow. Tags are ASCII, and a unit of text has at most three.
    const bytes = html.length + 2 * counted.length;
    return {
      counted: html.includes("&") ? counted.replace(/&\w+;/g, "&") : counted,
      counts: { bytes, entities, "characters of addresses": addresses },
    };
  },
};

/** Whether Telegram takes this address for a link. */
export function isPublicAddress(href: string): boolean {
  if (href.length > MAX_ADDRESS_LENGTH) return false;
  return PLAIN_HOST.test(href) || (PUBLIC_ADDRESS.test(href) && URL.canParse(href));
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
