/** Turns the input and output globals into the parameters and the result of the entry point. */
import {
  type Global,
  type Instruction,
  type Module,
  NO_OPERANDS,
  Space,
  type StageBinding,
} from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { rewriteFunction } from '../../../ir/rewrite.ts'
import { F32, partCount, partType, plainMember, scalarOf, type Type, U32, vectorOf, VOID } from '../../../ir/types.ts'
import { forEachInstruction } from '../../../ir/walk.ts'
import { isSplit } from '../../text/split-variables.ts'
import { MOST_PARAMETERS } from '../support.ts'
import type { Target } from '../target.ts'
import { findBuiltin, type StageBuiltin } from './stage-builtins.ts'

/** One parameter, or one member of the result. */
interface Slot {
  readonly name: string
  readonly type: Type
  readonly attributes: string
}

interface Output {
  readonly slots: Slot[]
  /** Emits the value of each slot. */
  read(): Instruction[]
}

export function builtinInput(module: Module, builtin: string, type: Type): Instruction {
  const known = module.globals.find(
    ({ pointer, binding }) => pointer.space === Space.Input && binding?.builtin === builtin,
  )
  return (known ?? module.addGlobal('', type, Space.Input, module.entry.at, { builtin })).pointer
}

/** For each stage variable in use, whether only the entry point uses it, and only by whole loads if it is an input. */
function findUses(module: Module): Map<Instruction, boolean> {
  const isDirect = new Map<Instruction, boolean>()
  for (const each of module.functions) {
    forEachInstruction(each.body, ({ op, operands }) => {
      const pointer = operands.at(0)
      if (pointer?.op !== Op.Global || (pointer.space !== Space.Input && pointer.space !== Space.Output)) return
      const isDirectUse = each === module.entry && (op === Op.Load || pointer.space === Space.Output)
      isDirect.set(pointer, isDirectUse && (isDirect.get(pointer) ?? true))
    })
  }
  return isDirect
}

/** The inputs that will be copied to private variables. */
export function inputsNeedingCopies(module: Module): Set<Instruction> {
  const copied = new Set<Instruction>()
  for (const [pointer, isDirect] of findUses(module)) if (!isDirect) copied.add(pointer)
  return copied
}

export function bindStageVariables(target: Target): void {
  const { module, builder } = target
  const { entry } = module
  // WGSL has no qualifiers for the position, which is the sample's wherever the shader runs for each sample.
  if (module.globals.some(({ binding }) => binding?.builtin === 'FragCoord' && binding.sample)) {
    builtinInput(module, 'SampleId', U32)
  }
  const uses = findUses(module)
  const inputValues = new Map<Instruction, Instruction>()
  const outputVariables = new Map<Instruction, Instruction>()
  const outputs: Output[] = []
  const isDualSource = checkDualSource(target)

  const prologue = builder.nested(() => {
    const builtinValues = new Map<string, Instruction>()
    for (const global of module.globals) {
      const { pointer } = global
      const isDirect = uses.get(pointer) ?? true
      builder.at = pointer.at
      if (pointer.space === Space.Input) {
        const value = receive(target, global, uses.has(pointer), builtinValues)
        if (value === undefined) continue
        inputValues.set(pointer, value)
        if (!isDirect) builder.store(makePrivate(pointer, `current_${value.name}`), value)
      } else if (pointer.space === Space.Output) {
        const variable = isDirect ? builder.variable(pointer.type) : makePrivate(pointer, pointer.name)
        if (isDirect) outputVariables.set(pointer, variable)
        outputs.push(send(target, global, variable, isDualSource))
      }
    }
  })
  if (entry.parameters.length > MOST_PARAMETERS) {
    target.refuse(`entry points of more than ${MOST_PARAMETERS} inputs`, entry.at)
  }
  if (module.stage === 'vertex' && !module.globals.some(({ binding }) => binding?.builtin === 'Position')) {
    outputs.push(missingPosition(module))
  }

  const slots = outputs.flatMap((output) => output.slots)
  entry.returnType = resultType(target, slots)
  entry.body = prologue.concat(entry.body)
  if (entry.body.at(-1)?.op !== Op.Return) entry.body.push(module.create(Op.Return, VOID, NO_OPERANDS, undefined))
  rewriteFunction(
    builder,
    entry,
    (instruction) => {
      if (instruction.op === Op.Load) return inputValues.get(instruction.operands[0])
      if (instruction.op !== Op.Return || slots.length === 0) return undefined
      const values = outputs.flatMap((output) => output.read())
      instruction.operands = [slots.length === 1 ? values[0] : builder.construct(entry.returnType, values)]
      return undefined
    },
    outputVariables,
  )
}

function makePrivate(pointer: Instruction, name: string): Instruction {
  pointer.space = Space.Private
  pointer.name = name
  return pointer
}

function resultType(target: Target, slots: Slot[]): Type {
  if (slots.length === 0) return VOID
  if (slots.length === 1) {
    target.resultAttributes = slots[0].attributes
    return slots[0].type
  }
  const members = slots.map(({ name, type }) => plainMember(name, type))
  members.forEach((member, i) => target.attributes.set(member, slots[i].attributes))
  return target.module.types.struct(target.module.stage === 'vertex' ? 'VertexOutput' : 'FragmentOutput', members)
}

/** Every vertex shader of WebGPU has one. At zero, nothing is drawn. */
function missingPosition(module: Module): Output {
  const type = vectorOf(F32, 4)
  return {
    slots: [{ name: 'position', type, attributes: '@builtin(position) ' }],
    read: () => [module.constants.splat(type, 0)],
  }
}

function checkDualSource(target: Target): boolean {
  const colors = target.module.globals.filter(
    ({ pointer, binding }) => pointer.space === Space.Output && binding?.location !== undefined,
  )
  const second = colors.find(({ binding }) => binding?.blendIndex === 1)
  if (second === undefined) return false
  const isPair =
    colors.length === 2 &&
    colors.every(({ pointer, binding }) => binding?.location === 0 && pointer.type === second.pointer.type)
  if (!isPair || isSplit(second.pointer.type)) {
    target.fail('dual-source blending in WebGPU needs just two outputs of one type, at location 0', second.pointer.at)
  }
  target.enable('dual_source_blending')
  return true
}

/** The last part of a name such as `input.color`. */
function shortName({ name }: Instruction): string {
  return name.slice(name.lastIndexOf('.') + 1)
}

function leavesOf(type: Type): Type[] {
  if (!isSplit(type)) return [type]
  const ofOnePart = leavesOf(partType(type, 0))
  return Array.from({ length: partCount(type) }, () => ofOnePart).flat()
}

function locatedSlots(target: Target, { pointer, binding }: Global, isDualSource: boolean): Slot[] {
  const { location = 0, component = 0, blendIndex = 0, perVertex } = binding!
  if (component !== 0) target.refuse("'vk::component'", pointer.at)
  if (perVertex) target.refuse("per-vertex inputs ('GetAttributeAtVertex')", pointer.at)
  const isInterpolated = (target.module.stage === 'vertex') === (pointer.space === Space.Output)
  let qualifiers = isInterpolated ? interpolation(binding!, pointer.type) : ''
  if (isDualSource) qualifiers = `@blend_src(${blendIndex}) `
  const name = shortName(pointer) || 'value'
  return leavesOf(pointer.type).map((type, i) => ({
    name: isSplit(pointer.type) ? `${name}_${i}` : name,
    type,
    attributes: `@location(${location + i}) ${qualifiers}`,
  }))
}

function interpolation({ flat, noPerspective, centroid, sample }: StageBinding, type: Type): string {
  if (flat || scalarOf(type).class !== 'float') return '@interpolate(flat) '
  const kind = noPerspective ? 'linear' : 'perspective'
  if (sample || centroid) return `@interpolate(${kind}, ${sample ? 'sample' : 'centroid'}) `
  return noPerspective ? '@interpolate(linear) ' : ''
}

function builtinSlot(target: Target, { pointer, binding }: Global, builtin: StageBuiltin): Slot {
  if (builtin.extension !== undefined) target.enable(builtin.extension)
  if (builtin.languageFeature !== undefined) target.languageFeatures.add(builtin.languageFeature)
  const invariant = binding!.invariant && builtin.name === 'position' ? '@invariant ' : ''
  return {
    name: shortName(pointer) || builtin.name,
    type: builtin.name === 'sample_mask' ? U32 : pointer.type,
    attributes: `@builtin(${builtin.name}) ${invariant}`,
  }
}

function addParameter(target: Target, { name, type, attributes }: Slot): Instruction {
  const parameter = target.module.create(Op.Parameter, type, NO_OPERANDS, undefined)
  parameter.name = name
  target.attributes.set(parameter, attributes)
  target.module.entry.parameters.push(parameter)
  return parameter
}

/** Declares an input's parameters, and emits its value. A builtin that is not used need not be one that WebGPU has. */
function receive(
  target: Target,
  global: Global,
  isUsed: boolean,
  builtinValues: Map<string, Instruction>,
): Instruction | undefined {
  const { builder } = target
  const { pointer, binding } = global
  let parameters: Instruction[]
  if (binding!.builtin === undefined) {
    parameters = locatedSlots(target, global, false).map((slot) => addParameter(target, slot))
  } else {
    // Naming the sample index is what makes a fragment shader run for each sample.
    if (!isUsed && binding!.builtin !== 'SampleId') return undefined
    const builtin = findBuiltin(target, global)
    const parameter = builtinValues.get(builtin.name) ?? addParameter(target, builtinSlot(target, global, builtin))
    builtinValues.set(builtin.name, parameter)
    parameters = [parameter]
  }

  let next = 0
  function assemble(type: Type): Instruction {
    if (!isSplit(type)) return parameters[next++]
    return builder.construct(
      type,
      Array.from({ length: partCount(type) }, () => assemble(partType(type, 0))),
    )
  }
  const value = assemble(pointer.type)
  value.name ||= shortName(pointer)
  return value
}

function send(target: Target, global: Global, variable: Instruction, isDualSource: boolean): Output {
  const { builder } = target
  const { pointer, binding } = global
  function split(value: Instruction): Instruction[] {
    if (!isSplit(value.type)) return [value]
    return Array.from({ length: partCount(value.type) }, (_, i) => split(builder.extract(value, i))).flat()
  }

  if (binding!.builtin === undefined) {
    return { slots: locatedSlots(target, global, isDualSource), read: () => split(builder.load(variable)) }
  }
  if (binding!.builtin === 'PointSize') {
    target.reporter.warn(
      'ignored-attribute',
      'the WGSL ignores the point size: a point is one pixel in WebGPU',
      pointer.at,
    )
    return { slots: [], read: () => [] }
  }
  const slot = builtinSlot(target, global, findBuiltin(target, global))
  return {
    slots: [slot],
    read: () => (slot.type === pointer.type ? [builder.load(variable)] : split(builder.load(variable)).slice(0, 1)),
  }
}
