import { diagramSourceOf, displayOf, isPage, outlineOf, picturesOf } from "../../forms/display.ts";
import { render } from "../../forms/render.ts";
import { COLUMNS } from "../../forms/limits.ts";
import type { RenderRequest } from "../../forms/request.ts";
import type { RenderResult } from "../../forms/result.ts";
import { InputError } from "../../input/input_error.ts";
import type { SecretMasker } from "../../log/secret_masker.ts";
import {
  below,
  type Block,
  excused,
  newBlock,
  type Position,
  positionOf,
  TOP,
} from "../../markdown/document/block.ts";
import { MAX_HELD } from "../../markdown/document/lines.ts";
import { readProse } from "../../markdown/inline/parse_inline.ts";
import { plainRun, textOf } from "../../markdown/inline/run.ts";
import { blamesEnvironment, type Report, type Warning } from "../../result/verdict.ts";
import { withoutAdvice } from "../../text/advice.ts";
import { reasonOf } from "../../text/reason_of.ts";
import { counted } from "../../text/wording.ts";
import { locateFinding, locateVerdict, type Subject } from "../findings.ts";
import { formContent, type Item } from "../request.ts";
import type { Route } from "../target.ts";

// For one call. It is also as many files as a Discord message takes.
const MAX_DIAGRAMS = 10;
// Each failure of the machine may cost a whole deadline, so it is not asked again and again.
const MAX_OUTAGES = 2;
// A chat shows a picture about 550 px wide, where a page of this width can still be read.
const PAGE_WIDTH = 720;

// Defects that say what we cannot check, rather than what is wrong.
const BEYOND_OUR_CHECKS = [
  "environment",
  "unsupported-diagram",
  "diagram-too-large",
  "too-complex",
];

// What a header and a fence's marks may take of a message.
const FRAME_LENGTH = 40;

type DiagramContent = Pick<RenderRequest, "form" | "content">;

/** A diagram, and where it stands. */
interface Drawing {
  subject: Subject;
  position: Position;
}

/** Whether a block is a Mermaid fence, or the first slice of a very long one. */
export function isDiagramBlock(block: Block): boolean {
  return block.kind === "code" && block.continues === undefined &&
    /^mermaid$/i.test(block.language);
}

/** Draws one call's diagrams as its destination shows them: as pictures, text or Mermaid fences. */
export class Diagrams {
  readonly #route: Route;
  readonly #masker: SecretMasker;
  readonly #report: (report: Report) => void;
  readonly #max: number;
  #count = 0;
  #outages = 0;

  constructor(
    route: Route,
    { masker, report }: { masker: SecretMasker; report(report: Report): void },
  ) {
    this.#route = route;
    this.#masker = masker;
    this.#report = report;
    this.#max = route.maxDiagrams ?? MAX_DIAGRAMS;
  }

  /** Draws a diagram item. Unadapted, it must be ready. Otherwise its source will do. */
  async item(item: Item, subject: Subject): Promise<Block[]> {
    const { adapt, theme, host } = this.#route;
    const diagram = { form: item.form, content: item.content } as DiagramContent;
    const drawing = { subject, position: TOP };
    if (this.#holdsSecret(diagram, subject)) return [];
    if (!adapt) return this.#drawn(await render({ ...diagram, theme }, host), drawing);
    const source = diagramSourceOf(diagram.form, formContent(item, host));
    return await this.#drawOrKeep(diagram, { ...drawing, source: codeAt(TOP, source, "mermaid") });
  }

  /** Draws a page as a picture. There is none if the place takes none, or it is not ready. */
  async page({ form, content }: Item, subject: Subject): Promise<Block[] | undefined> {
    const { adapt, destination, textDiagrams } = this.#route;
    if (!adapt || destination.diagrams !== "png" || textDiagrams) return undefined;
    const page = { form, content, viewportWidth: PAGE_WIDTH } as DiagramContent;
    if (this.#holdsSecret(page, subject)) return [];
    const outcome = await this.#tryToDraw(page, TOP);
    if ("status" in outcome) return this.#drawn(outcome, { subject, position: TOP });
    this.#report({ warnings: [locateFinding(subject, { ...outcome, code: "page-as-text" })] });
  }

  /** Returns what replaces a Mermaid fence in an item. */
  async fence(block: Block, item: Subject): Promise<Block[]> {
    if (block.kind !== "code" || block.unfinished) {
      const message = `A Mermaid fence is longer than ${
        counted(MAX_HELD, "character")
      }, and stays as it is.`;
      return [{ ...block, report: { warnings: [{ code: "too-long-to-adapt", message }] } }];
    }
    const { line = 1, column = 1 } = block.origins?.[0] ?? {};
    const subject = {
      name: `Diagram ${this.#count + 1}`,
      path: `${item.path}.content`,
      start: { line, column },
    };
    const diagram = { form: "mermaid-source", content: { source: `${block.code}\n` } } as const;
    try {
      const blocks = this.#holdsSecret(diagram, subject)
        ? [codeAt(block, "", "")]
        : await this.#drawOrKeep(diagram, { subject, position: block, source: block });
      return blocks.map((each) =>
        each.origins ? each : excused({ ...each, origins: block.origins })
      );
    } catch (error) {
      if (!this.#route.hostErrorIsDefect) throw error;
      this.#report({
        defects: [{ code: "item-failed", message: `Drawing failed: ${reasonOf(error)}` }],
      });
      return [block];
    }
  }

  async #drawOrKeep(
    diagram: DiagramContent,
    { source, ...drawing }: Drawing & { source: Block },
  ): Promise<Block[]> {
    const outcome = await this.#tryToDraw(diagram, drawing.position);
    if ("status" in outcome) return this.#drawn(outcome, drawing);
    // One warning stands for all that are past the limit.
    if (this.#count <= this.#max + 1) {
      this.#report({ warnings: [locateFinding(drawing.subject, outcome)] });
    }
    // Where Mermaid is drawn, a wrong diagram would show as an error. An unchecked one may be fine.
    const isWrong = outcome.code === "diagram-not-ready" &&
      this.#route.destination.diagrams === "mermaid";
    return [isWrong ? asText(source) : this.#whole(source, drawing.subject)];
  }

  /** Returns a result that can be shown, or the warning that says why there is none. */
  async #tryToDraw(diagram: DiagramContent, position: Position): Promise<RenderResult | Warning> {
    const kept = isPage(diagram.form) ? "Sent as text" : "Kept as source";
    if (++this.#count > this.#max) {
      const message = `A call draws ${this.#max} diagrams at most, so this and any later ones ` +
        "stay as source, unchecked.";
      return { code: "too-many-diagrams", message };
    }
    if (this.#outages === MAX_OUTAGES) {
      return { code: "diagram-unchecked", message: `${kept}, as drawing has failed twice.` };
    }
    try {
      const result = await render({ ...diagram, ...this.#options(position) }, this.#route.host);
      if (!result.defects[0] || this.#outline(result)) return result;
      if (blamesEnvironment(result)) this.#outages++;
      const defect = withoutAdvice(result.defects[0]);
      const code = BEYOND_OUR_CHECKS.includes(defect.code)
        ? "diagram-unchecked"
        : "diagram-not-ready";
      return { ...defect, code, message: `${kept}. ${defect.message}`, path: undefined };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const issue = withoutAdvice(error.issues[0]!);
      return {
        ...issue,
        code: "diagram-not-ready",
        message: `${kept}. ${issue.message}`,
        path: undefined,
      };
    }
  }

  #options({ nesting }: Position): Omit<RenderRequest, keyof DiagramContent> {
    const { destination, textDiagrams, theme, columns } = this.#route;
    if (destination.diagrams === "mermaid") return { portable: true };
    if (textDiagrams || destination.diagrams === "text") {
      const left = nesting.reduce((left, { width }) => left - width, columns);
      return { formats: ["txt"], terminalColumns: Math.max(left, COLUMNS.min), turn: true };
    }
    return { formats: ["png"], theme, chat: true, turn: true };
  }

  /** Where diagrams are always text, an outline stands in for one that cannot be drawn. */
  #outline(result: RenderResult): string | undefined {
    return this.#route.destination.diagrams === "text" ? outlineOf(result) : undefined;
  }

  #drawn(result: RenderResult, { subject, position }: Drawing): Block[] {
    const outline = this.#outline(result);
    if (outline) {
      const defect = withoutAdvice(result.defects[0]!);
      const message = `Shown as an outline. ${defect.message}`;
      this.#report({
        warnings: [
          locateFinding(subject, { ...defect, code: "diagram-outlined", message, path: undefined }),
        ],
      });
      return [codeAt(position, outline, "text")];
    }
    this.#report(locateVerdict(subject, result));
    const [pictures, display] = [picturesOf(result), displayOf(result)];
    if (pictures[0]?.mediaType === "image/png") {
      const stem = `${isPage(result.form) ? "page" : "diagram"}-${this.#count}`;
      return pictures.map((picture, index) => {
        const name = pictures.length > 1 ? `${stem}-${index + 1}.png` : `${stem}.png`;
        return newBlock({
          ...index === 0 ? positionOf(position) : below(position),
          kind: "paragraph",
          runs: [plainRun(`(Attached: ${name})`)],
          attachments: [{ ...picture, name }],
        });
      });
    }
    return display
      ? [this.#whole(codeAt(position, display.artifact.content, display.language), subject)]
      : [];
  }

  /** Half a diagram would be drawn as an error, so one that is longer than a part becomes plain code. */
  #whole(block: Block, subject: Subject): Block {
    const { limit, unit, syntax } = this.#route;
    if (block.kind !== "code" || !syntax.typed || !isDiagramBlock(block)) return block;
    if (
      this.#route.destination.diagrams !== "mermaid" ||
      unit.size(block.code) + FRAME_LENGTH <= limit
    ) {
      return { ...block, keepWhole: true };
    }
    const message =
      "Kept as source, since it is longer than a part and half a diagram does not draw.";
    this.#report({
      repairs: [{
        action: "diagram-to-code",
        detail: `${subject.name ?? "A diagram"}: Fenced as plain code, which may be cut.`,
      }],
      warnings: [
        locateFinding(subject, {
          code: "diagram-too-long",
          message,
          remedies: [{ option: "limit" }],
        }),
      ],
    });
    return asText(block);
  }

  /** A label may spell a secret with entities, tags or marks, which masking its source cannot see. */
  #holdsSecret({ content }: DiagramContent, subject: Subject): boolean {
    const texts: string[] = [];
    JSON.stringify(content, (_, value) => (typeof value === "string" && texts.push(value), value));
    const source = texts.join("\n").replace(/&?#(\d+);/g, "&#$1;").replace(
      /&?#([a-z]+);/gi,
      "&$1;",
    );
    const shown = textOf(readProse(source.replace(/`|<\/?\w+ ?\/?>/g, "")).runs);
    if (this.#masker.find(shown).length === 0) return false;
    const message = "A label spells a secret in a way that cannot be masked, so nothing was drawn.";
    this.#report({ defects: [locateFinding(subject, { code: "secret-shown", message })] });
    return true;
  }
}

function codeAt(position: Position, code: string, language: string): Block {
  return newBlock({ ...positionOf(position), kind: "code", language, code, keepWhole: true });
}

function asText(block: Block): Block {
  return { ...block, language: "text", typed: undefined } as Block;
}
