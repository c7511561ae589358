// deno-lint-ignore-file no-control-regex
import type { Highlighter } from "../../../lib/destinations/terminal/highlight.ts";
import {
  paint,
  plainText,
  span,
  splitLines,
  wrapSpans,
} from "../../../lib/destinations/terminal/span.ts";
import { nameInvisible } from "../../../lib/text/invisible.ts";
import { rulerFor } from "../../../lib/text/ruler_for.ts";
import { WholeLines } from "./batches.ts";
import { isParagraph } from "./plainly_markdown.ts";
import type { Viewer, ViewSettings } from "./viewer.ts";

// As in Markdown.
const MAX_PROSE_COLUMNS = 100;

const COLOUR_CODE = /(\x1b\[[\d;:]*m)/;
// What grep and ls put around a match or a name: a code that clears the row's end, and a link's.
const DROPPED_CODE = /\x1b\[0?K|\x1b\]8;[^\x07\x1b\n]*(?:\x07|\x1b\\)/g;

/**
 * Shows each line as it is, with its tabs and at its full length. Code in a `language` gets colours.
 * With `wrapsProse`, a long line of sentences is wrapped between its words.
 */
export function linesViewer(
  settings: ViewSettings,
  { language, wrapsProse = false }: { language?: string; wrapsProse?: boolean },
): Viewer {
  const lines = new WholeLines();
  let highlighter: Highlighter | undefined;
  return {
    async *show(batch) {
      const text = lines.take(batch);
      if (!language || !settings.colour || text.includes("\x1b")) {
        const shown = asTyped(text, settings);
        return yield wrapsProse ? await wrapped(shown, settings) : shown;
      }
      highlighter ??= new (await import("../../../lib/destinations/terminal/highlight.ts"))
        .Highlighter();
      await highlighter.load(language);
      const spans = highlighter.highlight(asTyped(text, settings), language);
      yield splitLines(spans).map((row) => paint(row)).join("\n");
    },
    findings: () => ({ warnings: [], defects: [] }),
  };
}

/**
 * Returns whole lines with nothing in them that a terminal would act on, but for their own colours
 * if there is colour. Any other control or invisible character is named, as in `‹U+001B›`.
 */
export function asTyped(text: string, { colour }: Pick<ViewSettings, "colour">): string {
  if (text === "") return "";
  const pieces = text.replace(DROPPED_CODE, "").replace(/\r(?=(?:\x1b\[m)?\n)/g, "")
    .replaceAll("\r", "\n").split(COLOUR_CODE);
  const shown = pieces.map((piece, index) =>
    index % 2 === 0 ? nameInvisible(piece) : colour ? piece : ""
  );
  const isLeftOn = colour && pieces.length > 1 && !/^\x1b\[0*m$/.test(pieces.at(-2)!);
  return shown.join("").replace(/\n?$/, isLeftOn ? "\x1b[0m\n" : "\n");
}

async function wrapped(text: string, { columns }: ViewSettings): Promise<string> {
  const room = Math.min(columns, MAX_PROSE_COLUMNS);
  const rows: string[] = [];
  for (const line of text.split("\n")) {
    if (line.length * 2 <= room || !isParagraph(line)) rows.push(line);
    else {
      const options = { first: room, rest: room, ruler: await rulerFor([line]) };
      rows.push(wrapSpans([span(line)], options).map(plainText).join("\n"));
    }
  }
  return rows.join("\n");
}
