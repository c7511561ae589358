import {
  below,
  type Block,
  excused,
  hasRun,
  mapRuns,
  newBlock,
  proseOf,
} from "../../markdown/document/block.ts";
import { plainRun, type Run } from "../../markdown/inline/run.ts";
import { type Artifact, seal } from "../../result/artifact.ts";
import type { Route } from "../target.ts";

const DATA_IMAGE = /^data:(image\/([a-z]+)[\w+.-]*)[^,]*?(;base64)?,/i;

/** Turns one call's `data:` images into attachments. Written out, each could fill dozens of messages. */
export class Images {
  readonly #canAttach: boolean;
  #count = 0;

  constructor({ textDiagrams, destination }: Route) {
    this.#canAttach = !textDiagrams && !destination.isTerminal;
  }

  /** Returns a block without its images' data, and then a line for each image. */
  detach(block: Block): Block[] {
    const addresses = new Set(
      proseOf(block).flatMap(({ runs }) => runs.filter(isDataImage).map(({ href }) => href!)),
    );
    const unlinked = mapRuns(
      block,
      (runs) => runs.map((run) => isDataImage(run) ? { ...run, href: undefined } : run),
    );
    const lines = [...addresses].map((address): Block => {
      const file = this.#canAttach ? fileOf(address, this.#count + 1) : undefined;
      if (!file) {
        const message = this.#canAttach
          ? "An image's data is damaged, so it is left out."
          : "An image is left out, since no file can be sent here.";
        return newBlock({
          ...below(block),
          kind: "paragraph",
          runs: [plainRun("(Image left out)")],
          report: { warnings: [{ code: "image-left-out", message }] },
        });
      }
      this.#count++;
      const repairs = [{
        action: "attach-image",
        detail: `Attached an image that was written out, as ${file.name}.`,
      }];
      return newBlock({
        ...below(block),
        kind: "paragraph",
        runs: [plainRun(`(Attached: ${file.name})`)],
        attachments: [file],
        report: { repairs },
      });
    });
    return [{ ...excused(unlinked), keepWithNext: true }, ...lines];
  }
}

/** Whether a block has an image that is written out in its address. */
export function hasDataImage(block: Block): boolean {
  return hasRun(block, isDataImage);
}

function isDataImage({ href }: Run): boolean {
  return href !== undefined && href[0] === "d" && DATA_IMAGE.test(href);
}

function fileOf(address: string, number: number): Artifact | undefined {
  const [start, mediaType, ending, base64] = DATA_IMAGE.exec(address)!;
  try {
    const content = decodeURIComponent(address.slice(start.length));
    const name = `image-${number}.${ending!.toLowerCase()}`;
    return seal({
      name,
      mediaType: mediaType!.toLowerCase(),
      encoding: base64 ? "base64" : "utf-8",
      content,
    });
  } catch {
    // It is neither base64 nor percent-encoded text.
    return undefined;
  }
}
