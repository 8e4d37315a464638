/** What a language allows as a name. */
export interface Vocabulary {
  /** The name cannot even be a member's. */
  isReserved(name: string): boolean
  /** The output may refer to the builtin of this name, which nothing may hide. */
  isPredeclared(name: string): boolean
  /** Mends an identifier that no suffix would make legal. */
  repair?(identifier: string): string
}

const IDENTIFIER = /^_?[A-Za-z]\w*$/

function identifierFrom(hint: string): string {
  if (IDENTIFIER.test(hint)) return hint
  const words = hint.replace(/\W+/g, '_').replace(/^_+|_+$/g, '')
  return IDENTIFIER.test(words) ? words : `v${words}`
}

/** Names that differ from each other, each as near to its hint as the language allows. */
class NameSet {
  readonly taken = new Set<string>()
  /** Where the search for a free suffix starts, so that many values with one hint cost no more than many hints. */
  private readonly suffixes = new Map<string, number>()
  private readonly vocabulary: Vocabulary

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary
  }

  claim(hint: string, isForbidden: (name: string) => boolean): string {
    const identifier = identifierFrom(hint)
    const base = this.vocabulary.repair?.(identifier) ?? identifier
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

/** Decides every identifier. No name shadows another, or a builtin. */
export class Namer {
  /** Stands before every global name, where the text joins one that others write. */
  prefix = ''
  private readonly vocabulary: Vocabulary
  private readonly globals: NameSet
  private locals: NameSet
  private readonly everLocal = new Set<string>()
  private readonly inScope: string[] = []

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary
    this.globals = new NameSet(vocabulary)
    this.locals = new NameSet(vocabulary)
  }

  private isBadGlobal(name: string): boolean {
    return this.belongsToLanguage(name) || this.everLocal.has(name)
  }

  private isBadLocal(name: string): boolean {
    return this.belongsToLanguage(name) || this.globals.taken.has(name)
  }

  private belongsToLanguage(name: string): boolean {
    return this.vocabulary.isReserved(name) || this.vocabulary.isPredeclared(name)
  }

  members(hints: string[]): string[] {
    const names = new NameSet(this.vocabulary)
    return hints.map((hint) => names.claim(hint, this.vocabulary.isReserved))
  }

  /** Keeps a name from being given to anything. */
  reserve(name: string): void {
    this.globals.taken.add(name)
  }

  global(hint: string): string {
    return this.globals.claim(this.prefix + hint, (candidate) => this.isBadGlobal(candidate))
  }

  local(hint: string): string {
    const name = this.locals.claim(hint, (candidate) => this.isBadLocal(candidate))
    this.everLocal.add(name)
    this.inScope.push(name)
    return name
  }

  startFunction(): void {
    this.locals = new NameSet(this.vocabulary)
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
