// oxlint-disable-next-line layout/allowed-imports
import { isPredeclared, isReserved } from '../wgsl/print/reserved.ts'

const IDENTIFIER = /^_?[A-Za-z]\w*$/

function identifierFrom(hint: string): string {
  if (IDENTIFIER.test(hint)) return hint
  const words = hint.replace(/\W+/g, '_').replace(/^_+|_+$/g, '')
  return IDENTIFIER.test(words) ? words : `v${words}`
}

/** Names that differ from each other, each as near to its hint as WGSL allows. */
class NameSet {
  readonly taken = new Set<string>()
  /** Where the search for a free suffix starts, so that many values with one hint cost no more than many hints. */
  private readonly suffixes = new Map<string, number>()

  claim(hint: string, isForbidden: (name: string) => boolean): string {
    const base = identifierFrom(hint)
    let name = base
    if (this.taken.has(name) || isForbidden(name)) {
      let suffix = this.suffixes.get(base) ?? 0
      do name = `${base}_${++suffix}`
      while (this.taken.has(name) || isForbidden(name))
      this.suffixes.set(base, suffix)
    }
    this.taken.add(name)
    return name
  }
}

export function memberNames(hints: string[]): string[] {
  const names = new NameSet()
  return hints.map((hint) => names.claim(hint, isReserved))
}

/** Decides every identifier but those of members. No name shadows another, or a builtin. */
export class Namer {
  private readonly globals = new NameSet()
  private locals = new NameSet()
  private readonly everLocal = new Set<string>()
  private readonly inScope: string[] = []
  private readonly isBadGlobal = (name: string): boolean =>
    isReserved(name) || isPredeclared(name) || this.everLocal.has(name)
  private readonly isBadLocal = (name: string): boolean =>
    isReserved(name) || isPredeclared(name) || this.globals.taken.has(name)

  global(hint: string): string {
    return this.globals.claim(hint, this.isBadGlobal)
  }

  local(hint: string): string {
    const name = this.locals.claim(hint, this.isBadLocal)
    this.everLocal.add(name)
    this.inScope.push(name)
    return name
  }

  startFunction(): void {
    this.locals = new NameSet()
    this.inScope.length = 0
  }

  /** Gives a mark for `closeScope`. */
  openScope(): number {
    return this.inScope.length
  }

  closeScope(mark: number): void {
    while (this.inScope.length > mark) this.locals.taken.delete(this.inScope.pop()!)
  }
}
