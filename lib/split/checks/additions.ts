// What the splitter may add to its input, or change in it. Anything else fails `input-covered`.

import { readInfoString } from "../../markdown/info_string.ts";
import type { TextEdit } from "../cutter.ts";

// The markers of containers, fences, cells and spans, and white space, which includes the no-break space.
const MARKS = /[\s>*_~`|$+-]+|\d+[.)]/g;
const OPENER = /^[ >]*(?:```|~~~)/;
const DELIMITER_ROW = /^[ >]*[-:|][-:| \t]*$/;
const REOPENER =
  /^(?:<details(?:\s[^<>]*)?>(?:<summary[^]*<\/summary>)?|[ >]*(?:<(?:div|pre|script|style|textarea)>|<!--|<\?|<!\[CDATA\[|<!X|\[![a-z]+\]))$/i;
const CLOSING_TAGS = /<\/(?:details|pre|script|style|textarea)>|\?>|]]>/gi;

/** Whether the text before a slice only reopens blocks and spans. */
export function isLead(lead: string): boolean {
  return lead === "" || lead.split("\n").every((line, index, lines) => {
    if (line.replace(MARKS, "") === "") return true;
    if (index === lines.length - 1) return false;
    return OPENER.test(line) || REOPENER.test(line) || DELIMITER_ROW.test(line) ||
      DELIMITER_ROW.test(lines[index + 1]!);
  });
}

/** Whether a lead opens a fence, so that its slice starts in code. */
export function opensFence(lead: string): boolean {
  return lead !== "" && lead.split("\n").slice(0, -1).some((line) => OPENER.test(line));
}

/** Whether the text after a slice only closes blocks and spans. */
export function isTail(tail: string): boolean {
  return tail === "" || !/[^\s>*_~`|$-]/.test(tail.replace(CLOSING_TAGS, ""));
}

/** Whether a part is its draft, but for added no-break spaces, margins and blank lines, and list numbers. */
export function isEditedDraft(
  part: string,
  { draft, edits }: { draft: string; edits: readonly TextEdit[] },
): boolean {
  return part === edited(draft, edits) &&
    edits.every(({ start, end, text }) =>
      start === end
        ? /^[\s>]+$/.test(text)
        : /^\d+$/.test(text) && /^\d+[.)]$/.test(draft.slice(start, end + 1))
    );
}

/** Whether text for a chat is its input, but for fence markers, language names and U+200B. */
export function isRewrittenInput(
  rewritten: string,
  { input, edits }: { input: string; edits: readonly TextEdit[] },
): boolean {
  const onlyFences = edits.every(({ start, end, text }) =>
    isFenceOrBlank(input.slice(start, end)) && isFenceOrBlank(text)
  );
  const visible = (text: string): string => text.replaceAll("\u200b", "");
  return onlyFences && visible(rewritten) === visible(edited(input, edits));
}

function isFenceOrBlank(text: string): boolean {
  const word = text.replace(/^[\s>]*(?:`{3,}|~{3,})?[\s>]*/, "").trimEnd();
  return word === "" || (!/\s/.test(word) && readInfoString(word).code === "");
}

function edited(source: string, edits: readonly TextEdit[]): string {
  let [result, copied] = ["", 0];
  for (const { start, end, text } of edits) {
    result += source.slice(copied, start) + text;
    copied = end;
  }
  return result + source.slice(copied);
}
