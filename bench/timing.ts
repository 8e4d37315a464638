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

/** For each side, the sum of every item's least time. They take turns by item, so a short busy spell falls on all. */
export function sumsOfMinima(rounds: number, count: number, sides: ((item: number) => unknown)[]): number[] {
  const least = sides.map(() => new Array<number>(count).fill(Infinity))
  for (let round = 0; round < rounds; round++) {
    const turns = sides.map((work, side) => ({ work, times: least[side] }))
    // What ran just before has warmed the processor's caches, so the order changes from round to round.
    turns.push(...turns.splice(0, Math.floor(round / 2) % turns.length))
    if (round % 2 === 1) turns.reverse()
    for (let item = 0; item < count; item++) {
      for (const { work, times } of turns) {
        const ms = timed(() => work(item))
        times[item] = Math.min(times[item], ms)
      }
    }
  }
  return least.map((times) => times.reduce((sum, ms) => sum + ms))
}
