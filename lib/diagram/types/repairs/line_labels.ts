// For the types whose statements are one line each, so that a pattern can find their labels.
import { change, groups, statementLines } from "../../source/pieces.ts";
import type { FindEdits, SourcePiece } from "../../source/edited_source.ts";

/** Matches a title, for a list of patterns that is to leave it alone. */
export const TITLE = /^title\s/di;

/**
 * Makes a repair that rewrites labels. They are the groups of the first pattern that matches each
 * line, so a pattern with no group leaves its lines alone. Each pattern has the `d` flag.
 */
export function rewriteLabels(patterns: RegExp[], rewrite: (label: string) => string): FindEdits {
  const labelsIn = (line: SourcePiece): SourcePiece[] => {
    const pattern = patterns.find((each) => each.test(line.text));
    return pattern ? groups(line, pattern) : [];
  };
  return (source) =>
    change(groups(statementLines(source), /^(.*?)\s*(?:%%|$)/d).flatMap(labelsIn), rewrite);
}

/** Makes the function that quotes a label if it has no quotes, and holds any of `reserved`. */
export function quotedIf(reserved: RegExp): (label: string) => string {
  return (label) => !label.includes('"') && reserved.test(label) ? `"${label}"` : label;
}
