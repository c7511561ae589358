import { spellOutLinks } from "../../destinations/spell_out_links.ts";
import {
  type Block,
  mapRuns,
  newBlock,
  positionOf,
  proseOf,
} from "../../markdown/document/block.ts";
import { type Run, STYLE, textOf } from "../../markdown/inline/run.ts";

/** The ways to make a block safer, mildest first. None changes its text, or reveals a spoiler. */
const STEPS: ((block: Block) => Block)[] = [
  // Written from its runs with every escape, and not sent as it was typed.
  (block) => ({ ...mapRuns(block, (runs) => runs), typed: undefined }),
  // No style on code, addresses and formulas, and no footnote.
  (block) => mapRuns(block, (runs) => runs.map((run) => isVerbatim(run) ? unstyled(run) : run)),
  // No style at all.
  (block) => mapRuns(block, (runs) => runs.map(unstyled)),
  // No link behind a label either.
  (block) => mapRuns(block, (runs) => spellOutLinks(runs).map(unstyled)),
  asCode,
];

/** Returns a block one step safer, or undefined if it has taken every step. */
export function simplify(block: Block): Block | undefined {
  const { simplified = 0 } = block;
  const step = STEPS[simplified];
  return step && { ...step(block), simplified: simplified + 1 };
}

/** Whether a block has been simplified in a way that its reader could see. */
export function hasLostStyle({ simplified = 0 }: Block): boolean {
  return simplified > 1;
}

function asCode(block: Block): Block {
  const lines = proseOf(block).map(({ runs }) => textOf(spellOutLinks(runs)));
  if (lines.length === 0 || block.kind === "details") return block;
  const { origins, attachments } = block;
  const code = lines.join("\n");
  return newBlock({ ...positionOf(block), origins, attachments, kind: "code", language: "", code });
}

function isVerbatim({ kind, styles }: Run): boolean {
  return kind !== undefined || (styles & STYLE.code) !== 0;
}

function unstyled(run: Run): Run {
  const kind = run.kind?.startsWith("footnote") ? undefined : run.kind;
  return { ...run, kind, styles: run.styles & (STYLE.code | STYLE.spoiler) };
}
