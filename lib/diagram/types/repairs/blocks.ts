// Blocks that are closed too often, too seldom, or with another language's word.
import { change, insertion, isUnder, statementLines } from "../../source/pieces.ts";
import type { FindEdits, SourceLine, SourcePiece } from "../../source/edited_source.ts";

/** One kind of block, such as a subgraph or the body of a class. */
export interface BlockKind {
  opener: RegExp;
  closer: "end" | "}";
  /** Matches a statement that parts the block, and so stands level with its opener: `else`. */
  divider?: RegExp;
  /** Matches a statement that cannot stand in the block, which shows that the block has ended. */
  foreign?: RegExp;
}

interface OpenBlock {
  kind: BlockKind;
  opener: SourceLine;
  /** How many statements it holds, after its last divider. */
  size: number;
  /** Whether its first statement is indented further than its opener. */
  indented: boolean;
}

/** A source's statements: those in the body of a class or an entity, and the rest. */
type BodyLines = Record<"inside" | "outside", SourceLine[]>;

/** Matches a statement that closes a block, in Mermaid or in a language like it. */
export const CLOSER =
  /^(?:\}[;,]?|end(?: ?(?:subgraph|if|alt|opt|loop|par|rect|box|group|state|class))?)$/i;

/**
 * Makes the repair that gives each block one closer, of its own kind. Where closers are missing, a
 * block ends where its indentation does, or at a statement that it cannot hold. If neither shows where,
 * it is left open.
 */
export function closeBlocks(kinds: BlockKind[], statementsIn = statementLines): FindEdits {
  return (source) => {
    const statements = statementsIn(source);
    // In sound source, a word such as `End` or `endLoop` is a name.
    const own = statements.filter(({ text }) =>
      !CLOSER.test(text) || kinds.some(({ closer }) => closer === text)
    );
    const asWritten = pairBlocks(own, { source, kinds, trustIndent: false });
    if (asWritten.guesses === 0) return asWritten.edits;
    const byCount = pairBlocks(statements, { source, kinds, trustIndent: false });
    const byIndent = pairBlocks(statements, { source, kinds, trustIndent: true });
    return (byIndent.guesses <= byCount.guesses ? byIndent : byCount).edits;
  };
}

/** One way to pair openers with closers, and how many closers it adds or removes. */
interface Pairing {
  edits: SourcePiece[];
  /** Infinite, with no edits, if a block has no evident end. */
  guesses: number;
}

const NO_PAIRING: Pairing = { edits: [], guesses: Infinity };

function pairBlocks(
  statements: SourceLine[],
  { source, kinds, trustIndent }: { source: string; kinds: BlockKind[]; trustIndent: boolean },
): Pairing {
  const pairing: Pairing = { edits: [], guesses: 0 };
  const open: OpenBlock[] = [];
  let reached = 0;
  let hasFlatPair = false;

  function close(): void {
    const { opener, kind } = open.pop()!;
    pairing.edits.push(insertion(reached, `\n${opener.indent}${kind.closer}`));
    pairing.guesses++;
  }

  function isOutside({ kind, opener, indented }: OpenBlock, line: SourceLine): boolean {
    const standsLevel = CLOSER.test(line.text) || kind.divider?.test(line.text);
    if (!standsLevel && kind.foreign?.test(line.text)) return true;
    return trustIndent && indented &&
      (standsLevel ? isUnder(opener, line) : !isUnder(line, opener));
  }

  for (const [index, statement] of statements.entries()) {
    while (open.length > 0 && isOutside(open.at(-1)!, statement)) close();
    const block = open.at(-1);
    if (CLOSER.test(statement.text)) {
      // A closer that is indented as the block's contents are is one too many.
      const early = trustIndent && block?.indented && isUnder(statement, block.opener);
      if (!block && endsIndentation(statements, index)) return NO_PAIRING;
      // With no indentation, the odd closer could be this one, or one of an earlier pair.
      const doubles = CLOSER.test(statements[index - 1]?.text ?? "");
      if (!block && !doubles && hasFlatPair) return NO_PAIRING;
      hasFlatPair ||= doubles && block?.indented === false;
      if (block && !early) open.pop();
      else pairing.guesses++;
      pairing.edits.push(...change(statement, block && !early ? block.kind.closer : ""));
    } else if (block?.kind.closer === "}" && /^[^{]*\}$/.test(statement.text)) open.pop();
    else {
      if (block && block.size++ === 0) block.indented = isUnder(statement, block.opener);
      if (block?.kind.divider?.test(statement.text)) block.size = 0;
      const kind = kinds.find(({ opener }) => opener.test(statement.text));
      if (kind) open.push({ kind, opener: statement, size: 0, indented: false });
    }
    reached = statement.end + Number(source[statement.end] === ";");
  }
  while (open.length > 0) {
    const { kind, size, indented } = open.at(-1)!;
    const isEvident = size === 1 || (size > 1 && (kind.foreign || (trustIndent && indented)));
    if (!isEvident) return NO_PAIRING;
    close();
  }
  return pairing;
}

/** Whether a closer ends an indented run. If so, it is sound, and its opener is mistyped. */
function endsIndentation(statements: SourceLine[], index: number): boolean {
  const closer = statements[index]!;
  let level = index - 1;
  while (level >= 0 && isUnder(statements[level]!, closer)) level--;
  return level >= 0 && level < index - 1 && !isUnder(closer, statements[level]!);
}

/** Makes the function that sorts statements by whether they are in a body. Its braces are outside it. */
export function splitAtBraces(
  { opens, closes }: Record<"opens" | "closes", (line: string) => boolean>,
): (source: string) => BodyLines {
  return (source) => {
    const lines: BodyLines = { inside: [], outside: [] };
    let inBody = false;
    for (const line of statementLines(source)) {
      const staysIn: boolean = inBody && !closes(line.text);
      lines[staysIn ? "inside" : "outside"].push(line);
      inBody = inBody ? staysIn : opens(line.text);
    }
    return lines;
  };
}

/** Moves an opening brace that has a line of its own to the end of the line before. */
export function joinBraces(source: string): SourcePiece[] {
  return statementLines(source).flatMap((line, index, lines) =>
    line.text === "{" && index > 0
      ? [{ start: lines[index - 1]!.end, end: line.end, text: " {" }]
      : []
  );
}
