/** glslang shows a constant vector as its scalars, where our tree keeps the constructor, swizzle or conversion. */
import type { Expression } from '../../front/3-check/tree.ts'
import { leafCount, numericOf, type Type } from '../../hlsl/types/types.ts'
import { toScalar } from '../../ir/scalars.ts'
import type { TypedScalar } from './nodes.ts'

export class ConstantScalars {
  private readonly known = new Map<Expression, TypedScalar[] | undefined>()

  of(expression: Expression): TypedScalar[] | undefined {
    if (!this.known.has(expression)) this.known.set(expression, this.find(expression))
    return this.known.get(expression)
  }

  private find(expression: Expression): TypedScalar[] | undefined {
    const { type } = expression
    switch (expression.kind) {
      case 'constant':
        return [{ type: numericOf(type)!, value: expression.value }]
      case 'variable':
        return expression.variable.isConstant && numericOf(type) ? this.of(expression.variable.initializer!) : undefined
      case 'swizzle': {
        const scalars = this.of(expression.object)
        return scalars && expression.components.map((component) => scalars[component])
      }
      case 'unary': {
        const scalars = expression.operator === '-' ? this.of(expression.operand) : undefined
        return converted(
          scalars?.map((scalar) => ({ type: scalar.type, value: -scalar.value })),
          type,
        )
      }
      case 'convert': {
        const scalars = this.of(expression.operand)
        if (scalars?.length === 1 && numericOf(type)) return converted(Array(leafCount(type)).fill(scalars[0]), type)
        return converted(scalars, type)
      }
      case 'construct': {
        const parts = expression.arguments.map((argument) => this.of(argument))
        return parts.every((part) => part !== undefined) ? converted(parts.flat(), type) : undefined
      }
      default:
        return undefined
    }
  }
}

function converted(scalars: TypedScalar[] | undefined, type: Type): TypedScalar[] | undefined {
  const numeric = numericOf(type)
  if (numeric === undefined || scalars?.length !== numeric.size) return undefined
  const { scalar } = numeric
  return scalars.map(({ value }) => ({
    type: scalar,
    value: scalar.class === 'float' ? value : toScalar(scalar, value),
  }))
}
