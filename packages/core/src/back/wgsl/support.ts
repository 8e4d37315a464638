/** Refuses the stages, types and operations that WebGPU lacks. Textures and stage variables have their own checks. */
import { type Position, WHOLE_FILE } from '../../diagnostics/span.ts'
import { type Instruction, type IrFunction, type Resource, Space, type SpecConstant } from '../../ir/module.ts'
import { Op, standsInNoBlock } from '../../ir/ops.ts'
import { walkModule } from '../../ir/rewrite.ts'
import { scalarOf, type ScalarType, type Type } from '../../ir/types.ts'
import { checkForBrowsers, missingInBrowsers, stageName } from '../text/support.ts'
import type { Target } from './target.ts'

export const MOST_PARAMETERS = 255
const MOST_MEMBERS = 16_383
const MOST_ELEMENTS = 65_535
const MOST_THREADS = 2 ** 32 - 1
export const HIGHEST_OVERRIDE_ID = 65_535

interface Checked {
  readonly types: Set<Type>
  readonly missingScalars: Map<ScalarType, Position>
}

export function isWgslScalar(type: ScalarType): boolean {
  return type.bits !== 64 && (type.bits !== 16 || type.class === 'float')
}

export function refuseScalar(target: Target, type: ScalarType, at: Position): never {
  if (type.class === 'float') return target.refuse("'double'", at, "use 'float', or cast to that first")
  return target.refuse(`${type.bits}-bit integers ('${type.class}${type.bits}_t')`, at, `use '${type.class}'`)
}

export function checkStage(target: Target): void {
  const { stage, entry, workgroupSize = [] } = target.module
  if (workgroupSize.reduce((threads, size) => threads * size, 1) > MOST_THREADS) {
    target.refuse(`groups of more than ${MOST_THREADS} threads`, entry.at, "lower 'numthreads'")
  }
  if (stage === 'vertex' || stage === 'fragment' || stage === 'compute') return
  target.refuse(`${stageName(stage)} shaders`, entry.at)
}

/** Gives the scalars in use that WGSL lacks, each with where it first is. */
export function checkSupport(target: Target): Map<ScalarType, Position> {
  const { module } = target
  const checked: Checked = { types: new Set(), missingScalars: new Map() }
  walkModule(module, (instruction) => {
    const at = instruction.at === WHOLE_FILE ? module.entry.at : instruction.at
    checkOperation(target, instruction, at)
    if (instruction.op !== Op.Resource && instruction.space !== Space.Buffer) {
      checkType(target, instruction.type, at, checked)
    }
    for (const operand of instruction.operands) {
      if (standsInNoBlock(operand.op)) checkType(target, operand.type, at, checked)
    }
  })
  for (const each of module.functions) checkSignature(target, each, checked)
  for (const { pointer, binding } of module.globals) {
    if (binding === undefined || binding.builtin !== undefined) continue
    checkType(target, pointer.type, pointer.at, checked)
    if (scalarOf(pointer.type).bits === 64) refuseScalar(target, scalarOf(pointer.type), pointer.at)
  }
  checkSpecConstants(target, checked)
  if (module.preciseAt !== undefined) {
    const message = "the WGSL ignores 'precise': in WebGPU, a driver may fuse and reorder any float operations"
    target.reporter.warn('ignored-attribute', message, module.preciseAt)
  }
  if (module.modes.some(({ name }) => name === 'EarlyFragmentTests')) {
    const message = "the WGSL ignores 'earlydepthstencil': in WebGPU, a hidden fragment may still write to resources"
    target.reporter.warn('ignored-attribute', message, module.entry.at)
  }
  return checked.missingScalars
}

function checkOperation(target: Target, instruction: Instruction, at: Position): void {
  const { op, data } = instruction
  const { stage } = target.module
  checkForBrowsers(target, instruction, at)
  if (op === Op.Resource) checkResource(target, data as Resource, at)
  if (op === Op.Barrier && stage !== 'compute') target.refuse(`barriers in ${stage} shaders`, at)
  if (op === Op.Subgroup && stage === 'vertex') target.refuse('wave operations in vertex shaders', at)
  if (stage !== 'compute' && instruction.operands[0]?.space === Space.Workgroup) {
    target.refuse(`'groupshared' variables in ${stage} shaders`, at)
  }
}

/** The feature that keeps a resource out of WebGPU, if any. */
export function missingForResource(resource: Resource): string | undefined {
  const { type } = resource
  const missing = missingInBrowsers(resource)
  if (missing !== undefined || type.kind !== 'image') return missing
  if (type.isMultisampled && type.isStorage) return 'writable multisampled textures'
  if (type.isMultisampled && type.isArrayed) return 'multisampled texture arrays'
  return undefined
}

function checkResource(target: Target, resource: Resource, at: Position): void {
  const missing = missingForResource(resource)
  if (missing !== undefined) target.refuse(`${missing}, which '${resource.name}' needs`, at)
}

function checkType(target: Target, type: Type, at: Position, checked: Checked): void {
  if (checked.types.has(type)) return
  checked.types.add(type)
  switch (type.kind) {
    case 'scalar':
      if (!isWgslScalar(type)) checked.missingScalars.set(type, at)
      return
    case 'array':
      if (type.length > MOST_ELEMENTS)
        target.refuse(`arrays of more than ${MOST_ELEMENTS} elements`, at, 'use a buffer')
      return checkType(target, type.element, at, checked)
    case 'vector':
    case 'matrix':
      return checkType(target, type.element, at, checked)
    case 'struct':
      if (type.members.length > MOST_MEMBERS) target.refuse(`structs of more than ${MOST_MEMBERS} members`, at)
      for (const member of type.members) checkType(target, member.type, at, checked)
  }
}

function checkSignature(target: Target, { parameters, returnType, at }: IrFunction, checked: Checked): void {
  if (parameters.length > MOST_PARAMETERS) target.refuse(`functions of more than ${MOST_PARAMETERS} parameters`, at)
  for (const { type } of parameters) checkType(target, type, at, checked)
  checkType(target, returnType, at, checked)
}

function checkSpecConstants(target: Target, checked: Checked): void {
  const ids = new Set<number>()
  for (const { name, type, data, at } of target.module.specConstants) {
    const { specId, defaultValue } = data as SpecConstant
    checkType(target, type, at, checked)
    if (scalarOf(type).bits === 64) refuseScalar(target, scalarOf(type), at)
    if (specId > HIGHEST_OVERRIDE_ID) target.refuse(`constant ids above ${HIGHEST_OVERRIDE_ID}`, at)
    if (ids.has(specId)) target.fail(`'${name}' repeats the constant id ${specId}, which WebGPU forbids`, at)
    if (!Number.isFinite(defaultValue)) target.refuse('infinite or NaN specialization constants', at)
    ids.add(specId)
  }
}
