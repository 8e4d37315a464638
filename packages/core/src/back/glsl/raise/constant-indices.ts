/** WebGL rejects a constant index that is out of range, even in code that never runs. A variable hides it. */
import type { Global, Instruction } from '../../../ir/module.ts'
import { isConstant, isFormula, Op } from '../../../ir/ops.ts'
import { rewriteModule } from '../../../ir/rewrite.ts'
import { partCount } from '../../../ir/types.ts'
import type { Target } from '../target.ts'

export function hideConstantIndices({ builder }: Target): void {
  const expressions = new Set<Instruction>()
  function isKnown(value: Instruction): boolean {
    return value.op === Op.Global ? (value.data as Global).isConstant : isConstant(value.op) || expressions.has(value)
  }

  rewriteModule(builder, (instruction) => {
    const { op, operands } = instruction
    if ((op === Op.Access || op === Op.ExtractDynamic) && isKnown(operands[1])) {
      const index = operands[1].op === Op.Constant ? (operands[1].data as number) : -1
      if (index < 0 || index >= partCount(operands[0].type)) {
        const variable = builder.variable(operands[1].type, 'index')
        builder.store(variable, operands[1])
        operands[1] = builder.load(variable)
      }
    }
    if ((isFormula(op) || op === Op.Access || op === Op.Load) && operands.every(isKnown)) expressions.add(instruction)
    return undefined
  })
}
