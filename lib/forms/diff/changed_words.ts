import { diffArrays } from "diff";

/** A range of a line, in UTF-16 offsets. */
export type TextRange = [start: number, end: number];

// Chinese and Japanese have no spaces between words, so each of their characters stands alone.
const WORD = String.raw`(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}_]\p{M}*)+`;
const CHARACTER = String.raw`\p{Regional_Indicator}{2}|.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.)*`;
const TOKEN = new RegExp(`${WORD}| +|${CHARACTER}`, "gsu");

// Two lines are versions of each other if this share of their visible characters is unchanged.
const MIN_SIMILARITY = 0.5;
// These bound the time that each removed line can take.
const MAX_CANDIDATES = 6;
const MAX_EDITS = 40;
const MAX_LINE_LENGTH = 2000;

/**
 * Pairs each removed line with the next added line that resembles it, and gives the ranges in which
 * they differ: a list for each removed line, then one for each added line. An unpaired line has none.
 */
export function changedWords(removed: string[], added: string[]): TextRange[][] {
  const ranges = [...removed, ...added].map((): TextRange[] => []);
  const addedTokens = added.map(tokensOf);
  let firstUnpaired = 0;
  for (const [index, line] of removed.entries()) {
    const tokens = tokensOf(line);
    const end = Math.min(firstUnpaired + MAX_CANDIDATES, added.length);
    for (let candidate = firstUnpaired; candidate < end; candidate++) {
      const pair = compare(tokens, addedTokens[candidate]!);
      if (!pair) continue;
      [ranges[index], ranges[removed.length + candidate]] = pair;
      firstUnpaired = candidate + 1;
      break;
    }
  }
  return ranges;
}

function tokensOf(line: string): string[] {
  return line.length > MAX_LINE_LENGTH ? [] : line.match(TOKEN) ?? [];
}

/** The changed ranges of both lines, or undefined if they are too unlike. */
function compare(old: string[], fresh: string[]): [TextRange[], TextRange[]] | undefined {
  const sides = [old, fresh].map(() => ({ offset: 0, ranges: [] as TextRange[] }));
  let [same, total] = [0, 0];
  const changes = diffArrays(old, fresh, { maxEditLength: MAX_EDITS }) ?? [];
  for (const { value, added, removed } of changes) {
    const text = value.join("");
    const visible = text.replaceAll(" ", "").length;
    for (const side of sides.slice(added ? 1 : 0, removed ? 1 : 2)) {
      const last = side.ranges.at(-1);
      const start = side.offset;
      side.offset += text.length;
      total += visible;
      if (!added && !removed) same += visible;
      // Changed words with one character between them read better as one range.
      else if (last && start - last[1] <= 1) last[1] = side.offset;
      else side.ranges.push([start, side.offset]);
    }
  }
  return same / total >= MIN_SIMILARITY ? [sides[0]!.ranges, sides[1]!.ranges] : undefined;
}
