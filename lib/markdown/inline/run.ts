/** The styles that text can have, as bits, so that a run holds all of its own in one number. */
export const STYLE = {
  bold: 1,
  italic: 2,
  strike: 4,
  underline: 8,
  spoiler: 16,
  code: 32,
} as const;

/** The styles that every chat draws, and all of them. */
export const COMMON_STYLES = STYLE.bold | STYLE.italic | STYLE.strike | STYLE.code;
export const ALL_STYLES = COMMON_STYLES | STYLE.underline | STYLE.spoiler;

/**
 * A stretch of text with one style throughout. A paragraph is a flat list of these.
 *
 *     See **the `x`** now   →   "See " | "the " bold | "x" bold, code | " now"
 */
export interface Run {
  /** What a reader should see, with no marks or escapes. `\n` is a line break. */
  text: string;
  /** A sum of {@link STYLE} bits. */
  styles: number;
  /** The address that it links to. */
  href?: string;
  /** Set if its address was typed in angle brackets, which on Discord asks for no preview. */
  noPreview?: boolean;
  /** Set if it stands for a tag or an image, which a receiver of Markdown as typed draws its own way. */
  fromHtml?: boolean;
  /**
   * Set for text that a writer must not treat as ordinary words: an address written out, a formula's
   * TeX, a chat's own syntax such as `<@123>`, a footnote's reference `[1]`, the
   * label `[1]` that opens the footnote itself, or a line break that may become a space.
   */
  kind?:
    | "url"
    | "math"
    | "display-math"
    | "native"
    | "footnote-reference"
    | "footnote-label"
    | "soft-break";
}

/** Stands for a secret while Markdown is read, where `***` would be a mark. It is a noncharacter. */
export const MASK_SIGN = "\ufdd0";

/** A mask for where `*` cannot be escaped: three asterisk operators, which are no mark anywhere. */
export const UNMARKED_MASK = "∗∗∗";

/** Whether a link's label is a web address that leads somewhere else than the link does. */
export function isMisleading(href: string, label: string): boolean {
  if (!label.includes(".") && !label.includes(":")) return false;
  const [, shown] =
    /(?:\b[a-z]+:\/\/|\b(?=www\.)|^(?=[\w.-]+\.(?:com|org|net|gov|edu|io)(?:\/\S*)?$))([^\s/?#]+)/i
      .exec(label.replace(/\p{Default_Ignorable_Code_Point}/gu, "").trim()) ?? [];
  const site = (host = ""): string | undefined =>
    URL.parse(`https://${host.replace(/[.,;:)]+$/, "")}`)?.hostname.replace(/^www\./, "");
  return shown !== undefined && /^[a-z]+:\/\//i.test(href) &&
    site(shown) !== site(URL.parse(href)?.host);
}

/** Returns a run with no link, and with no style unless one is given. */
export function plainRun(text: string, styles = 0): Run {
  // Every field is set, since runs of one shape are faster to read.
  return {
    text,
    styles,
    href: undefined,
    kind: undefined,
    fromHtml: undefined,
    noPreview: undefined,
  };
}

/** Returns a run like this one, with another text, and with other styles if they are given. */
function runLike(run: Run, text: string, styles: number = run.styles): Run {
  const { href, kind, fromHtml, noPreview } = run;
  return { text, styles, href, kind, fromHtml, noPreview };
}

/** Returns the runs in bold, besides their own styles. */
export function inBold(runs: readonly Run[]): Run[] {
  return runs.map((run) => runLike(run, run.text, run.styles | STYLE.bold));
}

/** Returns the text of some runs, without their styles. */
export function textOf(runs: readonly Run[]): string {
  let text = "";
  for (const run of runs) text += run.text;
  return text;
}

/** Returns the address of each run that has one. */
export function addressesOf(runs: readonly Run[]): string[] {
  const addresses: string[] = [];
  for (const { href } of runs) if (href) addresses.push(href);
  return addresses;
}

/** Returns the runs between two offsets in their text. */
export function sliceRuns(runs: readonly Run[], start: number, end = Infinity): Run[] {
  const slice: Run[] = [];
  let at = 0;
  for (const run of runs) {
    const from = at;
    if (from >= end) break;
    if ((at += run.text.length) <= start) continue;
    const text = run.text.slice(Math.max(start - from, 0), end - from);
    // A piece of an address or a formula is only text.
    if (text !== "") slice.push(text === run.text ? run : { ...run, text, kind: undefined });
  }
  return slice;
}

/** Whether a run is a formula, whose text is TeX. */
export function isMath({ kind }: Run): boolean {
  return kind === "math" || kind === "display-math";
}

/**
 * Splits runs into lines, without white space at their ends. Empty lines are left out. An indent of
 * wide or no-break spaces stays, since it is typed to be seen.
 */
export function runsByLine(runs: readonly Run[]): Run[][] {
  const lines: Run[][] = [];
  let line: Run[] = [];
  for (const run of runs) {
    const { text } = run;
    let from = 0;
    for (let end; (end = text.indexOf("\n", from)) >= 0; from = end + 1) {
      if (end > from) line.push(runLike(run, text.slice(from, end)));
      addLine(lines, line);
      line = [];
    }
    if (from < text.length) line.push(from ? runLike(run, text.slice(from)) : run);
  }
  addLine(lines, line);
  return lines;
}

function addLine(lines: Run[][], line: Run[]): void {
  const { before } = trimRuns(line);
  const indent = before && /[\u00a0\u2002\u2003\u3000].*/.exec(before)?.[0];
  if (line.length > 0) lines.push(indent ? [plainRun(indent), ...line] : line);
}

/** Takes the white space off both ends of this list of runs, unless it is code. Returns that space. */
export function trimRuns(runs: Run[]): { before: string; after: string } {
  let before = "";
  let after = "";
  for (let run; (run = runs[0]) && !(run.styles & STYLE.code); runs.shift()) {
    const text = run.text.trimStart();
    if (text === run.text && text !== "") break;
    before += run.text.slice(0, run.text.length - text.length);
    if (text === "") continue;
    runs[0] = runLike(run, text);
    break;
  }
  for (let run; (run = runs.at(-1)) && !(run.styles & STYLE.code); runs.pop()) {
    const text = run.text.trimEnd();
    if (text === run.text && text !== "") break;
    after = run.text.slice(text.length) + after;
    if (text === "") continue;
    runs[runs.length - 1] = runLike(run, text);
    break;
  }
  return { before, after };
}

/** Sets each word that the pattern finds something in as code, which every chat shows as typed. */
export function wordsAsCode(runs: readonly Run[], pattern: RegExp): Run[] {
  return runs.flatMap((run) => {
    const isWords = !(run.styles & STYLE.code) && run.kind !== "url" && run.kind !== "native" &&
      !isMath(run);
    if (!isWords || !pattern.test(run.text)) return run;
    const pieces: Run[] = [];
    // Sentence punctuation after a word is not part of it.
    for (const text of run.text.split(/((?:(?<![.,;:])[.,;:]{1,3})?(?:\s+|$))/)) {
      const styles = pattern.test(text) ? run.styles | STYLE.code : run.styles;
      const last = pieces.at(-1);
      if (last?.styles === styles) last.text += text;
      else if (text !== "") pieces.push(runLike(run, text, styles));
    }
    return pieces;
  });
}
