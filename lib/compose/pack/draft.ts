import {
  type Block,
  type Definition,
  foldsAfter,
  newBlock,
  proseOf,
  TOP,
} from "../../markdown/document/block.ts";
import { textOf } from "../../markdown/inline/run.ts";
import { isQuote } from "../../markdown/line.ts";
import type { Route } from "../target.ts";

/** A message's size, and then how much it has of each thing that its destination caps. */
type Cost = readonly number[];

/** A message that is being filled. Adding a block makes a new draft, and leaves this one as it is. */
export interface Draft {
  /** The draft before `given` was added. Both are missing while it is empty. */
  earlier?: Draft;
  given?: Block;
  /** The blocks as they are written, last first, with any fold that was opened again. */
  written?: { block: Block; rest: Draft["written"] };
  text: string;
  /** With the cost of the definitions that are needed and not yet in it. */
  cost: Cost;
  /** The last block that shows something, and whether one after it asked for a blank line. */
  last?: Block;
  spaced?: boolean;
  /** How many of the last block's quotes and items were opened in an earlier message. */
  inherited: number;
  /** The definitions that it uses or holds. */
  definitions: ReadonlyMap<Definition, "needed" | "held" | "both">;
}

const NO_DEFINITIONS: Draft["definitions"] = new Map();

/** Writes blocks into drafts, and counts what they cost. */
export class Drafts {
  /** What the header costs, for which each message keeps room. */
  readonly reserved: Cost;
  readonly #route: Route;
  readonly #limits: Cost;
  readonly #capNames: string[];

  constructor(route: Route, header?: Block) {
    this.#route = route;
    this.#limits = [route.limit, ...Object.values(route.caps)];
    this.#capNames = Object.keys(route.caps);
    const opening = header ? `${route.dialect.write(header)}\n\n` : "";
    this.reserved = this.#plus(this.#limits.map(() => 0), opening, { block: header });
  }

  /** Returns an empty draft. It may go on from the block `after`. */
  empty({ after, isFirst }: { after?: Block; isFirst: boolean }): Draft {
    const { continuous } = this.#route;
    return {
      text: "",
      cost: this.#limits.map(() => 0),
      given: undefined,
      earlier: undefined,
      written: undefined,
      last: continuous ? after : undefined,
      spaced: false,
      inherited: isFirst || continuous ? 0 : Infinity,
      definitions: NO_DEFINITIONS,
    };
  }

  /** Returns the draft with a block at its end, whether that fits or not. */
  add(draft: Draft, given: Block): Draft {
    const next = { ...draft, earlier: draft, given };
    const open = draft.written ? foldsAfter(draft.written.block) : [];
    if (open.length !== given.folds.length && !this.#route.continuous) {
      for (let depth = open.length; depth > given.folds.length; depth--) {
        this.#write(next, newBlock({ kind: "details-end", folds: open.slice(0, depth) }));
      }
      for (const fold of given.folds.slice(open.length)) this.#write(next, repeated(fold));
    }
    this.#write(next, this.#standingAlone(next, given));
    if (given.uses || given.defines) this.#noteDefinitions(next, given);
    return next;
  }

  /** The text that a draft would be sent as. */
  textOf({ text, last }: Draft): string {
    return text && text + this.#route.dialect.between(last, undefined);
  }

  /** How full a draft is: 1 at the first of the limits that it meets. */
  fullness(draft: Draft): number {
    const cost = this.#closedCost(draft);
    let most = 0;
    for (let at = 0; at < cost.length; at++) {
      most = Math.max(most, (this.reserved[at]! + cost[at]!) / this.#limits[at]!);
    }
    return most;
  }

  /** The share of what `fuller` has added that `draft` has room for. */
  shareThatFits(draft: Draft, fuller: Draft): number {
    const shares = this.#closedCost(fuller).map((total, at) => {
      const [limit, used] = [this.#limits[at]! - this.reserved[at]!, draft.cost[at]!];
      return total > limit ? (limit - used) / (total - used) : 1;
    });
    return Math.min(...shares);
  }

  /** Whether a definition is short enough to be repeated in each message that uses it. */
  isMovable(definition: Definition): boolean {
    return lengthOf(definition.block()) <= this.#route.limit / 3;
  }

  #write(draft: Draft, given: Block): void {
    const { dialect } = this.#route;
    const block = draft.spaced && !given.spaced ? { ...given, spaced: true } : given;
    const own = dialect.write(block);
    draft.written = { block, rest: draft.written };
    draft.spaced = own === "" && block.spaced;
    if (own === "") return;
    const before = draft.last;
    // On a terminal, the message before has ended its own last line.
    const gap = dialect.between(before, block);
    const text = (before && draft.text === "" ? gap.slice(1) : gap) + own;
    draft.cost = this.#plus(draft.cost, text, { block, before });
    draft.text += text;
    draft.last = block;
  }

  /**
   * Returns a block as it reads without the messages before. It leaves the list items that those
   * opened, and code gets its caption.
   */
  #standingAlone(draft: Draft, given: Block): Block {
    const block = given.kind === "code" ? withCaption(given, this.#route.limit) : given;
    const { nesting, continues } = block;
    const typed = continues === undefined && block === given ? block.typed : undefined;
    const opened = nesting.findIndex(({ opens }) => opens);
    if (block.afterGap) draft.inherited = Infinity;
    const wasInside = draft.inherited > 0 && nesting.length > 0;
    draft.inherited = Math.min(draft.inherited, opened < 0 ? nesting.length : opened);
    if (!wasInside) return typed === block.typed ? block : { ...block, typed };
    const kept = nesting.filter((level, at) => at >= draft.inherited || isQuote(level));
    return { ...block, nesting: kept, typed: undefined };
  }

  /** Keeps room for each definition that a block uses, until that comes itself. */
  #noteDefinitions(draft: Draft, { uses = [], defines }: Block): void {
    const definitions = new Map(draft.definitions);
    const pay = (definition: Definition, times: 1 | -1): void => {
      const block = repeated(definition.block());
      const text = `\n\n${this.#route.dialect.write(block)}`;
      draft.cost = this.#plus(draft.cost, text, { block, times });
    };
    if (defines && this.isMovable(defines)) {
      if (definitions.has(defines)) pay(defines, -1);
      definitions.set(defines, definitions.has(defines) ? "both" : "held");
    }
    // A footnote may use definitions itself, which join the set while it is read.
    const needed = new Set(uses);
    for (const definition of needed) {
      const state = definitions.get(definition);
      if (!this.isMovable(definition) || state === "needed" || state === "both") continue;
      if (!state) pay(definition, 1);
      definitions.set(definition, state ? "both" : "needed");
      for (const each of definition.block().uses ?? []) needed.add(each);
    }
    draft.definitions = definitions;
  }

  #closedCost({ cost, last }: Draft): Cost {
    const closing = this.#route.dialect.between(last, undefined);
    return closing ? this.#plus(cost, closing, {}) : cost;
  }

  /** Adds to a cost what this text costs in its place. */
  #plus(
    cost: Cost,
    text: string,
    place: { block?: Block; before?: Block; times?: number },
  ): Cost {
    const { dialect, unit } = this.#route;
    const { times = 1 } = place;
    const measured = dialect.measure?.(text, place);
    const total = cost.slice();
    total[0]! += times * (unit.size(text) - (measured?.markup ?? 0));
    for (let at = 1; at < total.length; at++) {
      total[at]! += times * (measured?.counts?.[this.#capNames[at - 1]!] ?? 0);
    }
    return total;
  }
}

/** Returns the blocks that a draft was given since it was `start`, in order. */
export function givenBlocks(draft: Draft, start?: Draft): Block[] {
  const blocks: Block[] = [];
  for (let each = draft; each !== start && each.given; each = each.earlier!) {
    blocks.push(each.given);
  }
  return blocks.reverse();
}

/** Returns the blocks as a draft has written them, in order. */
export function writtenBlocks({ written }: Draft): Block[] {
  const blocks: Block[] = [];
  for (let each = written; each; each = each.rest) blocks.push(each.block);
  return blocks.reverse();
}

/** Returns a copy of a fold's summary or of a definition, for another message. */
export function repeated(block: Block): Block {
  const folds = block.kind === "details" ? block.folds : [];
  return { ...block, ...TOP, folds, typed: undefined, origins: undefined, attachments: undefined };
}

/** Returns the text of a block's code or prose, as it is divided. */
export function bodyOf(block: Block): string {
  if (block.kind === "code") return block.code;
  return proseOf(block).map(({ runs, markdown }) => markdown ?? textOf(runs)).join(" ");
}

/** About how many characters a block has. It is the measure by which blocks are divided. */
export function lengthOf(block: Block): number {
  if (block.kind === "code") return block.code.length;
  if (block.kind === "definition") return block.markdown.length;
  let length = 0;
  for (const { runs, markdown } of proseOf(block)) {
    if (markdown !== undefined) length += markdown.length;
    else for (const { text } of runs) length += text.length;
  }
  return length;
}

/** A piece of code repeats the caption of the section that it starts in, unless that is long. */
function withCaption(block: Block & { kind: "code" }, limit: number): Block {
  const { sections, offset = 0, code } = block;
  const caption = sections?.findLast(({ start, end }) => start < offset && offset < end)?.caption;
  return caption && caption.length <= limit / 2 ? { ...block, code: `${caption}\n${code}` } : block;
}
