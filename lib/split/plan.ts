import { chatLanguage, markdownRewriter, rewriteCode } from "./chat/rewrite.ts";
import { codeCutter } from "./cut_code.ts";
import { cutPlain } from "./cut_plain.ts";
import type { CutLoopOptions } from "./cut_loop.ts";
import { DESTINATIONS } from "../destinations/destinations.ts";
import { markdownCutter } from "./markdown/cut_markdown.ts";
import type { SplitSettings } from "./options.ts";
import { UNITS } from "../text/units.ts";

// Below this, a window could not even show what kind of line it starts with.
const MIN_WINDOW = 64;
// Markdown for chat is scanned twice, so millions of tiny lines would hold a server too long.
const MAX_CHAT_LINES = 1_500_000;

/** Picks the rewriter, cutter and checks that the options call for. */
export function planFor(settings: SplitSettings): CutLoopOptions {
  const { to, language, syntax } = settings;
  const limit = settings.limit ?? DESTINATIONS[to].limit;
  const window = Math.max(2 * limit, MIN_WINDOW);
  const sizes = { limit, window, unit: UNITS[settings.unit] };
  if (syntax === "plain" && language === undefined) {
    return { ...sizes, fences: undefined, cutter: cutPlain };
  }

  if (DESTINATIONS[to].fences === "commonmark") {
    const cutter = language === undefined
      ? markdownCutter({ chatRules: false, showDefinitions: true, countsItems: true })
      : codeCutter(language);
    return { ...sizes, fences: "commonmark", cutter };
  }
  // The chats that show a fence's language also have spoilers, and count list items.
  const rich = DESTINATIONS[to].fences === "chat";
  const dialect = { languages: rich, head: window, unit: sizes.unit };
  const stages = language === undefined
    ? {
      maxLines: MAX_CHAT_LINES,
      rewriter: markdownRewriter(dialect),
      cutter: markdownCutter({ chatRules: true, spoilers: rich, countsItems: rich }),
    }
    : { rewriter: rewriteCode, cutter: codeCutter(chatLanguage(language, dialect)) };
  return { ...sizes, fences: "chat", ...stages };
}
