// Fragments of Markdown, for the places that take no picture. Each shows what its page does.
import { dollarMath, gfmWriter } from "../../../destinations/write_gfm.ts";
import { escapeMarkdown } from "../../../markdown/escape.ts";
import { readText } from "../read_text.ts";

const gfm = gfmWriter({ syntax: /\$/g, math: dollarMath });

// What would begin a heading, a quote, a list or a rule at the start of a line.
const BLOCK_MARK = /^(\d{1,9}(?=[.)](?: |$))|(?=[#>=]|[-+](?:[- ]|$)))/;

/** Writes a text on one line, to show as typed. `lineBreak` stands for each of its own. */
export function inline(text: string | number = "", lineBreak = " "): string {
  // A backslash becomes an entity, or it and the escapes after it could be read as a Windows path.
  return String(text).replaceAll("\\", "\0").split(/[\r\n]+/).map((line) => line.trim())
    .filter(Boolean).map((line) => escapeMarkdown(line).replace(BLOCK_MARK, "$1\\"))
    .join(lineBreak).replaceAll("\0", "&#92;");
}

/** Writes a `text` prop anew, so that its tags stay text and nothing in it is left open. */
export function prose(text = ""): string {
  return readText(text).map((block, index, all) =>
    gfm.between(all[index - 1], block) + gfm.write(block)
  ).join("");
}

/** Escapes more characters in what {@link inline} wrote, as a table's cell or a link's text needs. */
export function alsoEscaped(markdown: string, characters: string): string {
  return markdown.replace(/\\?./g, (each) => characters.includes(each) ? `\\${each}` : each);
}

/** Writes a text in bold, followed by each remark that there is. */
export function headline(text: string, ...remarks: (string | undefined)[]): string {
  const pieces = [text && `**${text}**`, ...remarks.map((each) => inline(each))];
  return pieces.filter(Boolean).join(" · ");
}

/** Writes a title as a heading, then the blocks that are not empty. */
export function titled(title: string | undefined, ...blocks: string[]): string {
  return [inline(title) && `#### ${inline(title)}`, ...blocks].filter(Boolean).join("\n\n");
}

/** Writes a list item, with the blocks that are not empty. */
export function listItem(marker: string, ...blocks: string[]): string {
  const indent = " ".repeat(marker.length + 1);
  return `${marker} ${blocks.filter(Boolean).join("\n\n").replace(/\n(?=.)/g, `\n${indent}`)}`;
}

/** Writes any JSON as nested lists, for a library's element, which has only its HTML. */
export function nestedList(value: unknown): string {
  const isLeaf = (each: unknown): boolean => typeof each !== "object" || each === null;
  return Object.entries(Object(value)).filter(([, inner]) => inner !== undefined).map(
    ([key, inner]) => {
      const name = Array.isArray(value) ? `#${Number(key) + 1}` : `${key}:`;
      if (!isLeaf(inner)) return listItem("-", `${inline(name)}\n${nestedList(inner)}`.trimEnd());
      return listItem("-", inline(Array.isArray(value) ? String(inner) : `${name} ${inner}`));
    },
  ).join("\n");
}
