import type { Position } from '../../diagnostics/span.ts'
import { builtinNameKind, type NameKind } from '../../hlsl/types/names.ts'
import { emptyList } from '../../lists.ts'
import { Clock, DatedMap } from './dated-map.ts'

/** As much of what a name means as the grammar needs. A name that is not known is a value. */
export enum Meaning {
  Value,
  FunctionTemplate,
  Namespace,
  Type,
  TypeTemplate,
}

export interface Entry {
  readonly meaning: Meaning
  /** Of a namespace or a struct. */
  readonly members: NameTable | undefined
}

export interface NameTable {
  readonly names: DatedMap<Entry>
  readonly parent: NameTable | undefined
  /** Base classes, and namespaces that are used. */
  readonly imports: Import[]
}

interface Import {
  readonly table: NameTable
  readonly since: Position
}

export const VALUE: Entry = { meaning: Meaning.Value, members: undefined }
export const FUNCTION_TEMPLATE: Entry = { meaning: Meaning.FunctionTemplate, members: undefined }
export const TYPE: Entry = { meaning: Meaning.Type, members: undefined }
export const TYPE_TEMPLATE: Entry = { meaning: Meaning.TypeTemplate, members: undefined }
/** A type that is known to be a scalar, a vector or a matrix, or an array of them. */
export const NUMERIC: Entry = { meaning: Meaning.Type, members: undefined }

const BUILTIN_ENTRIES: Readonly<Record<NameKind, Entry>> = { numeric: NUMERIC, type: TYPE, template: TYPE_TEMPLATE }

/**
 * Which names are types and templates, which settles whether `(a) - b` is a cast and `a < b` a comparison. A value is
 * recorded only where it hides something else, and a block gets a scope only then, so most look-ups are one step.
 */
export class Scopes {
  readonly clock = new Clock()
  readonly global: NameTable = this.create(undefined)
  current: NameTable = this.global
  /** The `current` of the enclosing block. While they are equal, this block has no scope of its own yet. */
  enclosing: NameTable | undefined = undefined

  create(parent: NameTable | undefined): NameTable {
    return { names: new DatedMap(this.clock), parent, imports: emptyList() }
  }

  import({ imports }: NameTable, table: NameTable): void {
    if (imports.at(-1)?.table !== table) imports.push({ table, since: this.clock.now })
  }

  /** Returns what `leave` needs. */
  enterBlock(): NameTable | undefined {
    const { enclosing } = this
    this.enclosing = this.current
    return enclosing
  }

  /** Enters a namespace or a struct. */
  enter(scope: NameTable): NameTable | undefined {
    const outer = this.enterBlock()
    this.current = { names: scope.names, parent: this.current, imports: scope.imports }
    return outer
  }

  leave(outer: NameTable | undefined): void {
    this.current = this.enclosing ?? this.global
    this.enclosing = outer
  }

  /** The scope that takes this block's declarations. */
  own(): NameTable {
    if (this.current === this.enclosing) this.current = this.create(this.current)
    return this.current
  }

  declareValue(name: string): void {
    if (this.find(name) !== VALUE) this.own().names.set(name, VALUE)
  }

  find(name: string): Entry {
    for (let scope: NameTable | undefined = this.current; scope !== undefined; scope = scope.parent) {
      const entry = scope.imports.length === 0 ? scope.names.get(name) : findWithin(scope, name, this.clock.now)
      if (entry !== undefined) return entry
    }
    return findBuiltin(name)
  }

  findGlobal(name: string): Entry {
    return findWithin(this.global, name, this.clock.now) ?? findBuiltin(name)
  }

  findMember(owner: Entry, ownerName: string, name: string): Entry {
    const entry = owner.members === undefined ? undefined : findWithin(owner.members, name, this.clock.now)
    return entry ?? (ownerName === 'vk' ? findBuiltin(`vk::${name}`) : VALUE)
  }
}

/** A search through imports gives up after this many, so that a long chain of bases costs no more than a short one. */
const MOST_IMPORTS = 64

function findWithin(scope: NameTable, name: string, now: Position): Entry | undefined {
  const own = scope.names.get(name)
  if (own !== undefined || scope.imports.length === 0) return own
  const waiting = scope.imports.slice(-MOST_IMPORTS)
  for (let i = 0; i < waiting.length; i++) {
    if (waiting[i].since > now) continue
    const { names, imports } = waiting[i].table
    const entry = names.get(name)
    if (entry !== undefined) return entry
    for (let j = 0; j < imports.length && waiting.length < MOST_IMPORTS; j++) waiting.push(imports[j])
  }
  return undefined
}

function findBuiltin(name: string): Entry {
  const kind = builtinNameKind(name)
  return kind === undefined ? VALUE : BUILTIN_ENTRIES[kind]
}
