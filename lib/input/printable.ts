import { z } from "zod";
import { codePoint } from "./wording.ts";

// With the u flag, \p{Surrogate} matches only a half that has no partner.
const NOT_IN_A_LINE = /[\p{Control}\p{Surrogate}\u2028\u2029]/u;
const NOT_IN_LINES = /[^\P{Control}\t\n\r]|\p{Surrogate}/u;

/** One line of text: no control character, line break or lone surrogate. */
export function printableLine(maxLength: number): z.ZodString {
  return printable(maxLength, NOT_IN_A_LINE);
}

/** Text of several lines, which may also hold tab, CR and LF. */
export function printableLines(maxLength: number): z.ZodString {
  return printable(maxLength, NOT_IN_LINES);
}

function printable(maxLength: number, forbidden: RegExp): z.ZodString {
  return z.string().max(maxLength).check(({ value, issues }) => {
    const found = forbidden.exec(value);
    if (!found) return;
    const [kind, remedy] = describe(found[0]);
    const message = `Holds ${kind} (${codePoint(found[0])}) at offset ${found.index}. ${remedy}.`;
    issues.push({ code: "custom", message, input: value });
  });
}

function describe(char: string): [kind: string, remedy: string] {
  if (!char.isWellFormed()) return ["a lone surrogate", "Send the whole character, or remove it"];
  if (char === "\x1b") return ["a control character", "Strip the terminal colour codes"];
  if (/\s/.test(char)) return ["a control character", "Keep to one line, with spaces for tabs"];
  return ["a control character", "Remove it"];
}
