import { Highlighter } from "../../destinations/terminal/highlight.ts";
import { type Block, proseOf } from "../../markdown/document/block.ts";
import { textOf } from "../../markdown/inline/run.ts";
import { formatPath } from "../../text/wording.ts";
import { SETTINGS } from "./built_in/fields.ts";
import { BUILT_IN } from "./catalogue.ts";
import type { LibraryElement } from "./library.ts";
import type { PageBlock } from "./page_request.ts";
import { ElementFailure, leavesOf, type PlacedProps } from "./read_content.ts";
import { readShownText } from "./read_text.ts";
import { html, Markup } from "./template.ts";
import { shownCode, writeCode } from "./write_code.ts";
import type { WrittenBlock } from "./write_page.ts";
import { writeText } from "./write_text.ts";

type ShownText = Omit<PageBlock["texts"][number], "path">;

// The keys of props whose strings are Markdown.
const MARKDOWN: readonly unknown[] = ["text", "points"];

/** Makes the writer of one page's elements. It throws {@link ElementFailure} if a library's code does. */
export function elementWriter(): (placed: PlacedProps) => Promise<WrittenBlock> {
  const highlighter = new Highlighter();
  return (placed) =>
    placed.library === BUILT_IN
      ? writeBuiltIn(placed, highlighter)
      : Promise.resolve(writeFromLibrary(placed));
}

/** The texts that the block must show are read from the props, not from its HTML. */
async function writeBuiltIn(
  { element, props, at }: PlacedProps,
  highlighter: Highlighter,
): Promise<WrittenBlock> {
  const written = element.chart ? { title: Object(props).title } : props;
  const read = new Map<string, Block[]>();
  const texts: PageBlock["texts"] = [];
  for (const { value, path } of leavesOf(written, at)) {
    const [key, text] = [path.findLast((step) => typeof step === "string")!, String(value)];
    let shown: ShownText[] = [];
    if (MARKDOWN.includes(key)) {
      const blocks = await readShownText(text);
      read.set(text, blocks);
      shown = blocks.flatMap(textsOf);
      for (const block of blocks) if (block.kind === "code") await load(block.language);
    } else if (key === "code") shown = linesOf(text);
    else if (key === "language") await load(text);
    else if (/string|number/.test(typeof value) && !SETTINGS.includes(key)) shown = [{ text }];
    for (const each of shown) texts.push({ ...each, path: formatPath(path) });
  }
  const code = (code: string, language: string): Markup =>
    writeCode(code, { language, highlighter });
  const text = (markdown: string | undefined, className = "sm-text"): Markup =>
    markdown
      ? html`<div class="sm-markdown ${className}">${writeText(read.get(markdown)!, code)}</div>`
      : html``;
  return {
    markup: element.render(props, { text, code }),
    path: formatPath(at),
    reflows: [...element.reflow ? [element.reflow] : [], "break-words"],
    texts,
  };

  async function load(language: string): Promise<void> {
    if (language) await highlighter.load(language);
  }
}

function writeFromLibrary(placed: PlacedProps): WrittenBlock {
  let markup: unknown;
  try {
    markup = (placed.element as unknown as LibraryElement).render(placed.props, { html });
  } catch (cause) {
    throw new ElementFailure(placed, cause);
  }
  if (markup instanceof Promise) {
    // Were it to reject unheard, it would end the process.
    markup.catch(() => {});
    throw new ElementFailure(placed, "render cannot be async.");
  }
  if (!(markup instanceof Markup)) throw new ElementFailure(placed, "render must return html`…`.");
  const path = formatPath(placed.at);
  return { markup, fromLibrary: true, path, reflows: ["break-words"], texts: [] };
}

function textsOf(block: Block): ShownText[] {
  if (block.kind === "code") return linesOf(block.code);
  return proseOf(block).map(({ runs }) => ({ text: textOf(runs) }));
}

function linesOf(code: string): ShownText[] {
  return shownCode(code).split("\n").filter((line) => line.trim())
    .map((text) => ({ text, isCode: true }));
}
