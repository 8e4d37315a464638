/** Small pieces of IR that several expansions need. All work on scalars or vectors. */
import type { Builder } from '../../ir/builder.ts'
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { BOOL, widthOf } from '../../ir/types.ts'

/** `number` in each component of the type of `model`. */
export function like(builder: Builder, model: Instruction, number: number): Instruction {
  return builder.constants.splat(model.type, number)
}

/** A binary operation whose right operand is a number. */
export function withNumber(builder: Builder, op: Op, value: Instruction, number: number): Instruction {
  return builder.binary(op, value, like(builder, value, number))
}

export function compareWith(builder: Builder, op: Op, value: Instruction, number: number): Instruction {
  return builder.compare(op, value, like(builder, value, number))
}

export function clampBetween(builder: Builder, value: Instruction, low: number, high: number): Instruction {
  return builder.emit(Op.Clamp, value.type, [value, like(builder, value, low), like(builder, value, high)])
}

export function componentsOfVector(builder: Builder, value: Instruction): Instruction[] {
  const components: Instruction[] = []
  for (let i = 0; i < widthOf(value.type); i++) components.push(builder.extract(value, i))
  return components
}

export function mapComponents(
  builder: Builder,
  value: Instruction,
  map: (component: Instruction, index: number) => Instruction,
): Instruction {
  return builder.vector(componentsOfVector(builder, value).map(map))
}

/** Joins the components of a vector with a binary operation. */
export function reduce(builder: Builder, op: Op, value: Instruction): Instruction {
  return componentsOfVector(builder, value).reduce((total, component) => builder.binary(op, total, component))
}

export function anyOrAll(builder: Builder, op: Op.Any | Op.All, bools: Instruction): Instruction {
  return bools.type === BOOL ? bools : builder.emit(op, BOOL, [bools])
}

const LEADING = [[], [0], [0, 1], [0, 1, 2]]

export function leadingComponents(builder: Builder, value: Instruction, count: number): Instruction {
  return widthOf(value.type) === count ? value : builder.swizzle(value, LEADING[count])
}

export function vectorOfNumbers(builder: Builder, model: Instruction, numbers: readonly number[]): Instruction {
  return builder.vector(numbers.map((number) => like(builder, model, number)))
}
