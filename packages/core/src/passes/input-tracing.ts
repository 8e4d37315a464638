/**
 * `GetAttributeAtVertex` and `EvaluateAttribute…` take a value, but mean the input that it came from. With stores
 * forwarded, that value is an expression of loads from inputs, and it is computed again from the wanted form of each.
 */
import type { Reporter } from '../diagnostics/reporter.ts'
import { Builder } from '../ir/builder.ts'
import { type Block, type Global, type Instruction, type Module, Space } from '../ir/module.ts'
import { isConstant, isFormula, Op } from '../ir/ops.ts'
import { scalarOf } from '../ir/types.ts'
import { forEachInstruction, replaceOperands, type Replacements, rootOf } from '../ir/walk.ts'
import { objectTable } from '../lists.ts'

const VERTICES_OF_TRIANGLE = 3
const DEEPEST_TRACE = 64

export function traceInputs(module: Module, reporter: Reporter): void {
  const builder = new Builder(module)
  const replacements: Replacements = objectTable(0)
  /** The accesses that already choose a vertex. */
  const byVertex = new Set<Instruction>()

  function readAgain(request: Instruction, pointer: Instruction): Instruction {
    const [, ...given] = request.operands
    const root = rootOf(pointer)
    const global = root.data as Global
    if (request.op === Op.Interpolate) {
      const isInterpolated = scalarOf(pointer.type).class === 'float' && !global.binding!.flat
      if (!isInterpolated) return builder.load(pointer)
      if (scalarOf(pointer.type).bits !== 32) {
        const message = "Vulkan evaluates only attributes of 32-bit floats; declare this input with 'float'"
        return reporter.fail('unsupported', message, request.at)
      }
      if (pointer.type.kind === 'scalar' || pointer.type.kind === 'vector') {
        return builder.append(Op.Interpolate, pointer.type, [pointer, ...given], request.data)
      }
      const columns = Array.from({ length: (pointer.type as { length: number }).length }, (_, i) =>
        readAgain(request, builder.access(pointer, builder.constants.int(i))),
      )
      return builder.construct(pointer.type, columns)
    }
    if (!global.binding!.perVertex) {
      global.binding = { ...global.binding, perVertex: true, flat: false }
      root.type = module.types.array(root.type, VERTICES_OF_TRIANGLE)
    }
    return builder.load(atVertex(pointer, given[0]))
  }

  function atVertex(pointer: Instruction, vertex: Instruction): Instruction {
    if (pointer.op === Op.Access) return builder.access(atVertex(pointer.operands[0], vertex), pointer.operands[1])
    const isOutside = vertex.op === Op.Constant && (vertex.data as number) >>> 0 >= VERTICES_OF_TRIANGLE
    const access = builder.access(pointer, isOutside ? builder.constants.int(0) : vertex)
    byVertex.add(access)
    return access
  }

  function trace(
    request: Instruction,
    value: Instruction,
    done: Map<Instruction, Instruction>,
    depth: number,
  ): Instruction {
    if (isConstant(value.op)) return value
    let traced = done.get(value)
    if (traced !== undefined) return traced
    if (value.op === Op.Load && isLocatedInput(value.operands[0])) {
      traced = readAgain(request, value.operands[0])
    } else if (isFormula(value.op) && depth < DEEPEST_TRACE) {
      const operands = value.operands.map((operand, i) =>
        value.op === Op.ExtractDynamic && i === 1 ? operand : trace(request, operand, done, depth + 1),
      )
      traced = builder.emit(value.op, value.type, operands, value.data)
    } else {
      return reporter.fail(
        'bad-argument',
        'this must be given an input of the shader that is no system value',
        request.at,
      )
    }
    done.set(value, traced)
    return traced
  }

  function rewrite(block: Block, change: (instruction: Instruction) => boolean): Block {
    return builder.nested(() => {
      for (const instruction of block) {
        replaceOperands(instruction, replacements)
        builder.at = instruction.at
        if (!change(instruction)) builder.block.push(instruction)
        if (instruction.blocks.length > 0)
          instruction.blocks = instruction.blocks.map((inner) => rewrite(inner, change))
      }
    })
  }

  const { entry } = module
  entry.body = rewrite(entry.body, (instruction) => {
    if (instruction.op !== Op.AttributeAtVertex && instruction.op !== Op.Interpolate) return false
    replacements[instruction.id] = trace(instruction, instruction.operands[0], new Map(), 0)
    return true
  })
  // A plain read of an input that is now an array gives its value at the first vertex.
  entry.body = rewrite(entry.body, (instruction) => {
    const first = instruction.operands.at(0)
    if (first?.op === Op.Global && (first.data as Global).binding?.perVertex && !byVertex.has(instruction)) {
      instruction.operands[0] = atVertex(first, builder.constants.int(0))
    }
    return false
  })
  for (const { body } of module.functions.slice(0, -1)) {
    forEachInstruction(body, ({ op, at }) => {
      if (op !== Op.AttributeAtVertex && op !== Op.Interpolate) return
      reporter.fail('limit-exceeded', 'this is nested too deep in calls to be traced to an input', at)
    })
  }
}

function isLocatedInput(pointer: Instruction): boolean {
  return pointer.space === Space.Input && (rootOf(pointer).data as Global).binding?.location !== undefined
}
