import {
  type ArrayType,
  I32,
  plainMember,
  type ScalarType,
  type StructMember,
  type StructType,
  type Type,
  type VectorType,
} from '../../../ir/types.ts'
import { call, type Expression, primary } from '../../text/print/syntax.ts'
import { TypeNames } from '../../text/print/type-names.ts'

/** The member of the struct that holds an array within another, which GLSL does not allow bare. */
export const INNER_ARRAY = 'items'

const PREFIXES = { bool: 'b', int: 'i', uint: 'u', float: '' }
const FILLER = plainMember('unused', I32)

/** As in `ivec2` and `isampler2D`. */
export function typePrefix(scalar: ScalarType): string {
  return PREFIXES[scalar.class]
}

/** Of a scalar, vector or matrix. */
export function numericName(type: Type): string {
  if (type.kind === 'scalar') return type.class
  if (type.kind === 'matrix') {
    return type.length === type.element.length ? `mat${type.length}` : `mat${type.length}x${type.element.length}`
  }
  const { element, length } = type as VectorType
  return `${typePrefix(element)}vec${length}`
}

export function holdsArrays(type: Type): type is ArrayType {
  return type.kind === 'array' && type.element.kind === 'array'
}

export class GlslTypeNames extends TypeNames {
  private readonly wrappers = new Map<string, StructType>()

  /** A name with its type, as in `float weights[4]`. */
  declarator(name: string, type: Type): string {
    return type.kind === 'array' ? `${this.elementOf(type)} ${name}[${type.length}]` : `${this.of(type)} ${name}`
  }

  /** The arguments of the type's constructor, from its parts. */
  argumentsOf(type: Type, parts: Expression[]): Expression[] {
    if (holdsArrays(type)) return parts.map((part) => call(this.elementOf(type), [part]))
    return parts.length === 0 ? [primary('0')] : parts
  }

  memberLines(members: readonly StructMember[], names: string[]): string {
    return members.map(({ type }, i) => `  ${this.declarator(names[i], type)};\n`).join('')
  }

  protected spell(type: Type): string {
    if (type.kind === 'void') return 'void'
    if (type.kind === 'array') return `${this.elementOf(type)}[${type.length}]`
    return type.kind === 'struct' ? this.declare(type) : numericName(type)
  }

  protected declaration(name: string, { members }: StructType, names: string[]): string {
    const lines = members.length === 0 ? this.memberLines([FILLER], [FILLER.name]) : this.memberLines(members, names)
    return `struct ${name} {\n${lines}};`
  }

  private elementOf({ element }: ArrayType): string {
    if (element.kind !== 'array') return this.of(element)
    // Two array types may be spelt alike, where a buffer's struct is also that of values.
    const name = `${this.elementOf(element)}_${element.length}`
    let wrapper = this.wrappers.get(name)
    if (wrapper === undefined) {
      this.wrappers.set(name, (wrapper = this.target.module.types.struct(name, [plainMember(INNER_ARRAY, element)])))
    }
    return this.of(wrapper)
  }
}
