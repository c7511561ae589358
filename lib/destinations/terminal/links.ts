import { type Block, proseOf } from "../../markdown/document/block.ts";
import { type Run, textOf } from "../../markdown/inline/run.ts";
import { raised } from "../../text/scripts.ts";
import { isOwnLabel } from "../spell_out_links.ts";
import { type Span, span } from "./span.ts";

// More addresses than this, or a longer one, would bury the words of a paragraph.
const MAX_IN_TEXT = 2;
const MAX_LENGTH_IN_TEXT = 60;

/**
 * Shows the addresses of one block's links: each after its label, or numbered under the block if
 * they are many or long, or it is a table.
 *
 *     the guide (docs/a.md)        the guide¹
 *                                  ¹ docs/a.md
 */
export class Links {
  /** The number of each address, unless they stand in the text. */
  readonly #numbers: Map<string, string> | undefined;

  constructor(block: Block) {
    const addresses = proseOf(block).flatMap(({ runs }) =>
      runs.map((_, index) => addressAfter(runs, index)).filter((address) => address !== undefined)
    );
    const wouldCrowd = addresses.length > MAX_IN_TEXT ||
      addresses.some(({ length }) => length > MAX_LENGTH_IN_TEXT);
    if (block.kind === "table" || wouldCrowd) this.#numbers = new Map();
  }

  /** What follows the run at this index: nothing, unless a link's label ends there. */
  after(runs: readonly Run[], index: number): Span[] {
    const address = addressAfter(runs, index);
    if (address === undefined) return [];
    if (!this.#numbers) return [span(" "), { ...span(`(${address})`, "dim"), href: address }];
    const number = this.#numbers.get(address) ?? raised(String(this.#numbers.size + 1));
    this.#numbers.set(address, number);
    return [span(number, "dim")];
  }

  /** The addresses that have been numbered so far. */
  notes(): { number: string; address: string }[] {
    return [...this.#numbers ?? []].map(([address, number]) => ({ number, address }));
  }
}

/** An address that is its own label is shown once. */
function addressAfter(runs: readonly Run[], index: number): string | undefined {
  const { href } = runs[index]!;
  if (!href || runs[index + 1]?.href === href) return undefined;
  let start = index;
  while (runs[start - 1]?.href === href) start--;
  const label = textOf(runs.slice(start, index + 1));
  return isOwnLabel(href, label) ? undefined : href;
}
