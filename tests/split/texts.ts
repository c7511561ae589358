import assert from "node:assert/strict";
import type { SplitOptions } from "../../lib/split/options.ts";
import { split } from "../../lib/split/split.ts";

/** Three backticks. */
export const F = "```";

/** The texts of a split that must be ready. */
export function texts(text: string, options?: SplitOptions): string[] {
  const { parts, defects } = split(text, options);
  assert.deepEqual(defects, []);
  return parts.map((part) => part.text);
}

/** The codes of a split's warnings. */
export function warnings(text: string, options?: SplitOptions): string[] {
  return split(text, options).warnings.map(({ code }) => code);
}

/** Lines made from their index. */
export function rows(count: number, row: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => row(index)).join("\n");
}
