import { composeItems, type ComposeResult } from "../../../../lib/compose/compose.ts";
import {
  type ComposeOptions,
  composeOptionsSchema,
  type Item,
} from "../../../../lib/compose/request.ts";
import type { Target } from "../../../../lib/compose/target.ts";
import { chooseSender, targetForSender } from "../../../../lib/deliver/choose_sender.ts";
import type { Sender } from "../../../../lib/deliver/sender.ts";
import { DESTINATIONS } from "../../../../lib/destinations/destinations.ts";
import { parseInput } from "../../../../lib/input/parse_input.ts";
import { counted } from "../../../../lib/text/wording.ts";
import { excerptOf, type ReadLog } from "./log_excerpt.ts";
import { originLine, type Outcome, outcomeLine } from "./outcome.ts";

const CHAT_PARTS = 3;
// A screenful: this many characters, in at most this many lines.
const SCREEN = { room: 4000, lines: 60 };
// A log's first lines say what ran. One is kept for this much room, up to a limit.
const ROOM_PER_OPENING_LINE = 2000;
const MAX_OPENING_LINES = 20;
// For the fences, labels and headers of one part.
const FRAME_SIZE = 150;
// Escapes and cuts cost room that only composing shows, so each further try takes this much less.
const SHRINK = 0.85;
const MIN_ROOM = 40;

/** Resolves where a report goes, and how large it may be. Throws `InputError`. */
export function reportTarget(options: ComposeOptions, sender?: Sender): Target {
  const settings = parseInput(composeOptionsSchema, { header: false, ...options }).value;
  if (sender) chooseSender({ sender }, settings.to);
  const target = targetForSender(settings, { sender });
  const isChat = target.destination.limit < DESTINATIONS.github.limit;
  return { ...target, maxParts: options.maxParts ?? (isChat ? CHAT_PARTS : 1) };
}

/** Composes the outcome, and then as much of the log as fits. */
export async function composeReport(
  { log, ...outcome }: Outcome & { log: ReadLog },
  { target, language = "text" }: { target: Target; language?: string },
): Promise<ComposeResult> {
  const { limit, maxParts, unit } = target;
  const isSilent = log.ranked.every(({ text }) => text.trim() === "") && !outcome.startFailure;
  const opening = [outcomeLine(outcome), originLine(outcome), isSilent && "No output."]
    .filter(Boolean).join("\n\n");
  const failed = outcome.code !== 0 || outcome.timedOut === true;

  let room = Math.max((limit - FRAME_SIZE) * maxParts - unit.size(opening), MIN_ROOM);
  for (;; room *= SHRINK) {
    const { items, omitted } = logItems(log, { room, failed, target });
    const shown = isSilent ? [] : items.map((item) => ({ ...item, language }));
    const report = await composeItems(
      [{ content: opening }, ...shown].map((item) => ({ ...item, at: ["log"] })),
      { target },
    );
    if (room > MIN_ROOM && report.defects.some(({ code }) => code === "too-many-parts")) continue;
    // The user wrote no request that a path could point into.
    const warnings = report.warnings.map(({ path: _, ...warning }) => warning);
    const message = `The report leaves out ${counted(omitted, "line")} of the log.`;
    if (omitted > 0 && !isSilent) warnings.push({ code: "lines-omitted", message });
    return { ...report, warnings };
  }
}

/** Where a log can be folded, a failure opens with a screenful of it. Elsewhere it is one excerpt. */
function logItems(
  log: ReadLog,
  { room, failed, target: { destination, adapt, unit } }: {
    room: number;
    failed: boolean;
    target: Target;
  },
): { items: Pick<Item, "content" | "label" | "fold">[]; omitted: number } {
  const lineCost = (text: string): number => unit.size(text) + 1;
  // In little room, a second excerpt would only take from the first.
  const folds = (!adapt || destination.folds === true) && (!failed || room > 2 * SCREEN.room);
  const screen = folds && failed
    ? excerptOf(log, {
      room: SCREEN.room,
      fill: false,
      lineCost: (text) => Math.max(lineCost(text), SCREEN.room / SCREEN.lines),
    })
    : undefined;
  const open = screen ? [{ content: screen.text }] : [];
  if (screen?.omitted === 0) return { items: open, omitted: 0 };

  const { text, omitted } = excerptOf(log, {
    room: room - unit.size(screen?.text ?? ""),
    lineCost,
    opening: Math.min(Math.ceil(room / ROOM_PER_OPENING_LINE), MAX_OPENING_LINES),
  });
  const label = `Output, ${counted(log.lineCount, "line")}`;
  return { items: [...open, { content: text, ...folds && { label, fold: true } }], omitted };
}
