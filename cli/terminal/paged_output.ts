import process from "node:process";
import { Option } from "commander";
import { withoutColourCodes } from "../../lib/text/patterns.ts";
import { printAndWait } from "../output.ts";
import { type Pager, pagerCommand, startPager } from "./pager.ts";

/** `--no-pager`. */
export interface PagerFlags {
  pager?: boolean;
}

/** `--no-pager`. */
export const pagerOption: Option = new Option("--no-pager", "print long output without paging it");

// More than a pipe holds, so a pager that has taken this much is running.
const MAX_KEPT = 2 ** 20;

/**
 * Standard output, for text that a person reads. On a terminal the first screenful is held back.
 * If more comes, all goes to the user's pager. Wait for one call before making the next.
 */
export class PagedOutput {
  readonly #readerLeft = new AbortController();
  /** The pager's command, for as long as it may yet be started. */
  #command: string | undefined;
  #pager: Pager | undefined;
  /** What is held back, or what would be lost if the pager turned out not to run. */
  #kept = "";

  constructor({ pager = true }: PagerFlags) {
    const { isTTY, rows, columns } = process.stdout;
    // A terminal may have no size, as in a container, and then no screenful is ever reached.
    if (pager && isTTY && rows && columns) this.#command = pagerCommand();
    process.stdout.once("error", () => this.#readerLeft.abort());
  }

  /** Aborts when the reader has seen enough: they quit the pager, or it was `head`. */
  get readerLeft(): AbortSignal {
    return this.#readerLeft.signal;
  }

  /** Shows text, and waits while the reader is behind. */
  async write(text: string): Promise<void> {
    if (text === "" || this.readerLeft.aborted) return;
    if (!this.#command && !this.#pager) return void await printAndWait(text);
    if (!this.#pager || this.#kept.length < MAX_KEPT) this.#kept += text;
    if (this.#pager) await this.#pager.write(text);
    else if (overflows(this.#kept)) await this.release({ paged: true });
  }

  /** Holds nothing back from now on, as the rest will be slow to come. */
  async release({ paged }: { paged: boolean }): Promise<void> {
    const command = this.#command;
    if (!command || this.#kept === "") return;
    this.#command = undefined;
    if (!paged) return void await printAndWait(this.#kept);
    const pager = this.#pager = startPager(command);
    pager.closed.then((ran) => {
      if (ran) return this.#readerLeft.abort();
      this.#pager = undefined;
      process.stdout.write(this.#kept);
    });
    await pager.write(this.#kept);
  }

  /** Shows what is held back, or waits until the user has quit the pager. */
  async end(): Promise<void> {
    await this.release({ paged: false });
    this.#pager?.end();
    await this.#pager?.closed;
  }
}

/** Whether text would scroll off the screen, with the shell's prompt under it. */
function overflows(text: string): boolean {
  const { rows, columns } = process.stdout;
  const heights = text.trimEnd().split("\n", rows)
    .map((line) => Math.ceil(withoutColourCodes(line).length / columns) || 1);
  return heights.reduce((sum, height) => sum + height) >= rows;
}
