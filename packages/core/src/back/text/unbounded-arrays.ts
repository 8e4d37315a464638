/** An unbounded array of resources needs only the elements that its indices can reach. */
import type { Reflection } from '../../api/reflection.ts'
import { MOST_RESOURCE_ELEMENTS } from '../../api/webgpu-arrays.ts'
import { type Instruction, type IrFunction, type Module, type Resource, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { removeDeadCode } from '../../passes/dead-code.ts'
import { Knowledge } from '../../passes/guards/knowledge.ts'
import { isWord } from '../../passes/guards/value-numbers.ts'

/** Gives a length to each one whose indices are certain to be small. */
export function sizeUnboundedArrays(module: Module, { resources }: Reflection): void {
  // The views of a descriptor heap share their elements, so no length will do for one.
  const isHeap = (name: string): boolean => resources.some((each) => each.name === name && each.heap !== undefined)
  const arrays = module.resources.filter(({ dimensions, name }) => dimensions[0] === 0 && !isHeap(name))
  if (arrays.length === 0) return
  removeDeadCode(module, 'values')
  const highest = new Map<Resource | Instruction, number>()
  const raise = (key: Resource | Instruction, index: number): void =>
    void highest.set(key, Math.max(index, highest.get(key) ?? 0))

  // Callers come first, so that what each parameter may be is known.
  for (const each of module.functions.toReversed()) {
    const knowledge = new Knowledge(module)
    const { values } = knowledge
    const highestOf = (index: Instruction): number => {
      const value = values.of(index)
      const { low, high } = knowledge.bounds(value)
      const source = value.op === Op.Convert ? value.operands[0] : value
      return Math.min(low < 0 ? Infinity : high, highest.get(source) ?? Infinity)
    }
    knowledge.walk(each, ({ op, operands, data }) => {
      if (op === Op.Resource && operands.length > 0) raise(data as Resource, highestOf(operands[0]))
      if (op !== Op.Call) return
      const { parameters } = data as IrFunction
      parameters.forEach((parameter, i) => {
        if (isWord(parameter.type) && parameter.space === Space.None) raise(parameter, highestOf(operands[i]))
      })
    })
  }

  for (const array of arrays) {
    const length = (highest.get(array) ?? Infinity) + 1
    if (length > MOST_RESOURCE_ELEMENTS) continue
    array.dimensions = array.dimensions.with(0, length)
    if (array.counter !== undefined) array.counter.dimensions = array.dimensions
  }
}
