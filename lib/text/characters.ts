/** U+200B, which takes no room, and parts two characters that would be read together. */
export const ZERO_WIDTH_SPACE = "\u200b";

/** Returns a lookup table by character code, which holds 1 for each of these ASCII characters. */
export function asciiTable(chars: string): Uint8Array {
  return new Uint8Array(128).map((_, code) => Number(chars.includes(String.fromCharCode(code))));
}

/**
 * `text.charCodeAt(at)`, for a loop over a text. V8 holds strings in many ways, and once a line of code
 * has met several, looking the method up on the string takes five times as long as calling it.
 */
export function unitAt(text: string, at: number): number {
  // After one read past an end, V8 would stop inlining the call, for every caller.
  return at >= 0 && at < text.length ? String.prototype.charCodeAt.call(text, at) : -1;
}

/** Joins two texts, for a loop. `+` would make a rope, which takes half as long again to read. */
export function flat(first: string, second: string): string {
  return [first, second].join("");
}

/** Whether this UTF-16 unit is a space or a tab. */
export function isSpace(code: number): boolean {
  return code === 32 || code === 9;
}

/** Counts the line endings in a text: LF, CRLF and CR. */
export function countLineEndings(text: string): number {
  let count = 0;
  for (let at = -1; (at = text.indexOf("\n", at + 1)) >= 0;) count++;
  for (let at = -1; (at = text.indexOf("\r", at + 1)) >= 0;) if (text[at + 1] !== "\n") count++;
  return count;
}

/** Returns where the run of the character at `at` ends. */
export function runEnd(text: string, at: number): number {
  const code = unitAt(text, at);
  while (++at < text.length && unitAt(text, at) === code);
  return at;
}

/** The last boundary between code points up to `edge`. */
export function codePointBoundary(text: string, edge: number): number {
  return text.codePointAt(edge - 1)! > 0xffff ? edge - 1 : edge;
}
