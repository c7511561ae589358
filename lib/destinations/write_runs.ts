import { type Run, STYLE, trimRuns } from "../markdown/inline/run.ts";
import { ZERO_WIDTH_SPACE } from "../text/characters.ts";

/** A piece of a written line. `marked` says that it begins and ends with markup. */
export interface Piece {
  text: string;
  marked: boolean;
}

/** How a dialect writes inline content. */
export interface InlineMarkup {
  /** The text before and after each style's content. A style with none is left out. */
  marks: Partial<Record<number, readonly [open: string, close: string]>>;
  text(run: Run, next: Run | undefined): string;
  code(text: string): string;
  link(href: string, label: string, run: Run): string;
  /** Whether a style must go round a link, since the link's label cannot hold one. */
  plainLabels?: boolean;
  /** What to put between two pieces so that their markup takes effect. */
  gap?(left: Piece, right: Piece): string;
  /** Changes a style's content so that its marks take effect between these two characters. */
  pad?(place: { before?: string; content: string; after?: string }): string;
}

/** The marks of Markdown itself. */
export const MARKDOWN_MARKS: InlineMarkup["marks"] = {
  [STYLE.bold]: ["**", "**"],
  [STYLE.italic]: ["*", "*"],
  [STYLE.strike]: ["~~", "~~"],
};

// A wrapper is what goes round runs: one of the `STYLE` bits, or this for a link.
const LINK = 2 * STYLE.code;

/** Whether a receiver would end a bare address before this run, which comes next on its line. */
export function endsAddress(next: Run | undefined): boolean {
  return !next || (!next.styles && !next.href && /^[.,:;!?"')]*(?:\s|$)/.test(next.text));
}

/** A `gap` that parts two marks, which would otherwise be read as one. */
export function gapBetweenMarks(left: Piece, right: Piece): string {
  return left.marked && right.marked ? ZERO_WIDTH_SPACE : "";
}

/**
 * Writes one line of runs with properly nested markup. Of a run's styles and link, the one that
 * lasts longest goes outermost, and white space stays outside the marks.
 *
 *     "a " bold | "b" bold, italic | " c"   →   *a _b_* c
 */
export function writeRuns(runs: readonly Run[], markup: InlineMarkup, open = 0): string {
  const line = new WrittenLine(markup.gap);
  for (let at = 0; at < runs.length;) {
    const run = runs[at]!;
    const longest = (run.styles & ~open || (run.href !== undefined && !(open & LINK))) &&
      longestWrapper(runs, { at, markup, open });
    if (!longest) {
      const isCode = (run.styles & STYLE.code) !== 0;
      line.add(isCode ? markup.code(run.text) : markup.text(run, runs[at + 1]), isCode);
      at++;
      continue;
    }
    const { wrapper, end } = longest;
    const inside = runs.slice(at, end);
    const { before, after } = trimRuns(inside);
    const content = writeRuns(inside, markup, open | wrapper);
    const marks = markup.marks[wrapper];
    line.add(before, false);
    if (content && marks) {
      const padded = markup.pad?.({
        before: line.last?.text.at(-1),
        content,
        after: (after || runs[end]?.text)?.[0],
      });
      line.add(marks[0] + (padded ?? content) + marks[1], true);
    } else if (content) line.add(markup.link(run.href!, content, run), false);
    line.add(after, false);
    at = end;
  }
  return line.text;
}

/** Joins the pieces of a line, with a gap where marks need one. */
class WrittenLine {
  text = "";
  last: Piece | undefined;
  readonly #gap: InlineMarkup["gap"];

  constructor(gap: InlineMarkup["gap"]) {
    this.#gap = gap;
  }

  add(text: string, marked: boolean): void {
    if (text === "") return;
    const { last } = this;
    this.last = { text, marked };
    if (this.#gap && last && (last.marked || marked)) this.text += this.#gap(last, this.last);
    this.text += text;
  }
}

/** The style or link of `runs[at]` that is not `open` yet and goes on furthest. */
function longestWrapper(
  runs: readonly Run[],
  { at, markup, open }: { at: number; markup: InlineMarkup; open: number },
): { wrapper: number; end: number } | undefined {
  const { styles, href } = runs[at]!;
  let longest: { wrapper: number; end: number } | undefined;
  for (let style = 1; style <= styles; style *= 2) {
    if (!(styles & style & ~open) || !markup.marks[style]) continue;
    let end = at + 1;
    while (end < runs.length && runs[end]!.styles & style) end++;
    if (end > (longest?.end ?? 0)) longest = { wrapper: style, end };
  }
  if (href === undefined || open & LINK || (markup.plainLabels && longest)) return longest;
  const mustMatch = markup.plainLabels ? ~STYLE.code : 0;
  let end = at + 1;
  while (runs[end]?.href === href && !((runs[end]!.styles ^ styles) & mustMatch)) end++;
  return end > (longest?.end ?? 0) ? { wrapper: LINK, end } : longest;
}
