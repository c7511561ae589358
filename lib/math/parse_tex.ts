import temml, { type Options } from "temml";
import { tidyTex } from "./tidy_tex.ts";

/** A node of Temml's MathML tree. One with no `type` is a text, or a list of nodes. */
export interface MathNode {
  readonly type?: string;
  readonly text?: string;
  readonly children?: readonly MathNode[];
  readonly attributes?: Readonly<Record<string, string | undefined>>;
  readonly classes?: readonly string[];
  readonly style?: Readonly<Record<string, string | undefined>>;
}

/** Temml's own types put its functions one `default` too deep. */
const { __renderToMathMLTree: toMathML } = temml as unknown as {
  __renderToMathMLTree(tex: string, options: Options): MathNode;
};

const MAX_LENGTH = 10_000;
const MAX_DEPTH = 100;
const MAX_ROWS = 100;
const MAX_CELLS = 1000;

/** A macro that doubles its argument fills the memory long before Temml's own limit stops it. */
const DEFINITION = /\\(?:[egx]?def|(?:future)?let|(?:re)?newcommand|providecommand)(?![a-zA-Z])/;

/** Functions that writers use as if TeX had them. */
const FUNCTIONS = "lcm tr Tr rank diag sign sgn erf Var Cov sech csch arccot arcsec arccsc".split(
  " ",
);

/** Commands of common packages that Temml lacks, and those whose MathML only suits a picture. */
const MACROS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(FUNCTIONS.map((name) => [`\\${name}`, `\\operatorname{${name}}`])),
  "\\pmod": "\\ (\\operatorname{mod}\\ #1)",
  "\\mod": "\\bmod",
  "\\cancelto": "(#2\\to #1)",
  "\\substack": "#1",
  // Temml makes a power of `\overset` on a long base. A brace's note stays a note.
  "\\overset": "\\overbrace{#2}^{#1}",
  "\\stackrel": "\\overset",
  "\\underset": "\\underbrace{#2}_{#1}",
  "\\sfrac": "\\frac",
  "\\nicefrac": "\\frac",
  "\\LaTeX": "\\text{LaTeX}",
  "\\TeX": "\\text{TeX}",
  "\\ref": "\\text{#1}",
  "\\eqref": "\\text{(#1)}",
  "\\tag": "\\@ifstar\\tag@bare\\tag@bracketed",
  "\\tag@bare": "\\qquad\\text{#1}",
  "\\tag@bracketed": "\\qquad\\text{(#1)}",
  "\\mbox": "\\text",
  "\\emph": "\\text",
  "\\textsuperscript": "{}^{\\text{#1}}",
  "\\textsubscript": "{}_{\\text{#1}}",
  "\\mathds": "\\mathbb",
  "\\mathbbm": "\\mathbb",
  "\\abs": "\\left|#1\\right|",
  "\\norm": "\\left\\|#1\\right\\|",
  "\\celsius": "°\\mathrm{C}",
  "\\ohm": "\\Omega",
  "\\micro": "\\mu",
  "\\num": "#1",
  "\\si": "\\mathrm{#1}",
  "\\SI": "#1\\ \\mathrm{#2}",
  "\\displaylines": "\\begin{gathered}#1\\end{gathered}",
  "\\cline": "\\@secondoftwo{#1}\\hline",
  "\\require": "\\@secondoftwo{#1}{}",
  // Temml builds the argument of each of these twice, so nesting them takes exponential time.
  "\\llap": "\\text",
  "\\mathllap": "{#1}",
  "\\equilibriumLeft": "\\xrightleftharpoons",
  "\\equilibriumRight": "\\xrightleftharpoons",
  "\\color": "\\@secondoftwo{#1}{}",
  "\\textcolor": "\\@secondoftwo",
  "\\href": "#2\\ \\text{(#1)}",
  "\\vspace": "\\@secondoftwo{#1}{}",
  "\\textdegree": "°",
  "\\textdollar": "\\$",
  "\\textmu": "μ",
  "\\overarc": "\\overparen",
  "\\qed": "∎",
  "\\Q": "\\mathbb{Q}",
  "\\C": "\\mathbb{C}",
  "\\*": "*",
  "\\hfill": "\\quad",
  "\\allowbreak": "",
  "\\nobreak": "",
};

/** Returns a formula as MathML, or undefined if it is not TeX or is too large to be a real one. */
export function parseTex(tex: string): MathNode | undefined {
  if (tex.length > MAX_LENGTH) return undefined;
  const tidied = tidyTex(tex);
  // Tidying drops some characters, which can join the halves of a command.
  if (DEFINITION.test(tex) || DEFINITION.test(tidied)) return undefined;
  // Temml fills every row up to the length of the longest.
  const rows = tidied.match(/\\\\|\\cr/g)?.length ?? 0;
  if (rows >= MAX_ROWS || (tidied.match(/&/g)?.length ?? 0) >= MAX_CELLS) return undefined;
  try {
    // Display mode allows every environment. Temml writes to the macros, so it gets a copy.
    const macros = tidied.includes("\\") ? { ...MACROS } : undefined;
    const tree = toMathML(tidied, { displayMode: true, throwOnError: true, macros });
    return isDeeperThan(tree, MAX_DEPTH) ? undefined : tree;
  } catch {
    // Besides its ParseError, Temml throws a TypeError at some bad TeX, or runs out of stack.
    return undefined;
  }
}

function isDeeperThan({ children = [] }: MathNode, depth: number): boolean {
  return depth < 0 || children.some((child) => isDeeperThan(child, depth - 1));
}

/** Returns all the text inside a node. */
export function textOf(node: MathNode): string {
  let text = node.text ?? "";
  for (const child of node.children ?? []) text += textOf(child);
  return text;
}
