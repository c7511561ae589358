import { type Block, proseOf } from "../markdown/document/block.ts";
import { addressesOf, isMath, plainRun, type Run, STYLE, textOf } from "../markdown/inline/run.ts";
import { ZERO_WIDTH_SPACE } from "../text/characters.ts";
import { quote } from "../text/wording.ts";
import type { Mentions, Reading } from "./destination.ts";
import { VisibleText } from "./visible_text.ts";

const MARKS = /[*_~`\\<>]|&\w+;|\]\(|\|\|/g;
const MAY_BE_MARK = /[*_~`\\<>&;\]|]|^\(/m;

/**
 * Compares a message, as its receiver reads it, with the document that it was written from. Every
 * word must be there, in order and in its styles; code exactly; every address; and no mark that the
 * document does not have as text. Returns what is wrong, if anything is.
 */
export function checkReading(
  blocks: readonly Block[],
  reading: Reading,
  { styles, mentions, shown }: { styles: number; mentions: Mentions; shown: string },
): string | undefined {
  if (reading.refusal) return `would be refused, as ${reading.refusal}`;
  const isAllowed = mentions === "live" || (mentions === "users" && reading.pings === "person");
  if (reading.pings && !isAllowed) return "would notify people";
  const expected: Run[] = [];
  /** What the receiver is left to draw from HTML as typed. */
  const drawn: Run[] = [];
  for (const block of blocks) {
    // Code that is sent as typed has the spacing that its receiver gives it.
    if (block.kind === "code") {
      expected.push(plainRun(block.code, block.typed ? 0 : STYLE.code));
    }
    for (const { runs, markdown } of proseOf(block)) {
      for (const run of runs) (run.fromHtml && markdown !== undefined ? drawn : expected).push(run);
    }
  }
  const visible = new VisibleText(reading.runs, shown);
  // Most runs are shown exactly as they are. The slower checks are for what is left.
  const altered: Run[] = [];
  for (const run of expected) {
    if (visible.takeExact(run, run.styles & styles)) continue;
    altered.push(run);
    const problem = findWords(run, { visible, drawn: styles });
    if (problem) return problem;
  }
  const mayBeStray = MAY_BE_MARK.test(visible.rest);
  return (altered.some(({ styles }) => styles & STYLE.code) && findCode(expected, reading.runs)) ||
    (altered.some(({ text }) => text.includes("\n")) && findLineBreaks(expected, shown)) ||
    findAddresses(altered, visible) ||
    (mayBeStray ? findStrayMarks(expected.concat(drawn), shown) : undefined);
}

function findWords(
  { text, styles }: Run,
  { visible, drawn }: { visible: VisibleText; drawn: number },
): string | undefined {
  if (visible.takeNext(text, styles & drawn)) return undefined;
  // Line by line, since a list's or a quote's marker may stand between two.
  for (const line of text.split("\n")) {
    if (visible.find(line, styles & drawn)) continue;
    return `${visible.find(line, 0) ? "loses the style of" : "loses"} ${quote(line)}`;
  }
}

/** White space counts in code, except round it. */
function findCode(expected: Run[], shown: Run[]): string | undefined {
  const codeIn = (runs: Run[]): string[] =>
    runs.filter(({ styles }) => styles & STYLE.code).map(({ text }) => withoutZeroWidth(text));
  const code = codeIn(shown).join("\n");
  let at = 0;
  for (const text of codeIn(expected)) {
    const exact = text.includes("\n") ? text.replace(/^\s*\n/, "").trimEnd() : text.trim();
    at = code.indexOf(exact, at);
    if (at < 0) return `changes the code ${quote(text)}`;
    at += exact.length;
  }
}

/** A receiver may take a lone newline for a space, and run lines together. */
function findLineBreaks(expected: Run[], shown: string): string | undefined {
  const count = (text: string): number => text.match(/\n(?<=\S[^\S\n]*\n)/g)?.length ?? 0;
  const due = count(textOf(expected.filter((run) => !isMath(run))));
  return due > 1 && count(shown) + 1 < due ? "runs lines together" : undefined;
}

/** An address that is not behind a label may be written out. */
function findAddresses(expected: Run[], { text, runs }: VisibleText): string | undefined {
  const unwritten = addressesOf(expected).filter((href) => !text.includes(href));
  if (unwritten.length === 0) return undefined;
  const normalised = (text: string): string =>
    withoutZeroWidth(text).replaceAll("%28", "(").replaceAll("%29", ")");
  const reachable = normalised([text, ...addressesOf(runs)].join(" "));
  const lost = unwritten.find((href) =>
    !reachable.includes(normalised(href).replace(/^mailto:/, ""))
  );
  return lost && `loses the address ${quote(lost)}`;
}

function findStrayMarks(expected: Run[], words: string): string | undefined {
  /** For each mark, how many more the document has as text than the message shows. */
  const spare = new Map<string, number>();
  const count = (text: string, step: number): void => {
    for (const mark of withoutZeroWidth(text).match(MARKS) ?? []) {
      spare.set(mark, (spare.get(mark) ?? 0) + step);
    }
  };
  count(words, -1);
  if (spare.size === 0) return undefined;
  count(textOf(expected), 1);
  if (spare.values().every((left) => left >= 0)) return undefined;
  // An address may be written out.
  for (const href of addressesOf(expected)) if (words.includes(href)) count(href, 1);
  const [stray] = [...spare].find(([, left]) => left < 0) ?? [];
  return stray && `shows a stray ${quote(stray)}`;
}

function withoutZeroWidth(text: string): string {
  return text.includes(ZERO_WIDTH_SPACE) ? text.replaceAll(ZERO_WIDTH_SPACE, "") : text;
}
