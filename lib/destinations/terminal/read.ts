// deno-lint-ignore-file no-control-regex
import { STYLE } from "../../markdown/inline/run.ts";
import { matchesIn } from "../../text/patterns.ts";
import type { Ruler } from "../../text/ruler.ts";
import { codePoint } from "../../text/wording.ts";
import type { MessageSettings, Reading, ShownRun } from "../destination.ts";

// Text, or a code that only sets a style or one of six colours. Anything else is the last group.
const TOKEN =
  /([^\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]+)|\x1b\[((?:3[1-6]|[0-479])(?:;(?:3[1-6]|[1-479]))*)m|(.)/gsu;
// A link to the web or to mail, which ends within its row.
const HYPERLINK = /\x1b\]8;;(?:https?|mailto):[!-~]+\x1b\\([^\x1b\n]*)\x1b\]8;;\x1b\\/g;
const STYLES: Record<string, number> = {
  1: STYLE.bold,
  3: STYLE.italic,
  4: STYLE.underline,
  9: STYLE.strike,
};
const SHADES: Record<string, string> = {
  2: "faint",
  7: "inverse",
  31: "red",
  32: "green",
  33: "yellow",
  34: "blue",
  35: "magenta",
  36: "cyan",
};

/** Reads text as a terminal does. It refuses all that would do more than fill rows of this width. */
export function readTerminal(
  text: string,
  { columns, colour, hyperlinks, ruler }:
    & Pick<MessageSettings, "columns" | "colour" | "hyperlinks">
    & { ruler: Ruler },
): Reading {
  if (hyperlinks) text = text.replace(HYPERLINK, "$1");
  const runs: ShownRun[] = [];
  for (const [index, row] of text.split("\n").entries()) {
    const refused = (problem: string): Reading => ({
      runs,
      refusal: `row ${index + 1} ${problem}`,
    });
    let [shown, styles, isReset] = ["", 0, true];
    let shades: string[] | undefined;
    for (const [token, words, parameters] of matchesIn(row, TOKEN)) {
      if (words !== undefined) {
        runs.push({ text: words, styles, shades });
        shown += words;
      } else if (parameters === undefined || !colour) {
        return refused(`holds the control character ${codePoint(token[0]!)}`);
      }
      for (const parameter of parameters?.split(";") ?? []) {
        isReset = parameter === "0";
        styles = isReset ? 0 : styles | (STYLES[parameter] ?? 0);
        if (isReset) shades = undefined;
        else if (SHADES[parameter]) shades = [...shades?.slice(-2) ?? [], SHADES[parameter]];
      }
    }
    if (!isReset) return refused("leaves a style on");
    if (ruler.width(shown) > columns) return refused(`is wider than ${columns} columns`);
    runs.push({ text: "\n", styles: 0 });
  }
  return { runs };
}
