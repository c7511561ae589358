import { spellOutLinks } from "../../destinations/spell_out_links.ts";
import {
  below,
  type Block,
  newBlock,
  positionOf,
  type Prose,
  rowsAsRuns,
} from "../../markdown/document/block.ts";
import {
  inBold,
  plainRun,
  type Run,
  runsByLine,
  STYLE,
  textOf,
} from "../../markdown/inline/run.ts";
import { alignmentOf, cellsOf, paddingBefore } from "../../markdown/table.ts";
import type { Ruler } from "../../text/ruler.ts";
import { simpleRuler } from "../../text/ruler_for.ts";
import { lengthOf } from "../pack/draft.ts";
import type { Route } from "../target.ts";

type Table = Block & { kind: "table" };

// Padding and labels repeat in every row, so a small input could make a vast output. A call may
// write this much, which fills 500 Discord messages, and four times what its tables had.
const SPARE_LENGTH = 1_000_000;
const MAX_GROWTH = 4;
const GAP = "  ";
const LINE_BREAK = "; ";

/** Redraws one call's tables, for a destination that cannot draw them. */
export class Tables {
  /** It must suit the next table's cells. */
  ruler: Ruler = simpleRuler;
  readonly #route: Route;
  #spare = SPARE_LENGTH;

  constructor(route: Route) {
    this.#route = route;
  }

  mustRedraw(block: Block): block is Table {
    const { adapt, destination: { tables, maxTableColumns = Infinity } } = this.#route;
    return block.kind === "table" && adapt && (!tables || block.rows[0]!.length > maxTableColumns);
  }

  /** Returns a table as aligned text if that fits the width, and otherwise as a record for each row. */
  redraw(table: Table): Block[] {
    this.#spare += MAX_GROWTH * (lengthOf(table) + table.rows.length);
    const columns = table.nesting.reduce((left, { width }) => left - width, this.#route.columns);
    const blocks = aligned(table, { columns, maxLength: this.#spare, ruler: this.ruler }) ??
      records(table, { columns, maxLength: this.#spare }) ?? asRows(table);
    for (const block of blocks) this.#spare -= lengthOf(block);
    blocks.at(-1)!.origins = table.origins;
    return blocks;
  }
}

/**
 * A part that starts inside repeats the header and its rule.
 *
 *     Name   Size
 *     -----  ----
 *     alpha     3
 */
function aligned(
  table: Table,
  { columns, maxLength, ruler }: { columns: number; maxLength: number; ruler: Ruler },
): Block[] | undefined {
  const { rows, delimiter, uses } = table;
  const widths: number[] = [];
  const cells: string[][] = [];
  for (const row of rows) {
    cells.push(row.map(({ runs }) => cellText(runs)));
    for (const [column, cell] of cells.at(-1)!.entries()) {
      widths[column] = Math.max(widths[column] ?? 1, ruler.width(cell));
      if (widths[column] > columns) return undefined;
    }
  }
  const width = widths.reduce((sum, each) => sum + GAP.length + each, -GAP.length);
  if (width > columns || width * rows.length > maxLength) return undefined;

  const alignments = cellsOf(delimiter).map(alignmentOf);
  const pad = (cell: string, column: number): string => {
    const spare = widths[column]! - ruler.width(cell);
    const before = paddingBefore(spare, alignments[column] ?? "left");
    return " ".repeat(before) + cell + " ".repeat(spare - before);
  };
  const [header, ...body] = cells.map((row) => row.map(pad).join(GAP).trimEnd());
  const caption = `${header}\n${widths.map((each) => "-".repeat(each)).join(GAP)}`;
  const code = [caption, ...body].join("\n");
  const sections = [{ start: 0, end: code.length, caption }];
  const report = { repairs: [{ action: "align-table", detail: "Drew a table as aligned text." }] };
  return [
    newBlock({ ...positionOf(table), uses, kind: "code", language: "", code, sections, report }),
  ];
}

/**
 * What a cell says in a fence, where there are no styles or links.
 *
 *     **`ls`** [manual](https://a.example)  →  ls manual (https://a.example)
 */
function cellText(runs: Run[]): string {
  return runsByLine(spellOutLinks(runs)).map((line) =>
    line.map(({ text, styles }, index) => {
      // Without its line, struck text would say the opposite of what was meant.
      const endsStrike = styles & ~(line[index + 1]?.styles ?? 0) & STYLE.strike;
      return endsStrike ? `${text} (struck out)` : text;
    }).join("")
  ).join(LINE_BREAK).replaceAll("\t", " ");
}

/**
 * A row is kept in one message. An empty cell is left out, unless its label would then be nowhere.
 *
 *     **Name:** alpha
 *     - **Size:** 3
 */
function records(
  table: Table,
  { columns, maxLength }: { columns: number; maxLength: number },
): Block[] | undefined {
  const [header = [], ...body] = table.rows.map((row) => row.map(onOneLine));
  const unused = header.map((label, column) =>
    label.length > 0 && !body.some((row) => row[column]?.length)
  );
  const blocks: Block[] = [];
  const inside = below(table);
  const item = {
    marker: "-",
    opens: true,
    width: 2,
    depth: (table.nesting.at(-1)?.depth ?? -1) + 1,
    count: undefined,
    mended: false,
  };
  for (const [index, row] of (body.length > 0 ? body : [[]]).entries()) {
    const first = blocks.length;
    for (let column = 0; column < Math.max(row.length, index === 0 ? header.length : 0); column++) {
      const value = row[column]?.length
        ? row[column]!
        : index === 0 && unused[column] && [plainRun("–")];
      if (!value) continue;
      const runs = labelled(value, { label: header[column], column });
      const position = blocks.length > first ? { ...inside, nesting: [...inside.nesting, item] } : {
        ...inside,
        nesting: first === 0 ? table.nesting : inside.nesting,
        spaced: first > 0 || table.spaced,
      };
      blocks.push(
        newBlock({ ...position, kind: "paragraph", runs, keepWhole: true, keepWithNext: true }),
      );
      if ((maxLength -= textOf(runs).length) < 0) return undefined;
    }
    if (blocks.length > first) blocks.at(-1)!.keepWithNext = false;
  }
  if (blocks.length === 0) return undefined;
  const detail = `Drew a table wider than ${columns} columns as labelled lists.`;
  Object.assign(blocks[0]!, {
    uses: table.uses,
    report: { repairs: [{ action: "list-table", detail }] },
  });
  return blocks;
}

function labelled(
  value: Run[],
  { label, column }: { label: Run[] | undefined; column: number },
): Run[] {
  // An empty corner says that the first column names the rows.
  if (column === 0 && !label?.length) return inBold(value);
  const name = label?.length
    ? label.map((run) => ({ ...run, styles: 0 }))
    : [plainRun(`Column ${column + 1}`)];
  const colon = textOf(name).endsWith(":") ? [] : [plainRun(":")];
  return [...inBold([...name, ...colon]), plainRun(" "), ...value];
}

function onOneLine({ runs }: Prose): Run[] {
  return runsByLine(runs).flatMap((line, index) =>
    index > 0 ? [plainRun(LINE_BREAK), ...line] : line
  );
}

function asRows(table: Table): Block[] {
  const { rows, uses } = table;
  const runs = rowsAsRuns(rows.map((row) => row.map((cell) => ({ runs: onOneLine(cell) }))));
  const message = "A table is sent as plain rows, since its labels would be repeated a million " +
    "characters over. Send fewer rows at once.";
  const report = { warnings: [{ code: "tables-too-large", message }] };
  return [newBlock({ ...positionOf(table), uses, kind: "paragraph", runs, report })];
}
