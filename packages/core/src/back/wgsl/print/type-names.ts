import { F16, type ScalarType, type StructType, type Type } from '../../../ir/types.ts'
import { TypeNames as TextTypeNames } from '../../text/print/type-names.ts'
import type { Target } from '../target.ts'

export class TypeNames extends TextTypeNames<Target> {
  override member(type: StructType, index: number): string {
    return this.target.predeclaredTypes.has(type) ? type.members[index].name : super.member(type, index)
  }

  protected spell(type: Type): string {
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
        return this.target.predeclaredTypes.get(type) ?? this.declare(type as StructType)
    }
  }

  private letter(scalar: ScalarType): string {
    if (scalar !== F16) return scalar.class[0]
    this.target.enable('f16')
    return 'h'
  }

  protected declaration(name: string, { members }: StructType, names: string[]): string {
    const lines = members.map(
      (member, i) => `  ${this.target.attributes.get(member) ?? ''}${names[i]}: ${this.of(member.type)},\n`,
    )
    return `struct ${name} {\n${lines.join('') || '  unused: u32,\n'}}`
  }
}
