import { codeLines, directiveFor, insertion, statementLines } from "../../source/pieces.ts";
import type { SourcePiece } from "../../source/edited_source.ts";
import type { SourceRepairs } from "../diagram_type.ts";

/** The repairs of a git graph's source. */
export const gitGraphRepairs: SourceRepairs = { correctSyntax: [masterAsMain, tagsOnCommits] };

/** The configuration that gives the first branch a name other than `main`. */
export function mainBranchConfig(name: string): object {
  return { gitGraph: { mainBranchName: name } };
}

/** Names the first branch `master`, where the source uses that branch and never creates it. */
function masterAsMain(source: string): SourcePiece[] {
  const lines = statementLines(source);
  const has = (pattern: RegExp): boolean => lines.some(({ text }) => pattern.test(text));
  const isMeant = has(/^(?:checkout|switch|merge) +"?master"?(?: |$)/) &&
    !has(/^(?:branch +"?master|(?:checkout|switch|merge) +"?main)"?(?: |$)/);
  if (!isMeant || source.includes("mainBranchName")) return [];
  return [insertion(codeLines(source)[0]!.start, directiveFor(mainBranchConfig("master")))];
}

/** Joins a tag to the commit above it: `commit ⏎ tag "v1"` → `commit tag: "v1"`. */
function tagsOnCommits(source: string): SourcePiece[] {
  return statementLines(source).flatMap((line, index, lines) => {
    const [, tag] = /^tag:? +"?([^"]+)"?$/.exec(line.text) ?? [];
    const above = lines[index - 1];
    if (!tag || !above || !/^(?:commit|merge)\b(?!.*%%)/.test(above.text)) return [];
    return [{ start: above.end, end: line.end, text: ` tag: "${tag}"` }];
  });
}
