import { type Block, newBlock } from "../../markdown/document/block.ts";
import { plainRun } from "../../markdown/inline/run.ts";
import type { Report } from "../../result/verdict.ts";
import { limitTooSmall, warningsFor } from "../../split/findings.ts";
import { MAX_PARTS } from "../../split/options.ts";
import type { Route } from "../target.ts";
import { divide, type Divided, join, stripped } from "./divide.ts";
import { type Draft, Drafts, givenBlocks, lengthOf } from "./draft.ts";
import { finish, type FinishedMessage, moved, safer } from "./finish.ts";

// A block that would fit in the next message moves there whole, once this one is this full.
const FULL_ENOUGH = 0.5;
// A block that is this many times the limit is not written whole just to be measured.
const SURELY_TOO_LONG = 4;

/** Returns the heading that opens a part. A stream has no total. */
export function headerBlock(index: number, total?: number): Block {
  const title = `Part ${total === undefined ? index : `${index}/${total}`}`;
  return newBlock({ kind: "heading", level: 3, runs: [plainRun(title)] });
}

/** Fills messages with blocks, and finishes each when the next block does not fit. */
export class Packer {
  /** The messages that are finished. Whoever reads them removes them. */
  readonly messages: FinishedMessage[] = [];
  readonly reports: Report[] = [];
  /** Whether the text needs more than one message, and so each has room for a header. */
  headed = false;
  readonly #route: Route;
  #drafts: Drafts;
  #start: Draft;
  #draft: Draft;
  /** The blocks that are still to be placed, the next one last. */
  #queue: Block[] = [];

  constructor(route: Route, drafts = new Drafts(route)) {
    this.#route = route;
    this.#drafts = drafts;
    this.#draft = this.#start = drafts.empty({ isFirst: true });
  }

  /** About how many more characters the open message has room for. */
  get room(): number {
    return this.#route.limit - this.#drafts.reserved[0]! - this.#draft.cost[0]!;
  }

  add(block: Block): void {
    this.#queue.push(block);
    this.#run();
  }

  /** Finishes the open message. If `more` may follow, it needs room for a header. */
  flush({ more }: { more: boolean }): void {
    if (more && this.#draft.text !== "") this.#makeRoomForHeader();
    for (this.#run(); this.#draft.given; this.#run()) this.#seal(this.#draft);
  }

  /**
   * Returns the open message as it would be with these blocks, and changes nothing. It has no picture,
   * and its text says so. With `appendOnly`, it leaves out what might yet move to the next message.
   */
  preview(blocks: Block[], { appendOnly }: { appendOnly: boolean }): FinishedMessage | undefined {
    const fork = new Packer(this.#route, this.#drafts);
    [fork.#start, fork.#draft, fork.headed] = [this.#start, this.#draft, this.headed];
    const runs = [plainRun("(Picture to follow)")];
    if (!appendOnly && givenBlocks(this.#draft).some(({ attachments }) => attachments)) {
      fork.#draft = this.#start;
      const given = givenBlocks(this.#draft).map((block) =>
        block.attachments ? { ...block, runs, attachments: undefined } : block
      );
      blocks = [...given, ...blocks];
    }
    const mayMove = (after: Draft): boolean =>
      appendOnly && this.#drafts.fullness(after) >= FULL_ENOUGH;
    if (fork.#draft.given?.unfinished && mayMove(fork.#draft.earlier!)) {
      fork.#draft = fork.#draft.earlier!;
    }
    for (const block of blocks) {
      if (fork.messages.length === 0 && !mayMove(fork.#draft)) fork.add(block);
    }
    while (appendOnly && fork.#draft.given?.keepWithNext) fork.#draft = fork.#draft.earlier!;
    if (fork.messages.length === 0) fork.flush({ more: false });
    return fork.messages[0];
  }

  #run(): void {
    for (let block; (block = this.#queue.pop());) {
      const joined = join(this.#draft.given, block);
      if (joined) this.#draft = this.#draft.earlier!;
      this.#place(joined ?? block);
    }
  }

  #place(block: Block): void {
    const draft = this.#draft;
    const fuller = this.#with(draft, [block]);
    if (fuller) this.#draft = fuller;
    else if (block.defines && this.#drafts.isMovable(block.defines)) {
      this.#draft = this.#drafts.add(draft, moved(block));
    } else {
      this.#queue.push(block);
      if (!this.#makeRoomForHeader()) this.#overflow(this.#queue.pop()!);
    }
  }

  /** Moves a block that does not fit to the next message, or divides it. */
  #overflow(block: Block): void {
    const draft = this.#draft;
    let staying = draft;
    while (
      staying.given && (staying.given.keepWithNext || staying.text === staying.earlier!.text)
    ) {
      staying = staying.earlier!;
    }
    const canMove = staying.text !== "";
    const moving = [...givenBlocks(draft, staying), block];
    const prefersWhole = block.keepWhole || this.#drafts.fullness(staying) >= FULL_ENOUGH;
    const fitsNext = (blocks: Block[]): boolean => !!this.#with(this.#next(), blocks);
    const staysWhole = canMove
      ? prefersWhole && fitsNext(moving)
      : draft.text !== "" && block.keepWhole && fitsNext([block]);
    const divided = staysWhole
      ? undefined
      : this.#divideToFit(block, { force: block.kind === "code" ? draft.text === "" : !canMove });

    if (divided) {
      if (divided.rest.midLine && block.kind === "code") {
        this.reports.push({ warnings: warningsFor(new Set(["line-cut"])) });
      }
      this.#queue.push(divided.rest);
      this.#seal(divided.draft);
    } else if (draft.text !== "") {
      this.#requeue(canMove ? moving : [block]);
      this.#seal(canMove ? staying : draft);
    } else {
      const simpler = stripped(block);
      this.#requeue(simpler ?? []);
      this.reports.push(
        simpler
          ? { warnings: warningsFor(new Set(["context-dropped"])) }
          : { defects: [limitTooSmall(this.#route)] },
      );
      if (!simpler) this.#queue = [];
    }
  }

  /** Finds the longest head that fits. A cost grows about as the length does, so few tries are needed. */
  #divideToFit(
    block: Block,
    { force }: { force: boolean },
  ): Divided & { draft: Draft } | undefined {
    const [route, drafts] = [this.#route, this.#drafts];
    for (let length = this.room; length > 0;) {
      const divided = divide(block, { length, force, route });
      if (!divided) return undefined;
      const draft = drafts.add(this.#draft, divided.head);
      const share = drafts.shareThatFits(this.#draft, draft);
      if (share >= 1) return { ...divided, draft };
      length = Math.min(Math.floor(share * lengthOf(divided.head)), length - 1);
    }
  }

  /** Finishes a message, or else takes its blocks back to be placed again. */
  #seal(draft: Draft): void {
    const finishing = { route: this.#route, drafts: this.#drafts, start: this.#start };
    const message = finish(draft, finishing);
    const blocks = message.problem && safer(draft, finishing);
    if (blocks) {
      this.#requeue(blocks);
      this.#draft = this.#start;
    } else if (message.tooLarge && draft.earlier?.given) {
      const all = givenBlocks(draft);
      const kept = all.slice(0, Math.floor(0.8 * all.length));
      this.#requeue(all.slice(kept.length));
      this.#draft = kept.reduce((sum, block) => this.#drafts.add(sum, block), this.#start);
      if (!this.#makeRoomForHeader()) this.#seal(this.#draft);
    } else {
      this.messages.push(message);
      this.#draft = this.#start = message.text === "" ? this.#start : this.#next(draft.last);
    }
  }

  /**
   * The first message is filled as if it were the only one. Once it is not, this takes back the blocks
   * that leave no room for a header. Returns whether it did so now.
   */
  #makeRoomForHeader(): boolean {
    if (this.headed || !this.#route.header) return false;
    this.headed = true;
    this.#drafts = new Drafts(this.#route, headerBlock(MAX_PARTS, MAX_PARTS));
    while (this.#draft.given && this.#drafts.fullness(this.#draft) > 1) {
      this.#queue.push(this.#draft.given);
      this.#draft = this.#draft.earlier!;
    }
    return true;
  }

  #next(after?: Block): Draft {
    return this.#drafts.empty({ after, isFirst: false });
  }

  /** Returns a draft with these blocks added, if they fit. */
  #with(start: Draft, blocks: Block[]): Draft | undefined {
    let draft = start;
    for (const block of blocks) {
      if (lengthOf(block) > SURELY_TOO_LONG * this.#route.limit) return undefined;
      draft = this.#drafts.add(draft, block);
    }
    return draft.text === start.text || this.#drafts.fullness(draft) <= 1 ? draft : undefined;
  }

  #requeue(blocks: Block[]): void {
    for (const block of blocks.toReversed()) this.#queue.push(block);
  }
}
