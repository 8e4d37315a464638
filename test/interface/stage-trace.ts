// Runs one invocation of a simple shader's IR, for the stages that no runner here can draw with.
import { planInterface } from '../../packages/core/src/front/4-interface/index.ts'
import { chooseEntryPoint } from '../../packages/core/src/front/4-interface/stage/index.ts'
import { lower } from '../../packages/core/src/front/5-lower/index.ts'
import { PLAIN_LOWERING } from '../../packages/core/src/ir/back-end.ts'
import { Space } from '../../packages/core/src/ir/module.ts'
import { Op } from '../../packages/core/src/ir/ops.ts'
import { analyze } from '../../packages/core/src/pipeline.ts'

const copy = (value) => structuredClone(value)
const ignore = () => undefined

const OPERATIONS = {
  [Op.Variable]: () => ({ holder: [], key: 0 }),
  [Op.Access]: ([{ holder, key }, index]) => ({ holder: (holder[key] ??= []), key: index }),
  [Op.Load]: ([{ holder, key }]) => copy(holder[key]),
  [Op.Store]: ([{ holder, key }, value]) => void (holder[key] = copy(value)),
  [Op.Construct]: (parts, { type }) => (type.kind === 'vector' ? parts.flat() : parts),
  [Op.Extract]: ([composite], { data }) => composite?.[data],
  [Op.Insert]: ([composite, part], { data }) => composite.with(data, part),
  [Op.Shuffle]: ([a, b], { data }) => data.map((index) => [...a, ...b][index]),
  [Op.Convert]: ([value]) => value,
  [Op.Bitcast]: ([value]) => value,
  [Op.Select]: ([condition, a, b]) => (condition ? a : b),
  [Op.Negate]: ([value]) => -value,
  [Op.Add]: ([a, b]) => a + b,
  [Op.Multiply]: ([a, b]) => a * b,
  [Op.Equal]: ([a, b]) => Number(a === b),
  [Op.NotEqual]: ([a, b]) => Number(a !== b),
  [Op.Barrier]: ignore,
  [Op.EmitVertex]: ignore,
  [Op.EndPrimitive]: ignore,
  [Op.SetMeshOutputs]: ignore,
}

/** An array that has gaps becomes an object, which shows just what was written. */
function written(value) {
  if (!Array.isArray(value)) return value
  const entries = Object.entries(value).map(([index, part]) => [index, written(part)])
  return entries.length === value.length ? entries.map(([, part]) => part) : Object.fromEntries(entries)
}

/** The inputs and the outputs go by builtin or location. */
export function outputsOf(source, options = {}, inputs = {}) {
  const { program, reporter } = analyze(source, options)
  const plan = planInterface(program, chooseEntryPoint(program, options, reporter), options, reporter)
  const { module } = lower(plan, PLAIN_LOWERING, options, reporter)
  const outputs = {}
  const values = new Map()
  for (const { pointer, binding } of module.globals) {
    const holder = binding === undefined ? {} : pointer.space === Space.Input ? inputs : outputs
    values.set(pointer, { holder, key: binding?.builtin ?? binding?.location })
  }

  function valueOf(instruction) {
    if (instruction.op === Op.Constant) return instruction.data
    return instruction.op === Op.ConstantComposite ? instruction.operands.map(valueOf) : values.get(instruction)
  }

  function run(block) {
    for (const instruction of block) {
      const { op, data, blocks } = instruction
      const operands = instruction.operands.map(valueOf)
      if (op === Op.Return) return operands[0]
      if (op === Op.If) {
        run(blocks[operands[0] ? 0 : 1])
      } else if (op === Op.Call) {
        data.parameters.forEach((parameter, i) => values.set(parameter, operands[i]))
        values.set(instruction, run(data.body))
      } else {
        if (!(op in OPERATIONS)) throw new Error(`the trace lacks ${Op[op]}`)
        values.set(instruction, OPERATIONS[op](operands, instruction))
      }
    }
    return undefined
  }

  run(module.entry.body)
  return Object.fromEntries(Object.entries(outputs).map(([key, value]) => [key, written(value)]))
}
