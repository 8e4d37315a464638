/** Connects the input and output globals to GLSL's own variables. */
import { type Global, type Instruction, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { rewriteModule, walkModule } from '../../../ir/rewrite.ts'
import { F32, I32 } from '../../../ir/types.ts'
import type { Target } from '../target.ts'
import { atEachExit } from './exits.ts'
import { locatedPort } from './located-variables.ts'
import { builtinPort, checkDistances, declareBuiltin, type Port } from './stage-builtins.ts'

export function bindStageVariables(target: Target): void {
  const { module, builder } = target
  const isWhole = findUses(target)
  const all = module.globals.filter(({ binding }) => binding !== undefined)
  // A builtin that is not used need not be one that WebGL has.
  const globals = all.filter(({ pointer, binding }) => binding!.builtin === undefined || isWhole.has(pointer))
  checkDistances(target, globals)

  const ports = new Map<Instruction, Port>()
  const copies = new Map<Instruction, Port>()
  const prologue = builder.nested(() => {
    for (const global of globals) {
      const { pointer, binding } = global
      const isInput = pointer.space === Space.Input
      builder.at = pointer.at
      const port = binding!.builtin === undefined ? locatedPort(target, global) : builtinPort(target, global)
      if (isWhole.get(pointer) ?? true) {
        ports.set(pointer, port)
        continue
      }
      pointer.space = Space.Private
      if (isInput) builder.store(pointer, port.read())
      else copies.set(pointer, port)
    }
    setDefaults(target, all, isWhole)
  })

  rewriteModule(builder, ({ op, operands }) => {
    const port = op === Op.Load || op === Op.Store ? ports.get(operands[0]) : undefined
    if (port === undefined || op === Op.Load) return port?.read()
    port.write(operands[1])
    return null
  })
  module.entry.body = prologue.concat(module.entry.body)
  if (copies.size > 0) atEachExit(target, () => copies.forEach((port, copy) => port.write(builder.load(copy))))
}

/** For each stage variable in use, whether it is only ever read whole, or written whole. The others need a copy. */
function findUses({ module }: Target): Map<Instruction, boolean> {
  const isWhole = new Map<Instruction, boolean>()
  walkModule(module, ({ op, operands }) => {
    const pointer = operands.at(0)
    if (pointer?.op !== Op.Global || (pointer.space !== Space.Input && pointer.space !== Space.Output)) return
    const isWholeUse = op === (pointer.space === Space.Input ? Op.Load : Op.Store)
    isWhole.set(pointer, isWholeUse && (isWhole.get(pointer) ?? true))
  })
  return isWhole
}

/** What Direct3D does with no code. */
function setDefaults(target: Target, globals: Global[], used: Map<Instruction, boolean>): void {
  const { module, builder } = target
  const isUsed = (builtin: string): boolean =>
    globals.some(({ pointer, binding }) => binding!.builtin === builtin && used.has(pointer))
  if (module.stage === 'vertex' && !isUsed('PointSize')) {
    builder.store(declareBuiltin(target, 'gl_PointSize', F32, Space.Output), builder.constants.float(1))
  }
  // Reading the sample index is what makes a fragment shader run for each sample.
  const runsPerSample = globals.some(
    ({ binding }) => binding!.builtin === 'SampleId' || (binding!.builtin && binding!.sample),
  )
  if (runsPerSample && !isUsed('SampleId')) {
    target.enable('OES_sample_variables')
    const copy = module.addGlobal('sampleIndex', I32, Space.Private, module.entry.at).pointer
    builder.store(copy, builder.load(declareBuiltin(target, 'gl_SampleID', I32, Space.Input)))
  }
}
