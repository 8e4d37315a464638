/** The candidate that `name` is most likely a misspelling of, if any is close enough to be worth saying. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase()
  let allowed = Math.min(3, Math.floor((wanted.length + 1) / 3))
  let nearest: string | undefined
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - wanted.length) > allowed) continue
    const distance = editDistance(wanted, candidate.toLowerCase())
    if (distance > allowed) continue
    nearest = candidate
    allowed = distance - 1
  }
  return nearest
}

/** The ending of a message about an unknown name: `; did you mean 'x'?`, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const nearest = nearestName(name, candidates)
  return nearest === undefined ? '' : `; did you mean '${nearest}'?`
}

const LONGEST_COMPARED = 64

/** Counts insertions, deletions, replacements and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  if (a.length > LONGEST_COMPARED) return Infinity
  let twoAbove: number[] = []
  let above = Array.from({ length: b.length + 1 }, (_, j) => j)
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    for (let j = 1; j <= b.length; j++) {
      const replaced = above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1)
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]
      row.push(Math.min(above[j] + 1, row[j - 1] + 1, replaced, isSwap ? twoAbove[j - 2] + 1 : Infinity))
    }
    twoAbove = above
    above = row
  }
  return above[b.length]
}
