import { decoded } from "./entities.ts";

/** How much markup Mermaid reads in a label: tags and entities, those and emphasis, or Markdown. */
export type LabelMarkup = "plain" | "emphasis" | "markdown";

/** Matches the tags that Mermaid applies as formatting, and does not show as text. */
export const FORMATTING_TAG =
  /<\/?(?:br|b|strong|i|em|sub|sup|u|ins|s|strike|del)(?:\s[^<>]*)?\/?>/i;

/** Matches `**bold**`, `*italic*` or `_italic_`, around whole words. */
export const EMPHASIS = /(?<![\w*])(\*\*|\*|_)(?![\s*_])([^*\n]{1,200}?)(?<![\s_])\1(?![\w*])/;

// The word joiner that `escapeLabel` puts beside a space, which Mermaid would otherwise drop.
const SPACE_KEEPER = /(?<=\s)\u2060|\u2060(?=\s)/g;
const BREAK = /\$\$[^$]*\$\$|\\n|<br\s*\/?>/gi;
const MARKDOWN_EMPHASIS = /(\*\*|\*|(?<!\w)__?)(?=\S)(.{1,200}?)(?<=\S)\1(?<!_(?=\w))/gs;

/**
 * Returns a label as its reader should see it, with `\n` for each line break.
 *
 *     say #quot;hi#quot;<br/><b>now</b>   →   say "hi"\nnow
 */
export function labelText(written = "", markup: LabelMarkup = "plain"): string {
  const marked = /^"`([^`]*)`"$/.exec(written.trim())?.[1];
  let text = (marked ?? written).replace(/\n\s*/g, "\n")
    .replace(BREAK, (found) => found.startsWith("$") ? found : "\n");
  if (markup === "markdown" || marked !== undefined) text = withoutMarkdown(text);
  else if (markup === "emphasis") text = text.replace(new RegExp(EMPHASIS, "g"), "$2");
  const lines = text.replace(new RegExp(FORMATTING_TAG, "gi"), "").split("\n")
    .map((line) => line.replace(/[ \t]+/g, " ").trim());
  return decoded(lines.join("\n").trim()).replace(SPACE_KEEPER, "");
}

/** Returns a label as its reader should see it, in a type that reads emphasis in every label. */
export function emphasisedText(written?: string): string {
  return labelText(written, "emphasis");
}

/** Returns a label as its reader should see it, given whether the model marks it as Markdown. */
export function markedText(written = "", markdown?: boolean): string {
  // Some models keep the backticks of a Markdown string.
  return markdown ? labelText(written.replace(/^`(.*)`$/s, "$1"), "markdown") : labelText(written);
}

/** Returns the label of a part of a model, as its reader should see it. */
export function shownLabel({ label, markdown }: { label?: string; markdown?: boolean }): string {
  return markedText(label, markdown);
}

/** Writes Mermaid's generic types as they are drawn: `Map~K, List~V~~` → `Map<K, List<V>>`. */
export function generics(text: string, [open, close] = ["<", ">"]): string {
  if (text.split("~").length < 3) return text;
  let depth = 0;
  return text.replace(/~(?=([\p{L}\p{N}_?(["'])?)/gu, (_, next?: string) => {
    const opens = depth === 0 || (next !== undefined && next !== "[");
    depth += opens ? 1 : -1;
    return opens ? open : close;
  });
}

function withoutMarkdown(text: string): string {
  return text.replace(/\\([!-/:-@[-`{-~])/g, (_, char: string) => `#${char.charCodeAt(0)};`)
    .replace(/^[-*] +(?=\S)/gm, "• ")
    // Twice, for italics inside bold.
    .replace(MARKDOWN_EMPHASIS, "$2").replace(MARKDOWN_EMPHASIS, "$2");
}
