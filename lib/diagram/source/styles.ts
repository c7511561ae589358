// The `style`, `classDef` and `linkStyle` statements of any type: which are safe, and their repair.
import { change, codeLines, groups, pieceAt, rewritten } from "./pieces.ts";
import type { SourcePiece } from "./edited_source.ts";

// In `style --> b: text`, it is a name.
const STYLE_LINE =
  /^(?:style|classDef|linkStyle)[ \t]+(?!\S*(?:--|\.\.|[-=.]>))\S+[ \t]+((?:[\w-]+ *:|@import).*)/d;
const LOOSE_STYLE =
  /^(style|classDef|linkStyle)[ \t]+([\p{L}\p{N}_][^\s,]*(?:, *[^\s,:]+)*)[ \t]+((?:\{ *)?[\w-]+ *:.*)/u;
const SAFE_STYLE =
  /^(?:(?:fill|stroke|color|stroke-(?:width|dasharray|color)|font-(?:size|weight|style)|r[xy]|radius) *:[ #\w.%\\,-]+(?:!important)?|[\d .]+)$/;
const COLOUR_FUNCTION = /rgba?\( *(\d+) *, *(\d+) *, *(\d+) *(?:, *([\d.]+) *)?\)/g;

/** Removes each declaration that is not safe, and each statement that is left with none. */
export function unsafeStyles(source: string): SourcePiece[] {
  return codeLines(source).flatMap((line) => {
    const [list] = groups(line, STYLE_LINE);
    if (!list) return [];
    // What follows a semicolon is the next statement, unless it is more CSS.
    const own = pieceAt(list.start, list.text.split(/;(?! *(?:[\w-]+ *:[^:]|[@}]))| %%/)[0]!);
    const all = declarations(own.text.replace(COLOUR_FUNCTION, hexColour));
    const safe = all.filter((each) => SAFE_STYLE.test(each));
    if (safe.length === all.length) return [];
    if (safe.some((each) => each.includes(":"))) return change(own, safe.join(","));
    return [{ start: line.start, end: own.end + Number(source[own.end] === ";"), text: "" }];
  });
}

/** Removes every style statement, for a type in which they are syntax errors. */
export function allStyles(source: string): SourcePiece[] {
  return change(codeLines(source).filter(({ text }) => STYLE_LINE.test(text)), "");
}

/**
 * Writes styles as Mermaid needs, with commas between and nothing after.
 *
 *     style a, b {fill:rgb(255, 0, 0); color:#fff;}   →   style a fill:#ff0000,color:#fff   and so for b
 */
export function correctStyles(source: string): SourcePiece[] {
  return rewritten(codeLines(source), (line) => {
    const [, keyword, names, written] = LOOSE_STYLE.exec(line) ?? [];
    if (!keyword || !names || !written) return line;
    const list = written.replace(/^\{ *(.*?);? *\}/, "$1").replace(COLOUR_FUNCTION, hexColour)
      .replace(/(?:;|(?<=[\w%]) )(?= *[a-z-]+ *:[^:])/g, ",").replace(/,;?$/, "")
      // In a link's style, Mermaid takes `#11aa55;` for an entity.
      .replace(
        /(#\w+);(?= *(.?))/,
        (all, colour, next) => keyword === "linkStyle" ? colour + (next && "\n") : all,
      );
    const targets = keyword === "style" ? names.split(/, */) : [names.replaceAll(" ", "")];
    if (list === written && targets[0] === names) return line;
    return targets.map((target) => `${keyword} ${target} ${list}`).join("\n");
  });
}

/** Whether a list such as `fill:#f00,stroke:red` can neither load anything nor hide a part. */
export function isSafeStyle(list: string): boolean {
  return declarations(list).every((each) => SAFE_STYLE.test(each));
}

function hexColour(_: string, ...[red, green, blue, alpha]: (string | undefined)[]): string {
  const channels = [red, green, blue].map(Number).concat(alpha ? Number(alpha) * 255 : []);
  const hex = (value: number): string => Math.min(255, Math.round(value) || 0).toString(16);
  return `#${channels.map((value) => hex(value).padStart(2, "0")).join("")}`;
}

function declarations(list: string): string[] {
  return list.split(/[,;]/).map((each) => each.trim()).filter((each) => each !== "");
}
