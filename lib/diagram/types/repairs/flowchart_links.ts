import { change, groups, matches, pieceAt, trimmed } from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";

/** A link as its author meant it. */
export interface WrittenLink extends SourcePiece {
  /** The text inside it, as in `-- text -->`, and what that may hold only in quotes. */
  label?: SourcePiece & { needsQuotes: RegExp };
  /** The edits that make it sound. */
  corrections: SourcePiece[];
  /** For a link that points back, which Mermaid has no syntax for: the same link pointing on. */
  turned?: string;
  /** It is only the opening half of a link, as in `a -- b`, and so may be one that is unfinished. */
  half?: true;
}

/** One style of line. */
interface LineStyle {
  /** The link with no head, and with one. */
  line: string;
  arrow: string;
  /** The halves around a text, with no head and with one. */
  halves: [opener: string, line: string, arrow: string];
  /** Matches the sound half that follows a text. */
  closer: RegExp;
  needsQuotes: RegExp;
}

const SOLID: LineStyle = {
  line: "---",
  arrow: "-->",
  halves: ["--", "---", "-->"],
  closer: /--+(?: ?>+|[xo](?![a-z])|-(?![->]))/g,
  needsQuotes: /--|"/,
};
const THICK: LineStyle = {
  line: "===",
  arrow: "==>",
  halves: ["==", "===", "==>"],
  closer: /==+(?: ?>+|[xo](?![a-z])|=(?![=>]))/g,
  needsQuotes: /[="]/,
};
const DOTTED: LineStyle = {
  line: "-.-",
  arrow: "-.->",
  halves: ["-.", ".-", ".->"],
  closer: /-?\.+-(?:-* ?>+|[xo])?/g,
  needsQuotes: /[."]/,
};

const SOUND = /^([xo<]?(?:--+[->xo]|==+[=>xo]|-?\.+-[xo>]?)|~~~+)(?![-=>]| >|\.+-*>)/d;
const SOUND_CLOSER = /^(?:--+[->xo]|==+[=>xo]|-?\.+-[xo>]?)$/;
// What begins as a whole link does, and is the first half of one with a text.
const OPENS_TEXT = [
  /^<?(?:--|==)(?:[ox][a-z]{2}|o[knr]\b)[^[({|&;]*?(?:--|==|[-=]>)/, // `--ok-->` has no circle
  /^(?:---|===|-\.-) *"[^"]*" *[-=.]+>/,
  /^-\.-\|[^|]*\|-*>/,
];
const ARROW = /^((?:< ?)?[-=.~—–]+(?: [-=.]+)?(?:\|>(?= )| ?>+)|[→⟶➔⇒↔])/d;
const OPENER = /^([xo<]?(?:--|==|-\.)(?:[-=](?= *"))?)/d;
const BEFORE_PIPES = /^(<?(?:--|==|-\.-?)) ?\|(?!> )[^|]*\|((?: ?[-=.]*>| ?[-=.]{2,})?)/d;
const HALF = /^(<\|?[-=.]+|←|--|==|\.\.+|-\.\.+)/d;
const ANY_ARROW = / [-=.]{1,5} ?>+|[-=.]{2,5}>+|[-=]>/g;
// After an arrow, this shows that it ends the link and is no part of its text: a node follows.
const RUNS_ON = /^ ?\w+(?:\[|[({][[({]*"| (?:--|==|-\.) )/;
const MAX_LINK_LENGTH = 1000;

/**
 * Reads the link at an offset, however it is spelt. Its line is dotted if it has any dot, and else
 * thick if it has any `=`, since those are the deliberate choices.
 *
 *     ->      < -->      -.maybe.-->      -- yes ==>      --|no|-->      <==
 */
export function readLink(source: string, start: number): WrittenLink | undefined {
  const rest = pieceAt(start, source.slice(start, start + MAX_LINK_LENGTH));
  const line = pieceAt(start, rest.text.split("\n", 1)[0]!);
  // After a name in quotes, the next text in quotes is a name too.
  const opensText = OPENS_TEXT.some((pattern) => pattern.test(line.text)) &&
    !/" ?$/.test(source.slice(start - 2, start));
  const [sound] = opensText ? [] : groups(line, SOUND);
  if (sound) {
    return /^<.*[^>]$/.test(sound.text) ? intendedLink(sound) : { ...sound, corrections: [] };
  }
  const [opener, closer] = groups(line, BEFORE_PIPES);
  if (opener && closer) {
    const { arrow, line } = styleOf(opener.text + closer.text);
    const pointsBack = opener.text.startsWith("<") && !closer.text.endsWith(">");
    const link = /[^>]$/.test(closer.text) ? line : opener.text.replace(/[^<]/g, "") + arrow;
    return { ...opener, corrections: change(opener, link), ...pointsBack && { turned: arrow } };
  }
  const [arrow] = groups(line, ARROW);
  // In `a -- > 10 --> b`, the `>` is text.
  const mayBeText = /^<?.. >(?!\|)/.test(line.text) && !RUNS_ON.test(line.text.split(">")[1]!);
  const around = !arrow || mayBeText ? linkAroundText(rest) : undefined;
  if (around || arrow) return around ?? intendedLink(arrow!);
  const [half] = groups(line, HALF);
  return half && { ...intendedLink(half), half: true };
}

function styleOf(written: string): LineStyle {
  return /[.~]/.test(written) ? DOTTED : /[=⇒]/.test(written) ? THICK : SOLID;
}

function intendedLink(link: SourcePiece): WrittenLink {
  const { arrow, line } = styleOf(link.text);
  const [tail, head] = [/^[<←↔]/.test(link.text), /[>→⟶➔⇒↔]$/.test(link.text)];
  if (tail && !head) return { ...link, corrections: [], turned: arrow };
  return { ...link, corrections: change(link, head ? (tail ? "<" : "") + arrow : line) };
}

/** Reads a link with its label inside it: `-- text -->`. */
function linkAroundText(rest: SourcePiece): WrittenLink | undefined {
  const [opener] = groups(rest, OPENER);
  if (!opener) return undefined;
  const from = (start: number): string => rest.text.slice(start - rest.start);
  const quoted = /^[ \t]*"[^"]*"/.exec(from(opener.end))?.[0] ?? "";
  const after = opener.end + quoted.length;
  const closer = closerIn(pieceAt(after, from(after).split("\n", 1)[0]!), {
    style: styleOf(opener.text),
    quoted: quoted !== "",
  });
  if (!closer) return undefined;
  const text = trimmed(pieceAt(opener.end, from(opener.end).slice(0, closer.start - opener.end)));
  const style = styleOf(opener.text.endsWith("--") ? closer.text : opener.text);
  const [open, line, arrow] = style.halves;
  const tail = opener.text.replace(/[-=.]/g, "");
  const isSound = SOUND_CLOSER.test(closer.text) && styleOf(closer.text) === style &&
    opener.text.endsWith(open);
  const close = isSound ? closer.text : /[>|]$/.test(closer.text) ? arrow : line;
  // Mermaid takes an `o` or `x` at either end of the text for a mark on the link.
  const gap = (touches: boolean, letter: string | undefined): string =>
    touches && /[ox]/.test(letter ?? "") && !/[ox]/.test(tail) ? " " : "";
  return {
    ...pieceAt(rest.start, rest.text.slice(0, closer.end - rest.start)),
    label: { ...text, needsQuotes: style.needsQuotes },
    corrections: [
      ...change(
        opener,
        tail + open + gap(style !== DOTTED && text.start === opener.end, text.text[0]),
      ),
      ...change(closer, gap(text.end === closer.start, text.text.at(-1)) + close),
    ],
    ...tail === "<" && !close.endsWith(">") && { turned: `${style.arrow}|${text.text}|` },
  };
}

/** Finds the half of a link that follows its text: one in the opener's style, or else any. */
function closerIn(
  rest: SourcePiece,
  { style, quoted }: { style: LineStyle; quoted: boolean },
): SourcePiece | undefined {
  const [adjacent] = quoted ? groups(rest, /^ *([-=.]+(?:\|?>+| >+|[xo](?![a-z]))?|\|)/d) : [];
  if (adjacent) return adjacent;
  const [own] = matches(rest, style.closer);
  const arrows = matches(rest, ANY_ARROW);
  const early = arrows.find(({ end }) =>
    end < (own?.start ?? Infinity) && RUNS_ON.test(rest.text.slice(end - rest.start))
  );
  if (own && !early) return own;
  const other = early ?? arrows.find(({ text }) => text.startsWith(" ")) ?? arrows[0];
  // One word between two halves, as in `a -- b -- c`, may be a node.
  return other ? trimmed(other) : groups(rest, /^ \S+ [^[({]+? (--|==) /d)[0];
}
