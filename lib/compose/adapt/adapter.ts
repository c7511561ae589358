import { MASK, type SecretMasker } from "../../log/secret_masker.ts";
import { type Block, proseOf } from "../../markdown/document/block.ts";
import { textOf } from "../../markdown/inline/run.ts";
import { loadMath } from "../../math/math_to_text.ts";
import { hasMath } from "../../math/show_math.ts";
import type { Report } from "../../result/verdict.ts";
import { rulerFor } from "../../text/ruler_for.ts";
import { locateReport, type Subject } from "../findings.ts";
import { maskerFor, type Route } from "../target.ts";
import { Diagrams, isDiagramBlock } from "./diagrams.ts";
import { withMasks, withoutPings, withoutSecretStart } from "./guard.ts";
import { hasDataImage, Images } from "./images.ts";
import { withMathShown } from "./math.ts";
import { Tables } from "./tables.ts";

/** Maps one call's blocks to blocks that its destination can show, and that harm nobody there. */
export class Adapter {
  readonly diagrams: Diagrams;
  /** What the last preview lacked. */
  loading: Promise<unknown> | undefined;
  readonly #route: Route;
  readonly #masker: SecretMasker;
  readonly #report: (report: Report) => void;
  readonly #tables: Tables;
  readonly #images: Images;
  #hasMathParser = false;
  /** A masker of its own, so that a preview neither counts a mask nor disturbs the text's masking. */
  #previewMasker: SecretMasker | undefined;

  constructor(route: Route, context: { masker: SecretMasker; report(report: Report): void }) {
    this.#route = route;
    this.#masker = context.masker;
    this.#report = context.report;
    this.#tables = new Tables(route);
    this.#images = new Images(route);
    this.diagrams = new Diagrams(route, context);
  }

  /**
   * Does what cannot be done at once: it draws a diagram, or loads what a block needs. Returns
   * undefined if there is nothing to wait for, which spares most blocks a turn of the event loop.
   */
  prepare(
    block: Block,
    { subject, isDrawn }: { subject: Subject; isDrawn: boolean },
  ): Promise<Block[]> | undefined {
    const { adapt, dialect } = this.#route;
    const draws = adapt && !isDrawn && isDiagramBlock(block);
    const redraws = this.#tables.mustRedraw(block);
    const needsMath = adapt && !this.#hasMathParser && hasMath(block);
    if (!draws && !redraws && !needsMath && !dialect.prepare) return undefined;
    return (async () => {
      if (needsMath) await this.#loadMath();
      if (redraws) {
        // A formula becomes text that is not ASCII.
        const texts = proseOf(block).map(({ runs }) => textOf(runs));
        this.#tables.ruler = await rulerFor(hasMath(block) ? ["√"] : texts);
      }
      await dialect.prepare?.(block);
      if (!draws) return [block];
      return await this.diagrams.fence(this.#masked(block, this.#masker), subject);
    })();
  }

  /** Adapts blocks that have been prepared, and reports what it finds. */
  adapt(blocks: Block[], subject: Subject): Block[] {
    const note = (block: Block): Block => {
      if (block.report) this.#report(locateReport(subject, block.report));
      return block;
    };
    const { mends } = this.#route.syntax;
    const adapted: Block[] = [];
    for (const given of blocks) {
      for (const each of mends && hasDataImage(given) ? this.#images.detach(given) : [given]) {
        const block = note(this.#masked(this.#withMath(note(each)), this.#masker));
        if (!this.#tables.mustRedraw(block)) adapted.push(this.#guarded(block));
        else for (const row of this.#tables.redraw(block)) adapted.push(this.#guarded(note(row)));
      }
    }
    return adapted;
  }

  /** Adapts the blocks of a preview, up to the first that would have to be prepared. */
  forPreview(blocks: Block[], { appendOnly = false } = {}): Block[] {
    const { dialect, adapt } = this.#route;
    const masker = this.#previewMasker ??= maskerFor(this.#route);
    const lacksMath = (block: Block): boolean => adapt && !this.#hasMathParser && hasMath(block);
    const waits = blocks.findIndex((block) =>
      isDiagramBlock(block) || this.#tables.mustRedraw(block) || hasDataImage(block) ||
      lacksMath(block)
    );
    // The next preview will have what this one lacks.
    this.loading = Promise.all([
      blocks.some(lacksMath) && this.#loadMath(),
      dialect.prepare?.(undefined),
    ]);
    return (waits < 0 ? blocks : blocks.slice(0, waits))
      .map((block) => this.#withMath(block))
      .flatMap((block, index) =>
        index === blocks.length - 1 ? withoutSecretStart(block, { masker, appendOnly }) : block
      )
      .map((block) => this.#guarded(this.#masked(block, masker)));
  }

  async #loadMath(): Promise<void> {
    await loadMath();
    this.#hasMathParser = true;
  }

  #withMath(block: Block): Block {
    return this.#route.syntax.mends && hasMath(block) ? withMathShown(block, this.#route) : block;
  }

  /** Returns a block with nothing in it that would notify someone, or that a terminal would act on. */
  #guarded(given: Block): Block {
    const { pings, dialect, plain } = this.#route;
    const block = pings ? withoutPings(given, { pings, plain }) : given;
    return dialect.clean?.(block) ?? block;
  }

  #masked(block: Block, masker: SecretMasker): Block {
    const { adapt, destination } = this.#route;
    return withMasks(block, { masker, mask: (adapt ? destination.mask : undefined) ?? MASK });
  }
}
