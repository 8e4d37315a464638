/** A matrix that an engine supplies has to suit the side from which the shader multiplies by it. */
import type { Embedding } from '../../../api/embedding.ts'
import { type Instruction, type Module, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { walkModule } from '../../../ir/rewrite.ts'

/** The operations of a cast to a smaller matrix, and of a product of matrices. Neither changes the side. */
const KEEP_THE_SIDE = [Op.MatrixProduct, Op.Construct, Op.Extract, Op.Shuffle]

export function findProducts(module: Module): Embedding['products'] {
  const factors: [Set<Instruction>, Set<Instruction>] = [new Set(), new Set()]
  walkModule(module, ({ op, type, operands }) => {
    if (op !== Op.MatrixProduct || type.kind === 'matrix') return
    const side = operands[0].type.kind === 'matrix' ? 0 : 1
    factors[side].add(operands[side])
  })
  // The IR's matrices are the transposes of the HLSL's, so its products have the other order.
  return { matrixFirst: membersBehind(factors[1]), vectorFirst: membersBehind(factors[0]) }
}

function membersBehind(values: Set<Instruction>): string[] {
  const names = new Set<string>()
  for (const { op, type, operands } of values) {
    if (KEEP_THE_SIDE.includes(op)) for (const operand of operands) values.add(operand)
    if (op !== Op.Load || type.kind !== 'matrix') continue
    const [pointer] = operands
    if (pointer.op !== Op.Access || pointer.space !== Space.Buffer) continue
    const [owner, index] = pointer.operands
    if (owner.type.kind === 'struct') names.add(owner.type.members[index.data as number].name)
  }
  return [...names]
}
