// Rewrites the TeX that models write, and that MathJax or a human reader accepts, as TeX that
// Temml accepts.

import { anyOf } from "../text/patterns.ts";

/** Environments that Temml lacks or numbers, each with one that lays out the same rows. */
const ENVIRONMENTS: Readonly<Record<string, string>> = {
  alignat: "aligned",
  alignedat: "aligned",
  flalign: "aligned",
  eqnarray: "aligned",
  multline: "gathered",
  tabular: "array",
};

const TEXT = /(\\(?:text(?:bf|it|rm|sf|tt|normal)?|mbox)\s*\{)((?:\\.|[^\\{}]|\{[^{}]*\})*)\}/g;
/** A power, or a symbol's command, that the writer did not leave the text for. */
const STRAY_MATH = /(\^(?:-?\d+|\\circ)|\\(?!text)[a-zA-Z]{2,}(?![a-zA-Z{]))|\\./g;
const COLUMNS = /(\\begin\{d?array\})\s*(?:\[\w\])?\s*\{((?:[^{}]|\{[^{}]*\})*)\}/g;
const STRUCTURE = /\\begin\b|\\end\b|\\.|[{}&]/gs;

// TeX ignores spaces, but those that were typed after a comma or between words help a reader.
// Commands are matched first, so that the space that ends one is left alone.
const TYPED_SPACE = anyOf([
  /\\(?:[a-zA-Z]+|[^%])/,
  /([,;:]|\p{L}{2}(?= +[\p{L}\d])|[\p{L}\d%)}](?= +(?::|\p{L}{2}|d\\(?:theta|phi|tau))))\s+/u,
], "gu");

/** Small mends, in order. Few formulas need any, so one search for them all comes first. */
const MENDS: readonly [found: RegExp, replacement: string][] = [
  [/^[ \t]*%.*\n|\\!|[\u200b-\u200d\u2060\ufeff]/gm, ""],
  [/[^\S\n ]/g, " "],
  [/\\enclose\{longdiv\}/g, "\\longdiv"],
  [/\\overline\{\s*\)/g, "\\longdiv{"],
  [/√(?=\{)/g, "\\sqrt"],
  [/ != /g, " \\neq "],
  // A line over several repeating digits would part them for search and copy: 0.(36).
  [/(\d[.,]\d{0,20})\\(?:overline|bar)\{(\d{2,})\}/g, "$1($2)"],
  [/(?<!\\)\\\s*$/g, ""],
];
const ANY_MEND = anyOf(MENDS.map(([found]) => found), "m");

/** Returns TeX with the same meaning that Temml is more likely to parse. */
export function tidyTex(tex: string): string {
  tex = withKnownEnvironments(tex);
  if (ANY_MEND.test(tex)) { for (const mend of MENDS) tex = tex.replace(...mend); }
  const tidied = tex
    .replace(TEXT, (_, command: string, words: string) => `${command}${asText(words)}}`)
    .replace(TYPED_SPACE, (all, before?: string) => before ? `${before}\\ ` : all);
  return withRows(escaped(tidied, /[%#$]/));
}

function withKnownEnvironments(tex: string): string {
  if (!/\\(?:begin|end|multicolumn)/.test(tex)) return tex;
  // An eqnarray has an `&` on both sides of its sign.
  return (tex.includes("{eqnarray") ? tex.replace(/(&[^&\n]{0,12})&/g, "$1 ") : tex)
    .replace(/\\(?:begin|end)\{(?:equation\*?|displaymath|math|subequations)\}/g, "")
    .replace(/(?<=\\begin\{align(?:ed)?at\*?\})\s*\{[^{}]*\}/g, "")
    .replace(
      /\\(begin|end)\{(\w+)\*?\}/g,
      (all, side: string, name: string) =>
        Object.hasOwn(ENVIRONMENTS, name) ? `\\${side}{${ENVIRONMENTS[name]}}` : all,
    )
    .replace(/\\multicolumn\{([1-9])\}\{[^{}]*\}/g, (_, span: string) => "&".repeat(+span - 1))
    .replace(COLUMNS, (_, begin: string, columns: string) => {
      const plain = columns
        .replace(/\*\{(\d\d?)\}\{([^{}]*)\}/g, (_, times: string, unit) => unit.repeat(+times))
        .replace(/[pmb]\{[^{}]*\}/g, "l")
        .replace(/[@!<>]\{[^{}]*\}|\s/g, "");
      return `${begin}{${plain}}`;
    });
}

/** Puts a backslash before each such character that has none. */
function escaped(tex: string, char: RegExp): string {
  if (!char.test(tex)) return tex;
  return tex.replace(/\\.|[%#$&_]/gs, (found) => char.test(found[0]!) ? `\\${found}` : found);
}

/** The words of a `\text`, where only a pair of dollars starts math. */
function asText(words: string): string {
  if (!/[$&_^\\]/.test(words) || words.includes("\\(")) return words;
  return words.split(/(?<!\\)\$([^$]*[^$\\\s])\$(?!\d)/).map((piece, at) =>
    at % 2 ? `\\(${piece}\\)` : escaped(piece, /[&_]/).replace(
      STRAY_MATH,
      (all, math?: string) => math ? `\\({}${math.replace(/-?\d+/, "{$&}")}\\)` : all,
    )
  ).join("");
}

/** Gives an environment to a `\\` or an `&` that has none. An `&` that aligns nothing is "and". */
function withRows(tex: string): string {
  if (!/&|\\\\/.test(tex)) return tex;
  let depth = 0;
  const outside = new Set<string>();
  const aligns = /\\\\|&\s*(?:[=<>]|\\(?:approx|le|ge|equiv))|=\s*&/.test(tex);
  const body = tex.replace(STRUCTURE, (token) => {
    if (token === "{" || token === "\\begin") depth++;
    else if (token === "}" || token === "\\end") depth--;
    else if (depth === 0) {
      if (token === "&" && !aligns) return "\\mathbin{\\&}";
      outside.add(token);
    }
    return token;
  });
  if (!outside.has("&") && !outside.has("\\\\")) return body;
  const name = outside.has("&") ? "aligned" : "gathered";
  return `\\begin{${name}}${body}\\end{${name}}`;
}
