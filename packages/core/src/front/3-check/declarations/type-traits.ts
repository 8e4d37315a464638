/** What DXC gives templates to ask about types with: `__decltype`, and the results of `std::is_same`. */
import { BOOL, concrete } from '../../../hlsl/types/numeric.ts'
import { createStruct, NOWHERE } from '../../../hlsl/types/structs.ts'
import type { StructType, Type } from '../../../hlsl/types/types.ts'
import type { Expression as ExpressionSyntax, TemplateArgument } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { memberScope } from '../names.ts'

const truthTypes = new Map<boolean, StructType>()

/** `std::true_type` or `std::false_type`. */
export function truthType(checker: Checker, truth: boolean): Type {
  const struct = truthTypes.get(truth) ?? { ...createStruct(`${truth}_type`, NOWHERE), isComplete: true }
  truthTypes.set(truth, struct)
  memberScope(checker, struct).setValue('value', { kind: 'constant', type: BOOL, value: Number(truth) })
  return struct
}

/** The operand never runs. */
export function typeOfOperand(checker: Checker, operand: TemplateArgument): Type {
  const { type } = checkExpression(checker, operand as ExpressionSyntax)
  return type.kind === 'numeric' ? concrete(type) : type
}
