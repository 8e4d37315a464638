/** The limits that a device must be asked for, because the shader needs more than every device gives. */
import type { Reflection, Varying, WebgpuBinding } from '../../api/reflection.ts'
import { type Instruction, type Module, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { walkModule } from '../../ir/rewrite.ts'
import type { Type } from '../../ir/types.ts'
import { roundUp } from '../text/memory/shape.ts'

interface Needs {
  readonly module: Module
  readonly reflection: Reflection
  /** Of the resources that are used. */
  readonly bindings: readonly WebgpuBinding[]
}

/** Each of these takes the place of a varying. */
const COUNTED_FRAGMENT_INPUTS = /^(FrontFacing|SampleId|SampleMask|PrimitiveId|Subgroup)/

const LIMITS: Record<string, [byDefault: number, needed: (needs: Needs) => number]> = {
  maxBindGroups: [4, largest(({ group }) => group + 1)],
  maxBindingsPerBindGroup: [
    1000,
    largest((entry) => Math.max(entry.binding, entry.samplerBinding ?? 0) + (entry.count ?? 1)),
  ],
  maxSampledTexturesPerShaderStage: [16, counted(({ texture }) => texture !== undefined)],
  maxSamplersPerShaderStage: [16, counted(({ sampler }) => sampler !== undefined)],
  maxStorageTexturesPerShaderStage: [4, counted(({ storageTexture }) => storageTexture !== undefined)],
  maxStorageBuffersPerShaderStage: [8, counted(({ buffer }) => buffer !== undefined && buffer.type !== 'uniform')],
  maxUniformBuffersPerShaderStage: [12, counted(({ buffer }) => buffer?.type === 'uniform')],
  maxUniformBufferBindingSize: [
    65536,
    largest(({ buffer }) => (buffer?.type === 'uniform' ? buffer.minBindingSize : 0)),
  ],
  maxVertexAttributes: [16, ({ reflection }) => (reflection.stage === 'vertex' ? endOf(reflection.inputs) : 0)],
  maxInterStageShaderVariables: [16, ({ reflection }) => varyingsNeeded(reflection)],
  maxComputeWorkgroupSizeX: [256, ({ reflection }) => reflection.workgroupSize?.[0] ?? 0],
  maxComputeWorkgroupSizeY: [256, ({ reflection }) => reflection.workgroupSize?.[1] ?? 0],
  maxComputeWorkgroupSizeZ: [64, ({ reflection }) => reflection.workgroupSize?.[2] ?? 0],
  maxComputeInvocationsPerWorkgroup: [256, ({ reflection }) => reflection.workgroupSize?.reduce((a, b) => a * b) ?? 0],
  maxComputeWorkgroupStorageSize: [16384, ({ module }) => workgroupBytes(module)],
}

function largest(measure: (entry: WebgpuBinding) => number): (needs: Needs) => number {
  return ({ bindings }) => bindings.reduce((most, entry) => Math.max(most, measure(entry)), 0)
}

function counted(matches: (entry: WebgpuBinding) => boolean): (needs: Needs) => number {
  return ({ bindings }) => bindings.reduce((total, entry) => total + (matches(entry) ? (entry.count ?? 1) : 0), 0)
}

function endOf(varyings: readonly Varying[]): number {
  return varyings.reduce((end, { location, locationCount }) => Math.max(end, location + locationCount), 0)
}

function varyingsNeeded({ stage, inputs, outputs, builtins }: Reflection): number {
  if (stage === 'vertex') {
    // There are at most eight clip distances, and four take the place of a varying.
    return endOf(outputs) + (builtins.some(({ builtin }) => builtin === 'ClipDistance') ? 2 : 0)
  }
  const others = builtins.filter(
    ({ builtin, direction }) => direction === 'input' && COUNTED_FRAGMENT_INPUTS.test(builtin),
  )
  const locations = inputs.reduce((total, { locationCount }) => total + locationCount, 0)
  return Math.max(endOf(inputs), locations + others.length)
}

/** By WGSL's own rules. An atomic is declared as a struct with no members. */
function measure(type: Type): { size: number; align: number } {
  switch (type.kind) {
    case 'vector': {
      const { size } = measure(type.element)
      return { size: size * type.length, align: size * (type.length === 2 ? 2 : 4) }
    }
    case 'matrix':
    case 'array': {
      const { size, align } = measure(type.element)
      return { size: roundUp(size, align) * type.length, align }
    }
    case 'struct': {
      let [end, align] = [0, 4]
      for (const member of type.members.map((each) => measure(each.type))) {
        end = roundUp(end, member.align) + member.size
        align = Math.max(align, member.align)
      }
      return { size: roundUp(Math.max(end, 4), align), align }
    }
    default:
      return type.kind === 'scalar' && type.bits === 16 ? { size: 2, align: 2 } : { size: 4, align: 4 }
  }
}

function workgroupBytes(module: Module): number {
  if (!module.globals.some(({ pointer }) => pointer.space === Space.Workgroup)) return 0
  const used = new Set<Instruction>()
  walkModule(module, ({ operands }) => {
    for (const operand of operands) if (operand.op === Op.Global && operand.space === Space.Workgroup) used.add(operand)
  })
  return [...used].reduce((total, { type }) => total + roundUp(measure(type).size, 16), 0)
}

/** `module` is as it was printed. */
export function deviceLimits(module: Module, reflection: Reflection): Record<string, number> | undefined {
  const used = [...reflection.resources.filter((resource) => resource.used), reflection.pushConstants]
  const needs = { module, reflection, bindings: used.flatMap((resource) => resource?.webgpu ?? []) }
  let limits: Record<string, number> | undefined
  for (const name in LIMITS) {
    const [byDefault, neededBy] = LIMITS[name]
    const needed = neededBy(needs)
    if (needed > byDefault) (limits ??= {})[name] = needed
  }
  return limits
}
