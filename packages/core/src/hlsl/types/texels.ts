import { FLOAT, type NumericType, UINT } from './numeric.ts'
import { leafCount, numericOf, type Type } from './types.ts'

/** The first scalar of a texture's element, which may be a struct. */
export function texelScalarOf(element: Type): NumericType {
  if (element.kind === 'array') return texelScalarOf(element.element)
  if (element.kind !== 'struct') return numericOf(element)?.scalar ?? FLOAT
  return texelScalarOf(element.fields.find((field) => leafCount(field.type) > 0)!.type)
}

/** What an image of such scalars gives and takes: 32 bits, or a 64-bit integer. */
export function sampledScalarOf(element: Type): Pick<NumericType, 'class' | 'bits'> {
  const scalar = texelScalarOf(element)
  if (scalar.class === 'bool') return UINT
  return { class: scalar.class, bits: scalar.isInteger && scalar.bits === 64 ? 64 : 32 }
}
