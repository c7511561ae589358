/** Options for fast-check: the same cases on every run. */
export function seeded(numRuns = 200): { seed: number; numRuns: number } {
  return { seed: 20_261_225, numRuns };
}
