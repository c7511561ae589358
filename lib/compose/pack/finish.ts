import { checkReading } from "../../destinations/check_reading.ts";
import type { Reading } from "../../destinations/destination.ts";
import { type Block, continued, excused, newBlock } from "../../markdown/document/block.ts";
import type { Route } from "../target.ts";
import { type Draft, type Drafts, givenBlocks, repeated, writtenBlocks } from "./draft.ts";
import { simplify } from "./simplify.ts";

/** A message without its header, and what its receiver makes of it. */
export interface FinishedMessage {
  text: string;
  /** As the receiver counts it. */
  size: number;
  /** All the text that it shows. */
  shown: string;
  blocks: Block[];
  /** Missing for text that is sent as it is, with no receiver to read it. */
  reading?: Reading;
  /** What is wrong with it, as the end of a sentence that starts "A message". */
  problem?: string;
  /** Whether it is past a limit by its reader's count, which does not trust the packer's. */
  tooLarge: boolean;
}

/** What a message is finished with. `start` is the empty draft that it was begun from. */
interface Finishing {
  route: Route;
  drafts: Drafts;
  start: Draft;
}

/** Closes a draft, and reads it back as its receiver would. */
export function finish(given: Draft, finishing: Finishing): FinishedMessage {
  const { route: { dialect, mentions, unit, limit, caps }, drafts } = finishing;
  const draft = withDefinitions(given, finishing);
  const [text, blocks] = [drafts.textOf(draft), writtenBlocks(draft)];
  const reading = text === "" ? undefined : dialect.read?.(text);
  // Joined, since `textOf` makes a rope, which the checks would read more slowly.
  const shown = reading ? reading.runs.map(({ text }) => text).join("") : text;
  const size = unit.size(dialect.countsShown ? shown : text);
  const tooLarge = drafts.reserved[0]! + size > limit ||
    Object.entries(caps).some(([name, cap], at) =>
      drafts.reserved[at + 1]! + (reading?.counts?.[name] ?? 0) > cap
    );
  const problem = reading &&
    (dialect.check
      ? dialect.check(blocks, reading)
      : checkReading(blocks, reading, { styles: dialect.styles, mentions, shown }));
  return { text, size, shown, blocks, reading, problem, tooLarge };
}

/**
 * Returns a draft's blocks made safer, or undefined if they cannot be. Those that do not read back by
 * themselves give up their styles step by step. If all do, their marks have paired with one another's.
 */
export function safer(draft: Draft, finishing: Finishing): Block[] | undefined {
  const { drafts, start } = finishing;
  const readsBack = (block: Block): boolean =>
    !finish(drafts.add({ ...start, inherited: Infinity }, block), finishing).problem;
  const blocks = givenBlocks(draft);
  const alone = blocks.map((block) => {
    if (
      readsBack({
        ...block,
        nesting: continued(block.nesting),
        typed: block.nesting.length > 0 ? undefined : block.typed,
      })
    ) return block;
    for (let step = simplify(block); step; step = simplify(step)) if (readsBack(step)) return step;
    return block;
  });
  return [alone, blocks.map((block) => simplify(block) ?? block)]
    .find((each) => each.some((block, at) => block !== blocks[at]));
}

/** Returns what stands for a definition where it is not shown, since it is copied to its uses. */
export function moved({ origins, folds }: Block): Block {
  return excused(newBlock({ spaced: false, folds, kind: "definition", markdown: "", origins }));
}

/** Leaves out the definitions that a message does not use, and ends it with those that it lacks. */
function withDefinitions(draft: Draft, { drafts, start }: Finishing): Draft {
  const { definitions } = draft;
  if (definitions.values().every((state) => state === "both")) return draft;
  const own = givenBlocks(draft).map((block) =>
    block.defines && definitions.get(block.defines) === "held" ? moved(block) : block
  );
  const lacking = [...definitions].flatMap(([definition, state]) =>
    state === "needed" ? repeated(definition.block()) : []
  );
  return [...own, ...lacking].reduce((sum, block) => drafts.add(sum, block), start);
}
