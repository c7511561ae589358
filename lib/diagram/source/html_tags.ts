// Mermaid 11 lays a label out as HTML. Mermaid 13 knows a few tags, and prints the rest as text.
import { bodyOf, change, matches, pieceAt } from "./pieces.ts";
import type { SourcePiece } from "./edited_source.ts";

const BLOCKS = "hr|p|div|center|ul|ol|li|h[1-6]|pre|blockquote|table|thead|tbody|tr";
const INLINES = "small|big|span|font|code|mark|kbd|tt|samp|var|abbr|cite|td|th|align|a|img";
const TAG = new RegExp(`</?(?:${BLOCKS}|${INLINES})(?:[\\s=][^<>]*)?/?>`, "gi");
const BLOCK_TAG = new RegExp(`</?(?:${BLOCKS})\\b`, "i");
const EMPTY_ELEMENT = /^<(?:hr\b|img\s)/i;
// Between two tags, this shows that they are in different labels.
const LABEL_END = /"[\])}|]|[\])}] *(?:--|==|-\.|\n)/;
const MAX_ELEMENT_LENGTH = 2000;

/**
 * Finds the tags that are meant as HTML: `<hr>`, `<img …>`, and those that come in pairs. A tag on
 * its own, as in `wrap it in a <div>`, is text.
 */
export function htmlTags(piece: SourcePiece): SourcePiece[] {
  const unclosed = new Map<string, SourcePiece[]>();
  return matches(piece, TAG).flatMap((tag) => {
    if (EMPTY_ELEMENT.test(tag.text)) return [tag];
    const name = /\w+/.exec(tag.text)![0].toLowerCase();
    const openers = unclosed.get(name) ?? unclosed.set(name, []).get(name)!;
    const opener = tag.text[1] === "/" ? openers.pop() : void openers.push(tag);
    if (!opener || tag.start - opener.end > MAX_ELEMENT_LENGTH) return [];
    const inside = piece.text.slice(opener.end - piece.start, tag.start - piece.start);
    return LABEL_END.test(inside) ? [] : [opener, tag];
  }).sort((a, b) => a.start - b.start);
}

/** Replaces HTML with what Mermaid 13 can draw: `a<hr><span>b</span>` → `a<br>b`. */
export function flattenHtml(source: string): SourcePiece[] {
  const runs: SourcePiece[] = [];
  for (const tag of htmlTags(bodyOf(source))) {
    // An image that sanitising has missed is left for the check of safety to refuse.
    if (/^<img/i.test(tag.text)) continue;
    const last = runs.at(-1)?.end === tag.start ? runs.pop()! : pieceAt(tag.start, "");
    runs.push(pieceAt(last.start, last.text + tag.text));
  }
  return runs.flatMap((run) => {
    const before = source.slice(Math.max(0, run.start - 6), run.start);
    const after = source.slice(run.end, run.end + 3);
    const opens = /(?:[[({|]"?|: ?|<br ?\/?>)$/.test(before);
    const closes = /^(?:"?[\])}|\n]|<br|$)/.test(after);
    const gap = /<\/t[dh]>/i.test(run.text) || (opens && closes) ? " " : "";
    const lineBreak = BLOCK_TAG.test(run.text) && !opens && !closes;
    return change(run, (lineBreak ? "<br>" : gap) + (/<li\b/i.test(run.text) ? "• " : ""));
  });
}
