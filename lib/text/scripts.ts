/** Pairs each character of one text with the character at the same place in another. */
function forms(plain: string, small: string): ReadonlyMap<string, string> {
  return new Map([...plain].map((char, at) => [char, small[at]!]));
}

const SUPERSCRIPTS = forms(
  "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW",
  "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ",
);
const SUBSCRIPTS = forms("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ");

/** Marks that stand above the line as they are. */
const ALREADY_RAISED = /^[′″‴°†‡®™℠]+$/;

function inForms(text: string, small: ReadonlyMap<string, string>): string | undefined {
  let written = "";
  for (const char of text) {
    if (!small.has(char)) return undefined;
    written += small.get(char);
  }
  return written;
}

/** Returns a text as a superscript: `²` if Unicode has every character, else `^(1/2)`. */
export function raised(text: string): string {
  return ALREADY_RAISED.test(text) ? text : inForms(text, SUPERSCRIPTS) ?? `^(${text})`;
}

/** Returns a text as a subscript: `₂` if Unicode has every character, else `_(b)`. */
export function lowered(text: string): string {
  return inForms(text, SUBSCRIPTS) ?? `_(${text})`;
}
