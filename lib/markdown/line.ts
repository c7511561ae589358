/** An open `<details>` element. Never changed, as lines share it. */
export interface Details {
  tag: string;
  /** The `<summary>` element on one line, as far as it has been read. */
  summary: string;
  outer: Details | undefined;
  depth: number;
}

/** A block quote, or a list item. */
export interface Container {
  /** `>`, `>>>`, `-` or `12.` */
  marker: string;
  /** The columns that a line needs to stay inside a list item. Zero for a quote. */
  width: number;
  /** The number that an item of an ordered list shows: one more than the item before it. */
  number?: number;
  /** For a quote that is a GitHub alert, its first line, such as `[!NOTE]`. */
  alert?: string;
}

/** A chat's `>>>`, which quotes the rest of the message with no mark on later lines. */
export const QUOTE_TO_END: Container = { marker: ">>>", width: 0 };

/** Whether the container is a quote that has `>` on each line. */
export function isQuote({ marker }: Pick<Container, "marker">): boolean {
  return marker === ">";
}

/** A fenced block. */
export interface Fence {
  kind: "fence";
  marker: string;
  /** The rest of the opening line. */
  info: string;
  indent: number;
}

/** A table. */
interface Table {
  kind: "table";
  /** The header row and the delimiter row. */
  head: [string, string];
}

/** A block of HTML. */
export interface Html {
  kind: "html";
  /** What ends it. Without one, a blank line does. */
  end: RegExp | undefined;
  /** Text that opens and closes such a block. */
  tags: [open: string, close: string];
}

/** A block that holds lines of text rather than other blocks. */
export type Leaf = Fence | Table | Html | { kind: "paragraph" | "indented" };

/** What a line is. `mark` is a thematic break, or container markers with nothing after them. */
export type Role =
  | "blank"
  | "text"
  | "heading"
  | "underline"
  | "mark"
  | "opener"
  | "code"
  | "closer"
  | "delimiter"
  | "row"
  | "html";

/**
 * One scanned line, which is also all that the scanner needs to read the next.
 *
 *     >   - some text␍␊
 *     ↑   ↑ ↑        ↑ ↑
 *     │   │ content  │ next
 *     │   inner      end
 *     start
 */
export interface Line {
  role: Role;
  /** The text that the offsets are in. */
  source: string;
  start: number;
  /** Past the prefix of the containers that go on from the line before. */
  inner: number;
  /** Past every container marker, and the indentation. */
  content: number;
  end: number;
  next: number;
  /** What is open after this line, outermost first. Shared between lines, so never changed. */
  containers: readonly Container[];
  /** How many of the containers go on from the line before. */
  kept: number;
  /** The block that the line is in. */
  leaf: Leaf | undefined;
  /** Whether it goes on with the block of the line before. */
  continues: boolean;
  /** Whether it holds the marker that ends a fence or a block of HTML. In chat, `code` may. */
  closes: boolean;
  /** For a `text` line that starts a footnote or a link definition, its label, such as `[1]`. */
  defines: string;
  /** Set if it starts a block although it is indented as far as code. */
  overIndented: boolean;
  /** Whether it is a piece of a long line, and not the last. It has no ending then. */
  cut: boolean;
  /** The innermost `<details>` that is open after it. */
  details: Details | undefined;
}

/** The state to scan a document's first line from. */
export const BEGINNING: Line = {
  role: "blank",
  source: "",
  start: 0,
  inner: 0,
  content: 0,
  end: 0,
  next: 0,
  containers: [],
  kept: 0,
  leaf: undefined,
  continues: false,
  closes: false,
  defines: "",
  overIndented: false,
  cut: false,
  details: undefined,
};

/** The state to scan a later line from when nothing is open. A byte order mark is then text. */
export const AFRESH: Line = { ...BEGINNING };

/** The line without its markers, indentation and ending. */
export function contentOf({ source, content, end }: Line): string {
  return source.slice(content, end);
}

/** Where the code on a `code` line ends: before the marker, if the line also closes its fence. */
export function codeEnd({ source, content, end, leaf, closes }: Line): number {
  if (!closes || leaf?.kind !== "fence") return end;
  const code = source.slice(content, end).trimEnd().slice(0, -leaf.marker.length);
  return content + code.trimEnd().length;
}

/** The code on a `code` line, with its indentation and without a closing marker. */
export function codeOf(line: Line): string {
  return line.source.slice(line.inner, codeEnd(line));
}

/** The fence that is still open after this line, if any. */
export function openFence({ leaf, closes }: Line): Fence | undefined {
  return leaf?.kind === "fence" && !closes ? leaf : undefined;
}

/** What a new line needs in front to stay inside these containers. */
export function prefixOf(containers: readonly Container[]): string {
  let prefix = "";
  for (const container of containers) {
    prefix += isQuote(container) ? "> " : " ".repeat(container.width);
  }
  return prefix;
}
