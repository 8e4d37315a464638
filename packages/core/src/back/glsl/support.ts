/** Refuses the stages, types and operations that WebGL2 lacks. Textures and stage variables have their own checks. */
import { type Position, WHOLE_FILE } from '../../diagnostics/span.ts'
import { type Instruction, type IrFunction, type Resource, Space } from '../../ir/module.ts'
import { Op, standsInNoBlock } from '../../ir/ops.ts'
import { partCount, type StructType, type Type } from '../../ir/types.ts'
import { forEachInstruction } from '../../ir/walk.ts'
import { checkForBrowsers, missingInBrowsers, stageName } from '../text/support.ts'
import type { Target } from './target.ts'

export const DEEPEST_STRUCT = 4
const MOST_PARAMETERS = 255
/** Helper functions need the rest of WebGL's 256. */
const DEEPEST_CALL = 250
const MOST_VARIABLE_SCALARS = 16_383

export function isDrawingStage(stage: string): boolean {
  return stage === 'vertex' || stage === 'fragment'
}

export function checkStage(target: Target): void {
  const { stage, entry } = target.module
  if (!isDrawingStage(stage)) target.refuse(`${stageName(stage)} shaders`, entry.at)
}

export function checkSupport(target: Target): void {
  const { module } = target
  const checked = new Set<Type>()
  const callDepths = new Map<IrFunction, number>()
  for (const each of module.functions) {
    let depth = 0
    forEachInstruction(each.body, (instruction) => {
      const { op, type, space, operands, data } = instruction
      const at = instruction.at === WHOLE_FILE ? each.at : instruction.at
      checkOperation(target, instruction, at)
      if (op === Op.Call) depth = Math.max(depth, callDepths.get(data as IrFunction)! + 1)
      if (op !== Op.Resource && space !== Space.Buffer) checkType(target, type, at, checked)
      for (const operand of operands) if (standsInNoBlock(operand.op)) checkType(target, operand.type, at, checked)
    })
    callDepths.set(each, depth)
    if (depth > DEEPEST_CALL) target.refuse(`calls more than ${DEEPEST_CALL} deep`, each.at)
    if (each.parameters.length > MOST_PARAMETERS)
      target.refuse(`functions of more than ${MOST_PARAMETERS} parameters`, each.at)
    for (const { type } of each.parameters) checkType(target, type, each.at, checked)
    checkType(target, each.returnType, each.at, checked)
  }
  for (const { pointer, binding } of module.globals) {
    if (binding?.location !== undefined) checkType(target, pointer.type, pointer.at, checked)
  }
  for (const { type, at } of module.specConstants) checkType(target, type, at, checked)
  warnOfIgnored(target)
}

function warnOfIgnored({ module, reporter }: Target): void {
  if (module.preciseAt !== undefined) {
    const message = "the GLSL ignores 'precise': in WebGL2, a driver may fuse and reorder any float operations"
    reporter.warn('ignored-attribute', message, module.preciseAt)
  }
  if (module.modes.some(({ name }) => name === 'EarlyFragmentTests')) {
    const message = "the GLSL ignores 'earlydepthstencil': in WebGL2, a discarded pixel writes no depth or stencil"
    reporter.warn('ignored-attribute', message, module.entry.at)
  }
}

function checkOperation(target: Target, instruction: Instruction, at: Position): void {
  const { op, operands, data } = instruction
  checkForBrowsers(target, instruction, at)
  if (op === Op.Subgroup) target.refuse('wave operations', at)
  if (op === Op.Atomic) target.refuse('atomic operations', at)
  if (op === Op.Barrier) target.refuse('barriers', at)
  if (op === Op.Resource) checkResource(target, data as Resource, at)
  if (op === Op.Store && operands[0].space === Space.Buffer) target.refuse('way to write to a buffer', at)
  if (op === Op.Counter) target.refuse('counters in buffers', at)
  if (op === Op.ImageWrite || op === Op.ImageAtomic)
    target.refuse("way to write to a texture or a buffer but 'SV_Target'", at)
  if (operands[0]?.space === Space.Workgroup) target.refuse("'groupshared' variables", at)
}

function checkResource(target: Target, resource: Resource, at: Position): void {
  const missing = missingInBrowsers(resource) ?? missingTexture(resource)
  if (missing !== undefined) target.refuse(`${missing}, which '${resource.name}' needs`, at)
}

function missingTexture({ type }: Resource): string | undefined {
  if (type.kind !== 'image') return undefined
  if (type.isMultisampled) return 'multisampled textures'
  return type.dimension === 'cube' && type.isArrayed ? 'arrays of cube maps' : undefined
}

function checkType(target: Target, type: Type, at: Position, checked: Set<Type>): void {
  if (type.kind === 'scalar') {
    if (type.bits === 32 || type.class === 'bool') return
    const name = type.bits === 64 && type.class === 'float' ? 'double' : `${type.class}${type.bits}_t`
    const advice = type.bits === 16 ? "turn off 'enable16BitTypes'" : `use '${type.class}'`
    target.refuse(`${type.bits}-bit numbers ('${name}')`, at, advice)
  }
  if (type.kind === 'vector' || type.kind === 'matrix') return checkType(target, type.element, at, checked)
  if (checked.has(type)) return
  checked.add(type)
  if (type.kind === 'array') checkType(target, type.element, at, checked)
  else if (type.kind === 'struct') for (const member of type.members) checkType(target, member.type, at, checked)
  else return

  const { depth, scalars } = measure(type)
  if (depth > DEEPEST_STRUCT) target.refuse(`structs and arrays of arrays nested more than ${DEEPEST_STRUCT} deep`, at)
  if (scalars > MOST_VARIABLE_SCALARS) target.refuse('variables of 64 KiB or more', at, 'use a buffer or a texture')
}

interface Measures {
  /** Of structs within each other. An array within an array is kept in a struct. */
  readonly depth: number
  readonly scalars: number
}

export function measure(type: Type): Measures {
  if (type.kind === 'struct') return measureStruct(type)
  if (!('element' in type)) return { depth: 0, scalars: 1 }
  const { depth, scalars } = measure(type.element)
  return { depth: type.element.kind === 'array' ? depth + 1 : depth, scalars: scalars * partCount(type) }
}

const structMeasures = new WeakMap<StructType, Measures>()

function measureStruct(type: StructType): Measures {
  let known = structMeasures.get(type)
  if (known === undefined) {
    const members = type.members.map((member) => measure(member.type))
    const depth = members.reduce((deepest, member) => Math.max(deepest, member.depth), 0) + 1
    known = { depth, scalars: members.reduce((sum, member) => sum + member.scalars, 0) }
    structMeasures.set(type, known)
  }
  return known
}
