// What TeX sets above and below the line, written on the line. Each function takes grouped terms.

import { isTall } from "./boxes.ts";
import { lowered, raised } from "../text/scripts.ts";
import { bracketed, SOFT_SPACE, SPACE, type Term, written } from "./terms.ts";

type Terms = readonly Term[];

/** An operand up to this long is set without spaces: `√(x+3)`, but `√(a² + b² + c²)`. */
const MAX_TIGHT_LENGTH = 5;

const ROOT_SIGNS: Readonly<Record<string, string>> = { "": "√", 2: "√", 3: "∛", 4: "∜" };

/** Each accent's combining character, and its name for a base that cannot carry one. */
const ACCENTS: Readonly<Record<string, readonly [mark: string, name: string]>> = {
  "`": ["\u0300", "grave"],
  "´": ["\u0301", "acute"],
  "ˆ": ["\u0302", "hat"],
  "~": ["\u0303", "tilde"],
  "‾": ["\u0304", "bar"],
  "˘": ["\u0306", "breve"],
  "˙": ["\u0307", "dot"],
  "¨": ["\u0308", "ddot"],
  "…": ["\u20db", "dddot"],
  "˚": ["\u030a", "ring"],
  "ˇ": ["\u030c", "check"],
  "⏜": ["\u0311", "arc"],
  "→": ["\u20d7", "vec"],
  "↔": ["\u20e1", "line"],
  "_": ["\u0332", "underline"],
  "/": ["\u0336", "cancel"],
};

/** The accents that join up when each letter has one. */
const LINES: Readonly<Record<string, string>> = { "‾": "\u0305", "_": "\u0332", "/": "\u0336" };

function tight(terms: Terms): string {
  return written(terms).replaceAll(SOFT_SPACE, "");
}

function compact(terms: Terms): string {
  const text = tight(terms);
  return text.length <= MAX_TIGHT_LENGTH && !/[ ×]|\p{L}{4}/u.test(text) ? text : written(terms);
}

/** Whether terms are one number, name or group, which nothing beside it can split. */
function isOneFactor(terms: Terms): boolean {
  const [first, second] = terms;
  if (terms.length === 1) {
    return first!.kind === "words" ? /^[\p{L}\p{N}_]+$/u.test(first!.text) : isFactor(first!);
  }
  if (terms.length !== 2) return false;
  if (second!.text === "!") return isFactor(first!);
  // A differential, a change or a price.
  if (/^[d∂Δ$€£]$/.test(first!.text)) return ["symbol", "number"].includes(second!.kind);
  if (second!.kind !== "group" || second!.script) return false;
  // P(B) is a function's value, but n(n + 1) is a product.
  return first!.kind === "function" || first!.kind === "words" ||
    /^[fghpqEFGPQΓζφϕ]′*$/.test(first!.text) && !/[-+]/.test(second!.text);
}

function isFactor({ kind }: Term): boolean {
  return ["number", "symbol", "group", "root", "table", "function"].includes(kind);
}

/** `(n+1)/n`, `3x/4`, `1/(2a)` */
export function fraction(above: Terms, below: Terms): Term {
  const isProduct = above.every((term, at) =>
    isOneFactor([term]) && term.text !== "/" || at === 0 && term.kind === "sign"
  );
  const top = isProduct ? compact(above) : `(${compact(above)})`;
  const bottom = isOneFactor(below) ? compact(below) : `(${compact(below)})`;
  return { kind: "fraction", text: `${top}/${bottom}` };
}

/** `C(n, k)` */
export function binomial(above: Terms, below: Terms): Term[] {
  return [SPACE, { kind: "group", text: `C(${compact(above)}, ${compact(below)})` }, SPACE];
}

/** `√2`, `√(x+3)`, `∛8`, `ⁿ√x` */
export function root(base: Terms, index: Terms): Term {
  const degree = tight(index);
  const small = raised(degree);
  const sign = Object.hasOwn(ROOT_SIGNS, degree) ? ROOT_SIGNS[degree] : `${small}√`;
  const text = compact(base);
  const [only] = base;
  const isBare = base.length === 1 && only!.script !== "sup" && only!.kind !== "root" &&
    isOneFactor(base) && !/^\d+ /.test(text);
  const operand = isBare || !text ? text : `(${text})`;
  if (small.startsWith("^")) {
    return {
      kind: "symbol",
      text: `${operand}^(1/${isOneFactor(index) ? degree : `(${degree})`})`,
      script: "sup",
    };
  }
  return { kind: "root", text: sign + operand, openEnded: !operand.endsWith(")") };
}

/** `xᵢ²`, `90°`, `v_y`, `e^(iπ)`. The scripts join the base's last term. */
export function scripted(
  base: Terms,
  { sub = [], sup = [] }: { sub?: Terms; sup?: Terms },
): Term[] {
  const last = base.at(-1);
  const needsBrackets = base.length > 1 && base.some(({ kind }) => kind === "operator") ||
    last?.kind === "fraction" || last?.kind === "root" || last?.script === "sup" && sup.length > 0;
  const terms = needsBrackets ? [bracketed(written(base))] : [...base];
  const carrier = terms.pop() ?? { kind: "symbol", text: "" };
  const [above, below] = [tight(sup), tight(sub)];
  const power = above.replace(/^′+/, "");
  const primes = above.slice(0, above.length - power.length);
  const scripts = primes + (below && subscript(below)) + (power && superscript(power));
  // On a matrix, the scripts go on the top line.
  const text = isTall(carrier.text)
    ? carrier.text.replace("\n", () => `${scripts}\n`)
    : carrier.text + scripts;
  const script = power ? "sup" : sub.length > 0 ? "sub" : carrier.script;
  return [...terms, { kind: carrier.kind, text, script, openEnded: /[_^*][^(]*$/.test(scripts) }];
}

function subscript(text: string): string {
  // Whole words are hard to read in small letters, and `V_max` should match `V_avg`.
  if (/^\p{L}{3,}$/u.test(text)) return `_${text}`;
  return lowered(text).replace(/^_\(([\p{Lu}\p{Ll}\p{Lo}\d]+|.)\)$/u, "_$1");
}

function superscript(text: string): string {
  if (text === "∘") return "°";
  if (text === "*") return text;
  return raised(text === "⊤" ? "T" : text).replace(/^\^\((\d+\.\d+|.)\)$/u, "^$1");
}

/** `x̂`, `A̅B̅`, `vec(AB)`. Returns undefined if the sign is no accent. */
export function accented(base: Terms, sign: string): Term | undefined {
  if (!Object.hasOwn(ACCENTS, sign)) return undefined;
  const [mark, name] = ACCENTS[sign]!;
  const text = written(base);
  const [first] = base;
  if (sign === "‾" && /^\d$/.test(text)) return { kind: "symbol", text: text + LINES[sign] };
  if (base.length === 1 && /^.\p{M}*(?:[₀-ₜᵢ-ᵥⱼ]*|_\w+)$/u.test(text)) {
    return { ...first!, text: text.replace(/^.\p{M}*/u, `$&${mark}`).normalize() };
  }
  if (sign in LINES && /^\p{L}+$/u.test(text)) {
    return { kind: "symbol", text: text.replace(/./gu, `$&${LINES[sign]}`) };
  }
  return { kind: "group", text: `${name}(${text})` };
}

/** `=[def]`, `→[heat]`, `(1 + 1) [n times]`: a note above or below, which is no power or index. */
export function labelled(base: Terms, labels: readonly Terms[]): Term[] {
  const notes = labels.map(written).filter(Boolean).join("; ");
  if (!notes) return [...base];
  const [only] = base;
  if (base.length === 1 && only!.kind === "operator") {
    return [{ kind: "operator", text: `${only!.text}[${notes}]` }];
  }
  const body = isOneFactor(base) ? base : [bracketed(written(base))];
  return [...body, SPACE, { kind: "words", text: `[${notes}]` }, SPACE];
}
