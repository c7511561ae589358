import type { Repair, Warning } from "../../result/verdict.ts";
import { isComment, parseDefinition } from "../definition.ts";
import { closeUnfinished, settledStart } from "../inline/close_unfinished.ts";
import type { InlineOptions } from "../inline/options.ts";
import { readProse } from "../inline/parse_inline.ts";
import { labelKey } from "../label_key.ts";
import { type Line, prefixOf } from "../line.ts";
import { type Block, continued, type Definition, excused, newBlock, type Typed } from "./block.ts";
import { asParagraph, type Content, contentsOf, retyper } from "./blocks_of.ts";
import { Definitions, FOOTNOTE_DEFINITION, readLinkDefinition } from "./definitions.ts";
import { GroupReader, type PlacedGroup } from "./group_reader.ts";
import { type Arrival, typedText } from "./lines.ts";
import type { Syntax } from "./syntax.ts";

/** What a reader is told about its text, besides the syntax. */
interface ReaderOptions {
  /** Where the text starts in all of a call's text. */
  offset: number;
  /** The labels that the call's other items define. */
  taken: Set<string>;
  /** How many lines the caller's text has before this one. */
  linesBefore?(): number;
  /** How much more text a block may wait for, if it names a label that is not defined yet. */
  patience(): number;
}

/** A group whose inline syntax waits to be read. */
interface Waiting {
  group: PlacedGroup;
  /** The labels that it may refer to, and the one that it defines. */
  keys: string[];
  defines?: { key: string; definition: Definition | undefined };
}

/** What is found in reading one group's inline syntax. */
interface Notes {
  /** The definition that the group is, if some link or footnote uses it. */
  definition?: Definition;
  uses: Definition[];
  replaced: string[];
  repairs?: Repair[];
}

/**
 * The one reader of Markdown. It takes a text in chunks, and gives its blocks, which do not depend on
 * the chunks. A long block comes in slices, so that memory stays flat.
 *
 *     chunks ─ GroupReader ─ groups ─ wait for definitions ─ contentsOf ─ blocks
 */
export class BlockReader {
  readonly #syntax: Syntax;
  readonly #groups: GroupReader;
  readonly #definitions: Definitions;
  readonly #patience: () => number;
  readonly #inline: InlineOptions;
  #notes: Notes = { uses: [], replaced: [] };
  readonly #waiting: Waiting[] = [];
  #waitingLength = 0;

  constructor(syntax: Syntax, { taken, patience, ...start }: ReaderOptions) {
    this.#syntax = syntax;
    this.#groups = new GroupReader(syntax, start);
    this.#definitions = new Definitions({ taken, isWhole: patience() === Infinity });
    this.#patience = patience;
    this.#inline = this.#inlineOptions();
  }

  /** Whether a line of prose has begun that may be ended here, since no mark is open in it. */
  get canEndLine(): boolean {
    const { held } = this.#groups;
    const last = this.#groups.peek(held).at(-1);
    return last?.kind === "text" && !isHalfMade(last) && closeUnfinished(held) === held;
  }

  /** What has been found about the text as a whole. Ask once it has ended. */
  get warnings(): Warning[] {
    const { line } = this.#groups;
    const unclosed: Warning = line.leaf?.kind === "fence"
      ? { code: "fence-closed", message: "It ended inside a fence, so a closing fence was added." }
      : { code: "html-closed", message: "It ended inside HTML, so the closing tag was added." };
    const message = "A definition came after its link or footnote was sent, so both show as text.";
    const late: Warning = { code: "reference-separated", message };
    return [...closerOf(line) ? [unclosed] : [], ...this.#definitions.isLate ? [late] : []];
  }

  /** Takes more text, and gives the blocks that it makes certain. Use each before taking the next. */
  *read(chunk: string, arrival: Arrival): Generator<Block, void> {
    for (const group of this.#groups.read(chunk, arrival)) {
      const noted = this.#noted(group);
      // Most groups have nothing to wait for.
      if (this.#waiting.length === 0 && noted.keys.length === 0 && !noted.defines) {
        for (const block of this.#blocksOf(noted)) yield block;
        continue;
      }
      this.#waiting.push(noted);
      if (group.kind !== "definition") this.#waitingLength += group.text.length;
      for (const each of this.#release({ all: false })) yield* this.#blocksOf(each);
    }
    if (arrival === "streaming") return;
    for (const each of this.#release({ all: true })) yield* this.#blocksOf(each);
  }

  /**
   * Returns the blocks that are still to come, as far as a preview may show them. With `appendOnly`,
   * that is only what no later text will change.
   */
  peek({ appendOnly = false } = {}): Block[] {
    if (appendOnly && this.#waiting.length > 0) return [];
    const groups = this.#groups.peek(appendOnly ? this.#settled() : this.#closed());
    if (groups.length > 0 && isHalfMade(groups.at(-1)!)) groups.pop();
    const waiting = [...this.#waiting, ...groups.map((group) => ({ group, keys: [] }))];
    return waiting.flatMap((each) => this.#blocksOf(each));
  }

  /** Ends a text that was broken off. What has only begun is left out, as it is from a preview. */
  *cutShort(): Generator<Block, void> {
    const end = this.#groups.end;
    this.#groups.held = this.#closed();
    for (const block of this.read("", "ended")) yield excused(block);
    yield excused(newBlock({ kind: "definition", markdown: "", origins: [{ end }] }));
  }

  /** The held text up to its last whole line of code, or its last whole word before any doubt. */
  #settled(): string {
    const { held } = this.#groups;
    const [first, second] = this.#groups.peek(held);
    const isFence = first?.kind === "code" && first.lines[0]!.leaf?.kind === "fence" &&
      !first.mended;
    if (isFence && !second && !/^(?:markdown|md)$/i.test(first.language!)) {
      return held.slice(0, held.lastIndexOf("\n") + 1).trimEnd();
    }
    return first?.kind === "text" || first?.kind === "heading" ? settledStart(held) : "";
  }

  /** The held text, with its open marks closed and without any that has only begun. */
  #closed(): string {
    const { held } = this.#groups;
    const isCode = this.#groups.peek(held).at(-1)?.kind === "code";
    return isCode ? held.replace(/(?<=^|\n)[ \t>]*(?:`{1,2}|~{1,2})$/, "") : closeUnfinished(held);
  }

  /** Takes the groups that wait for no definition, or that have waited too long. */
  #release({ all }: { all: boolean }): Waiting[] {
    let count = 0;
    for (let next; (next = this.#waiting[count]); count++) {
      if (!all && !this.#isSettled(next) && this.#waitingLength <= this.#patience()) break;
      if (next.group.kind !== "definition") this.#waitingLength -= next.group.text.length;
      this.#definitions.miss(next.keys);
    }
    return this.#waiting.splice(0, count);
  }

  #isSettled({ keys, defines }: Waiting): boolean {
    if (defines && !this.#definitions.isMentioned(defines.key)) return false;
    // Those that are defined are taken off, so that none is looked up twice.
    while (keys.length > 0 && this.#definitions.get(keys.at(-1)!)) keys.pop();
    return keys.length === 0;
  }

  /** Notes the labels that a group defines and mentions. */
  #noted(group: PlacedGroup): Waiting {
    const { kind, text } = group;
    if (kind === "code" || kind === "html" || !text.includes("]")) return { group, keys: [] };
    const link = kind === "definition" ? readLinkDefinition(text) : undefined;
    const [start = "", footnote] = kind === "text" && FOOTNOTE_DEFINITION.exec(text) || [];
    const waiting: Waiting = {
      group,
      keys: link ? [] : this.#definitions.mention(text.slice(start.length)),
    };
    const label = link?.label ?? footnote;
    if (label === undefined || (footnote && this.#syntax.footnotes === false)) return waiting;
    let block: Block | undefined;
    const key = labelKey(label);
    const definition = this.#definitions.define(label, {
      href: link?.href,
      block: () => block ??= this.#blocksOf(waiting)[0]!,
    });
    return Object.assign(waiting, { defines: { key, definition } });
  }

  #blocksOf({ group, defines }: Waiting): Block[] {
    const isUsed = defines && this.#definitions.isMentioned(defines.key);
    const definition = isUsed ? defines.definition : undefined;
    const notes = this.#notes = { definition, uses: [], replaced: [], repairs: group.repairs };
    const contents = group.kind === "definition"
      ? linkDefinition(group.text, this.#inline)
      : contentsOf(group, this.#inline);

    const retype = this.#syntax.typed && !group.mended ? retyper(group) : undefined;
    const { uses, replaced, repairs } = notes;
    const blocks = contents.map(({ content, markdown }, index) => {
      const block = newBlock(content);
      block.nesting = index === 0 ? group.nesting : continued(group.nesting);
      block.spaced = index === 0 && group.spaced;
      if (retype) block.typed = typedPiece(group, { markdown: retype(markdown), isFirst: !index });
      if (uses.length > 0) block.uses = uses;
      return block;
    });
    const [first, last] = [blocks[0]!, blocks.at(-1)!];
    first.continues = group.continues;
    first.keepWithNext = group.caption !== undefined;
    if (group.kind === "text" || retype) first.defines = definition;
    if (repairs) first.report = { repairs };
    last.unfinished = group.unfinished;
    last.origins = [{ ...group.origin, replaced }];
    return blocks;
  }

  /** Returns the options for reading inline syntax, which write what is found to the notes. */
  #inlineOptions(): InlineOptions {
    return {
      ...this.#syntax,
      references: this.#definitions.references,
      labelFor: (label, { defines = false } = {}) => {
        const found = this.#definitions.get(labelKey(label));
        if (!found || (defines && found !== this.#notes.definition)) return undefined;
        if (!defines && (this.#syntax.typed || label[0] === "^")) this.#notes.uses.push(found);
        return labelKey(found.label) === labelKey(label) ? label : found.label;
      },
      onReplaced: (text) => this.#notes.replaced.push(text),
      onRepair: (action, detail) => {
        const { repairs = [] } = this.#notes;
        if (repairs.some((each) => each.detail === detail)) return;
        this.#notes.repairs = [...repairs, { action, detail }];
      },
    };
  }
}

/** A definition that no link uses is shown as text, so that no address is lost. */
function linkDefinition(text: string, options: InlineOptions): Content[] {
  const { label, address } = parseDefinition(text)!;
  const used = options.labelFor!(label, { defines: true });
  if (used !== undefined || !options.mends || isComment(text)) {
    // An image that is written out in full becomes an attachment.
    const markdown = options.typed && !(options.mends && address.startsWith("data:image/"))
      ? text.replace(label, () => used ?? label)
      : "";
    return [{ content: { kind: "definition", markdown }, markdown }];
  }
  if (options.typed) {
    options.onRepair!("escape-text", "Kept a line that would be a hidden definition.");
  }
  return [asParagraph(readProse(`\\${text}`, options))];
}

function typedPiece(
  { kind, lines, gap }: PlacedGroup,
  { markdown, isFirst }: { markdown: string; isFirst: boolean },
): Typed {
  const [first, last] = [lines[0]!, lines.at(-1)!];
  const closer = closerOf(last);
  if (kind === "code") return { gap, text: typedText(first, first.start, last.end), closer };
  if (isFirst) {
    return { gap, text: typedText(first, first.start, first.content) + markdown, closer };
  }
  const [space] = /^(?:\s*\n)?/.exec(markdown)!;
  return { gap: space, text: markdown.slice(space.length), closer };
}

/** What closes the fence, comment or `<pre>` that is open after a line. */
function closerOf({ leaf, closes, containers }: Line): string | undefined {
  const mark = leaf?.kind === "fence" ? leaf.marker : leaf?.kind === "html" && leaf.tags[1];
  return mark && !closes ? `\n${prefixOf(containers)}${mark}` : undefined;
}

/** Whether the last group of a preview would look different once it is whole. */
function isHalfMade({ kind, text, language = "" }: PlacedGroup): boolean {
  if (kind === "code") return /^(?:mermaid|math)$/i.test(language);
  return kind === "table" || (kind === "text" && /^(?:\||<!|<pre|\$\$|\\\[|\\begin)/.test(text));
}
