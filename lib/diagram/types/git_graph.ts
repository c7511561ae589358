import { labelText } from "../source/label_text.ts";
import { drawGitGraph, type GitModel } from "../text/draw_git_graph.ts";
import type { DiagramType } from "./diagram_type.ts";
import { codeLines, directiveFor, insertion, statementLines } from "../source/pieces.ts";
import type { SourcePiece } from "../source/edited_source.ts";

/** Git graphs: commits on branches, with merges and tags. */
export const gitGraph: DiagramType<GitModel> = {
  headers: ["gitGraph"],
  contents: ({ commits, branches }) => ({
    nodes: commits.length,
    edges: commits.flatMap(({ parents }) => parents).length,
    texts: [
      ...branches.map(({ name }) => name),
      ...commits.flatMap(({ id, customId, tags }) => customId ? [id, ...tags] : tags),
    ].map((text) => labelText(text)),
  }),
  keywords: "commit branch checkout switch merge cherry pick id msg tag type order parent",
  repairs: { correctSyntax: [masterAsMain, tagsOnCommits] },
  neededConfig(written) {
    const [, name] =
      /\bmainBranchName["']? *: *["']?([\w./-]{1,100})["']? *(?:[,}]|$)/m.exec(written) ?? [];
    return name ? mainBranchConfig(name) : undefined;
  },
  titleStatement: true,
  colonInHeader: true,
  series: "tinted",
  drawText: drawGitGraph,
};

/** The configuration that gives the first branch a name other than `main`. */
function mainBranchConfig(name: string): object {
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
