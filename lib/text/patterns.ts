// deno-lint-ignore-file no-control-regex

const COLOUR_CODE = /\x1b\[[\d;:]*m/g;

/** Returns a pattern that matches whatever one of these does. Their own flags are dropped. */
export function anyOf(patterns: readonly RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}

/** `[...text.matchAll(pattern)]`, for a hot path: that copies the pattern, which takes longer than a short search. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

/** Removes the terminal codes that set a colour or a style. */
export function withoutColourCodes(text: string): string {
  return text.replace(COLOUR_CODE, "");
}
