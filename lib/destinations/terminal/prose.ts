import { type Run, runsByLine, STYLE } from "../../markdown/inline/run.ts";
import type { Links } from "./links.ts";
import { type Look, type Pane, type Span, span, wrapSpans } from "./span.ts";

const STYLE_LOOKS: [number, Look][] = [
  [STYLE.bold, "bold"],
  [STYLE.italic, "italic"],
  [STYLE.underline, "underline"],
  [STYLE.strike, "strike"],
  [STYLE.code, "cyan"],
];

// Without colour, these keep their marks, as the text would mean something else without them.
const STYLE_MARKS: [number, string][] = [[STYLE.code, "`"], [STYLE.strike, "~~"]];

// Text that an editor has wrapped has longer lines than this.
const MIN_WRAPPED_LENGTH = 50;
// A bullet that is not Markdown's, a lettered item, or an indent that is not made of spaces.
const STARTS_OWN_LINE = /^(?:[•◦▪‣–—→✓\u00a0\u2002\u2003\u3000─]|\(?\w{1,2}[.)] )/;
const UNSPACED = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\uff01-\uff60]{2}$/u;

/** Turns inline content into lines of spans, not yet wrapped. `looks` apply to every span. */
export function proseLines(
  runs: readonly Run[],
  { colour, links, looks = [] }: { colour: boolean; links: Links; looks?: Look[] },
): Span[][] {
  return runsByLine(reflowed(runs)).map((line) =>
    line.flatMap((run, index) => {
      const text = colour
        ? run.text
        : marked(run, { before: line[index - 1], after: line[index + 1] });
      const href = run.href ?? (run.kind === "url" ? run.text : undefined);
      return [{ text, looks: [...looks, ...looksOf(run)], href }, ...links.after(line, index)];
    })
  );
}

/** Wraps lines to the pane. `lead` opens the first row, and the others line up after it. */
export function wrapLines(
  lines: Span[][],
  { columns, ruler }: Pane,
  lead: Span = span(""),
): Span[][] {
  const hang = span(" ".repeat(lead.text.length));
  const room = columns - lead.text.length;
  return lines.flatMap((line) => wrapSpans(line, { first: room, rest: room, ruler }))
    .map((row, index) => [index === 0 ? lead : hang, ...row]);
}

/** Returns a run's text in the marks of the styles that its neighbours lack. */
function marked({ text, styles }: Run, { before, after }: { before?: Run; after?: Run }): string {
  for (const [style, mark] of STYLE_MARKS) {
    if (styles & style & ~(before?.styles ?? 0)) text = mark + text;
    if (styles & style & ~(after?.styles ?? 0)) text += mark;
  }
  return text;
}

function looksOf({ styles, href, kind }: Run): Look[] {
  const looks = STYLE_LOOKS.filter(([style]) => styles & style).map(([, look]) => look);
  if (href || kind === "url") return [...looks, "underline", "blue"];
  return kind === "footnote-reference" || kind === "footnote-label" ? [...looks, "blue"] : looks;
}

/**
 * Joins the lines of a paragraph. A break is kept where its writer must have meant it: the next word
 * had room on the line, or the next line opens with a label such as `**Cost:**`.
 */
function reflowed(runs: readonly Run[]): Run[] {
  let length = 0;
  return runs.map((run, index) => {
    if (run.kind !== "soft-break") {
      length += run.text.length + (run.href?.length ?? 0);
      return run;
    }
    const [before, next, second] = [runs[index - 1], runs[index + 1], runs[index + 2]];
    const { text = "", styles = 0, href = "" } = next ?? {};
    const nextWord = styles || href ? text + href : text.split(" ", 1)[0]!;
    const isLabel = styles & STYLE.bold && (text.endsWith(":") || second?.text.startsWith(":"));
    const isMeant = isLabel || STARTS_OWN_LINE.test(text) ||
      length + nextWord.length < MIN_WRAPPED_LENGTH;
    length = 0;
    if (isMeant) return run;
    return { ...run, text: UNSPACED.test(`${before?.text.at(-1)}${text[0]}`) ? "" : " " };
  });
}
