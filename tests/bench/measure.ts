/** One line of the benchmark report. */
export interface Row {
  work: string;
  /** What was measured, with units: ours, the peer's and the ratio. */
  measured: string;
  /** Left out for a figure that is only reported. */
  target?: { text: string; met: boolean };
}

/**
 * The median milliseconds of each contender. They take turns, so that a busy moment on the machine
 * costs them alike, and the first rounds only warm them up.
 */
export async function race<Name extends string>(
  contenders: Record<Name, () => unknown>,
  { rounds = 15, warmUp = 3 } = {},
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const times = names.map((): number[] => []);
  for (let round = -warmUp; round < rounds; round++) {
    for (const [index, name] of names.entries()) {
      const start = performance.now();
      await contenders[name]();
      if (round >= 0) times[index]!.push(performance.now() - start);
    }
  }
  const medians = names.map((name, index) => [name, median(times[index]!)]);
  return Object.fromEntries(medians);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}
