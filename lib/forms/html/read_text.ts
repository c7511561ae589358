import { spellOutLinks } from "../../destinations/spell_out_links.ts";
import { listBlocks } from "../../markdown/blocks.ts";
import { type Block, mapRuns } from "../../markdown/document/block.ts";
import { BlockReader } from "../../markdown/document/block_reader.ts";
import { MAX_HELD } from "../../markdown/document/lines.ts";
import { fence } from "../../markdown/fence.ts";
import { loadMath } from "../../math/math_to_text.ts";
import { hasMath, showMath } from "../../math/show_math.ts";
import { isWebAddress } from "./template.ts";

const SYNTAX = { mends: true, html: "text", footnotes: false, sliceLength: MAX_HELD } as const;
// Lines with no blank one between them.
const PARAGRAPH = /^(?=.*\S).*(?:\n(?=.*\S).*)+/gm;
// An indented line, or a gap between columns. Markdown would drop both.
const LAID_OUT = /^(?: {2}|\t)|\S {3,}\S/m;
// A list item, a table's rule, a formula, bold words or a link.
const PLAINLY_MARKDOWN =
  /^[ \t>]*(?:(?:[-*+]|\d+[.)]) |\|? *:?-+:? *\|)|\$\$|\\\[|\\begin\{|\*\*\w[^*]*\*\*|\]\(http/m;
// A frame of a stack, or pytest's explanation. What stands beside it only looks like Markdown.
const TRACEBACK = /^\s+(?:at \S.*:\d+|File ".*", line \d)|^E {3}/m;

/** Reads a `text` prop as Markdown. A tag in it is text. */
export function readText(text: string): Block[] {
  const reader = new BlockReader(SYNTAX, { offset: 0, taken: new Set(), patience: () => Infinity });
  return [...reader.read(withLayoutFenced(text.replace(/\r\n?/g, "\n")), "ended")]
    .filter(({ kind }) => kind !== "definition");
}

/** Reads a `text` prop as a page shows it: with math as Unicode, and links only to the web. */
export async function readShownText(text: string): Promise<Block[]> {
  const blocks = readText(text);
  if (blocks.some(hasMath)) await loadMath();
  return blocks.map((block) => hasMath(block) ? showMath(block).shown : block)
    .map((block) => mapRuns(block, (runs) => spellOutLinks(runs, isWebAddress)));
}

/** Fences each paragraph whose spaces carry meaning, such as a traceback that was pasted in. */
function withLayoutFenced(text: string): string {
  const blocks = listBlocks(text);
  return text.replace(PARAGRAPH, (lines, start: number) => {
    const end = start + lines.length;
    if (blocks.some((block) => block.start < end && start < block.end)) return lines;
    // An indented paragraph may go on with a list item or a formula above it.
    const isMarkdown = PLAINLY_MARKDOWN.test(text.slice(/^\s/.test(lines) ? 0 : start, end));
    return TRACEBACK.test(lines) || (LAID_OUT.test(lines) && !isMarkdown) ? fence(lines) : lines;
  });
}
