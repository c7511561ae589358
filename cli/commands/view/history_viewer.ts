// Shows what git prints, a commit at a time. A patch gets the patch view, and all else keeps its lines.
//
//     commit 4204695      ┐ as it is
//         Mend it         ┘
//     diff --git a/a b/a  ┐ the patch view
//     @@ -1 +1 @@         ┘
//     commit 6629384        as it is
import { paint, span } from "../../../lib/destinations/terminal/span.ts";
import { hunkRanges } from "../../../lib/forms/diff/hunk_header.ts";
import { InputError } from "../../../lib/input/input_error.ts";
import type { Finding } from "../../../lib/result/verdict.ts";
import { withoutColourCodes } from "../../../lib/text/patterns.ts";
import { draw } from "../../forms/draw.ts";
import { WholeLines } from "./batches.ts";
import { asTyped } from "./lines_viewer.ts";
import type { Viewer, ViewSettings } from "./viewer.ts";

// No line of a hunk can look like this, since each starts with its marker.
const COMMIT = /^(?:(?:commit |From )?[\da-f]{7,}(?:\s|$)|changeset: |# HG changeset)/;
const PATCH = /^(?:diff -|--- \S|Index: |Only in |Binary files |@@+ -\d)/;
const MAX_WARNINGS = 10;

/** Makes a viewer of patches, and of the commits around them. */
export function historyViewer(settings: ViewSettings): Viewer {
  const input = new WholeLines();
  const warnings: Finding[] = [];
  /** The lines of the patch that has begun, each with its ending. */
  let patch: string[] = [];
  let linesRead = 0;
  let hasCommit = false;

  const endPatch = async (): Promise<string> => {
    const linesBefore = linesRead - patch.length;
    const drawn = await drawPatch(patch.join(""), settings);
    patch = [];
    for (const warning of drawn.warnings.slice(0, MAX_WARNINGS - warnings.length)) {
      warnings.push({ ...warning, line: warning.line && warning.line + linesBefore });
    }
    return drawn.text;
  };

  return {
    isHistory: true,
    findings: () => ({ warnings, defects: [] }),
    async *show(batch) {
      let shown = "";
      for (const [line] of input.take(batch).matchAll(/[^\n]*\n|[^\n]+/g)) {
        const plain = withoutColourCodes(line);
        const isCommit = COMMIT.test(plain);
        hasCommit ||= isCommit;
        if (isCommit && patch.length > 0) {
          const hadGap = patch.at(-1) === "\n";
          const drawn = await endPatch();
          yield shown + drawn + (hadGap && !drawn.endsWith("\n\n") ? "\n" : "");
          shown = "";
        }
        linesRead++;
        if (patch.length > 0 || PATCH.test(plain)) patch.push(line);
        else shown += isCommit ? commitLine(line, settings) : asTyped(line, settings);
      }
      yield shown;
      // Git may search for long before the next commit, which is what would show that this one is over.
      const hasPaused = batch.text === "" && hasCommit && endsWithWholeHunk(patch);
      if (patch.length > 0 && (batch.isLast || hasPaused)) yield await endPatch();
    },
  };
}

/** Git leaves its colours out in a pipe, and a commit's start is then hard to find. */
function commitLine(line: string, { colour }: ViewSettings): string {
  const shown = asTyped(line, { colour });
  return colour ? shown.replace(/^commit \w+/, (words) => paint([span(words, "yellow")])) : shown;
}

/** What cannot be drawn keeps its lines, as `--word-diff` does. */
async function drawPatch(
  patch: string,
  { columns, colour, host }: ViewSettings,
): Promise<{ text: string; warnings: Finding[] }> {
  const request = { form: "patch", content: { patch }, terminalColumns: columns } as const;
  try {
    const { result, display: text } = await draw(request, { host, colour });
    if (text !== undefined) return { text, warnings: result.warnings };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return { text: asTyped(patch, { colour }), warnings: [] };
}

/** Whether the last hunk has all the lines that its header counts. */
function endsWithWholeHunk(patch: string[]): boolean {
  const lines = patch.map(withoutColourCodes);
  const start = lines.findLastIndex((line) => line.startsWith("@@"));
  const [before, after] = hunkRanges(lines[start] ?? "") ?? [];
  const count = (markers: RegExp): number =>
    lines.slice(start + 1).filter((line) => markers.test(line)).length;
  return count(/^[ -]/) === before?.count && count(/^[ +]/) === after?.count &&
    count(/^[^ +\\\n-]/) === 0;
}
