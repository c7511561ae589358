// Each type has its own syntax for a note, and PlantUML has another. Authors mix them up.
import { change, idMaker, isUnder, pieceAt, statementLines } from "../../source/pieces.ts";
import type { FindEdits, SourceLine, SourcePiece } from "../../source/edited_source.ts";
import { CLOSER } from "./blocks.ts";

/** A note, in whichever syntax it was written. */
export interface WrittenNote {
  /** `left`, `right`, `over` and so on, in lower case. */
  side: string;
  /** The names of what it is attached to. */
  targets: string[];
  /** Its lines, joined by `<br>`. */
  text: string;
}

const NOTE =
  /^note +(left|right|top|bottom|over|for|on)(?: +of)? +("[^"]+"|`[^`]+`|(?:[^\s:："`]|::)(?:[^:："]|::)*?) *(?:[:：](?!:) *(.*)|(".*"))?$/i;
const TARGET = /"[^"]+"|`[^`]+`|[^\s,](?:[^,]*[^\s,])?/g;
const NOTE_END = /^end ?note$/i;
const MAX_NOTE_LINES = 50;

/**
 * Makes the repair that rewrites each note in a type's own syntax, unless all of it matches `sound`
 * or `write` gives nothing.
 *
 *     note right of A: text      note for A "text"      note over A ⏎ text ⏎ end note
 */
export function rewriteNotes(
  { sound, write }: {
    sound?: RegExp;
    write(note: WrittenNote, newId: (name: string) => string): string | undefined;
  },
): FindEdits {
  return (source) => {
    const idFor = idMaker(source);
    return statementLines(source).flatMap((line, index, lines) => {
      const [, side, targets, inline, quoted] = NOTE.exec(line.text) ?? [];
      if (!side || !targets) return [];
      const first = (inline ?? quoted ?? "").replace(/^"([^"]*)";?$/, "$1");
      const following = lines.slice(index + 1, index + 1 + MAX_NOTE_LINES);
      const { body, end = line.end } = continuation(following, { line, isBare: !first });
      const whole = pieceAt(line.start, source.slice(line.start, end));
      const text = [first, ...body.map(({ text }) => text)].filter(Boolean).join("<br>")
        .replaceAll("\\n<br>", "<br>");
      if (!text || sound?.test(whole.text)) return [];
      const note = { side: side.toLowerCase(), targets: targets.match(TARGET) ?? [], text };
      return change(whole, write(note, (name) => idFor(`${name} ${index}`)) ?? whole.text);
    });
  };
}

/** The lines of a note after its first: those up to `end note`, or else those indented under it. */
function continuation(
  following: SourceLine[],
  { line, isBare }: { line: SourceLine; isBare: boolean },
): { body: SourcePiece[]; end?: number } {
  const stop = following.findIndex(({ text }) => NOTE_END.test(text) || NOTE.test(text));
  if (NOTE_END.test(following[stop]?.text ?? "")) {
    return { body: following.slice(0, stop), end: following[stop]!.end };
  }
  const level = following.findIndex((each) => !isUnder(each, line));
  const body = isBare ? following.slice(0, level < 0 ? undefined : level) : [];
  const next = following[body.length];
  const closed = isBare && next && CLOSER.test(next.text) && !isUnder(line, next);
  return { body, end: (closed ? next : body.at(-1))?.end };
}
