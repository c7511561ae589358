import { logCleaner } from "../log/clean_log.ts";
import { maskAroundColours } from "../log/mask_around_colours.ts";
import { MASK, type MaskedPiece, type SecretMasker } from "../log/secret_masker.ts";
import type { TextFilter } from "../log/text_filter.ts";
import { type Block, foldsAfter, newBlock } from "../markdown/document/block.ts";
import { BlockReader } from "../markdown/document/block_reader.ts";
import type { Arrival } from "../markdown/document/lines.ts";
import { readProse } from "../markdown/inline/parse_inline.ts";
import { MASK_SIGN, plainRun } from "../markdown/inline/run.ts";
import type { Report } from "../result/verdict.ts";
import type { Path } from "../text/wording.ts";
import type { Adapter } from "./adapt/adapter.ts";
import type { WordCheck } from "./check_words.ts";
import { CodeReader } from "./code_reader.ts";
import { EdgeTrimmer } from "./edge_trimmer.ts";
import { itemSubject, locateReport, type Subject } from "./findings.ts";
import { ReasoningFilter, withReasoningOpened } from "./reasoning.ts";
import type { Route } from "./target.ts";

/** What the items of one call share. */
export interface ItemContext {
  route: Route;
  masker: SecretMasker;
  adapter: Adapter;
  words: WordCheck;
  /** The labels that items have defined, the folds that are open, and whether any has text. */
  document: { labels: Set<string>; folds: readonly Block[]; hasText: boolean };
  report(report: Report): void;
  /** About how many more characters the open message has room for. */
  room(): number;
  /** Checks the messages that are finished, and gives other requests their turn. */
  endStep(): Promise<void>;
  /** Takes a block of the item's content, or of the frame round it. */
  add(block: Block, options: { isFrame: boolean }): void;
}

/** An item that is about to be written. Its label is on one line, and masked. */
export interface ItemStart {
  at: Path;
  label?: string;
  fold?: boolean;
  /** Set if what it is written is a live log. */
  language?: string;
}

/** A text that is being written: what masks it, and what reads it. */
interface OpenText {
  filter: TextFilter;
  trimmer?: EdgeTrimmer;
  reader: BlockReader | CodeReader;
  /** Set if all of it has arrived. */
  isWhole?: boolean;
}

// Text is read in steps of this length, so that other requests get their turn.
const STEP = 32_768;
// So many blocks pass each stage together. That is a tenth faster than one at a time.
const BATCH = 1_000;
// A chat has no room for more, and each is repeated in every message.
const MAX_FOLDS = 8;

/** Writes one item, under its label, as blocks that suit the destination. An empty one writes nothing. */
export class ItemWriter {
  readonly subject: Subject;
  readonly context: ItemContext;
  readonly #item: ItemStart;
  #text: OpenText | undefined;
  #hasText = false;
  /** Whether the next block is the first of a text, and so needs a blank line above it. */
  #atStart = true;

  constructor(item: ItemStart, context: ItemContext) {
    this.#item = item;
    this.context = context;
    this.subject = itemSubject(item);
  }

  /** Writes more of a text that is still arriving. */
  async write(chunk: string): Promise<void> {
    const text = this.#text ??= this.#openLive();
    for (let at = 0; at < chunk.length; at += STEP) {
      await this.#read(text.filter.push(chunk.slice(at, at + STEP)), "streaming");
    }
  }

  /** Writes a whole text of Markdown, whose definitions may come anywhere. */
  async writeMarkdown(markdown: string, { linesBefore = 0 } = {}): Promise<void> {
    const patience = markdown.includes("]:") ? Infinity : 0;
    this.#text = {
      ...this.#openMarkdown({ patience: () => patience, linesBefore }),
      isWhole: true,
    };
    await this.write(withReasoningOpened(markdown));
    await this.#endText();
  }

  /** Writes a whole text of code that is masked already. */
  async writeCode(code: string, language: string): Promise<void> {
    this.#text = this.#openCode({ push: (chunk) => chunk, end: () => "" }, language);
    await this.write(code);
    await this.#endText();
  }

  /** Writes blocks that are made from no text of the caller's, such as a drawing. */
  async writeBlocks(blocks: Iterable<Block>): Promise<void> {
    await this.#add(blocks, { isDrawn: true });
    this.#atStart = true;
  }

  /**
   * Writes what is held back, since the text has paused. A line with an open mark waits on, and with
   * `wholeBlocks` so does a block that has not ended.
   */
  async flush({ wholeBlocks = false } = {}): Promise<void> {
    const { reader, trimmer } = this.#text ?? {};
    const space = trimmer?.release() ?? "";
    const endsLine = !wholeBlocks && reader instanceof BlockReader && !space.includes("\n") &&
      reader.canEndLine;
    if (reader) await this.#read(endsLine ? "\n" : space, wholeBlocks ? "due" : "paused");
  }

  /** Ends the item. If it was `cutShort`, it ends as its preview showed it. */
  async end({ cutShort = false } = {}): Promise<void> {
    await this.#endText({ cutShort });
    const { document } = this.context;
    if (this.#hasText && this.#folds) {
      this.#emit(newBlock({ kind: "details-end", folds: document.folds }), { isFrame: true });
    }
  }

  /** The blocks that are held back, as far as a preview may show them. */
  peek(options: { appendOnly: boolean }): Block[] {
    let { folds } = this.context.document;
    return this.context.adapter.forPreview(this.#text?.reader.peek(options) ?? [], options).map(
      (given, index) => {
        const block = { ...index === 0 && this.#atStart ? this.#asFirst(given) : given, folds };
        folds = foldsAfter(block);
        return block;
      },
    );
  }

  get #folds(): boolean {
    return this.#item.fold === true && this.context.route.destination.folds === true;
  }

  #openLive(): OpenText {
    const { language } = this.#item;
    const { route, masker, room } = this.context;
    if (route.plain) return { ...this.#openCode(masking(masker, MASK), ""), trimmer: undefined };
    if (language === undefined) return this.#openMarkdown({ patience: room });
    const cleaner = logCleaner(route);
    const end: TextFilter["end"] = (options) => {
      const rest = cleaner.end(options);
      masker.count += cleaner.count;
      return rest;
    };
    return this.#openCode({ push: cleaner.push, end }, language);
  }

  #openMarkdown(
    { patience, linesBefore = 0 }: { patience(): number; linesBefore?: number },
  ): OpenText {
    const { route, masker, words, document } = this.context;
    const folds = route.syntax.html !== "text" &&
      { opening: "<details><summary>Reasoning</summary>\n\n", closing: "\n\n</details>\n\n" };
    const frame = folds || { opening: "**Reasoning**\n\n", closing: "\n\n" };
    const reasoning = new ReasoningFilter(route.reasoning === "fold" ? frame : undefined);
    const mask = masking(masker, MASK_SIGN);
    const filter: TextFilter = {
      push: (chunk) => mask.push(reasoning.push(chunk)),
      end: (options) => {
        const detail = "Left out the model's reasoning.";
        if (reasoning.found && route.reasoning === "hide") {
          this.context.report(
            locateReport(this.subject, { repairs: [{ action: "hide-reasoning", detail }] }),
          );
        }
        return mask.push(reasoning.end()) + mask.end(options);
      },
    };
    const reader = new BlockReader(route.syntax, {
      patience,
      linesBefore: () => linesBefore + reasoning.linesRemoved,
      offset: words.length,
      taken: document.labels,
    });
    return { filter, trimmer: new EdgeTrimmer(), reader };
  }

  #openCode(filter: TextFilter, language: string): OpenText {
    const { route, words } = this.context;
    const sliceLength = Math.max(route.syntax.sliceLength >> 2, 16);
    const reader = new CodeReader({ language, sliceLength, start: words.length });
    return { filter, trimmer: new EdgeTrimmer(), reader };
  }

  async #endText({ cutShort = false } = {}): Promise<void> {
    if (!this.#text) return;
    const { filter, reader } = this.#text;
    await this.#read(filter.end({ cutShort }), "streaming");
    const isMarkdown = reader instanceof BlockReader;
    await this.#add(isMarkdown && cutShort ? reader.cutShort() : reader.read("", "ended"));
    if (isMarkdown) this.context.report(locateReport(this.subject, { warnings: reader.warnings }));
    // No mark of this text may pair with one of the next.
    this.context.words.expect("\n\n");
    this.#text = undefined;
    this.#atStart = true;
  }

  async #read(given: string, arrival: Arrival): Promise<void> {
    const { trimmer, reader } = this.#text!;
    const text = trimmer && arrival === "streaming" ? trimmer.push(given) : given;
    this.context.words.expect(text);
    await this.#add(reader.read(text, arrival));
  }

  async #add(blocks: Iterable<Block>, { isDrawn = false } = {}): Promise<void> {
    const { route, adapter, endStep } = this.context;
    // A live text's reader asks for the room that its last block left, and highlighting is slow.
    const size = this.#text?.isWhole && !route.colour ? BATCH : 1;
    for (const batch of inBatches(blocks, size)) {
      const adapted: Block[] = [];
      for (const given of batch) {
        const preparing = adapter.prepare(given, { subject: this.subject, isDrawn });
        const prepared = preparing ? await preparing : [given];
        for (const block of adapter.adapt(prepared, this.subject)) adapted.push(block);
      }
      for (const block of adapted) {
        if (!this.#hasText) this.#open();
        this.#emit(this.#atStart ? this.#asFirst(block) : block, { isFrame: false });
        this.#atStart = false;
      }
      await endStep();
    }
  }

  /** Writes the label, as a heading or as the summary of a fold. */
  #open(): void {
    const { route, adapter } = this.context;
    const { label = "" } = this.#item;
    this.#hasText = true;
    if (!label && !this.#folds) return;
    // A label is shown as typed, unless nothing is adapted.
    const prose = route.adapt || this.#folds
      ? { runs: [plainRun(label || "Details")] }
      : readProse(label, route.syntax);
    const content = this.#folds
      ? { kind: "details", open: false } as const
      : { kind: "heading", level: 3 } as const;
    const [frame] = adapter.adapt([newBlock({ ...content, ...prose })], this.subject);
    this.#emit(frame!, { isFrame: true });
  }

  /** A text's first block comes after a blank line, or else opens the document as it was typed. */
  #asFirst({ typed, ...block }: Block): Block {
    const placed = this.context.document.hasText
      ? typed && { ...typed, gap: `\n\n${typed.gap}` }
      : typed && { ...typed, gap: "", text: typed.gap + typed.text };
    return { ...block, spaced: true, typed: placed };
  }

  #emit(given: Block, options: { isFrame: boolean }): void {
    const { document, add } = this.context;
    const { folds } = document;
    const isStray = given.kind === "details-end" && folds.length === 0 && !given.typed;
    const block: Block = isStray ? { ...given, kind: "definition", markdown: "" } : given;
    block.folds = folds;
    block.keepWithNext ||= block.kind === "heading" || block.kind === "details";
    const open = foldsAfter(block);
    if (open.length <= MAX_FOLDS) document.folds = open;
    document.hasText = true;
    add(block, options);
  }
}

/** The last batch may be empty, so that a step ends even if it had no block. */
function* inBatches(blocks: Iterable<Block>, size: number): Generator<Block[], void> {
  const batch: Block[] = [];
  for (const block of blocks) if (batch.push(block) === size) yield batch.splice(0);
  yield batch;
}

/** A filter that writes this mask for each secret. */
function masking(masker: SecretMasker, mask: string): TextFilter {
  const coloured = maskAroundColours(masker);
  const joined = (pieces: MaskedPiece[]): string =>
    pieces.map((piece) => typeof piece === "string" ? piece : mask).join("");
  return {
    push: (chunk) => joined(coloured.push(chunk)),
    end: (options) => joined(coloured.end(options)),
  };
}
