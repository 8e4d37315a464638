import type * as tree from '../../front/3-check/tree.ts'
import type { Expression } from '../../front/3-check/tree.ts'
import { UINT } from '../../hlsl/types/numeric.ts'
import { numericOf, type Type } from '../../hlsl/types/types.ts'
import { ConstantScalars } from './constants.ts'
import { constant, elementOf, heading, indexConstant, memberOf, move, node, operation, type TreeNode } from './nodes.ts'
import * as names from './operators.ts'
import { constructorName, scalarText, signatureOf, typeText } from './types.ts'
import type { VariablePrinter } from './variables.ts'

export class ExpressionPrinter {
  readonly entry: tree.FunctionDefinition
  readonly variables: VariablePrinter
  private readonly constants = new ConstantScalars()

  constructor(entry: tree.FunctionDefinition, variables: VariablePrinter) {
    this.entry = entry
    this.variables = variables
  }

  print(expression: Expression): TreeNode {
    const scalars = this.constants.of(expression)
    if (scalars !== undefined) return constant(scalars, expression)
    switch (expression.kind) {
      case 'string':
        return node('Constant:', expression, [node(JSON.stringify(expression.value), expression)])
      case 'variable':
        return this.variables.reference(expression.variable, expression)
      case 'field':
        return memberOf(this.print(expression.object), expression.field, expression)
      case 'swizzle':
        return this.swizzle(expression)
      case 'index':
        return this.apply(this.indexName(expression.index), expression, [expression.object, expression.index])
      case 'subscript':
        return this.subscript(expression)
      case 'contents':
        return this.print(expression.object)
      case 'convert':
        return this.convert(expression)
      case 'construct':
        return this.apply(`Construct ${constructorName(expression.type)}`, expression, expression.arguments)
      case 'unary':
        return this.apply(names.UNARY_NAMES[expression.operator], expression, [expression.operand])
      case 'increment': {
        const name = `${expression.isPrefix ? 'Pre' : 'Post'}-${expression.operator === '+' ? 'Increment' : 'Decrement'}`
        return this.apply(name, expression, [expression.target])
      }
      case 'binary':
      case 'shortCircuit':
        return this.binary(expression)
      case 'conditional':
        return this.conditional(expression)
      case 'assignment':
        return this.assignment(expression)
      case 'comma':
        return this.apply('Comma', expression, [expression.left, expression.right])
      case 'call': {
        const name = `Function Call: ${signatureOf(expression.callee, this.entry)}`
        return this.apply(name, expression, [expression.object, ...expression.arguments])
      }
      case 'builtinCall':
        return this.builtinCall(expression)
      default:
        return node(expression.kind, expression)
    }
  }

  private apply(name: string, expression: Expression, operands: (Expression | undefined)[]): TreeNode {
    const printed: TreeNode[] = []
    for (const operand of operands) if (operand !== undefined) printed.push(this.print(operand))
    return operation(name, expression.type, expression, printed)
  }

  private indexName(index: Expression): string {
    return this.constants.of(index) === undefined ? 'indirect index' : 'direct index'
  }

  private swizzle(expression: tree.SwizzleExpression): TreeNode {
    const { type, components } = expression
    const object = this.print(expression.object)
    const { shape, columns } = numericOf(expression.object.type)!
    if (shape === 'scalar') {
      return type.size === 1 ? object : operation(`Construct ${constructorName(type)}`, type, expression, [object])
    }
    if (shape === 'vector' && components.length === 1) return elementOf(object, components[0], type, expression)
    const indices = shape === 'vector' ? components : components.flatMap((i) => [Math.floor(i / columns), i % columns])
    const selectors = indices.map((index) => indexConstant(index, expression))
    return operation(`${shape} swizzle`, type, expression, [object, node('Sequence', expression, selectors)])
  }

  private subscript(expression: tree.SubscriptExpression): TreeNode {
    const { object, index, level } = expression
    if (object.type.kind !== 'object' || object.type.traits.family !== 'texture') {
      return this.apply(this.indexName(index), expression, [object, index])
    }
    return this.apply(object.type.traits.isWritable ? 'imageLoad' : 'textureFetch', expression, [object, index, level])
  }

  /** glslang changes the scalar first, and then the shape. */
  private convert(expression: tree.ConvertExpression): TreeNode {
    const from = numericOf(expression.operand.type)
    const to = numericOf(expression.type)
    let type: Type = expression.operand.type
    let printed = this.print(expression.operand)
    if (from !== undefined && to !== undefined && scalarText(from) !== scalarText(to)) {
      type = from.withScalar(to)
      printed = operation(`Convert ${scalarText(from)} to ${scalarText(to)}`, type, expression, [printed])
    }
    if (typeText(type) === typeText(expression.type)) return printed
    return operation(`Construct ${constructorName(expression.type)}`, expression.type, expression, [printed])
  }

  /** The scalar that an operand spreads over a vector or a matrix. Arithmetic takes it as it is in glslang's tree. */
  private spreadScalar(operand: Expression): Expression | undefined {
    const to = numericOf(operand.type)
    if (operand.kind !== 'convert' || to === undefined || to.size === 1) return undefined
    return numericOf(operand.operand.type)?.shape === 'scalar' ? { ...operand, type: to.scalar } : undefined
  }

  private binary(expression: tree.BinaryExpression | tree.ShortCircuitExpression): TreeNode {
    const { operator, left, right, type } = expression
    if (type.class === 'bool' && type.size > 1 && (operator === '==' || operator === '!=')) {
      return this.apply(operator === '==' ? 'Equal' : 'NotEqual', expression, [left, right])
    }
    if (type.class === 'bool') return this.apply(names.BINARY_NAMES[operator], expression, [left, right])
    const scalarRight = this.spreadScalar(right)
    const scalarLeft = scalarRight === undefined ? this.spreadScalar(left) : undefined
    const isScaling = operator === '*' && (scalarLeft ?? scalarRight) !== undefined
    const name = isScaling ? `${type.shape}-scale` : names.BINARY_NAMES[operator]
    return this.apply(name, expression, [scalarLeft ?? left, scalarRight ?? right])
  }

  private conditional(expression: tree.ConditionalExpression): TreeNode {
    const label = `Test condition and select ( temp ${typeText(expression.type)})`
    return node(expression.shortCircuits ? label : `${label}: no shortcircuit`, expression, [
      heading('Condition', expression, this.print(expression.condition)),
      heading('true case', expression, this.print(expression.whenTrue)),
      heading('false case', expression, this.print(expression.whenFalse)),
    ])
  }

  private assignment(expression: tree.AssignmentExpression): TreeNode {
    const { operator, target, value, type } = expression
    if (operator === undefined) return move(type, expression, this.print(target), this.print(value))
    const scalar = this.spreadScalar(value)
    const isScaling = operator === '*' && scalar !== undefined
    const verb = isScaling ? `${numericOf(value.type)!.shape} scale` : names.ASSIGNMENT_VERBS[operator]
    return this.apply(`${verb} second child into first child`, expression, [target, scalar ?? value])
  }

  private builtinCall(expression: tree.BuiltinCallExpression): TreeNode {
    const { builtin, object, arguments: operands, type } = expression
    const { name } = builtin
    if (object !== undefined) return this.apply(names.METHOD_NAMES[name] ?? name, expression, [object, ...operands])
    if (name === 'mul') {
      const swapped = operands.toReversed()
      const product = names.PRODUCT_NAMES[swapped.map((operand) => numericOf(operand.type)?.shape).join(' ')]
      if (product !== undefined) return this.apply(product, expression, swapped)
    }
    if (name === 'asdouble' && numericOf(type)?.size === 1) {
      const halves = operands.map((operand) => this.print(operand))
      const pair = operation('Construct uvec2', UINT.vector(2), expression, halves)
      return operation('uint64BitsToDouble', type, expression, [pair])
    }
    return this.apply(names.INTRINSIC_NAMES[name] ?? name, expression, operands)
  }
}
