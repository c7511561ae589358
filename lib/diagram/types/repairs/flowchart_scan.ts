import type { SourceDefect, SourceLine, SourcePiece } from "../../source/edited_source.ts";
import {
  change,
  codeLines,
  insertion,
  lineIn,
  matches,
  pieceAt,
  respelt,
  trimmed,
  unquoted,
} from "../../source/pieces.ts";
import { CLOSER } from "./blocks.ts";
import { readLink, type WrittenLink } from "./flowchart_links.ts";
import { readShape } from "./flowchart_shape.ts";
import { SUBGRAPH_HEADINGS } from "./flowchart_subgraph.ts";

/** The positions of a flowchart's ids and labels, and the errors found among them. */
export interface FlowchartScan {
  source: string;
  statements: SourceLine[];
  nodes: NodeMention[];
  /** Each subgraph's id, or its title if it has no id. */
  subgraphs: SourcePiece[];
  /** The ids and class names in `style`, `class` and `:::`. */
  references: SourcePiece[];
  labels: ScannedLabel[];
  /** The edits that correct errors of syntax whose meaning is obvious. */
  corrections: SourcePiece[];
  /** What Mermaid would probably misread, and has no single obvious correction. */
  ambiguities: SourceDefect[];
}

/** A node's id, which is empty for a shape that has none. */
interface NodeMention extends SourcePiece {
  labelled: boolean;
  /** A link that touches the id and ends in what may be its first letter: `dev---ops`. */
  touchingLink?: string;
  /** The ids of the subgraphs around it. */
  within: SourcePiece[];
}

/** A label as it is written, with its quotes if it has any. */
export interface ScannedLabel extends SourcePiece {
  /** Matches what only a quoted label may hold in this place. */
  needsQuotes: RegExp;
  /** The id of the node or subgraph that it labels. */
  owner?: SourcePiece;
  /** The node's `@{…}` data, if the label is written there. */
  data?: string;
}

const IN_BRACKETS = /[()[\]{}|"@]|^[/\\-]|~~~/;
const IN_TITLE = /[^\p{L}\p{N}\s_.:/&'!?+*#-]|--|-\.|\b(?:end|class|style|graph|click|call)\b/u;

const ID =
  /(?:@(?=\w))?(?:(?!\\n)[^\s[\](){}<>|"&;:@=~.%,：；｜←→↔⇒⟶➔—–-]|(?:[-.:&,]|::)(?=[\p{L}\p{N}_])|@(?=\w))+/uy;
// The rest of a name such as `Load Balancer`, which a link, a label or the statement's end follows.
const MORE_WORDS =
  /(?: [\p{L}\p{N}_]+(?:[-./'’][\p{L}\p{N}_]+)*){1,8}(?<! [xo](?=[-=]))[?!]?(?= ?[[({](?!$)|[ \t]*(?:$|;)|[ \t]*(?:<?--|==|-\.|->)|[ \t]+& )/muy;
// Brackets that belong to a name, and are no shape: `Parser (fast)`, `parse()`.
const ASIDE = / \([^"()[\]\n]+\)(?!\))|\(\)(?!\))/y;
const QUOTED_NAME = /"[^"\n]{1,200}"/y;
const WORDLESS =
  /%%\{(?:[^%]|%(?!%))*\}%%|%%.*|accDescr\s*\{[^}]*\}?|acc(?:Title|Descr)\s*:.*|direction[ \t]+\w\w\b/y;
const DIRECTION = /(?:direction:|graph|flowchart)(?= +(?:TB|TD|BT|LR|RL);?[ \t]*$)/my;
const STYLING = /(?:style|classDef|class|linkStyle|click)[ \t]+[^\s[({&=<~.-]/y;
const BARE_TITLE = /(?:"[^"\n]*"|[&#]\w+;|[^\n;%]|(?<! )%|%(?!%))*/y;
const COMMENT = /[ \t]*(?:;[ \t]*)?(?:%%|\/\/|(?<=\s)(?:[%#](?= )|\/\*|<!--))/y;
const STATEMENT_END = new RegExp(`[ \\t]*(?:$|[;；]|,$|\\\\n)|${COMMENT.source}`, "my");
const END = /(?:end(?: [\w ]+|:::\w+)?|\w+(?: \w+)?|\})(?=[ \t]*(?:$|;|%%|\/\/|\\n))/my;
// A label after a link's last node, as other types have it.
const TRAILER = /[ \t]*(?:(?::[ \t]?|：)(?!:|.*(?:--|==|\.-|%%|;.))[^\n|]+|\|[^\n|]+\|;?)$/my;

const DATA_LABEL = /(?<=\blabel: *)(?:"[^"]*"|'[^'\n]*'(?= *[,}\n]))/g;
const REST = /[^\n]*/y;

const UNFINISHED = "This link is not finished. Write it as `A -- text --> B`.";
const ONE_MARK = "Mermaid draws a mark at the start of a link only if the end has the same. " +
  "Turn the link round, or give both ends the mark.";

/**
 * Reads a flowchart more forgivingly than Mermaid does, only to learn what to repair: the meaning
 * always comes from Mermaid's parse. What it cannot follow it leaves alone.
 */
export function scanFlowchart(source: string): FlowchartScan {
  const scan: FlowchartScan = {
    source,
    statements: [],
    nodes: [],
    subgraphs: [],
    references: [],
    labels: [],
    corrections: [],
    ambiguities: [],
  };
  const hasEnd = /\bend\b/.test(source);
  let within: SourcePiece[] = [];
  let at = codeLines(source)[0]?.start ?? 0;

  function take(pattern: RegExp): SourcePiece | undefined {
    pattern.lastIndex = at;
    const text = pattern.exec(source)?.[0];
    if (text === undefined) return undefined;
    at += text.length;
    return pieceAt(at - text.length, text);
  }

  function sees(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    return pattern.test(source);
  }

  function correct(piece: SourcePiece | undefined, intended: string): SourcePiece | undefined {
    if (piece) scan.corrections.push(...change(piece, intended));
    return piece;
  }

  function statement(): void {
    if (take(WORDLESS)) return;
    if (correct(take(/[#%](?= )|\/\/|\/\*(?=.*\*\/)|<!--(?=.*-->)/y), "%%")) take(REST);
    else if (correct(take(DIRECTION), "direction")) take(/ +\w+/y);
    else if (closesSubgraph()) within = within.slice(0, -1);
    else if (correct(take(/subgraph(?=[ \t]+(?![-=&]))/iy), "subgraph")) subgraph();
    else if (sees(STYLING)) styling();
    else chain();
  }

  function closesSubgraph(): boolean {
    const start = at;
    const word = take(END);
    // `End` may be a node, so it closes a subgraph only in a source that has no `end`.
    const closes = word && (/^end\b/.test(word.text) ||
      (within.length > 0 && CLOSER.test(word.text) && (!hasEnd || word.text === "}")));
    if (closes) correct(word, "end");
    else at = start;
    return Boolean(closes);
  }

  function styling(): void {
    const line = take(/(?:"[^"\n]*"|[^\n;%]|%(?!%))*/y)!;
    const [keyword, ...words] = matches(line, /\S+/g);
    const names = { linkStyle: 0, class: words.length }[keyword!.text] ?? 1;
    for (const word of words.slice(0, names)) scan.references.push(...matches(word, /[^,]+/g));
    if (keyword!.text !== "class") return;
    for (const gap of matches(line, /, +(?=\S+ +\S)| +$/g)) correct(gap, gap.text.trim());
  }

  function subgraph(): void {
    const start = take(/[ \t]+/y)!.end;
    const whole = trimmed(take(BARE_TITLE)!);
    correct(whole, respelt(whole.text, SUBGRAPH_HEADINGS));
    at = start;
    // Mermaid lets the id before a title have spaces.
    const id = take(/[\p{L}\p{N}_]+(?: [\p{L}\p{N}_]+)+(?= ?\[)/uy) ?? take(ID);
    const hasId = id &&
      (sees(/[ \t]*\[/y) || (sees(STATEMENT_END) && !/&|[^\P{P}\p{ASCII}]/u.test(id.text)));
    // The parser refuses deeper nesting than this.
    within = [...within.slice(-100), hasId ? id : whole];
    scan.subgraphs.push(hasId ? id : whole);
    if (hasId) {
      scan.references.push(id);
      if (take(/[ \t]*(?=\[)/y)) shape(id);
    } else {
      scan.labels.push({ ...whole, needsQuotes: IN_TITLE });
      at = whole.end;
    }
  }

  function shape(owner: SourcePiece): void {
    const found = readShape(source, at);
    if (found) {
      scan.labels.push({ ...found.label, needsQuotes: IN_BRACKETS, owner });
      scan.corrections.push(...found.corrections ?? []);
    } else {
      scan.ambiguities.push(
        syntaxDefect("This label is not closed. Add its bracket or quote.", at),
      );
    }
    // After an unclosed label, text cannot be told from syntax, so the scan ends.
    at = found?.end ?? source.length;
  }

  /** Reads an id, or what was written in place of one: several words, text in quotes, or nothing. */
  function name(): SourcePiece | undefined {
    const id = take(ID);
    if (!id) return take(QUOTED_NAME) ?? take(/(?=[[({])/y);
    // In `a --> b:two words`, the colon opens a label.
    const [beforeColon] = id.text.split(/(?<!:):(?!:)/);
    if (beforeColon !== id.text && sees(MORE_WORDS)) at = id.start + beforeColon!.length;
    else if (/[^!-/]/.test(id.text)) take(MORE_WORDS);
    return pieceAt(id.start, source.slice(id.start, at));
  }

  function node(touchingLink?: string): boolean {
    const id = name();
    if (!id) return false;
    const aside = (sees(/\(/y) || /^\p{Lu}\p{Ll}{2}\D*$| /u.test(id.text)) && id.text &&
      take(ASIDE);
    if (aside) correct(aside, `["${id.text}${aside.text}"]`);
    const early = take(/:::[\w-]+(?=[[({])/y);
    correct(take(/[ \t]+(?=[[({])/y), "");
    // In `x-->y` the `x` would be a mark on a link from the line above.
    if (/^[xo]$/.test(id.text) && sees(/--|==|-\./y)) correct(id, `${id.text} `);
    let labelled = sees(/[[({>]/y);
    if (labelled) shape(id);
    const data = take(/@\{(?:"[^"]*"|(?<=: *)'[^'\n]*'|[^"{}])*\}/y);
    for (const label of matches(data ?? [], DATA_LABEL)) {
      scan.labels.push({ ...label, needsQuotes: IN_BRACKETS, owner: id, data: data!.text });
      labelled = true;
    }
    if (early) scan.corrections.push(...change(early, ""), insertion(at, early.text));
    const mark = take(labelled ? / *::+ *(?=\w)/y : / *::: *(?=\w)/y);
    const styleClass = correct(mark, ":::") && take(ID);
    if (styleClass) scan.references.push(styleClass);
    // A node takes one class in this way, and others in a statement.
    const more = styleClass && take(/(?::::[\w-]+)+/y);
    if (correct(more, "")) {
      const lines = more!.text.replaceAll(":::", `\nclass ${id.text} `);
      scan.corrections.push(insertion(source.trimEnd().length, lines));
    }
    scan.nodes.push({ ...id, labelled, touchingLink, within });
    return true;
  }

  /** Reads one node, or several as in `A & B`. */
  function nodes(touchingLink?: string): SourcePiece | undefined {
    const start = at;
    if (!node(touchingLink)) return undefined;
    while (take(/[ \t]*&(?!&)[ \t]*/y) ?? correct(take(/ *(?:, +|&& *)(?=\w)/y), " & ")) {
      if (!node()) return undefined;
    }
    return pieceAt(start, source.slice(start, at));
  }

  function chain(): void {
    const sound = scan.corrections.length;
    const from = nodes();
    for (let count = 0; from && !sees(STATEMENT_END); count++) {
      take(/[ \t]*(?:[\w-]+@(?![{"]))?/y);
      const link = readLink(source, at);
      if (!link) return unfinished(at);
      at = link.end;
      // Several words after half a link are its text, and a sign is its head: neither is a node.
      if (link.half && sees(/ *(?:["+*]|[\p{L}\p{N}_]+ [\p{L}\p{N}_])/uy)) {
        return unfinished(link.start);
      }
      if (link.label) scan.labels.push(link.label);
      const piped = pipeLabel(link);
      const touching = take(/\s*/y)!.text === "" && !piped;
      const to = nodes(touching ? /^(?:--+|==+)[xo]$/.exec(link.text)?.[0] : undefined);
      const isWhole = to && (sees(STATEMENT_END) || (link.turned && sees(TRAILER)));
      if (link.half && !isWhole) return unfinished(link.start);
      scan.corrections.push(...link.corrections);
      if (!to) return;
      const trailer = count === 0 && !piped && !link.label ? take(TRAILER) : undefined;
      const label = piped ?? trailer?.text.replace(/^\s*[:：|]\s*(.*?)\|?;?$/, "|$1|") ?? "";
      if (link.turned && count === 0 && sees(STATEMENT_END)) {
        const text = `${to.text} ${link.turned}${label} ${from.text}`;
        scan.corrections.splice(sound, Infinity, { start: from.start, end: at, text });
      }
      if (link.turned || /^([xo]).*(?<!\1)$/.test(link.text)) {
        scan.ambiguities.push(syntaxDefect(ONE_MARK, link.start));
      } else if (trailer) scan.corrections.push(insertion(link.end, label), ...change(trailer, ""));
    }
  }

  /** Reads `|text|`, or a text in quotes between a link and a node, and gives it in pipes. */
  function pipeLabel(link: WrittenLink): string | undefined {
    const written = take(
      /[ \t]*(?:\|(?:"[^"]*"|[^|\n]*(?:\|[^-=~.;&%[({|\n]*)*)\||\|"[^"\n]*"\]?(?= *\w[^|\n]*$)|｜[^｜\n]*｜|"[^"\n]*"(?= +\w))/my,
    );
    if (!written) return undefined;
    const label = trimmed(written);
    const text = label.text.replace(/^[|｜]([^]*?)(?:[|｜]|(?<=")\]?)$/, "$1");
    if (link.label) {
      // A link has room for one label, so the second becomes a line of the first.
      const both = [link.label.text, text].map(unquoted);
      correct(link.label, `"${both.join("<br>")}"`);
    } else scan.labels.push({ ...pieceAt(label.start + 1, text), needsQuotes: IN_BRACKETS });
    correct(link.label ? written : label, link.label ? "" : `|${text}|`);
    // The rest of an arrow that went on after the label: `-->|text|>`, `--|text|-->`.
    correct(take(/ ?[-=.]*>+| ?[-=.]{2,}(?= )/y), "");
    return `|${text}|`;
  }

  function unfinished(start: number): void {
    at = start;
    if (sees(/<?(?:--|==|-\.)/y)) scan.ambiguities.push(syntaxDefect(UNFINISHED, at));
  }

  take(/[^\n;]*/y);
  while (take(/[\s;]*/y) && at < source.length) {
    const start = at;
    statement();
    const written = lineIn(source, trimmed(pieceAt(start, source.slice(start, at))));
    const comment = correct(take(COMMENT), `\n${written.indent}%%`);
    const lineEnd = !comment && correct(take(/[ \t]*;?\\n/y), "\n");
    correct(take(/[ \t]*[,；]$/my), "");
    if (comment || !(lineEnd || take(/[ \t]*;/y))) take(REST);
    if (!written.text.startsWith("%%")) scan.statements.push(written);
  }
  return scan;
}

function syntaxDefect(message: string, at: number): SourceDefect {
  return { code: "source-syntax", message, at };
}
