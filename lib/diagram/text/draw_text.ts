import { textFile, type Unsealed } from "../../result/artifact.ts";
import { figure, quote } from "../../text/wording.ts";
import { repairLoop } from "../../result/repair_loop.ts";
import type { Evidence, Finding, Verdict, Warning } from "../../result/verdict.ts";
import { WIDTH_RULE } from "../../text/ruler.ts";
import { rulerFor } from "../../text/ruler_for.ts";
import { COLUMNS } from "../../forms/limits.ts";
import { type Diagram, labelsOf, titleOf } from "../source/diagram.ts";
import { DIAGRAM_TYPES } from "../types/types.ts";
import { checkText, type ExpectedText, textDefect, type TextReport } from "./check_text.ts";
import { drawChart } from "./draw_chart.ts";
import { chartOf } from "../picture/layout_request.ts";
import { drawOutline, graphOf } from "./outline.ts";
import { wrapLabel } from "./wrap_label.ts";
import { FIRST_LAYOUT, type TextLayout, textRepairs } from "./layouts.ts";
import { placeholders } from "./placeholders.ts";
import { textSource } from "./text_source.ts";
import { isLarge, isTooDense } from "./too_dense.ts";
import { describeTurn, turnsOf, withTurnAdvice } from "../source/turns.ts";
import { nameInvisible } from "../../text/invisible.ts";

/** A diagram as text, and the verdict on it. */
export interface TextDrawing extends Pick<Verdict, "checks" | "repairs" | "warnings" | "defects"> {
  /**
   * `mermaid.txt`, unless nothing could be drawn. If there are defects it is a draft, and with
   * `turn` it is followed by `mermaid.outline.txt`, which a viewer can show in its place.
   */
  files: Unsealed[];
  environment: Evidence["environment"];
}

/** Draws a source as text with Mermaid. A refusal is a value, and never a rejection. */
export type DrawAscii = (source: string, options: AsciiOptions) => Promise<AsciiResult>;

/** The spacing and bounds of a text drawing. */
export interface AsciiOptions extends Pick<TextLayout, "gap"> {
  /** The width for Mermaid to fit by itself, as far as it can. */
  maxWidth?: number;
  /** The type's bound on the steps of a layout. */
  maxLayoutWork?: number;
}

/** The text, or why Mermaid drew none. `linesShared` says that some lines run on top of others. */
export type AsciiResult = { text: string; linesShared: boolean } | { refusal: string };

/** What draws the text, the width that it must fit, and the repairs that it may have. */
interface TextOptions {
  draw: DrawAscii;
  columns: number;
  maxRepairs: number;
  /** Whether a written direction may be changed. */
  turn?: boolean;
}

interface TextAttempt extends TextReport {
  layout?: TextLayout;
  text?: string;
  linesShared?: boolean;
}

// How many times narrower repairs may be expected to make a drawing. A direction that is wider than
// that is given up. For a small diagram it is tried on as far as the widest terminal, to name a width.
const MAX_SHRINKAGE = 3;

// The longest label that is drawn. The time to find one in the text can grow with its square.
const MAX_LABEL_LENGTH = 1000;

const LINES_SHARED: Warning = {
  code: "lines-shared",
  message:
    "Some lines run together in the text and may be hard to follow. A picture has more room.",
};

/**
 * Draws a diagram as text within `columns`, and checks the finished text. Repairs wrap labels,
 * and turn the diagram if it states no direction or `turn` is set. A defect for width names the
 * least that any attempt needed.
 */
export async function drawText(
  written: Diagram,
  { draw, columns, maxRepairs, turn = false }: TextOptions,
): Promise<TextDrawing> {
  const given = written.asText ?? written;
  const { text: rules } = DIAGRAM_TYPES[given.type];
  const diagram = rules?.asFlowchart ? { ...given, graph: graphOf(given)! } : given;
  const ruler = await rulerFor(labelsOf(diagram));
  const expected = { diagram, columns, ruler };
  const turns = turnsOf(diagram, { turn });
  const untried = rules ? textRepairs({ turns, hasCompact: rules.compact !== undefined }) : [];
  const hopeless = new Set<TextLayout["turn"]>();
  const maxRepairableWidth = MAX_SHRINKAGE * (isLarge(graphOf(diagram)) ? columns : COLUMNS.max);
  const drawOnce = remembering(draw);
  let best = refusal(expected);

  const { output, defects, repairs } = await repairLoop<TextLayout[], TextAttempt>({
    async drawAndCheck(layouts) {
      for (const layout of best && best.text === undefined ? [] : layouts) {
        if (hopeless.has(layout.turn) && !layout.compact) continue;
        const next = await drawLayout(layout, { ...expected, draw: drawOnce });
        if (!best || badness(next, columns) < badness(best, columns)) best = next;
        if (next.defects.length === 0) break;
        if (next.width > maxRepairableWidth) hopeless.add(layout.turn);
      }
      return best!;
    },
    repair({ output }) {
      const next = output.text === undefined ? undefined : untried.shift();
      return next && { action: next.action, detail: next.detail, plan: next.layouts };
    },
  }, { plan: [FIRST_LAYOUT], maxRepairs });

  const outline = turn && defects.length > 0 && drawOutline(diagram, expected);
  const made = output.layout?.turn;
  const advised = output.text ? withTurnAdvice(defects, { diagram, turn }) : defects;
  return {
    files: [
      ...output.text === undefined ? [] : [textFile("mermaid.txt", `${output.text}\n`)],
      ...outline ? [textFile("mermaid.outline.txt", outline)] : [],
    ],
    checks: output.checks,
    repairs: repairs.map((repair) =>
      made && repair.action === "turn" ? { ...repair, detail: describeTurn(diagram, made) } : repair
    ),
    warnings: output.linesShared ? [LINES_SHARED] : [],
    defects: output.text && untried.length > 0 ? advised.map(withBudgetAdvice) : advised,
    environment: { columns, widthRule: WIDTH_RULE },
  };
}

/** For a drawing whose repairs ran out, as they do when its source has spent them. */
function withBudgetAdvice(defect: Finding): Finding {
  if (defect.code !== "too-wide") return defect;
  return { ...defect, remedies: [...defect.remedies ?? [], { option: "maxRepairs" }] };
}

/** Draws each source once. Layouts differ only in wrapping, so short labels give the same source. */
function remembering(draw: DrawAscii): DrawAscii {
  const drawn = new Map<string, ReturnType<DrawAscii>>();
  return (source, options) => {
    const key = `${options.gap} ${source}`;
    return drawn.get(key) ?? drawn.set(key, draw(source, options)).get(key)!;
  };
}

/** The failure of a diagram that is not worth laying out. */
function refusal({ diagram, columns }: ExpectedText): TextAttempt | undefined {
  const long = labelsOf(diagram).find(({ length }) => length > MAX_LABEL_LENGTH);
  if (long) return refused(`${quote(long)} is over ${figure(MAX_LABEL_LENGTH)} characters long.`);
  const graph = graphOf(diagram);
  if (!graph || !isTooDense(graph, columns)) return undefined;
  const message = `The diagram has too many lines for ${columns} columns.`;
  return { checks: [], defects: [textDefect("too-wide", message)], width: Infinity };
}

/** Draws one layout and checks it. */
async function drawLayout(
  layout: TextLayout,
  { draw, ...expected }: ExpectedText & { draw: DrawAscii },
): Promise<TextAttempt> {
  const { diagram, ruler } = expected;
  const { hide, restore } = placeholders(ruler);
  const label = (text: string): string =>
    wrapLabel(text, { ...layout, ruler }).map(hide).join("<br>");
  const { text: rules, maxLayoutWork } = DIAGRAM_TYPES[diagram.type];
  const maxWidth = rules ? undefined : expected.columns;
  const own = ownDrawing(layout, expected);
  const drawn = own
    ? { text: own, linesShared: false }
    : await draw(textSource(diagram, { turn: layout.turn, label }), {
      gap: layout.gap,
      maxWidth,
      maxLayoutWork,
    });
  if ("refusal" in drawn) return refused(drawn.refusal);
  const text = [...titleRows(expected), nameInvisible(restore(drawn.text))].join("\n");
  return { layout, text, linesShared: drawn.linesShared, ...checkText(text, expected) };
}

/** Draws a diagram without Mermaid, if its type or the layout calls for that. */
function ownDrawing(
  { compact }: TextLayout,
  { diagram, ...room }: ExpectedText,
): string | undefined {
  if (!("model" in diagram)) return undefined;
  const [type, chart] = [DIAGRAM_TYPES[diagram.type], chartOf(diagram)];
  if (chart) return drawChart(chart, room);
  return (compact ? type.text?.compact : type.drawText)?.(diagram.model, room);
}

function refused(cause: string): TextAttempt {
  const message = `This cannot be drawn as text. ${cause}`;
  return { checks: [], defects: [textDefect("text-unavailable", message)], width: Infinity };
}

function titleRows({ diagram, columns, ruler }: ExpectedText): string[] {
  const title = titleOf(diagram);
  return title ? [...wrapLabel(title, { width: columns, maxWordWidth: 0, ruler }), ""] : [];
}

/** Ranks an attempt, lower being better: sound, then too wide (by width), then any other defect. */
function badness({ defects, width }: TextAttempt, columns: number): number {
  if (defects.length === 0) return 0;
  return width > columns ? width : Number.MAX_SAFE_INTEGER;
}
