// Chooses how text is shown: by --language, else by its file's ending, else by how it looks.
import process from "node:process";
import { languageOfFile } from "../../../lib/destinations/terminal/grammars.ts";
import { anyOf, withoutColourCodes } from "../../../lib/text/patterns.ts";
import { WholeLines } from "./batches.ts";
import { linesViewer } from "./lines_viewer.ts";
import { isPlainlyMarkdown } from "./plainly_markdown.ts";
import type { Viewer, ViewSettings } from "./viewer.ts";

// The first line of a patch or of a history.
const HISTORY = new RegExp(`^\\n*(?:${
  anyOf([
    /diff -|--- \S|@@ -\d|Index: |Only in |Binary files /, // git diff, svn diff, diff -ru
    /\*\*\* \S.*\t.*\d\d:\d\d|\d+(?:,\d+)?[acd]\d+(?:,\d+)?\n/, // diff -c, and plain diff
    // git log, also with --graph. One short hash in a thousand has no digit, like these three words.
    /(?:\*[-.]* +)?(?:commit |From )?(?!acceded|defaced|effaced)[\da-f]{7,}\b/,
    /tag \S+\nTagger: /, // git show
    / \S.* \| +(?:\d|Bin )/, // git diff --stat
    /changeset: |# HG changeset/, // hg
  ]).source
})`);

// Text that shows no sign of Markdown in this much is not judged again.
const MAX_JUDGED = 2 ** 16;

// A heading, a list's first item and a table's first row are told only by the line after them.
const AWAITS_NEXT = /(?<=^|\n)(?:#+ |[-*+] |\|).*\r?\n$/;

/** Whether git started this process as its pager. It sets the first for any child, and `LV` for a pager. */
function isGitPager(): boolean {
  return !!process.env.GIT_EXEC_PATH && process.env.LV !== undefined;
}

/** Returns the viewer for a file. The code of each is loaded only when it is chosen. */
export async function viewerFor(
  { file, language = languageByEnding(file) }: { file: string; language?: string },
  settings: ViewSettings,
): Promise<Viewer> {
  switch (language?.toLowerCase()) {
    case undefined:
      return isGitPager()
        ? viewerFor({ file, language: "diff" }, settings)
        : viewerByLook(settings);
    case "markdown":
    case "md":
      return (await import("./markdown_viewer.ts")).markdownViewer(settings);
    case "mermaid":
    case "mmd":
      return (await import("./markdown_viewer.ts")).diagramViewer(settings);
    case "diff":
    case "patch":
      return (await import("./history_viewer.ts")).historyViewer(settings);
    default:
      return linesViewer(settings, { language });
  }
}

function languageByEnding(file: string): string | undefined {
  const own = /\.(mermaid|mmd|diff|patch|txt|log|csv|tsv|rst)$/i.exec(file)?.[1];
  return languageOfFile(file) ?? own;
}

/**
 * Keeps the lines of text until it is plainly something else. A model's answer may open with
 * paragraphs that have no markup, and these look the same either way.
 */
function viewerByLook(settings: ViewSettings): Viewer {
  let viewer = linesViewer(settings, { wrapsProse: true });
  let isChosen = false;
  let [seen, held] = ["", ""];
  const lines = new WholeLines();
  return {
    findings: () => viewer.findings(),
    get isHistory() {
      return viewer.isHistory;
    },
    async *show(batch) {
      if (isChosen) return yield* viewer.show(batch);
      const { isLast } = batch;
      const fresh = lines.take(batch);
      held += fresh;
      seen += withoutColourCodes(fresh.slice(0, MAX_JUDGED)).replace(/\r\n?/g, "\n");
      const language = HISTORY.test(seen)
        ? "diff"
        : isPlainlyMarkdown(seen)
        ? "markdown"
        : undefined;
      if (language) viewer = await viewerFor({ file: "", language }, settings);
      isChosen = language !== undefined || seen.length >= MAX_JUDGED;
      if (isChosen) {
        return yield* viewer.show({ text: held + lines.take({ text: "", isLast: true }), isLast });
      }
      const waiting = isLast ? "" : AWAITS_NEXT.exec(held)?.[0] ?? "";
      yield* viewer.show({ text: held.slice(0, held.length - waiting.length), isLast });
      held = waiting;
    },
  };
}
