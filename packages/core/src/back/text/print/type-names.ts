import type { StructType, Type } from '../../../ir/types.ts'
import type { Namer } from '../names.ts'
import type { TextTarget } from '../target.ts'

/** Spells types, and declares each struct when it is first needed, after those that it holds. */
export abstract class TypeNames<Target extends TextTarget = TextTarget> {
  readonly declarations: string[] = []
  protected readonly target: Target
  private readonly namer: Namer
  private readonly names = new Map<Type, string>()
  private readonly valueStructNames = new Set<string>()
  private readonly structNames = new Map<Type, string>()
  private readonly members = new Map<Type, string[]>()

  constructor(target: Target, namer: Namer) {
    this.target = target
    this.namer = namer
  }

  protected abstract spell(type: Type): string
  protected abstract declaration(name: string, type: StructType, memberNames: string[]): string

  /** Keeps a struct's name for it, where a struct within a buffer would take it first. */
  reserve(type: Type): void {
    if (type.kind !== 'struct' || type.hasLayout || this.target.sharedStructs.has(type)) return
    this.valueStructNames.add(type.name)
  }

  of(type: Type): string {
    let name = this.names.get(type)
    if (name === undefined) this.names.set(type, (name = this.spell(type)))
    return name
  }

  member(type: StructType, index: number): string {
    return this.memberNames(type)[index]
  }

  memberNames(given: StructType): string[] {
    const type = this.target.sharedStructs.get(given) ?? given
    let names = this.members.get(type)
    if (names === undefined) this.members.set(type, (names = this.namer.members(type.members.map(({ name }) => name))))
    return names
  }

  /** Gives the struct's name. */
  protected declare(given: StructType): string {
    const type = this.target.sharedStructs.get(given) ?? given
    let name = this.structNames.get(type)
    if (name !== undefined) return name
    const yields = type.hasLayout && this.valueStructNames.has(type.name)
    name = this.namer.global(yields ? `${type.name}_stored` : type.name || 'Struct')
    this.structNames.set(type, name)
    this.declarations.push(this.declaration(name, type, this.memberNames(type)))
    return name
  }
}
