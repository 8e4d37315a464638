export function timed(work: () => unknown): number {
  const start = performance.now()
  work()
  return performance.now() - start
}

/** The least result of each measurement. They take turns, so a busy spell on the machine falls on all of them. */
export function minima<Name extends string>(
  rounds: number,
  measurements: Record<Name, () => number>,
): Record<Name, number> {
  const least = {} as Record<Name, number>
  for (let round = 0; round < rounds; round++) {
    for (const name in measurements) least[name] = Math.min(least[name] ?? Infinity, measurements[name]())
  }
  return least
}
