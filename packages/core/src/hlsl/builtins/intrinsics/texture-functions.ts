/** Intrinsics about textures: Direct3D 9's `tex2D` and its kin, and the test of a status. */
import { Op } from '../../../ir/ops.ts'
import type { ImageRole } from '../../../ir/payloads.ts'
import { FLOAT } from '../../types/numeric.ts'
import { coordinateLength, type TextureDimension } from '../../types/objects.ts'
import { compareWith, leadingComponents } from '../emit.ts'
import { sampleOperation } from '../methods/sampling.ts'
import { elementFromTexel, ImageOperands } from '../methods/texels.ts'
import { input, mismatch, resolved, type Resolver, type Table } from '../rows.ts'

const DIMENSIONS: Record<string, TextureDimension> = { '1D': '1d', '2D': '2d', '3D': '3d', CUBE: 'cube' }

interface Variant {
  readonly argumentCounts: readonly number[]
  /** What the last component of a `float4` coordinate is. */
  readonly w?: Extract<ImageRole, 'bias' | 'lod'> | 'divisor'
}

const VARIANTS: Record<string, Variant> = {
  '': { argumentCounts: [2, 4] },
  grad: { argumentCounts: [4] },
  bias: { argumentCounts: [2], w: 'bias' },
  lod: { argumentCounts: [2], w: 'lod' },
  proj: { argumentCounts: [2], w: 'divisor' },
}

export function textureIntrinsics(): Table {
  const table: Table = {
    CheckAccessFullyMapped: {
      signature: 'bool(uint)',
      expand: ({ builder }, { values }) => compareWith(builder, Op.NotEqual, values[0], 0),
    },
  }
  for (const shape in DIMENSIONS) {
    for (const suffix in VARIANTS) table[`tex${shape}${suffix}`] = legacySample(shape, VARIANTS[suffix])
  }
  return table
}

function legacySample(shape: string, { argumentCounts, w }: Variant): Resolver {
  return (name, request) => {
    const types = request.argumentTypes
    const [sampler] = types
    const fits =
      sampler?.kind === 'object' && sampler.traits.isCombined && sampler.traits.dimension === DIMENSIONS[shape]
    if (!fits || !argumentCounts.includes(types.length)) {
      const forms = argumentCounts.map((count) => `(sampler${shape}, coordinate${count === 4 ? ', ddx, ddy' : ''})`)
      return mismatch(name, request, forms.join(' or '))
    }
    const length = coordinateLength(sampler.traits)
    const vector = FLOAT.vectorOrScalar(w === undefined ? length : 4)
    const parameters = types.map((_, i) => input(i === 0 ? sampler : vector))
    return resolved(name, FLOAT.vector(4), parameters, (context, call) => {
      const { builder } = context
      const [handle, position, gradientX, gradientY] = call.values
      let coordinate = leadingComponents(builder, position, length)
      if (w === 'divisor') {
        coordinate = builder.binary(Op.Divide, coordinate, builder.splat(builder.extract(position, 3), length))
      }
      const access = new ImageOperands(handle).add('coordinate', coordinate)
      if (w === 'bias' || w === 'lod') access.add(w, builder.extract(position, 3))
      if (parameters.length === 4) access.add('gradientX', gradientX).add('gradientY', gradientY)
      const texel = access.emit(builder, sampleOperation(context, call, access), access.texelType)
      return elementFromTexel(context, texel, call.builtin.returnType)
    })
  }
}
