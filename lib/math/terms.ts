// A formula on its way to text is a list of terms. Spaces and brackets depend on a term's
// neighbours, so they are added last, when the list is written.
//
//     \frac{1}{2} m v^2    fraction "1/2", symbol "m", symbol "v²"    (1/2)mv²

import { beside, fenced, isTall } from "./boxes.ts";

export interface Term {
  readonly kind:
    | "number"
    | "symbol"
    | "words"
    | "function" // sin, which its argument follows
    | "large" // ∑, ∫ or lim, which applies to all that follows
    | "fraction"
    | "root"
    | "table"
    | "group" // a pair of brackets, with all that is between them
    | "open"
    | "close"
    | "bar" // opens, closes or separates, by its place
    | "operator"
    | "sign" // an operator with nothing on its left
    | "punctuation"
    | "space";
  readonly text: string;
  /** The outermost script that the text ends in. */
  readonly script?: "sub" | "sup";
  /** Whether a letter that came next would seem to belong to it, as after `x_c` or `√2`. */
  readonly openEnded?: boolean;
}

/** The space around an operator. It is left out where a formula is set tight, as in `(n+1)/n`. */
export const SOFT_SPACE = "\u00a0";

export const SPACE: Term = { kind: "space", text: " " };
export const WIDE_SPACE: Term = { kind: "space", text: "  " };

const FACTORS = new Set([
  "number",
  "symbol",
  "words",
  "function",
  "fraction",
  "root",
  "table",
  "group",
]);
const SIGN = /^[-+±∓¬]$/;
const DIVIDES = /^[/÷]$/;

/** Returns a term in round brackets. */
export function bracketed(text: string): Term {
  return { kind: "group", text: fenced(text, "(", ")") };
}

/** Returns terms with each pair of brackets as one group, and each number and space as one term. */
export function grouped(terms: readonly Term[]): Term[] {
  if (!terms.some(({ kind }) => kind === "open" || kind === "bar")) return settled(terms);
  const done: Term[] = [];
  const opened: number[] = [];
  const close = (closer: Term) => {
    const [opener, ...inside] = done.splice(opened.pop()!);
    done.push(group(opener!, settled(inside), closer));
  };
  const barIsOpen = () => done[opened.at(-1) ?? -1]?.kind === "bar";
  for (const term of terms) {
    // A bar that is never closed separates, as in P(A|B).
    if (term.kind === "close") { while (barIsOpen()) opened.pop(); }
    const last = term.kind === "bar" ? done.findLast(({ kind }) => kind !== "space") : undefined;
    const closes = term.kind === "bar"
      ? barIsOpen() && last?.kind !== "operator" && last?.kind !== "bar"
      : term.kind === "close" && opened.length > 0;
    if (closes) close(term);
    else {
      if (term.kind === "open" || term.kind === "bar" && !term.script) opened.push(done.length);
      done.push(term);
    }
  }
  return settled(done);
}

function group(opener: Term, inside: readonly Term[], closer: Term): Term {
  // `\left. a + b \right|_0^1` has no bracket to show where it starts.
  const bare = opener.text === "" && closer.text.startsWith("|") &&
    inside.some(({ kind }) => kind === "operator" || kind === "fraction");
  const text = written(inside);
  const isFlat = !isTall(text);
  const isTable = inside.length === 1 && inside[0]!.kind === "table";
  const body = isFlat && isTable ? text.slice(1, -1) : bare ? bracketed(text).text : text;
  // On one line, cases need a brace to show where they end.
  const end = closer.text || (isFlat && opener.text === "{" ? "}" : "");
  return { ...closer, kind: "group", text: fenced(body, opener.text, end) };
}

/** Trims and joins spaces, joins the pieces of a number, and tells signs from operators. */
function settled(terms: readonly Term[]): Term[] {
  const done: Term[] = [];
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at]!;
    const before = done.at(-2);
    const last = done.at(-1);
    const left = last?.kind === "space" ? before : last;
    if (term.kind === "space") {
      if (last?.kind !== "space") done.push(...last ? [term] : []);
      else if (term.text > last.text) done[done.length - 1] = term;
    } else if (last?.text === " " && isDigitGroup(before, term)) {
      done.splice(-2, 2, { ...term, text: `${before!.text} ${term.text}` });
    } else if (last?.text === ":" && term.text === "=") {
      done.splice(-1, 1, { ...term, text: ":=" });
    } else if (
      term.kind === "operator" && SIGN.test(term.text) &&
      (term.text === "¬" || !endsOperand(left) || followsPhrase(terms, at))
    ) {
      done.push({ ...term, kind: "sign" });
    } else if (isMixedNumber(left, term)) {
      done.splice(left === last ? -1 : -2, 2, { ...term, text: `${left!.text} ${term.text}` });
    } else done.push(term);
  }
  if (done.at(-1)?.kind === "space") done.pop();
  return done;
}

function endsOperand(term: Term | undefined): boolean {
  return term !== undefined && !DIVIDES.test(term.text) &&
    !["operator", "sign", "punctuation", "open", "function", "large"].includes(term.kind);
}

/** Whether the term at a place starts the math after some words, as in `\text{if } -x`. */
function followsPhrase(terms: readonly Term[], at: number): boolean {
  return terms[at - 2]?.kind === "words" && terms[at - 1]?.kind === "space" &&
    terms[at + 1]?.kind !== "words" && terms[at + 1]?.kind !== "space";
}

/** Whether a thin space between two terms only groups digits, as in `10\,000`. */
function isDigitGroup(left: Term | undefined, right: Term): boolean {
  return left?.kind === "number" && !left.script && right.kind === "number" &&
    /^\d{3}(?!\d)/.test(right.text);
}

function isMixedNumber(left: Term | undefined, right: Term): boolean {
  if (left?.kind !== "number" || right.kind !== "fraction") return false;
  const [, above, below] = /^(\d+)\/(\d+)$/.exec(right.text) ?? [];
  return /^\d+$/.test(left.text) && Number(above) < Number(below);
}

/** Writes grouped terms in a row. */
export function written(terms: readonly Term[]): string {
  if (terms.length === 1) return terms[0]!.text;
  const boxes: string[] = [];
  let left: Term | undefined;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at]!;
    if (term.kind === "space") continue;
    const binds = term.kind === "fraction" &&
      needsBrackets(term, neighbour(terms, at, -1), neighbour(terms, at, 1));
    const right = binds ? bracketed(term.text) : term;
    if (left) {
      boxes.push(between(left, right, terms[at - 1]!.kind === "space" ? terms[at - 1]!.text : ""));
    }
    boxes.push(right.text);
    left = right;
  }
  return beside(boxes);
}

/** The next term in one direction. A thin space does not part two factors, but parts off a unit. */
function neighbour(terms: readonly Term[], at: number, step: number): Term | undefined {
  const next = terms[at + step];
  const beyond = terms[at + 2 * step];
  return next?.text === SPACE.text && beyond?.kind !== "words" ? beyond : next;
}

function needsBrackets({ text }: Term, left?: Term, right?: Term): boolean {
  const isMixed = /^\d+ \d+\/\d+$/.test(text);
  const binds = (term?: Term) =>
    term !== undefined && term.text !== "" && !/^[.…]+$/.test(term.text) &&
    (FACTORS.has(term.kind) || DIVIDES.test(term.text) || isMixed && /^[×·*]$/.test(term.text));
  return binds(left) || binds(right) || ["large", "open", "bar"].includes(right?.kind ?? "") ||
    SIGN.test(text[0]!) && SIGN.test(left?.text ?? "");
}

/** What stands between two terms, given the space that the formula has there. */
function between(left: Term, right: Term, typed: string): string {
  const either = (kind: Term["kind"]) => left.kind === kind || right.kind === kind;
  if (typed === WIDE_SPACE.text) {
    const isParted = either("words") || either("operator") || left.kind === "punctuation";
    return isParted && !/^\(\d+\)$/.test(right.text) ? " " : typed;
  }
  if (left.kind === "sign") return "";
  if (either("operator")) {
    if (left.kind === right.kind && !typed && /^[<>=!]+$/.test(left.text + right.text)) return "";
    const isWord = (term: Term) => term.kind === "operator" && /\p{L}/u.test(term.text);
    return isWord(left) || isWord(right) ? " " : SOFT_SPACE;
  }
  if (left.kind === "function" && /^[([{]/.test(right.text) && right.kind === "group") return "";
  if (typed && !/^[,;]$/.test(right.text)) return typed;
  if (right.kind === "punctuation" || right.kind === "close" || left.kind === "open") return "";
  if (either("large") || isTall(left.text) || isTall(right.text)) return " ";
  if (!FACTORS.has(right.kind)) return "";
  if (right.kind === "function" && left.kind === "group") return " ";
  if (left.kind === "root" && left.openEnded && /^[\p{L}\p{N}(]/u.test(right.text)) return "·";
  // The index of ⁿ√x would pass for a power of what is before it.
  if (right.kind === "root" && !/^[√∛∜]/.test(right.text) && FACTORS.has(left.kind)) return "·";
  if (left.openEnded && /^[\p{L}\p{N}]/u.test(right.text)) return " ";
  if (left.openEnded && left.script === "sup" && right.kind === "group") return " ";
  return left.script && right.kind === "number" && /^\d/.test(right.text) ? " " : "";
}
