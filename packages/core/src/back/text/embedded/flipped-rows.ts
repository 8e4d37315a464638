/** An engine has textures whose top row is the last, such as what WebGL draws. Which ones is known only when it runs. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ImageAccess, ImageRole } from '../../../ir/payloads.ts'
import { BOOL, F32, I32, type ImageType, scalarOf, U32, vectorOf, widthOf } from '../../../ir/types.ts'

/** Emits the operation so that it takes the rows from the last to the first where `flag` is not zero. */
export function readEitherWayUp(builder: Builder, operation: Instruction, flag: Instruction): Instruction {
  const { op, type, operands, data } = operation
  const { roles } = data as ImageAccess
  if (roles.includes('offsets')) return gatherEach(builder, operation, flag)
  const isFlipped = builder.convert(flag, BOOL)
  const flipped = operands.map((operand, i) => flippedOperand(builder, operation, roles[i], operand))
  const choose = (a: Instruction, b: Instruction): Instruction => (a === b ? a : builder.select(isFlipped, a, b))
  if (op !== Op.ImageGather && !roles.includes('offset')) {
    const chosen = operands.map((operand, i) => choose(flipped[i], operand))
    return builder.append(op, type, chosen, data)
  }

  // An offset has to be a constant, and a gather lists its texels by their rows.
  const result = builder.variable(type, 'texel')
  const upsideDown = builder.nested(() => {
    const texel = builder.append(op, type, flipped, data)
    builder.store(result, op === Op.ImageGather ? builder.swizzle(texel, [3, 2, 1, 0]) : texel)
  })
  const upright = builder.nested(() => builder.store(result, builder.append(op, type, [...operands], data)))
  builder.branch(isFlipped, upsideDown, upright)
  return builder.load(result)
}

/** A gather with four offsets takes the texel at each, which is the last of a gather there. */
function gatherEach(builder: Builder, { op, type, operands, data }: Instruction, flag: Instruction): Instruction {
  const access = data as ImageAccess
  const index = access.roles.indexOf('offsets')
  const single = { ...access, roles: access.roles.with(index, 'offset') }
  const texels = [0, 1, 2, 3].map((i) => {
    const gather = builder.module.create(op, type, operands.with(index, builder.extract(operands[index], i)), single)
    return builder.extract(readEitherWayUp(builder, gather, flag), 3)
  })
  return builder.construct(type, texels)
}

function flippedOperand(builder: Builder, operation: Instruction, role: ImageRole, value: Instruction): Instruction {
  const withY = (change: (y: Instruction) => Instruction): Instruction => {
    const parts = Array.from({ length: widthOf(value.type) }, (_, i) => builder.extract(value, i))
    return builder.vector(parts.with(1, change(parts[1])))
  }
  if (role === 'offset' || role === 'gradientX' || role === 'gradientY')
    return withY((y) => builder.unary(Op.Negate, y))
  if (role !== 'coordinate') return value
  const scalar = scalarOf(value.type)
  const last = scalar === F32 ? builder.constants.float(1) : builder.convert(lastRow(builder, operation), scalar)
  return withY((y) => builder.binary(Op.Subtract, last, y))
}

function lastRow(builder: Builder, { operands, data }: Instruction): Instruction {
  const { constants } = builder
  const [handle] = operands
  const level = operands[(data as ImageAccess).roles.indexOf('lod')] ?? constants.int(0)
  const sizeType = vectorOf(U32, (handle.type as ImageType).isArrayed ? 3 : 2)
  const size = builder.append(Op.ImageSize, sizeType, [handle, builder.convert(level, I32)])
  return builder.binary(Op.Subtract, builder.extract(size, 1), constants.uint(1))
}
