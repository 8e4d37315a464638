/** The methods of textures that take no sampler. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import * as ir from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { INT, UINT } from '../../types/numeric.ts'
import { coordinateLength, type ObjectTraits } from '../../types/objects.ts'
import { type ObjectType, typeName, VOID } from '../../types/types.ts'
import type { BuiltinCall, BuiltinParameter, BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { compareWith, componentsOfVector, leadingComponents } from '../emit.ts'
import { input, mismatch, output, resolved } from '../rows.ts'
import { type MethodTable, plainMethod } from './index.ts'
import { axisCount, samplingMethods } from './sampling.ts'
import { loadTexel } from './texels.ts'

export function textureMethods(): MethodTable {
  return {
    ...samplingMethods(),
    Load: { isOn: ({ dimension }) => dimension !== 'cube' && dimension !== 'subpass', resolve: resolveLoad },
    SubpassLoad: { isOn: ({ dimension }) => dimension === 'subpass', resolve: resolveSubpassLoad },
    GetDimensions: { isOn: ({ dimension }) => dimension !== 'subpass', resolve: resolveGetDimensions },
    GetSamplePosition: plainMethod(({ isMultisampled, dimension }) => isMultisampled && dimension !== 'subpass', {
      signature: 'float2(uint)',
      expand: samplePosition,
    }),
  }
}

function hasLevels({ isWritable, isMultisampled, dimension }: ObjectTraits): boolean {
  return !isWritable && !isMultisampled && dimension !== 'buffer'
}

function describeParameters(parameters: BuiltinParameter[]): string {
  return parameters.map(({ type, direction }) => (direction === 'out' ? 'out ' : '') + typeName(type)).join(', ')
}

function resolveLoad(name: string, request: BuiltinRequest, { traits, element }: ObjectType): BuiltinResolution {
  const length = coordinateLength(traits)
  const required = [input(INT.vectorOrScalar(hasLevels(traits) ? length + 1 : length))]
  if (traits.isMultisampled) required.push(input(INT))
  const takesOffset = !traits.isWritable && traits.dimension !== 'buffer'
  const optional = takesOffset ? [input(INT.vectorOrScalar(axisCount(traits))), output(UINT)] : [output(UINT)]
  const extras = request.argumentTypes.length - required.length
  if (extras < 0 || extras > optional.length) {
    return mismatch(name, request, `(${describeParameters(required)}[, ${describeParameters(optional)}])`)
  }
  const parameters = required.concat(optional.slice(0, extras))
  return resolved(name, element, parameters, (context, { object, values, places }) => {
    const { builder } = context
    let coordinate = leadingComponents(builder, values[0], length)
    let level = traits.isMultisampled ? values[1] : undefined
    if (hasLevels(traits)) level = builder.extract(values[0], length)
    if (takesOffset && extras > 0) coordinate = addOffset(builder, coordinate, values[required.length])
    const status = extras === optional.length ? places[parameters.length - 1] : undefined
    return loadTexel(context, object!.load(), element, coordinate, level, status)
  })
}

/** An offset does not move the layer. */
function addOffset(builder: Builder, coordinate: Instruction, offset: Instruction): Instruction {
  const steps =
    offset.type === coordinate.type
      ? offset
      : builder.vector([...componentsOfVector(builder, offset), builder.constants.int(0)])
  return builder.binary(Op.Add, coordinate, steps)
}

function resolveSubpassLoad(name: string, request: BuiltinRequest, { traits, element }: ObjectType): BuiltinResolution {
  const parameters = traits.isMultisampled ? [input(INT)] : []
  if (request.argumentTypes.length !== parameters.length) {
    return mismatch(name, request, traits.isMultisampled ? 'the index of a sample' : 'no arguments')
  }
  return resolved(name, element, parameters, (context, { object, values, span }) => {
    context.requireStage(['fragment'], `'${name}'`, span)
    const here = context.builder.constants.splat(ir.vectorOf(ir.I32, 2), 0)
    return loadTexel(context, object!.load(), element, here, values[0])
  })
}

function resolveGetDimensions(name: string, request: BuiltinRequest, { traits }: ObjectType): BuiltinResolution {
  const sizeCount = coordinateLength(traits) - (traits.dimension === 'cube' ? 1 : 0)
  const plain = Array.from({ length: sizeCount + Number(traits.isMultisampled) }, () => output(UINT))
  const forms = hasLevels(traits) ? [plain, [input(UINT), ...plain, output(UINT)]] : [plain]
  const parameters = forms.find((form) => form.length === request.argumentTypes.length)
  if (parameters === undefined) {
    return mismatch(name, request, forms.map((form) => `(${describeParameters(form)})`).join(' or '))
  }
  const takesLevel = parameters !== plain
  return resolved(name, VOID, parameters, ({ builder }, { object, values, places }) => {
    const handle = object!.load()
    const operands = hasLevels(traits) ? [handle, takesLevel ? values[0] : builder.constants.uint(0)] : [handle]
    const results = componentsOfVector(builder, builder.emit(Op.ImageSize, ir.vectorOf(ir.U32, sizeCount), operands))
    if (takesLevel) results.push(builder.emit(Op.ImageLevels, ir.U32, [handle]))
    if (traits.isMultisampled) results.push(builder.emit(Op.ImageSamples, ir.U32, [handle]))
    results.forEach((result, i) => places[i + Number(takesLevel)].store(result))
    return undefined
  })
}

/** The standard patterns, in sixteenths of a pixel from its centre. That of N samples starts at index N. */
// prettier-ignore
const SAMPLE_POSITIONS = [
  [0, 0],
  [0, 0],
  [4, 4], [-4, -4],
  [-2, -6], [6, -2], [-6, 2], [2, 6],
  [1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7],
  [1, 1], [-1, -3], [-3, 2], [4, -1], [-5, -2], [2, 5], [5, 3], [3, -5],
  [-2, 6], [0, -7], [-4, -6], [-6, 4], [-8, 0], [7, -4], [6, 7], [-7, -8],
]

/** Vulkan cannot be asked, so this assumes the standard pattern, as DXC does. */
function samplePosition({ builder, module }: EmitContext, { object, values: [sample] }: BuiltinCall): Instruction {
  const { constants } = builder
  const positions = SAMPLE_POSITIONS.map((position) => builder.vector(position.map((n) => constants.float(n / 16))))
  const table = builder.variable(module.types.array(positions[0].type, positions.length), 'samplePositions')
  builder.store(table, builder.construct(table.type, positions))
  const count = builder.emit(Op.ImageSamples, ir.U32, [object!.load()])
  const exists = builder.binary(
    Op.And,
    builder.compare(Op.Less, sample, count),
    compareWith(builder, Op.LessEqual, count, 16),
  )
  return builder.load(
    builder.access(table, builder.select(exists, builder.binary(Op.Add, count, sample), constants.uint(0))),
  )
}
