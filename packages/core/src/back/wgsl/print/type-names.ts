import { F16, type ScalarType, type StructType, type Type } from '../../../ir/types.ts'
import type { Namer } from '../../text/names.ts'
import type { Target } from '../target.ts'

interface DeclaredStruct {
  readonly name: string
  readonly members: string[]
}

/** Spells types, and declares each struct when it is first needed. */
export class TypeNames {
  readonly declarations: string[] = []
  private readonly target: Target
  private readonly namer: Namer
  private readonly names = new Map<Type, string>()
  private readonly valueStructNames = new Set<string>()
  private readonly structs = new Map<Type, DeclaredStruct>()

  constructor(target: Target, namer: Namer) {
    this.target = target
    this.namer = namer
  }

  /** Keeps a struct's name for it, where a struct within a buffer would take it first. */
  reserve(type: Type): void {
    if (type.kind === 'struct' && !type.hasLayout && !this.target.sharedStructs.has(type))
      this.valueStructNames.add(type.name)
  }

  of(type: Type): string {
    let name = this.names.get(type)
    if (name === undefined) this.names.set(type, (name = this.spell(type)))
    return name
  }

  member(type: StructType, index: number): string {
    return this.target.predeclaredTypes.has(type) ? type.members[index].name : this.declare(type).members[index]
  }

  private spell(type: Type): string {
    switch (type.kind) {
      case 'scalar':
        return type.class === 'bool' ? 'bool' : `${this.letter(type) === 'h' ? 'f' : type.class[0]}${type.bits}`
      case 'vector':
        return `vec${type.length}${type.element.class === 'bool' ? '<bool>' : this.letter(type.element)}`
      case 'matrix':
        return `mat${type.length}x${type.element.length}${this.letter(type.element.element)}`
      case 'array':
        return `array<${this.of(type.element)}${type.length === 0 ? '' : `, ${type.length}`}>`
      default:
        return this.target.predeclaredTypes.get(type) ?? this.declare(type as StructType).name
    }
  }

  private letter(scalar: ScalarType): string {
    if (scalar !== F16) return scalar.class[0]
    this.target.enable('f16')
    return 'h'
  }

  private declare(given: StructType): DeclaredStruct {
    const type = this.target.sharedStructs.get(given) ?? given
    let declared = this.structs.get(type)
    if (declared !== undefined) return declared
    const members = this.namer.members(type.members.map(({ name }) => name))
    const yields = type.hasLayout && this.valueStructNames.has(type.name)
    declared = { name: this.namer.global(yields ? `${type.name}_stored` : type.name || 'Struct'), members }
    this.structs.set(type, declared)
    const lines = type.members.map(
      (member, i) => `  ${this.target.attributes.get(member) ?? ''}${members[i]}: ${this.of(member.type)},\n`,
    )
    this.declarations.push(`struct ${declared.name} {\n${lines.join('') || '  unused: u32,\n'}}`)
    return declared
  }
}
