/** The methods of textures that take a sampler. */
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ImageRole } from '../../../ir/payloads.ts'
import * as ir from '../../../ir/types.ts'
import { dialectOf } from '../../dialect.ts'
import type { EmitContext } from '../../emit/context.ts'
import type { Place } from '../../emit/place.ts'
import { FLOAT, INT, UINT } from '../../types/numeric.ts'
import { coordinateLength, type ObjectTraits } from '../../types/objects.ts'
import { texelScalarOf } from '../../types/texels.ts'
import { type ObjectType, type Type } from '../../types/types.ts'
import type { BuiltinCall, BuiltinParameter, BuiltinRefusal, BuiltinRequest } from '../builtin.ts'
import { DERIVATIVE_STAGES } from '../intrinsics/fragments.ts'
import { input, mismatch, output, resolved, unsupported } from '../rows.ts'
import { type Method, type MethodTable, plainMethod } from './index.ts'
import { elementFromTexel, ImageOperands } from './texels.ts'

/** What a parameter is for. */
type Slot = Exclude<ImageRole, 'image' | 'offsets' | 'sample' | 'value'> | 'status'

interface Overload {
  /** They follow the sampler and the coordinate. */
  readonly required: readonly Slot[]
  /** Each needs those before it. A cube has no offsets. */
  readonly optional: readonly Slot[]
}

const CLAMPED: readonly Slot[] = ['offset', 'minLod', 'status']
const UNCLAMPED: readonly Slot[] = ['offset', 'status']
const FOUR_OFFSETS: readonly Slot[] = ['offset', 'offset', 'offset', 'offset']

export function samplingMethods(): MethodTable {
  const otherChannel = plainMethod(canGather, unsupported("Vulkan compares only the red channel; use 'GatherCmpRed'"))
  return {
    Sample: sample([], CLAMPED),
    SampleBias: sample(['bias'], CLAMPED),
    SampleLevel: sample(['lod'], UNCLAMPED),
    SampleGrad: sample(['gradientX', 'gradientY'], CLAMPED),
    SampleCmp: sample(['reference'], CLAMPED),
    SampleCmpBias: sample(['reference', 'bias'], CLAMPED),
    SampleCmpLevel: sample(['reference', 'lod'], UNCLAMPED),
    SampleCmpLevelZero: sample(['reference'], UNCLAMPED, true),
    SampleCmpGrad: sample(['reference', 'gradientX', 'gradientY'], CLAMPED),

    Gather: gather([], 0),
    GatherRed: gather([], 0),
    GatherGreen: gather([], 1),
    GatherBlue: gather([], 2),
    GatherAlpha: gather([], 3),
    GatherCmp: gather(['reference'], 0),
    GatherCmpRed: gather(['reference'], 0),
    GatherCmpGreen: otherChannel,
    GatherCmpBlue: otherChannel,
    GatherCmpAlpha: otherChannel,
    GatherRaw: plainMethod(canGather, unsupported('Vulkan cannot gather raw texels')),

    CalculateLevelOfDetail: levelOfDetail(0),
    CalculateLevelOfDetailUnclamped: levelOfDetail(1),
  }
}

function canSample({ isWritable, isMultisampled, dimension }: ObjectTraits): boolean {
  return !isWritable && !isMultisampled && dimension !== 'buffer' && dimension !== 'subpass'
}

function canCompare(traits: ObjectTraits): boolean {
  return canSample(traits) && traits.dimension !== '3d'
}

function canGather(traits: ObjectTraits): boolean {
  return canCompare(traits) && traits.dimension !== '1d'
}

/** The coordinate's length without its layer. */
export function axisCount(traits: ObjectTraits): number {
  return coordinateLength(traits) - Number(traits.isArrayed)
}

function allSlots(traits: ObjectTraits, { required, optional }: Overload): Slot[] {
  const slots: Slot[] = traits.isCombined ? ['coordinate'] : ['sampler', 'coordinate']
  for (const slot of required) slots.push(slot)
  for (const slot of optional) if (slot !== 'offset' || traits.dimension !== 'cube') slots.push(slot)
  return slots
}

function requiredCount(traits: ObjectTraits, overload: Overload): number {
  return overload.required.length + (traits.isCombined ? 1 : 2)
}

/** The slots of the arguments, where they fit the overload. */
function matchSlots(traits: ObjectTraits, overload: Overload, types: readonly Type[]): Slot[] | undefined {
  const slots = allSlots(traits, overload)
  if (types.length < requiredCount(traits, overload) || types.length > slots.length) return undefined
  if (!traits.isCombined && (types[0].kind !== 'object' || types[0].traits.family !== 'sampler')) return undefined
  slots.length = types.length
  return slots
}

function parameterFor(slot: Slot, traits: ObjectTraits, given: Type): BuiltinParameter {
  switch (slot) {
    case 'sampler':
      return input(given)
    case 'coordinate':
      return input(FLOAT.vectorOrScalar(coordinateLength(traits)))
    case 'gradientX':
    case 'gradientY':
      return input(FLOAT.vectorOrScalar(axisCount(traits)))
    case 'offset':
      return input(INT.vectorOrScalar(axisCount(traits)))
    case 'status':
      return output(UINT)
    default:
      return input(FLOAT)
  }
}

function parametersFor(slots: Slot[], traits: ObjectTraits, request: BuiltinRequest): BuiltinParameter[] {
  return slots.map((slot, i) => parameterFor(slot, traits, request.argumentTypes[i]))
}

const SLOT_NAMES: Partial<Record<Slot, string>> = {
  reference: 'compare value',
  lod: 'level',
  gradientX: 'ddx',
  gradientY: 'ddy',
  minLod: 'clamp',
  status: 'out status',
}

function describeOverload(traits: ObjectTraits, overload: Overload): string {
  const sampler = overload.required.includes('reference') ? 'SamplerComparisonState' : 'SamplerState'
  const names = allSlots(traits, overload).map((slot) => (slot === 'sampler' ? sampler : (SLOT_NAMES[slot] ?? slot)))
  const optional = names.splice(requiredCount(traits, overload))
  return `(${names.join(', ')}${optional.length > 0 ? `[, ${optional.join(', ')}]` : ''})`
}

function refuseSampler(name: string, request: BuiltinRequest, slots: Slot[]): BuiltinRefusal | undefined {
  if (slots[0] !== 'sampler') return undefined
  const { isComparison } = (request.argumentTypes[0] as ObjectType).traits
  if (slots.includes('reference') === isComparison) return undefined
  if (isComparison && dialectOf(request.options).samplesWithComparisonSamplers) return undefined
  const wanted = isComparison ? 'SamplerState' : 'SamplerComparisonState'
  return { code: 'bad-argument', message: `'${name}' needs a '${wanted}' as its sampler` }
}

/** The operands of the first `count` arguments. */
function operandsOf(handle: Instruction, call: BuiltinCall, slots: Slot[], count = slots.length): ImageOperands {
  const access = new ImageOperands(handle)
  for (let i = 0; i < count; i++) {
    const slot = slots[i]
    if (slot !== 'status') access.add(slot, call.values[i])
  }
  return access
}

function statusOf(call: BuiltinCall, slots: Slot[]): Place | undefined {
  return slots[slots.length - 1] === 'status' ? call.places[slots.length - 1] : undefined
}

/** The operation for a sample, which takes its level from derivatives unless `access` has a level or gradients. */
export function sampleOperation(context: EmitContext, call: BuiltinCall, access: ImageOperands): Op {
  const { roles } = access
  if (roles.includes('lod') || roles.includes('gradientX')) return Op.ImageSampleExplicit
  const { module, options } = context
  if (module.stage === 'fragment') return Op.ImageSample
  // Where there are no derivatives, glslang takes them to be zero.
  const threads = module.workgroupSize?.reduce((total, size) => total * size) ?? 1
  if (dialectOf(options).samplesWithoutDerivatives && threads % 4 !== 0 && !roles.includes('minLod')) {
    if (roles.includes('bias')) roles[roles.indexOf('bias')] = 'lod'
    else access.add('lod', context.builder.constants.float(0))
    return Op.ImageSampleExplicit
  }
  context.requireStage(DERIVATIVE_STAGES, `'${call.builtin.name}'`, call.span)
  return Op.ImageSample
}

function sample(required: readonly Slot[], optional: readonly Slot[], isAtLevelZero = false): Method {
  const overload: Overload = { required, optional }
  const compares = required[0] === 'reference'
  return {
    isOn: compares ? canCompare : canSample,
    resolve(name, request, { traits, element }) {
      const slots = matchSlots(traits, overload, request.argumentTypes)
      if (slots === undefined) return mismatch(name, request, describeOverload(traits, overload))
      const refusal = refuseSampler(name, request, slots)
      if (refusal !== undefined) return refusal
      return resolved(name, compares ? FLOAT : element, parametersFor(slots, traits, request), (context, call) => {
        const { builder } = context
        const access = operandsOf(call.object!.load(), call, slots)
        if (isAtLevelZero) access.add('lod', builder.constants.float(0))
        const op = sampleOperation(context, call, access)
        const result = access.read(builder, op, compares ? access.image.texel : access.texelType, statusOf(call, slots))
        return compares ? builder.convert(result, ir.F32) : elementFromTexel(context, result, element)
      })
    },
  }
}

function gather(required: readonly Slot[], channel: number): Method {
  const single: Overload = { required, optional: UNCLAMPED }
  const fourfold: Overload = { required: [...required, ...FOUR_OFFSETS], optional: ['status'] }
  return {
    isOn: canGather,
    resolve(name, request, { traits, element }) {
      const overloads = traits.dimension === 'cube' ? [single] : [single, fourfold]
      const types = request.argumentTypes
      const overload = overloads.find((each) => matchSlots(traits, each, types) !== undefined)
      if (overload === undefined) {
        return mismatch(name, request, overloads.map((each) => describeOverload(traits, each)).join(' or '))
      }
      const slots = matchSlots(traits, overload, types)!
      const refusal = refuseSampler(name, request, slots)
      if (refusal !== undefined) return refusal
      const type = texelScalarOf(element).vector(4)
      return resolved(name, type, parametersFor(slots, traits, request), (context, call) => {
        const texels = (overload === single ? gatherOnce : gatherAtFourOffsets)(context, call, slots, channel)
        return elementFromTexel(context, texels, type)
      })
    },
  }
}

function gatherOnce({ builder }: EmitContext, call: BuiltinCall, slots: Slot[], channel: number): Instruction {
  const access = operandsOf(call.object!.load(), call, slots)
  return access.read(builder, Op.ImageGather, access.texelType, statusOf(call, slots), channel)
}

/** Each offset gives its own corner of a footprint. SPIR-V's `ConstOffsets` would give the same corner of all four. */
function gatherAtFourOffsets({ builder }: EmitContext, call: BuiltinCall, slots: Slot[], channel: number): Instruction {
  const handle = call.object!.load()
  const firstOffset = slots.indexOf('offset')
  const status = statusOf(call, slots)
  let allResident = builder.constants.bool(true)
  const corners = [0, 1, 2, 3].map((corner) => {
    const access = operandsOf(handle, call, slots, firstOffset).add('offset', call.values[firstOffset + corner])
    if (status === undefined)
      return builder.extract(access.emit(builder, Op.ImageGather, access.texelType, channel), corner)
    const [texels, isResident] = access.emitSparse(builder, Op.ImageGather, access.texelType, channel)
    allResident = builder.binary(Op.And, allResident, isResident)
    return builder.extract(texels, corner)
  })
  status?.store(builder.convert(allResident, ir.U32))
  return builder.vector(corners)
}

function levelOfDetail(component: number): Method {
  const overload: Overload = { required: [], optional: [] }
  return {
    isOn: canSample,
    resolve(name, request, { traits }) {
      const slots = matchSlots(traits, overload, request.argumentTypes)
      if (slots === undefined) return mismatch(name, request, describeOverload(traits, overload))
      const parameters = parametersFor(slots, traits, request)
      parameters[slots.length - 1] = input(FLOAT.vectorOrScalar(axisCount(traits)))
      return resolved(name, FLOAT, parameters, (context, call) => {
        const { builder } = context
        context.requireStage(DERIVATIVE_STAGES, `'${name}'`, call.span)
        const access = operandsOf(call.object!.load(), call, slots)
        return builder.extract(access.emit(builder, Op.ImageQueryLod, ir.vectorOf(ir.F32, 2)), component)
      })
    },
  }
}
