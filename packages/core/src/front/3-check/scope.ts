import type { Position } from '../../diagnostics/span.ts'
import type { Modifier } from '../../hlsl/types/modifiers.ts'
import type { Field, StructType, Type } from '../../hlsl/types/types.ts'
import { appendAll } from '../../lists.ts'
import { Clock, DatedMap } from '../2-parse/dated-map.ts'
import type {
  Declaration,
  FunctionSyntax,
  Name,
  TemplateParameterSyntax,
  TemplateSyntax,
  VariablesSyntax,
  TemplateArgument,
} from '../2-parse/syntax.ts'
import type { FunctionDefinition, Variable } from './tree.ts'

/** A type with the modifiers that a typedef or a template argument carries along. */
export interface QualifiedType {
  readonly kind: 'type'
  readonly type: Type
  readonly modifiers: Modifier
}

/** An enumerator, or a template's value argument. */
export interface NamedConstant {
  readonly kind: 'constant'
  readonly type: Type
  readonly value: number | bigint
}

export type TemplateValue = QualifiedType | NamedConstant | Template

/** A function, and what is needed to check its body later. */
export interface FunctionEntry {
  readonly kind: 'function'
  readonly definition: FunctionDefinition
  syntax: FunctionSyntax
  scope: Scope
  /** Its body is checked only once something calls it, as for all that belongs to a template. */
  isLazy: boolean
  /** Its body is in an included file, and nothing has needed it yet. */
  isWaiting: boolean
  isCalled: boolean
}

export interface FunctionTemplate {
  readonly kind: 'functionTemplate'
  parameters: TemplateParameterSyntax[]
  syntax: FunctionSyntax
  scope: Scope
  readonly instances: Map<string, { entry: FunctionEntry; values: TemplateValue[] }>
}

export interface OverloadSet {
  readonly kind: 'functions'
  /** A new overload makes a new set, so that a body which is checked late still finds the old one. */
  readonly overloads: readonly (FunctionEntry | FunctionTemplate)[]
}

export interface Specialization {
  readonly parameters: TemplateParameterSyntax[]
  readonly pattern: TemplateArgument[]
  readonly declaration: Declaration
}

/** Of a struct, an alias or a variable. */
export interface Template {
  readonly kind: 'template'
  readonly name: string
  parameters: TemplateParameterSyntax[]
  declaration: Declaration
  readonly scope: Scope
  readonly specializations: Specialization[]
  readonly instances: Map<string, QualifiedType | VariableSymbol>
  readonly outOfLine: OutOfLineMember[]
}

/** A method, a method template or a static member that is defined outside its struct template. */
export interface OutOfLineMember {
  readonly parameters: TemplateParameterSyntax[]
  readonly syntax: FunctionSyntax | TemplateSyntax | VariablesSyntax
  readonly owner: Name
}

export interface VariableSymbol {
  readonly kind: 'variable'
  readonly variable: Variable
}

export interface FieldSymbol {
  readonly kind: 'field'
  readonly field: Field
  readonly owner: StructType
}

export interface NamespaceSymbol {
  readonly kind: 'namespace'
  readonly scope: Scope
}

export type ValueSymbol = VariableSymbol | FieldSymbol | NamedConstant | OverloadSet | Template
export type TypeSymbol = QualifiedType | NamespaceSymbol | Template

type Table<T> = Map<string, T> | DatedMap<T>

/** Types and values are looked up separately, so after `Light Light;` the type can still be named. */
export class Scope {
  readonly parent: Scope | undefined
  /** What qualifies the names in it, such as `a::S::`. */
  readonly prefix: string
  /** The struct whose members it holds, or is nested within. */
  readonly owner: StructType | undefined
  readonly isInTemplate: boolean
  readonly clock: Clock
  isNamespace = false
  /** The built-in names of `vk` need no qualifier here. */
  seesVulkan = false
  values: Table<ValueSymbol> | undefined = undefined
  types: Table<TypeSymbol> | undefined = undefined
  /** Base structs, and namespaces brought in by `using`, each with the time of that. */
  imports: Map<Scope, Position> | undefined = undefined
  /** The values that the parser has left out. */
  unmentionedNames: string[] | undefined = undefined

  constructor(
    parent?: Scope,
    prefix = parent?.prefix ?? '',
    owner = parent?.owner,
    isInTemplate = parent?.isInTemplate,
  ) {
    this.parent = parent
    this.clock = parent?.clock ?? new Clock()
    this.prefix = prefix
    this.owner = owner
    this.isInTemplate = isInTemplate ?? false
  }

  setValue(name: string, symbol: ValueSymbol): void {
    this.values ??= this.createTable()
    this.values.set(name, symbol)
  }

  setType(name: string, symbol: TypeSymbol): void {
    this.types ??= this.createTable()
    this.types.set(name, symbol)
  }

  /** Keeps the list flat, so that a look-up never follows a cycle. */
  import(other: Scope): void {
    this.imports ??= new Map()
    for (const scope of [other, ...other.imported()]) {
      if (scope !== this && !this.imports.has(scope)) this.imports.set(scope, this.clock.now)
    }
  }

  imported(): Scope[] {
    const scopes: Scope[] = []
    this.imports?.forEach((since, scope) => since <= this.clock.now && scopes.push(scope))
    return scopes
  }

  /** Only the file and its namespaces go on growing after a function that can see them. */
  private createTable<T>(): Table<T> {
    return this.isNamespace || this.parent === undefined ? new DatedMap(this.clock) : new Map()
  }

  memberValue(name: string): ValueSymbol | undefined {
    const own = this.values?.get(name)
    if (this.imports === undefined) return own
    let found = own
    for (const [scope, since] of this.imports) {
      if (since > this.clock.now) continue
      const other = scope.values?.get(name)
      // A method hides those of a base, but the functions of namespaces overload each other.
      found = scope.owner === undefined ? mergeOverloads(found, other) : (found ?? other)
    }
    return found
  }

  /** For suggestions. */
  memberNames(table: 'values' | 'types'): string[] {
    return [this, ...this.imported()].flatMap((scope) => [
      ...(scope[table]?.keys() ?? []),
      ...((table === 'values' && scope.unmentionedNames) || []),
    ])
  }

  memberType(name: string): TypeSymbol | undefined {
    const own = this.types?.get(name)
    if (own !== undefined || this.imports === undefined) return own
    return this.imported()
      .find((scope) => scope.types?.has(name))
      ?.types?.get(name)
  }
}

/** Both, where both are functions; otherwise the first that there is. */
export function mergeOverloads(
  first: ValueSymbol | undefined,
  second: ValueSymbol | undefined,
): ValueSymbol | undefined {
  if (first === second || first?.kind !== 'functions' || second?.kind !== 'functions') return first ?? second
  return { kind: 'functions', overloads: [...new Set([...first.overloads, ...second.overloads])] }
}

export function findValue(innermost: Scope, name: string): ValueSymbol | undefined {
  for (let scope: Scope | undefined = innermost; scope !== undefined; scope = scope.parent) {
    const symbol = scope.imports === undefined ? scope.values?.get(name) : scope.memberValue(name)
    if (symbol !== undefined) return symbol
  }
  return undefined
}

export function findType(innermost: Scope, name: string): TypeSymbol | undefined {
  for (let scope: Scope | undefined = innermost; scope !== undefined; scope = scope.parent) {
    const symbol = scope.imports === undefined ? scope.types?.get(name) : scope.memberType(name)
    if (symbol !== undefined) return symbol
  }
  return undefined
}

/** For suggestions. */
export function visibleNames(innermost: Scope, table: 'values' | 'types'): string[] {
  const names: string[] = []
  for (let scope: Scope | undefined = innermost; scope !== undefined; scope = scope.parent) {
    appendAll(names, scope.memberNames(table))
  }
  return names
}
