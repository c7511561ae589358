import { parseDefinition } from "../definition.ts";
import { encodeAddress, unescapeText } from "../inline/tokenize.ts";
import { labelKey } from "../label_key.ts";
import type { Definition } from "./block.ts";

/** The start of a footnote, `[^label]:`, with the label as its group. */
export const FOOTNOTE_DEFINITION = /^\[(\^[^\s[\]]{1,100})\]:[ \t]*/;

// An escape, a code span or a task's box, which are matched to be skipped, or else a label.
const LABEL = /\\.|(`+).*?\1|^\[[ xX]\] |\[([^[\]]{1,999})\](?!\(|\[[^\]\d^])/g;
// A stream remembers this many labels, so that its memory stays flat.
const MAX_REMEMBERED = 500;

/** Reads a line such as `[label]: https://a.example "Title"`. */
export function readLinkDefinition(line: string): { label: string; href: string } | undefined {
  const found = parseDefinition(line);
  return found && { label: found.label, href: encodeAddress(unescapeText(found.address)) };
}

/** The labels of one item's links and footnotes. A footnote's starts with `^`. */
export class Definitions {
  /** The links' addresses by key, as markdown-it takes them. */
  readonly references: Record<string, { href: string; title: string }> = Object.create(null);
  /** Whether a definition has come after the prose that needed it was given out. */
  isLate = false;
  readonly #missed = new Set<string>();
  readonly #defined = new Map<string, Definition>();
  readonly #mentioned = new Set<string>();
  readonly #taken: Set<string>;
  readonly #most: number;

  /** `taken` has the keys that the other items of the call define, and gets this one's. */
  constructor({ taken, isWhole }: { taken: Set<string>; isWhole: boolean }) {
    this.#taken = taken;
    this.#most = isWhole ? Infinity : MAX_REMEMBERED;
  }

  get(key: string): Definition | undefined {
    return this.#defined.get(key);
  }

  isMentioned(key: string): boolean {
    return this.#mentioned.has(key);
  }

  /** Notes the labels that some prose may refer to, and returns their keys. */
  mention(prose: string): string[] {
    const keys: string[] = [];
    // Most brackets are those of a link that has its address.
    if (!/\](?!\()/.test(prose)) return keys;
    for (let match; (match = LABEL.exec(prose));) if (match[2]) keys.push(labelKey(match[2]));
    for (const key of keys) this.#mentioned.add(key);
    for (const key of this.#mentioned.size > this.#most ? this.#mentioned : []) {
      if (this.#mentioned.size > this.#most / 2) this.#mentioned.delete(key);
    }
    return keys;
  }

  /** Notes that some prose has been given out while these labels were not defined. */
  miss(keys: readonly string[]): void {
    for (const key of keys) {
      if (this.#defined.has(key) || !this.#mentioned.delete(key)) continue;
      if (this.#missed.size < MAX_REMEMBERED) this.#missed.add(key);
    }
  }

  /**
   * Records a definition and returns it, unless its label is defined already. It gets a number for
   * its label if an earlier item has taken that.
   */
  define(
    typedLabel: string,
    { href, block }: Pick<Definition, "block"> & { href?: string },
  ): Definition | undefined {
    const key = labelKey(typedLabel);
    this.isLate ||= this.#missed.has(key);
    if (this.#defined.has(key) || this.#defined.size >= this.#most) return undefined;
    let label = typedLabel;
    for (
      let number = 1;
      this.#taken.has(labelKey(label)) || (number > 1 && this.#mentioned.has(label));
    ) {
      label = `${key[0] === "^" ? "^" : ""}${number++}`;
    }
    this.#taken.add(labelKey(label));
    if (href !== undefined) this.references[key] = { href, title: "" };
    return this.#defined.set(key, { label, block }).get(key);
  }
}
