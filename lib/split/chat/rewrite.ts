import { readInfoString } from "../../markdown/info_string.ts";
import {
  BEGINNING,
  codeEnd,
  contentOf,
  type Line,
  openFence,
  prefixOf,
} from "../../markdown/line.ts";
import { Scanner } from "../../markdown/scanner.ts";
import type { Unit } from "../../text/units.ts";
import type { Revision } from "./revision.ts";

/**
 * Revises the next piece of the input as far as is certain, or all of it if it is the last. Returns how
 * far that is. The rest must be offered again, with what follows.
 */
export type Rewriter = (revision: Revision, last: boolean) => number;

/** How fences are written. */
interface FenceStyle {
  languages: boolean;
  /** A longer line is judged by this much of its start. */
  head: number;
  /** What the cutter's window counts. */
  unit: Unit;
}

// A line that may open or close a fence is read whole up to this length, whatever the limit.
const MAX_HEAD_LENGTH = 16_384;

/** The language that the caller named, as this chat can show it. */
export function chatLanguage(name: string, { languages }: Pick<FenceStyle, "languages">): string {
  return (languages && /^[\w+#.-]{1,32}(?![\w+#.-])/.exec(name)?.[0]) || "";
}

/** For text that is all code. */
export function rewriteCode(revision: Revision, last: boolean): number {
  const used = last ? revision.source.length : beforeOpenRun(revision.source, 0);
  revision.breakRuns(0, used);
  return used;
}

/** For Markdown: every fence becomes three backticks, and no other three can be taken for one. */
export function markdownRewriter(style: FenceStyle): Rewriter {
  let [line, midLine] = [BEGINNING, false];
  return (revision, last) => {
    const text = revision.source;
    const scanner = new Scanner(text, { chatRules: true });
    let at = 0;
    while (at < text.length) {
      if (at > 0 && line.source === scanner.text) {
        revision.breakRuns(at, at = scanner.skipCode(line));
      }
      const whole = midLine ? scanner.resume(line) : scanner.scan(line, at);
      const ended = last || whole.next > whole.end;
      const fenced = whole.end - at > style.head &&
        (openFence(line) || text.slice(at, at + style.head).includes("```"));
      const head = fenced ? MAX_HEAD_LENGTH : Math.min(style.head, MAX_HEAD_LENGTH);
      const long = whole.end - at > head;
      if (!ended && !long && !midLine) break;

      let from = at;
      if (!midLine) {
        const before = line;
        line = long
          ? new Scanner(text.slice(at, at + head), { chatRules: true }).scan(line, 0)
          : whole;
        // Where the end of a closer is out of sight, it is safer to take it for code.
        if (long && line.closes) line = { ...line, role: "code", closes: false };
        const plain = line.leaf?.kind !== "fence" && !openFence(before) &&
          !revision.hasRun(at, whole.end);
        if (!plain) {
          from = rewriteLine(revision, { line, before, style, base: long ? at : 0, long });
        }
      }
      const to = ended ? whole.end : beforeOpenRun(text, from);
      revision.breakRuns(from, to);
      midLine = !ended;
      at = ended ? whole.next : to;
      if (midLine) break;
    }
    return at;
  };
}

interface LineToRewrite {
  line: Line;
  before: Line;
  style: FenceStyle;
  /** Where the line's own source starts in the text. */
  base: number;
  long: boolean;
}

/** Rewrites a fence line, and gives the offset from which runs of backticks must be broken. */
function rewriteLine(
  revision: Revision,
  { line, before, style, base, long }: LineToRewrite,
): number {
  const { leaf, role } = line;
  const [start, content, end] = [base + line.start, base + line.content, base + line.end];
  if (!line.continues && openFence(before)) {
    revision.replace(start, start, `${prefixOf(before.containers)}\`\`\`\n`);
  }
  if (leaf?.kind !== "fence") {
    const inline = role !== "code" && !long && revision.hasRun(content, end) &&
      isPaired(contentOf(line));
    if (!inline) return content;
    // A cutter that saw only the start of so long a line would take it for a fence's opening line.
    const text = contentOf(line).trimEnd();
    if (!text.startsWith("```") || style.unit.size(text) <= style.head / 2) return end;
    if (role !== "text" || text.indexOf("```", 3) !== text.length - 3) return content;
    const newLine = `\n${prefixOf(line.containers)}`;
    revision.replace(content, content + 3, `\`\`\`${newLine}`);
    revision.replace(content + text.length - 3, end, `${newLine}\`\`\``);
    return end;
  }
  if (role === "closer") {
    revision.replace(content, content + contentOf(line).trimEnd().length, "```");
    return end;
  }
  if (role === "code" && !line.closes) return content;

  const newLine = `\n${prefixOf(line.containers)}${" ".repeat(leaf.indent)}`;
  if (role === "code") {
    revision.breakRuns(content, codeEnd(line));
    revision.replace(codeEnd(line), end, `${newLine}\`\`\``);
    return end;
  }
  const { language, code } = readInfoString(leaf.info);
  if (code === "" && !long) {
    revision.replace(content, end, `\`\`\`${chatLanguage(language, style)}`);
    return end;
  }
  const codeStart = content + leaf.marker.length + leaf.info.indexOf(code);
  revision.replace(content, codeStart, `\`\`\`${newLine}`);
  return codeStart;
}

/** Whether the line's long runs are all threes, in pairs: chat shows those as code, as meant. */
function isPaired(text: string): boolean {
  return !text.includes("````") && text.split("```").length % 2 === 1;
}

/** Holds back the last one or two backticks, since the next chunk may go on with their run. */
function beforeOpenRun(text: string, from: number): number {
  let start = text.length;
  while (start > from && text[start - 1] === "`") start--;
  const run = text.length - start;
  return run === 0 ? text.length : text.length - 2 + (run % 2);
}
