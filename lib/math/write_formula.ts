import { framed } from "./boxes.ts";
import { accented, binomial, fraction, labelled, root, scripted } from "./notation.ts";
import { type MathNode, parseTex, textOf } from "./parse_tex.ts";
import { tableTerms } from "./tables.ts";
import { grouped, SOFT_SPACE, SPACE, type Term, WIDE_SPACE, written } from "./terms.ts";

/** Turns an element into terms. `tall` says whether a table in it may take several lines. */
type ElementReader = (node: MathNode, tall: boolean) => Term[];

/** Rows that are padded to line up can be far longer than their TeX. Past this, one line is used. */
const MAX_TALL_LENGTH = 20_000;

/** Characters of typeset math, each with the one that people type. */
const TYPED: Readonly<Record<string, string>> = {
  "−": "-",
  "∗": "*",
  "⋅": "·",
  "∣": "|",
  "∕": "/",
  "’": "'",
  "∖": "\\",
  "⟹": "⇒",
  "⟸": "⇐",
  "⟺": "⇔",
  "⟶": "→",
  "⟵": "←",
};
/** Those characters, other kinds of space, and marks that are not drawn. */
const TYPESET = new RegExp(
  `[${Object.keys(TYPED).join("")}\\u200b\\u2061-\\u2064\\ufe00\\ufe01\\ufe0e]|[^\\S ]`,
  "g",
);
const STYLED_LETTER = /[\u{1d400}-\u{1d7ff}ℎ]/gu;
const TAKES_LIMITS = /(?:lim|min|max|sup|inf|mi[sz]e|det|gcd|Pr|Res|^[E𝔼])$/u;
const APPLY_FUNCTION = "\u2061";

const ELEMENTS: Readonly<Record<string, ElementReader>> = {
  mi: identifier,
  mn: (node) => [{ kind: "number", text: charactersOf(node) }],
  mo: operator,
  mtext: words,
  mspace: ({ attributes }) => space(attributes?.width ?? ""),
  mphantom: () => [SPACE],
  mrow: row,
  mfrac: (node) => [fraction(part(node, 0), part(node, 1))],
  msqrt: (node) => [root(grouped(childTerms(node, false)), [])],
  mroot: (node) => [root(part(node, 0), part(node, 1))],
  msub: (node, tall) => withScripts(node, tall, { sub: part(node, 1) }),
  msup: (node, tall) => withScripts(node, tall, { sup: part(node, 1) }),
  msubsup: (node, tall) => withScripts(node, tall, { sub: part(node, 1), sup: part(node, 2) }),
  munder: (node) => stacked(node, { sub: part(node, 1) }),
  mover: (node) => stacked(node, { sup: part(node, 1) }),
  munderover: (node) => stacked(node, { sub: part(node, 1), sup: part(node, 2) }),
  mmultiscripts: multiscripts,
  menclose: enclosed,
  mtable: (node, tall) => tableTerms(node, { tall, read: (cell) => childTerms(cell, tall) }),
};

/** Returns a formula as text, or undefined if its TeX does not parse. */
export function writeFormula(tex: string, display: boolean): string | undefined {
  // Most formulas in prose are one name or one number.
  if (/^(?:[A-Za-z]|\d+)$/.test(tex)) return tex;
  const tree = parseTex(tex);
  if (!tree) return undefined;
  const write = (tall: boolean) => written(grouped(termsOf(tree, tall)));
  const text = write(display);
  return withPlainLetters(text.length > MAX_TALL_LENGTH ? write(false) : text, tree)
    .replaceAll(SOFT_SPACE, " ")
    .split("\n").map((line) => line.trimEnd()).join("\n");
}

/** Many fonts lack 𝐯 and 𝒩, so such a letter stays only if the formula also has a plain v or N. */
function withPlainLetters(text: string, tree: MathNode): string {
  let names: Set<string> | undefined;
  return text.replace(STYLED_LETTER, (letter) => {
    names ??= new Set(namesIn(tree));
    const plain = letter.normalize("NFKC");
    return names.has(letter) && names.has(plain) ? letter : plain;
  });
}

function namesIn(node: MathNode): string[] {
  return node.type === "mi" ? [textOf(node)] : node.children?.flatMap(namesIn) ?? [];
}

function termsOf(node: MathNode, tall: boolean): Term[] {
  const { type = "" } = node;
  // `\mathop{x^2}` is an operator with elements in it, where others have only characters.
  const isWrapper = (type === "mi" || type === "mo" || type === "mn") &&
    node.children!.some((child) => child.type) && textOf(node).length > 1;
  return (!isWrapper && ELEMENTS[type] || childTerms)(node, tall);
}

function childTerms({ children = [] }: MathNode, tall: boolean): Term[] {
  const terms: Term[] = [];
  for (const child of children) {
    if (child.type !== "mo" || textOf(child) !== APPLY_FUNCTION) {
      terms.push(...termsOf(child, tall));
    } else if (terms.length > 0 && terms.at(-1)!.kind !== "large") {
      terms.push({ ...terms.pop()!, kind: "function" });
    }
  }
  return terms;
}

/** One child of an element, grouped and on one line. */
function part({ children = [] }: MathNode, at: number): Term[] {
  return grouped(termsOf(children[at] ?? {}, false));
}

function charactersOf(node: MathNode): string {
  const text = textOf(node);
  if (text.search(TYPESET) < 0) return text;
  return text.replace(TYPESET, (char) => TYPED[char] ?? (char.trim() ? "" : " "));
}

function identifier(node: MathNode): Term[] {
  const text = charactersOf(node);
  if (text === "|" || text === "‖") return [{ kind: "bar", text }];
  return [{ kind: /^\p{L}{2}/u.test(text) ? "words" : "symbol", text }];
}

function operator(node: MathNode): Term[] {
  const text = charactersOf(node);
  const { fence, form, separator, movablelimits, minsize } = node.attributes ?? {};
  const as = (kind: Term["kind"]) => [{ kind, text }];
  if (fence === "true" && form) return as(form === "prefix" ? "open" : "close");
  // An empty operator is a line break that no table holds, as in `\boxed{a \\ b}`.
  if (text === "") return [{ kind: "punctuation", text: ";" }, SPACE];
  if (/^[([{⟨⌊⌈⟦]$/.test(text)) return as("open");
  if (/^[)\]}⟩⌋⌉⟧]$/.test(text)) return as("close");
  if (/^[|‖]$/.test(text) && (minsize || form === "prefix" || form === "postfix")) return as("bar");
  if (separator || /^[,;:]$/.test(text)) return as("punctuation");
  if (movablelimits || /^[∑∏∐∫-∳⋀-⋃⨀-⨆]$/.test(text)) return as("large");
  return as(/^[!?′″%/°.…⋯∀∃∄∂∇∠△□]+$/.test(text) ? "symbol" : "operator");
}

function words(node: MathNode): Term[] {
  const all = charactersOf(node);
  const text = all.trim();
  if (!text) return all ? [SPACE] : [];
  return [
    ...all.startsWith(" ") ? [SPACE] : [],
    { kind: "words", text },
    ...all.endsWith(" ") ? [SPACE] : [],
  ];
}

function space(width: string): Term[] {
  const size = parseFloat(width);
  return size >= 1 ? [WIDE_SPACE] : size > 0.1 ? [SPACE] : [];
}

function row(node: MathNode, tall: boolean): Term[] {
  if (node.style?.border) return boxed(node, tall);
  const { children = [] } = node;
  const stack = children.find(({ attributes }) => attributes?.linethickness === "0px");
  if (stack) {
    const [above, below] = [part(stack, 0), part(stack, 1)];
    if (children.length === 3 && textOf(children[0]!) === "(") return binomial(above, below);
    const pair: Term = { kind: "words", text: `${written(above)}; ${written(below)}` };
    return children.flatMap((child) => child === stack ? [pair] : termsOf(child, tall));
  }
  return childTerms(node, tall);
}

function boxed(node: MathNode, tall: boolean): Term[] {
  const text = written(grouped(childTerms(node, tall)));
  return [{ kind: "group", text: framed(text) }];
}

interface Scripts {
  readonly sub?: Term[];
  readonly sup?: Term[];
}

/** The space before a base stays outside it, as in `5\text{ m}^2`. */
function withScripts({ children = [] }: MathNode, tall: boolean, scripts: Scripts): Term[] {
  const base = termsOf(children[0] ?? {}, tall);
  return [...base[0]?.kind === "space" ? [SPACE] : [], ...scripted(grouped(base), scripts)];
}

/** What stands right above or below something is its limits, an accent or a note. */
function stacked(node: MathNode, scripts: Scripts): Term[] {
  const base = part(node, 0);
  const [below, above] = [scripts.sub ?? [], scripts.sup ?? []];
  const mark = node.children?.[1];
  if (written(above) === "⌢") return [accented(base, "⏜")!];
  if (mark?.type === "mo" && mark.attributes?.stretchy && node.type !== "munderover") {
    if (/^[⏞⏟⎴⎵]$/.test(textOf(mark))) return base;
    const accent = accented(base, textOf(mark));
    if (accent) return [accent];
  }
  const kind = base.at(-1)?.kind;
  const isName = TAKES_LIMITS.test(written(base));
  if (kind !== "large" && !isName) return labelled(base, [above, below]);
  return scripted([...base.slice(0, -1), { ...base.at(-1)!, kind: "large" }], scripts);
}

/** The children are a base, its scripts, and after `mprescripts` the scripts on its left. */
function multiscripts(node: MathNode): Term[] {
  const left = node.children!.findIndex(({ type }) => type === "mprescripts");
  const pair = (at: number) => ({ sub: part(node, at), sup: part(node, at + 1) });
  return [
    ...left < 0 ? [] : scripted([], pair(left + 1)),
    ...left === 1 ? part(node, 0) : scripted(part(node, 0), pair(1)),
  ];
}

function enclosed(node: MathNode, tall: boolean): Term[] {
  const notation = node.attributes?.notation ?? "";
  if (/box|circle/.test(notation)) return boxed(node, tall);
  const base = grouped(childTerms(node, false));
  const text = written(base);
  if (notation === "longdiv") return [{ kind: "symbol", text: `⟌${text}` }];
  if (notation === "bottom" && [...text].length !== 1) {
    return text ? base : [{ kind: "symbol", text: "___" }];
  }

  const sign = notation === "top" ? "‾" : notation === "bottom" ? "_" : "/";
  return /top|bottom|strike/.test(notation) ? [accented(base, sign)!] : base;
}
