import { countLineEndings } from "../../text/characters.ts";
import type { InlineOptions } from "../inline/options.ts";
import { readProse } from "../inline/parse_inline.ts";
import { rowCells, withPipesEscaped } from "../inline/row_cells.ts";
import { plainRun, type Run, STYLE } from "../inline/run.ts";
import { contentOf, isQuote } from "../line.ts";
import { cellsOf, isTableHead } from "../table.ts";
import type { BlockContent, Prose } from "./block.ts";
import { FOOTNOTE_DEFINITION } from "./definitions.ts";
import type { PlacedGroup } from "./group_reader.ts";
import { joinLines, typedText } from "./lines.ts";

/** A block's content, and the text of its group that it stands for, as it may be sent as typed. */
export interface Content {
  content: BlockContent;
  markdown: string;
}

const ALERT_SIGNS: Record<string, string> = {
  note: "ℹ️",
  tip: "💡",
  important: "❗",
  warning: "⚠️",
  caution: "🛑",
};
const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)/i;
const TASK = /^\[([ xX])\][ \t]+(?=\S)/;
const DETAILS =
  /(?:^|(?<=>))[ \t]*<details(\s[^<>]{0,200})?>(?:\s*<summary[^<>]{0,200}>([^]{0,1000}?)<\/summary>)?|(?<!`)<\/details>(?=[ \t]*(?:$|<))/gim;

/** Reads the inline syntax of a group. Its lines may hold several blocks, by the tags of `<details>`. */
export function contentsOf(group: PlacedGroup, options: InlineOptions): Content[] {
  const { kind, text, caption, language = "" } = group;
  switch (kind) {
    case "code": {
      const code: Content = { content: { kind, language, code: text }, markdown: text };
      if (!caption) return [code];
      return [asParagraph({ runs: [plainRun(caption, STYLE.code)] }), code];
    }
    case "rule":
      return [{ content: { kind }, markdown: text }];
    case "heading":
      return [heading(group, options)];
    case "table":
      return [table(group, options)];
    case "html":
      return withDetails(text, { ...options, isHtml: true });
    default:
      return paragraph(group, options);
  }
}

/**
 * Returns a function that puts the quote and list markers and the line endings back into a group's
 * text. Give it the pieces of that text in order.
 */
export function retyper({ lines }: PlacedGroup): (markdown: string) => string {
  let at = 0;
  const nextSeam = (): string => {
    while (lines[at]?.cut) at++;
    const [line, next] = [lines[at], lines[++at]];
    return line && next ? typedText(line, line.end, next.content) : "\n";
  };
  return (markdown) => markdown.includes("\n") ? markdown.replaceAll("\n", nextSeam) : markdown;
}

function heading({ text, lines }: PlacedGroup, options: InlineOptions): Content {
  const isUnderlined = lines[0]!.role !== "heading";
  const marks = isUnderlined ? "" : /^#*/.exec(text)![0];
  const title = isUnderlined
    ? joinLines(lines.slice(0, -1)).trim()
    : text.slice(marks.length).trim().replace(/(?:^|[ \t])#+$/, "").trimEnd();
  const level = marks.length || (contentOf(lines.at(-1)!)[0] === "=" ? 1 : 2);
  const prose = readProse(title, options);
  const markdown = options.typed
    ? marks + text.slice(marks.length).replace(title, () => prose.markdown!)
    : "";
  return {
    content: { kind: "heading", level, runs: prose.runs, markdown: prose.markdown },
    markdown,
  };
}

function table({ lines, text }: PlacedGroup, options: InlineOptions): Content {
  const { leaf } = lines[0]!;
  const [header = "", typedDelimiter = ""] = leaf?.kind === "table"
    ? leaf.head
    : text.split("\n", 2);
  const columns = rowCells(header, cellsOf(typedDelimiter).length).length;
  const rules = cellsOf(typedDelimiter.replace(/[–—]/g, "-"));
  const isSound = isTableHead(withPipesEscaped(header, columns), typedDelimiter);
  const delimiter = isSound
    ? typedDelimiter
    : `|${
      Array.from({ length: columns }, (_, at) => /^:?-+:?$/.exec(rules[at] ?? "")?.[0] ?? "---")
        .join("|")
    }|`;
  if (!isSound) {
    options.onRepair?.("mend-markdown", "Read a table whose rule row did not fit its header.");
  }
  const rows: Prose[][] = [];
  // A bar in a cell has been escaped to be shown.
  const inCell = { ...options, spoilers: false };
  const readRow = (row: string): string => {
    const cells = rowCells(row, columns);
    rows.push(cells.map((cell) => readProse(cell, inCell)));
    if (!options.typed || !options.mends) return row;
    const mended = rows.at(-1)!.map(({ markdown }) => markdown!);
    if (cells.length > columns) {
      options.onRepair?.("escape-text", "Kept a row's extra cells, which would be hidden.");
      return tableRow(mended, columns);
    }
    let [typed, done] = [withPipesEscaped(row, columns), 0];
    if (typed !== row) {
      options.onRepair?.("escape-pipes", "Escaped a pipe that would have ended its cell.");
    }
    for (const [column, cell] of cells.entries()) {
      const [old, now] = [cell, mended[column]!].map((text) => text.replaceAll("|", "\\|"));
      const at = typed.indexOf(old!, done);
      typed = typed.slice(0, at) + now + typed.slice(at + old!.length);
      done = at + now!.length;
    }
    return typed;
  };
  // A later slice starts at a row.
  if (lines[0]!.role === "row") readRow(header);
  const typed = text.split("\n").map((row, index) =>
    index === 1 && lines[0]!.role !== "row" ? delimiter : readRow(row)
  );
  return { content: { kind: "table", delimiter, rows }, markdown: typed.join("\n") };
}

/** Writes cells of Markdown as a row. A reader drops those past the header's, so they join the last. */
export function tableRow(given: string[], columns: number): string {
  const cells = given.map((cell) => cell.replace(/\\?\|/g, "\\|"));
  if (cells.length > columns) cells.push(cells.splice(columns - 1).filter(Boolean).join(" \\| "));
  return `| ${cells.join(" | ")} |`;
}

/** GitHub's additions all start as a paragraph, with a bracket: a task, an alert and a footnote. */
function paragraph({ text, nesting }: PlacedGroup, options: InlineOptions): Content[] {
  if (text[0] !== "[") return withDetails(text, options);
  const opened = nesting.at(-1)?.opens ? nesting.at(-1) : undefined;
  const after = (start: string, lead: Run[], typedLead = start): Prose => {
    const { runs, markdown } = readProse(text.slice(start.length), options);
    return { runs: [...lead, ...runs], markdown: options.typed && typedLead + markdown };
  };

  const task = opened && !isQuote(opened) ? TASK.exec(text) : null;
  if (task) {
    const prose = after(task[0], [], "");
    const content = {
      kind: "paragraph",
      task: task[1] === " " ? "open" : "done",
      ...prose,
    } as const;
    return [{ content, markdown: task[0] + prose.markdown }];
  }
  const alert = opened && isQuote(opened) && !options.typed ? ALERT.exec(text) : null;
  if (alert) {
    const sign = plainRun(`${ALERT_SIGNS[alert[1]!.toLowerCase()]} `);
    const lead = [sign, plainRun(alert[1]!, STYLE.bold), plainRun("\n")];
    return [asParagraph(after(alert[0], lead))];
  }
  const [start, typedLabel] = FOOTNOTE_DEFINITION.exec(text) ?? [];
  if (!start) return withDetails(text, options);
  const label = options.labelFor?.(typedLabel!, { defines: true });
  if (!label && options.typed && options.mends) {
    options.onRepair?.("escape-text", "Kept a line that would be a hidden definition.");
  }
  const shown = `[${(label ?? typedLabel!).slice(1)}]`;
  const lead: Run = { ...plainRun(shown), kind: label ? "footnote-label" : undefined };
  const typedLead = label
    ? start.replace(typedLabel!, label)
    : options.mends
    ? `\\${shown} `
    : start;
  return [asParagraph(after(start, [lead, plainRun(" ")], typedLead))];
}

/** Returns some prose as a paragraph. */
export function asParagraph({ runs, markdown }: Prose): Content {
  return { content: { kind: "paragraph", runs, markdown }, markdown: markdown ?? "" };
}

/** White space between two blocks goes with the second, so that all of the text is in some piece. */
function withDetails(text: string, options: InlineOptions): Content[] {
  if (options.html === "text" || !text.includes("<") || !/<\/?details/i.test(text)) {
    return [asParagraph(readProse(text, options))];
  }
  const contents: Content[] = [];
  let done = 0;
  const addParagraph = (end: number): void => {
    const source = text.slice(done, end);
    if (source.trim() === "" && (end < text.length || done > 0)) return;
    const prose = readProse(end < text.length ? source.trimEnd() : source, options);
    const space = /^\s*/.exec(done > 0 ? source : "")![0];
    const markdown = prose.markdown?.slice(space.length);
    contents.push({
      content: { kind: "paragraph", ...prose, markdown },
      markdown: space + markdown,
    });
    done += source.trimEnd().length;
  };
  for (const found of text.matchAll(DETAILS)) {
    const { 0: tags, 1: attributes = "", 2: summary = "", index } = found;
    addParagraph(index);
    const prose = readProse(summary.trim(), options);
    const content: BlockContent = tags[1] === "/"
      ? { kind: "details-end" }
      : { kind: "details", open: /\bopen\b/.test(attributes), ...prose };
    const typed = text.slice(done, done = index + tags.length);
    const at = typed.lastIndexOf(
      summary.trim(),
      typed.length - "</summary>".length - summary.trim().length,
    );
    const isSound = countLineEndings(summary.trim()) === countLineEndings(prose.markdown ?? "");
    const markdown = summary.trim() && isSound
      ? typed.slice(0, at) + prose.markdown + typed.slice(at + summary.trim().length)
      : typed;
    contents.push({ content, markdown });
  }
  addParagraph(text.length);
  return contents;
}
