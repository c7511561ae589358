import { AFRESH, type Line } from "../line.ts";
import { continued, type Nesting, type Origin, type Position } from "./block.ts";
import { type Group, type GroupSource, mendedGroup, readGroup } from "./group.ts";
import { type Arrival, Lines, MAX_HELD, typedText } from "./lines.ts";
import { mendGroup } from "./mend_groups.ts";
import { nestingAt, shallow } from "./nestings.ts";
import type { Syntax } from "./syntax.ts";

/** A group, and where it stands. */
export interface PlacedGroup extends Group, Omit<Position, "folds"> {
  origin: Origin;
  /** What was typed between the group before and this one. */
  gap: string;
  /** Set on a later slice: the text that joins it to the slice before. */
  continues?: string;
}

/** All that the reader knows, up to the end of some line. */
interface Progress {
  line: Line;
  nesting: readonly Nesting[];
  /** How many lines have ended. */
  lines: number;
  gap: string;
  spaced: boolean;
  /** Whether the last group may go on. It is undefined before the first. */
  unfinished?: boolean;
}

/** Groups the lines of a text that arrives in chunks. The groups do not depend on the chunks. */
export class GroupReader {
  /** The text that is in no group yet. */
  held = "";
  readonly #syntax: Syntax;
  readonly #linesBefore: () => number;
  #progress: Progress;
  /** Where the held text starts in all of a call's text, and its length when it is next worth reading. */
  #offset: number;
  #nextTry = 0;

  constructor(
    syntax: Syntax,
    { offset, linesBefore = () => 0 }: { offset: number; linesBefore?(): number },
  ) {
    this.#syntax = syntax;
    this.#offset = offset;
    this.#linesBefore = linesBefore;
    this.#progress = {
      line: AFRESH,
      nesting: [],
      lines: 0,
      gap: "",
      spaced: false,
      unfinished: undefined,
    };
  }

  /** The last line that is in a group. */
  get line(): Line {
    return this.#progress.line;
  }

  /** Where the text so far ends. */
  get end(): number {
    return this.#offset + this.held.length;
  }

  /** Takes more text, and returns the groups that it makes certain. */
  read(chunk: string, arrival: Arrival): PlacedGroup[] {
    const held = this.held += chunk;
    if (arrival === "streaming" && held.length < this.#nextTry) return [];
    const { groups, progress } = this.#groupsIn(held, arrival);
    this.held = held.slice(progress.line.next);
    this.#offset += progress.line.next;
    this.#progress = { ...progress, line: { ...progress.line, next: 0 } };
    // Each try reads all that is held, so the tries on a long block are spaced out.
    this.#nextTry = this.held.length > 1024 ? this.held.length * 1.1 : 0;
    return groups;
  }

  /** Returns the groups that there would be if the held text were this, and the last. */
  peek(held: string): PlacedGroup[] {
    return this.#groupsIn(held, "ended").groups;
  }

  #groupsIn(text: string, arrival: Arrival): { groups: PlacedGroup[]; progress: Progress } {
    const syntax = this.#syntax;
    const lines = new Lines(text, { syntax, arrival });
    const groups: PlacedGroup[] = [];
    let progress = this.#progress;
    const source: GroupSource = {
      lines,
      syntax,
      mend: (line) => {
        const isFirst = progress.unfinished === undefined && line.start === progress.line.next;
        return mendGroup(line, source, { isFirst });
      },
    };
    for (let first; (first = lines.after(progress.line));) {
      // A blank line does not end the list whose items it parts.
      const nesting = first.role === "blank"
        ? progress.nesting
        : nestingAt(first, { before: progress.nesting, syntax });
      if (first.role === "blank" || leadsIn(first, lines)) {
        if (lines.starved) break;
        const blank = typedText(first, first.start, first.next);
        progress = {
          line: first,
          nesting,
          lines: progress.lines + countEndings([first]),
          gap: (progress.gap + blank).slice(0, MAX_HELD),
          spaced: progress.spaced || first.role === "blank",
          unfinished: false,
        };
        continue;
      }
      const group = (progress.line.cut ? undefined : source.mend(first)) ??
        readGroup(first, source);
      if (lines.starved) break;
      const last = group.lines.at(-1)!;
      groups.push(this.#placed(group, { progress, nesting }));
      progress = {
        line: last,
        nesting: continued(nesting),
        lines: progress.lines + countEndings(group.lines),
        gap: typedText(last, last.end, last.next),
        spaced: false,
        unfinished: group.kind === "text"
          ? !!group.unfinished || arrival === "paused"
          : last.leaf !== undefined && !last.closes,
      };
    }
    return { groups, progress };
  }

  #placed(
    group: Group,
    { progress, nesting }: { progress: Progress; nesting: readonly Nesting[] },
  ): PlacedGroup {
    const { line: before, lines, gap, spaced, unfinished } = progress;
    const [first, last] = [group.lines[0]!, group.lines.at(-1)!];
    const isLaterSlice = unfinished && (first.continues || first.role === "row") &&
      first.leaf === before.leaf;
    const content = group.lines.find(({ role }) => role !== "opener") ?? first;
    const margin = content.leaf?.kind === "fence" ? content.leaf.indent : 0;
    if (first.overIndented || nesting.some(({ mended }) => mended)) {
      const detail = nesting.some(({ count }) => count?.jumps || count?.restarts)
        ? "Kept a list's own numbers."
        : "Read a block that was indented too far as what it was meant to be.";
      group = mendedGroup(group, { action: "mend-markdown", detail });
    }
    // Every field is set, since groups of one shape are faster to read.
    return {
      kind: group.kind,
      lines: group.lines,
      text: group.text,
      language: group.language,
      caption: group.caption,
      unfinished: group.unfinished,
      mended: group.mended,
      repairs: group.repairs,
      nesting: shallow(nesting),
      spaced,
      gap,
      continues: isLaterSlice ? (before.cut ? "" : "\n") : undefined,
      origin: {
        end: this.#offset + last.end,
        line: this.#linesBefore() + lines + (content === first ? 1 : 2),
        column: content.inner - content.start + margin + 1,
        replaced: undefined,
      },
    };
  }
}

function countEndings(lines: readonly Line[]): number {
  return lines.reduce((count, { end, next }) => count + Number(next > end), 0);
}

/** Whether a line has only the markers of quotes and items whose content starts on the next. */
function leadsIn(line: Line, lines: Lines): boolean {
  if (line.role !== "mark" || line.content < line.end) return false;
  const next = lines.after(line);
  return next !== undefined && next.role !== "blank" && next.kept === line.containers.length;
}
