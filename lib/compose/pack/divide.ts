import { spellOutLinks } from "../../destinations/spell_out_links.ts";
import {
  below,
  type Block,
  type Code,
  isProse,
  newBlock,
  type Placement,
  type Prose,
  rowsAsRuns,
  TOP,
} from "../../markdown/document/block.ts";
import { readLinkDefinition } from "../../markdown/document/definitions.ts";
import { isElement } from "../../markdown/inline/html_elements.ts";
import { readProse } from "../../markdown/inline/parse_inline.ts";
import { plainRun, type Run, sliceRuns, STYLE, textOf } from "../../markdown/inline/run.ts";
import { labelKey } from "../../markdown/label_key.ts";
import { insideLine } from "../../split/cut_plain.ts";
import { markdownCutter } from "../../split/markdown/cut_markdown.ts";
import { lastTenth, wordBoundary } from "../../text/boundaries.ts";
import { UNITS } from "../../text/units.ts";
import type { Route } from "../target.ts";
import { bodyOf, lengthOf } from "./draft.ts";

/** Where to divide a block, in the characters of `lengthOf`. */
interface DivideAt {
  /** The most that the head may have, and the least that is worth a better boundary. */
  length: number;
  floor?: number;
  /** Whether a line of code or a word may be cut, if there is no other place. */
  force: boolean;
  route: Route;
}

/** A block in two. */
export interface Divided {
  head: Block;
  rest: Block;
}

/** The contents of a block's two pieces. */
type Halves = Record<keyof Divided, Partial<Block>> | undefined;

/** Divides a block at its best boundary. Runs carry their styles, so no mark is closed or reopened. */
export function divide(block: Block, at: DivideAt): Divided | undefined {
  const halves = block.kind === "code"
    ? divideCode(block, at)
    : block.kind === "table"
    ? divideTable(block, at)
    : (block.kind === "paragraph" || block.kind === "heading") && !block.attachments
    ? divideProse(block, at)
    : undefined;
  if (!halves) return undefined;
  const common = { ...block, typed: undefined, keepWhole: false, defines: undefined };
  const head = {
    ...common,
    unfinished: true,
    keepWithNext: false,
    ...halves.head,
  } as Block;
  const rest = {
    ...common,
    ...below(block),
    task: undefined,
    continues: "",
    ...halves.rest,
  } as Block;
  // Only the slices that lie wholly in the head are its own.
  const { origins = [] } = block;
  let count = origins.length;
  for (let left = lengthOf(rest); count > 0 && left > 0;) {
    left -= origins[--count]!.length ?? Infinity;
  }
  [head.origins, rest.origins] = [
    count > 0 ? origins.slice(0, count) : undefined,
    origins.slice(count),
  ];
  return { head: withOwnUses(head), rest: withOwnUses(rest) };
}

/** Returns two slices of a block as one, or undefined if the second does not go on from the first. */
export function join(first: Block | undefined, second: Block): Block | undefined {
  const { continues, unfinished } = second;
  if (continues === undefined || first?.kind !== second.kind) return undefined;
  const joined = {
    ...first,
    unfinished,
    uses: first.uses && second.uses ? [...first.uses, ...second.uses] : first.uses ?? second.uses,
    typed: first.typed && second.typed &&
      {
        ...second.typed,
        gap: first.typed.gap,
        text: first.typed.text + second.typed.gap + second.typed.text,
      },
  };
  if (joined.kind === "code" && second.kind === "code") joined.code += continues + second.code;
  else if (joined.kind === "table" && second.kind === "table") {
    joined.rows = [...joined.rows, ...second.rows.slice(1)];
  } else if (joined.kind === "paragraph" && second.kind === "paragraph") {
    joined.runs = [...joined.runs, ...continues ? [plainRun(continues)] : [], ...second.runs];
    joined.markdown = joined.markdown && second.markdown &&
      joined.markdown + continues + second.markdown;
  } else return undefined;
  const length = lengthOf(joined) - lengthOf(first);
  const added = second.origins?.map((origin) => ({ length, ...origin })) ?? [];
  return { ...joined, origins: [...first.origins ?? [], ...added] };
}

/**
 * Returns what to send in place of a block of which nothing fits in an empty message: first the block
 * without what is repeated round it, and then its bare text. Undefined if it is bare already.
 */
export function stripped(block: Block): Block[] | undefined {
  const bare = { ...block, ...TOP, typed: undefined, uses: undefined, defines: undefined };
  if (block.nesting.length + block.folds.length > 0 || block.uses) return [bare];
  if (bare.kind === "code") return bare.sections ? [{ ...bare, sections: undefined }] : undefined;
  if (bare.kind === "table") {
    const [header = [], first = [], ...others] = bare.rows;
    const text = newBlock({ kind: "paragraph", runs: rowsAsRuns([header, first]) });
    return others.length > 0
      ? [text, { ...bare, rows: [header, ...others] }]
      : [{ ...text, origins: bare.origins }];
  }
  if (bare.kind === "definition") {
    return [{ ...bare, kind: "paragraph", runs: [plainRun(bare.markdown)] }];
  }
  if (!isProse(bare) || bare.attachments) return undefined;
  // White space that is longer than a message cannot be cut into messages.
  const text = textOf(spellOutLinks(bare.runs)).replace(
    /\s{2,}/g,
    (gap) => gap.includes("\n") ? "\n" : " ",
  );
  const isBare = bare.kind === "paragraph" && bare.markdown === undefined &&
    text === textOf(bare.runs) &&
    bare.runs.every(({ href, kind, styles }) => !href && !kind && !styles);
  const runs = [plainRun(text)];
  return isBare ? undefined : [{ ...bare, kind: "paragraph", runs, markdown: undefined }];
}

function divideCode(
  { code, sections, offset = 0 }: Code,
  { length, floor = 0, force, route }: DivideAt,
): Halves {
  const edge = Math.min(length, code.length - 1);
  let cut = code.lastIndexOf("\n", edge - 1) + 1;
  // A section that fits in a message moves whole, and a heading never ends one.
  for (
    const { start, end, caption }
      of sections?.filter(({ start, end }) => start < offset + cut && offset + cut < end)
        .reverse() ?? []
  ) {
    const isHeading = caption.endsWith(code.slice(Math.max(start - offset, 0), cut).trimEnd());
    const fitsWhole = end - start + caption.length < 0.85 * route.limit && start - offset >= floor;
    if (start >= offset && (isHeading || (fitsWhole && start > offset))) cut = start - offset;
  }
  const midLine = cut <= floor ||
    (route.dialect.read !== undefined && code.slice(0, cut).trim() === "");
  const mustCut = length > route.limit / 4 && !code.slice(0, route.limit).includes("\n");
  if (midLine && !force && !(mustCut && code.length > route.limit)) return undefined;
  if (midLine) cut = insideLine(code, edge).used;
  if (cut === 0) return undefined;
  return {
    head: { code: code.slice(0, cut) },
    rest: { code: code.slice(cut), offset: offset + cut, midLine: code[cut - 1] !== "\n" },
  };
}

function divideTable(table: Block & { kind: "table" }, { length }: DivideAt): Halves {
  const { rows } = table;
  let count = 0;
  for (let used = 0; count < rows.length - 1; count++) {
    used += lengthOf({ ...table, rows: [rows[count]!] });
    if (used > length) break;
  }
  if (count < 2) return undefined;
  const [head, rest] = [rows.slice(0, count), [rows[0]!, ...rows.slice(count)]];
  return { head: { rows: head }, rest: { rows: rest, midLine: false } };
}

function divideProse(block: Block & Prose, at: DivideAt): Halves {
  const { runs } = block;
  const text = textOf(runs);
  if (block.markdown !== undefined) {
    const halves = divideTyped(block, at);
    // The splitter knows only CommonMark's marks. If it has parted another pair, the runs are cut.
    const marksIn = (text: string): number => text.match(/[*_~]/g)?.length ?? 0;
    if (!halves || marksIn(textOf([...halves.head.runs, ...halves.rest.runs])) <= marksIn(text)) {
      return halves;
    }
  }
  const edge = Math.min(at.length, text.length - (text.endsWith("\n") ? 2 : 1));
  const floor = at.floor ?? 0;
  const line = text.lastIndexOf("\n", edge) + 1;
  const locked = lockedOffsets(runs);
  const cut = (line > (at.floor ?? 0.75 * edge) && !locked(line) ? line : undefined) ??
    wordBoundary(text, { floor: lastTenth(0, edge), edge, locked, sentences: true }) ??
    wordBoundary(text, { floor: Math.max(floor, edge / 2), edge, locked }) ??
    (at.force ? wordBoundary(text, { floor, edge, locked }) ?? insideLine(text, edge).used : 0);
  if (text.slice(0, cut).trim() === "" || text.slice(cut).trim() === "") return undefined;
  const [head, rest] = [sliceRuns(runs, 0, cut), sliceRuns(runs, cut)];
  const midLine = text[cut - 1] !== "\n";
  return {
    head: { runs: head, markdown: undefined },
    rest: { runs: rest, markdown: undefined, midLine },
  };
}

/** A cut should not fall inside a link, an address, a formula, a mention or a code span. */
function lockedOffsets(runs: readonly Run[]): (offset: number) => boolean {
  const ranges: [start: number, end: number][] = [];
  let at = 0;
  for (const { text, href, kind, styles } of runs) {
    if (href !== undefined || kind || styles & STYLE.code) ranges.push([at, at + text.length]);
    at += text.length;
  }
  return (offset) => ranges.some(([start, end]) => start < offset && offset < end);
}

/** Markdown that is sent as typed is cut by the splitter, which closes and reopens its marks. */
function divideTyped(
  { markdown = "", uses = [] }: Block & Prose,
  { length, route }: DivideAt,
): { head: Prose; rest: Prose & Placement } | undefined {
  const view = { rest: "none", unit: UNITS.utf16 } as const;
  const cutter = markdownCutter({ chatRules: false, countsItems: true });
  const head = cutter({ ...view, text: markdown, room: Math.min(length, markdown.length - 1) });
  if (typeof head === "string" || head.text === "") return undefined;
  const text = markdown.slice(head.used);
  const rest = head.next({ ...view, text, room: 2 * markdown.length + 64 });
  if (typeof rest === "string" || rest.used < text.trimEnd().length || rest.text === "") {
    return undefined;
  }

  const references = Object.create(null);
  for (const block of uses.map((each) => each.block())) {
    const link = block.kind === "definition" ? readLinkDefinition(block.markdown) : undefined;
    if (link) references[labelKey(link.label)] = { href: link.href, title: "" };
  }
  const options = { ...route.syntax, references, labelFor: String, isHtml: isElement(markdown) };
  const prose = (markdown: string): Prose => ({
    runs: readProse(markdown, options).runs,
    markdown,
  });
  const midLine = !/\n[ \t]*$/.test(markdown.slice(0, head.used)) && text[0] !== "\n";
  return { head: prose(head.text.trimEnd()), rest: { ...prose(rest.text), midLine } };
}

/** A piece needs only the definitions that it names. */
function withOwnUses(block: Block): Block {
  if (!block.uses) return block;
  const named = labelKey(bodyOf(block).replaceAll("[^", "["));
  const uses = block.uses.filter(({ label }) =>
    named.includes(`[${labelKey(label.replace(/^\^/, ""))}]`)
  );
  return { ...block, uses: uses.length > 0 ? uses : undefined };
}
