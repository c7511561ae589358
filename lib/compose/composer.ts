import { pacer } from "../async/pacer.ts";
import { maskRepairs, type SecretMasker } from "../log/secret_masker.ts";
import { type Block, newBlock, type Origin } from "../markdown/document/block.ts";
import { plainRun, STYLE } from "../markdown/inline/run.ts";
import { type Report, type Verdict, verdict } from "../result/verdict.ts";
import { tooManyParts, tooMuchRepeated } from "../split/findings.ts";
import { quote } from "../text/wording.ts";
import { Adapter } from "./adapt/adapter.ts";
import { WordCheck } from "./check_words.ts";
import { Findings } from "./findings.ts";
import { type ItemContext, type ItemStart, ItemWriter } from "./item_writer.ts";
import { lengthOf } from "./pack/draft.ts";
import { headerBlock, Packer } from "./pack/packer.ts";
import { bug, checkMessage, type ComposedPart, partOf, unsent, type UnsentPart } from "./parts.ts";
import { maskerFor, type Route, routeFor, type Target } from "./target.ts";

/** What is known about the text before it is written. */
interface DocumentFacts {
  /** Set if it is a live log, to be cleaned and fenced in this language. */
  language?: string;
  /** Set if it is plain text, whose parts join back exactly. */
  plain?: boolean;
  /** Whether its parts are kept until the end, so that their headers can name the total. */
  withTotal?: boolean;
}

// What is repeated in each message, such as a table's header, could make a vast output of a small
// input. A call may write this much, and this many times the length of its blocks.
const SPARE_LENGTH = 8_000_000;
const MAX_GROWTH = 20;

/**
 * The one engine. It reads items as blocks, adapts them to the destination, and packs them into
 * checked messages as it goes. `compose` gives it whole items, and a relay its text in chunks.
 *
 *     text ─ read ─ blocks ─ adapt ─ write ─ pack ─ read back ─ parts
 *       └─────────────────── checked against ───────────┘
 */
export class Composer {
  readonly route: Route;
  readonly masker: SecretMasker;
  readonly #facts: DocumentFacts;
  readonly #context: ItemContext;
  readonly #findings = new Findings();
  readonly #packer: Packer;
  #item: ItemWriter | undefined;
  /** The messages that have not been taken, and how many there have been in all. */
  #unsent: UnsentPart[] = [];
  #count = 0;
  #failed = false;
  #spare = SPARE_LENGTH;

  constructor(target: Target, facts: DocumentFacts = {}) {
    const route = this.route = routeFor(target, facts);
    const masker = this.masker = maskerFor(route);
    const report = (found: Report): void => this.report(found);
    const pace = pacer(route.host.signal, route.host.pause);
    this.#facts = facts;
    this.#packer = new Packer(route);
    this.#context = {
      route,
      masker,
      adapter: new Adapter(route, { masker, report }),
      words: new WordCheck({ sideBySide: route.continuous }),
      document: { labels: new Set(), folds: [], hasText: false },
      report,
      room: () => this.#packer.room,
      endStep: () => {
        this.#collect();
        return pace();
      },
      add: (block) => this.add(block),
    };
    this.report({ checks: ["part-size", "words-kept", "secrets-masked"] });
  }

  /** Whether a message has failed, so that there is no use in writing more. */
  get failed(): boolean {
    return this.#failed;
  }

  /** Starts the next item. The one before must have ended. Its blocks go to `add`, if that is given. */
  startItem(item: ItemStart, add?: ItemContext["add"]): ItemWriter {
    const { language } = this.#facts;
    return this.#item = new ItemWriter({ language, ...item }, {
      ...this.#context,
      ...add && { add },
    });
  }

  /** Packs a block that is adapted already. Its message is checked when the step or the document ends. */
  add(block: Block): void {
    if (this.#failed) return;
    this.#spare += MAX_GROWTH * (lengthOf(block) + 1);
    this.#packer.add(block);
  }

  /** Records findings that the caller has made. */
  report(report: Report): void {
    this.#findings.add(report);
  }

  /** Returns the parts that have been finished since the last call. */
  take(): ComposedPart[] {
    const { route } = this;
    const total = this.#facts.withTotal ? this.#count : undefined;
    const first = this.#count - this.#unsent.length + 1;
    return this.#unsent.splice(0).map((body, at) => {
      const header = this.#packer.headed && total !== 1
        ? headerBlock(first + at, total)
        : undefined;
      return partOf(body, { route, header: header && route.dialect.write(header) });
    });
  }

  /** Ends the message that is being written, so that `take` returns it. */
  flush(): void {
    if (!this.#failed) this.#packer.flush({ more: true });
    this.#collect();
  }

  /** Ends the document, and returns the remaining parts. */
  close(): ComposedPart[] {
    // What is left of the caller's text must be in no need of a message.
    this.add(newBlock({
      folds: this.#context.document.folds,
      kind: "definition",
      markdown: "",
      origins: [{ end: this.#context.words.length }],
    }));
    const count = this.#count;
    if (!this.#failed) this.#packer.flush({ more: false });
    const { room } = this.#packer;
    this.#collect();
    // Markdown as typed is a text file, and ends as one.
    const last = this.#count > count ? this.#unsent.at(-1) : undefined;
    if (last && this.route.syntax.typed && !this.route.plain && last.size < room) {
      Object.assign(last, { text: `${last.text}\n`, size: last.size + 1 });
    }
    return this.take();
  }

  /**
   * The message being written, with unfinished marks closed or held back. It is checked too, and
   * changes no part. `note` is a passing line of plain text to show under it. With `appendOnly`, later
   * previews and the finished message start with this text, so a fence in it stays open.
   */
  preview(
    { note, appendOnly = false }: { note?: string; appendOnly?: boolean } = {},
  ): ComposedPart | undefined {
    if (this.#failed) return undefined;
    const { route, masker } = this;
    const runs = [plainRun(note ?? "", STYLE.italic)];
    const noted = note && !appendOnly && !route.plain
      ? this.#context.adapter.forPreview([newBlock({ kind: "paragraph", runs, keepWhole: true })])
      : [];
    const message = this.#packer.preview([...this.#item?.peek({ appendOnly }) ?? [], ...noted], {
      appendOnly,
    });
    if (!message?.text.trim() || checkMessage(message, masker).defects!.length > 0) {
      return undefined;
    }
    const text = appendOnly ? message.text.replace(/\n[ >]*`{3,}$/, "") : message.text;
    return partOf({
      text,
      size: message.size - (message.text.length - text.length),
      attachments: [],
    }, { route });
  }

  /** Loads what the next preview needs. A relay does without: its preview after that will have it. */
  async preparePreview(): Promise<void> {
    this.#item?.peek({ appendOnly: false });
    await this.#context.adapter.loading;
  }

  /** The verdict so far, and after `close` on the whole document. */
  verdict(): Verdict {
    const { to = "composer", limit, unitName: unit, columns } = this.route;
    const { repairs, ...report } = this.#findings.report;
    const masks = maskRepairs(this.#context.masker.count);
    return verdict({
      ...report,
      repairs: [...masks, ...repairs],
      environment: { to, limit, unit, columns },
    });
  }

  /** Checks the messages that the packer has finished. After a defect, none is given out. */
  #collect(): void {
    if (this.#packer.messages.length + this.#packer.reports.length === 0) return;
    const { words, masker } = this.#context;
    const note = (report: Report): void => {
      this.report(report);
      this.#failed ||= !!report.defects?.length;
    };
    for (const report of this.#packer.reports.splice(0)) note(report);
    for (const message of this.#packer.messages.splice(0)) {
      if (this.#failed) return;
      note(checkMessage(message, masker));
      const origins: Origin[] = [];
      for (const block of message.blocks) {
        for (const each of block.origins ?? []) origins.push(each);
      }
      const last = message.blocks.findLast(({ kind }) => kind !== "details-end");
      const lost = words.see(message.shown, {
        origins,
        goesOn: !last?.origins?.length || !!last.unfinished,
      });
      if (lost !== undefined && !this.#failed) {
        note({ defects: [bug("words-lost", `lacks the word ${quote(lost)}`)] });
      }
      if (message.text === "") continue;
      if (this.#count === this.route.maxParts) {
        note({ defects: [tooManyParts(this.route, this.#count)] });
      }
      if (this.#failed) return;
      if ((this.#spare -= message.text.length) < 0) {
        return note({ defects: [tooMuchRepeated(this.route)] });
      }
      this.#unsent.push(unsent(message));
      this.#count++;
    }
  }
}
