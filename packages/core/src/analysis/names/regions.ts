/** Scopes by their place in the text. Unlike the checker's, they also cover code that is never checked. */
import type { Position, Span } from '../../diagnostics/span.ts'

export type TypeKind = 'struct' | 'enum' | 'typedef' | 'typeParameter' | 'namespace'
export type ValueKind = 'variable' | 'parameter' | 'field' | 'function' | 'method' | 'enumerator' | 'buffer'

/** One declaration of a name. */
export interface Definition {
  readonly kind: TypeKind | ValueKind
  readonly name: string
  /** Of its name. */
  readonly at: Position
  /** The whole declaration, with its body. */
  readonly extent: Span
  /** The tokens that describe it: those of its type and its own, which other declarators may stand between. */
  readonly heading: readonly Span[]
  readonly home: Region
  /** All declarations of the same thing, such as a prototype and its definition. They share the list. */
  redeclarations: Definition[]
  /** For a function. */
  parameters?: readonly Span[]
  /** For a struct, an enum, a namespace or an alias of one. */
  members?: Region
  /** What an outline shows within it. */
  readonly children: Definition[]
  isConstant?: boolean
}

const TYPE_KINDS: readonly string[] = ['struct', 'enum', 'typedef', 'typeParameter', 'namespace'] satisfies TypeKind[]

export function isType({ kind }: Definition): boolean {
  return TYPE_KINDS.includes(kind)
}

export function isFunction({ kind }: Definition): boolean {
  return kind === 'function' || kind === 'method'
}

export type DefinitionTest = (definition: Definition) => boolean

export class Region {
  readonly kind: 'namespace' | 'record' | 'block'
  readonly parent: Region | undefined
  readonly names = new Map<string, Definition[]>()
  /** Base structs, and namespaces that `using` brings in. */
  readonly imports: Region[] = []

  constructor(kind: Region['kind'], parent?: Region) {
    this.kind = kind
    this.parent = parent
  }

  add(definition: Definition): void {
    const namesakes = this.names.get(definition.name)
    if (namesakes === undefined) this.names.set(definition.name, [definition])
    else namesakes.push(definition)
  }

  /** This region and all that it imports, nearest first. */
  withImports(): Region[] {
    const regions = new Set<Region>([this])
    for (const region of regions) for (const imported of region.imports) regions.add(imported)
    return [...regions]
  }

  /** Those of its members that can be named at `position`: overloads, or declarations of one thing. */
  member(name: string, position: Position, fits: DefinitionTest): Definition[] {
    for (const region of this.withImports()) {
      const found = region.names.get(name)?.filter((each) => region.shows(each, position) && fits(each))
      if (found !== undefined && found.length > 0) return found
    }
    return []
  }

  find(name: string, position: Position, fits: DefinitionTest): Definition[] {
    const found = this.member(name, position, fits)
    return found.length > 0 || this.parent === undefined ? found : this.parent.find(name, position, fits)
  }

  /** One for each name. */
  allMembers(position: Position, into = new Map<string, Definition>()): Map<string, Definition> {
    for (const region of this.withImports()) {
      for (const [name, namesakes] of region.names) {
        const shown = into.has(name) ? undefined : namesakes.findLast((each) => region.shows(each, position))
        if (shown !== undefined) into.set(name, shown)
      }
    }
    return into
  }

  allVisible(position: Position, into = new Map<string, Definition>()): Map<string, Definition> {
    this.allMembers(position, into)
    return this.parent?.allVisible(position, into) ?? into
  }

  /** A method may name members that are declared after it. */
  shows({ at }: Definition, position: Position): boolean {
    return at < position || this.kind === 'record'
  }
}
