import type { OwnChart } from "../chart/chart.ts";
import type { Datum, Marks } from "../chart/datum.ts";
import type { WrittenSettings } from "../chart/settings.ts";
import type { Graph } from "../source/graph.ts";
import type { PicturePlan } from "../picture/plan.ts";
import type { FindEdits, SourceDefect, SourcePiece } from "../source/edited_source.ts";
import type { ParsedSource } from "../source/parse.ts";
import type { TextRoom } from "../text/wrap_label.ts";

/**
 * Everything that is particular to one type of diagram. Only `headers` and `contents` are required.
 * `Model` is what Mermaid's parser gives for the type.
 */
export interface DiagramType<Model = object> {
  /** The words that a source of this type may begin with. Messages recommend the first. */
  headers: [string, ...string[]];
  /** Counts what a diagram holds, and says what a drawing of it must show. */
  contents(model: Model, source: string): DiagramContents;
  /** The largest diagram that is drawn. By default 200 nodes and 500 edges. */
  maxSize?: DiagramLimit;
  /** Says why a diagram within `maxSize` would still take too long to lay out as a picture. */
  tooSlowAsPicture?(model: Model): string | undefined;
  /** Mermaid's own bound on the steps of a layout, where its default takes too long. */
  maxLayoutWork?: number;
  /** How Mermaid 11, which GitHub runs, falls short: it lacks the type, wants `-beta`, or has a limit. */
  mermaid11?: { missing?: true; needsBeta?: true; maxEdges?: number };

  /**
   * Words of the syntax that the model leaves out, in lower case with spaces between. They are not
   * lost text. `o` and `x` are the marks of a link, and may touch an id.
   */
  keywords?: string;
  /** Matches longer stretches of syntax that the model leaves out. It has the `g` flag. */
  syntax?: RegExp;
  /** Matches the type's own ways to link or load, which are removed. It has the `g` flag. */
  outside?: RegExp;
  /** Picks from written configuration what the parse depends on, which stays in the source. */
  neededConfig?(written: string): object | undefined;
  /** An icon is one of the drawings that Mermaid has built in, so naming one loads nothing. */
  drawsIcons?: true;
  /** The header may state a direction, as in `flowchart LR`. */
  directionInHeader?: true;
  /** `title Text` is a statement of this type. In other types it is moved to front matter. */
  titleStatement?: true;
  /** Mermaid leaves the front matter's title out of this type's picture, so it is added above. */
  untitled?: true;
  /** A `// comment` is valid, and is drawn. In other types it is repaired to `%% comment`. */
  drawsComments?: true;
  /** Its texts are data, so a `$$` in one opens no formula. */
  holdsData?: true;
  /** The header may end with a colon, as in `gitGraph:`. */
  colonInHeader?: true;
  /** The type has no `style` or `classDef` statements, so they are removed. */
  unstyled?: true;
  /** A `class` statement declares something that is drawn. In other types it applies a style. */
  declaresClasses?: true;
  /** Mermaid reads every label as Markdown, so a label may hold emphasis or a link. */
  markdownLabels?: true;

  /** How errors in the source are repaired. */
  repairs?: SourceRepairs;
  /** Finds labels that are in the source and its parse, but that Mermaid would not draw. */
  lostLabels?(model: Model, parsed: ParsedSource): SourceDefect[];
  /**
   * Colour tells its series or branches apart: as outlines with tinted fills, or solid. In other
   * types every node has the same colour.
   */
  series?: "tinted" | "solid";
  /** Matches the paths of the settings that give its series' colours or its numbers' format. */
  keptSettings?: RegExp;
  /** The chart that we draw as its picture, in place of Mermaid's. */
  chart?(model: Model, written: { source: string; settings: WrittenSettings }): OwnChart;
  /** Says what marks its values must have, in a picture that Mermaid draws. */
  data?(model: Model, marks: Marks): Datum[];
  /** Edits of the source for a picture, where Mermaid would misdraw a value or hide its mark. */
  corrections?(model: Model, source: string): SourcePiece[];
  /** Mermaid labels a row of ticks, of which a repair may keep every few. */
  hasTicks?: true;
  /** Mermaid puts labels under points, and a repair may move them to another side. */
  labelsPoints?: true;
  /** The type's section of Mermaid's configuration, for a picture. A graph's `model` is empty. */
  settings?(plan: PicturePlan, model: Model): MermaidSection;
  /** Draws the type as text within a width, in place of Mermaid. A `chart` needs none. */
  drawText?(model: Model, room: TextRoom): string;
  /** How the type is fitted as text. Without this, Mermaid is given the width and fits it itself. */
  text?: TextRules<Model>;
}

/** What the parser of one of Mermaid's plugins makes of a source. Only a plugin's type is imported. */
export type ModelOf<Plugin extends { parse(...args: never[]): { model?: unknown } }> = NonNullable<
  ReturnType<Plugin["parse"]>["model"]
>;

/** A source, the row of its type, and what the parser made of it. */
export interface TypedSource<Parsed = ParsedSource> {
  source: string;
  type: DiagramType;
  parsed: Parsed;
}

/** How much a diagram holds. Messages, transitions and relations count as edges. */
export interface DiagramSize {
  nodes: number;
  edges: number;
}

/** The most that a diagram may hold, and what its type calls the two, if not nodes and edges. */
export interface DiagramLimit extends DiagramSize {
  nouns?: [node: string, edge?: string];
}

/**
 * What a drawing must show: its `texts` as a reader should see them, title aside, or else a `graph`,
 * with which shapes, edges and arrowheads are checked as in a flowchart. Unless it gives a size, each
 * text counts as a node.
 */
type DiagramContents = (Partial<DiagramSize> & { texts: string[] }) | { graph: Graph };

/** The repairs and checks that work on a source's text, before it is parsed. They run in order. */
export interface SourceRepairs {
  correctSyntax?: FindEdits[];
  /** Removes quotes that are meant as syntax and would be drawn. It spends no repair. */
  unquote?: FindEdits;
  renameIds?: FindEdits;
  escapeLabels?: FindEdits;
  /** A correction that could harm sound source, so it is made only if the source does not parse. */
  lastResort?: FindEdits;
  /** What Mermaid 13 draws and Mermaid 11, which GitHub runs, fails on. */
  breaksMermaid11?: { find: FindEdits; hint: string }[];
  /** Gives a defect if the source would take the parser too long. */
  checkCost?(source: string): SourceDefect | undefined;
  /** Finds what Mermaid would probably misread, and has no single obvious repair. */
  ambiguities?(source: string): SourceDefect[];
}

/** How one type of diagram is drawn as text. */
interface TextRules<Model> {
  /** Finds the labels that may be wrapped, without their quotes. A graph's all may be. */
  labels?(source: string): SourcePiece[];
  /** The type has `direction` statements, which a repair may add or change. */
  turns?: true;
  /** The diagram's boxes and lines, which show whether it could fit, and make its outline. */
  graph?(model: Model): Graph;
  /** Its `graph` is drawn as a flowchart, which can be fitted where Mermaid's drawing cannot. */
  asFlowchart?: true;
  /** Draws the diagram within a width, where Mermaid's own drawing is too wide. */
  compact?(model: Model, room: TextRoom): string;
  /** Lists what the diagram holds, for a type that has no `graph`. */
  outline?(model: Model): OutlineEntry[];
  /** The type's section of Mermaid's configuration, given the lengths to use, in pixels. */
  settings?(lengths: { nodeSpacing: number; wrappingWidth: number }): MermaidSection;
}

/** One item of a diagram's outline. Its text may have several lines, which all follow its mark. */
export interface OutlineEntry {
  depth: number;
  mark?: string;
  text: string;
}

/** Mermaid's settings for one type of diagram, such as `{ nodeSpacing: 44 }`. */
export type MermaidSection = Record<string, unknown>;

/** Counts what a diagram holds. */
export function sizeOfContents(contents: DiagramContents): DiagramSize {
  if ("graph" in contents) {
    return { nodes: contents.graph.nodes.length, edges: contents.graph.edges.length };
  }
  return { nodes: contents.nodes ?? contents.texts.length, edges: contents.edges ?? 0 };
}
