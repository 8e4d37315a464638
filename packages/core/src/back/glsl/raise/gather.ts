/**
 * GLSL ES 3.00 has no gather. A sample at the centre of a texel gives just that texel under any filter, and unlike a
 * fetch it follows the sampler's address modes, so four of them stand for one.
 */
import { type ImageType, vectorOf } from '../../../ir/types.ts'
import { functionText, need } from '../helpers.ts'
import { numericName } from '../print/type-names.ts'
import type { Target } from '../target.ts'
import type { Pair } from './samplers.ts'

/** In the order of a gather's components. */
const STEPS = ['vec2(0.0, 1.0)', 'vec2(1.0, 1.0)', 'vec2(1.0, 0.0)', 'vec2(0.0, 0.0)']

/** The helper takes the sampler, the coordinate, then an offset unless it is for a cube, then a reference or a channel. */
export function gatherHelper(target: Target, image: ImageType, { reflected, isShadow }: Pair): string {
  return need(target, 'gather', reflected.type, (name) => {
    const isCube = image.dimension === 'cube'
    const isFlat = !isCube && !image.isArrayed
    const result = numericName(vectorOf(image.texel, 4))
    const parameters = [
      `highp ${reflected.type} source`,
      `${isFlat ? 'vec2' : 'vec3'} at`,
      ...(isCube ? [] : ['ivec2 offset']),
      isShadow ? 'float reference' : 'int channel',
    ]
    const texels = STEPS.map((step) => {
      const parts = [isCube ? `${cubeTexel(target)}(at, size.x, ${step})` : `(first + ${step}) / size`]
      if (image.isArrayed) parts.push('at.z')
      if (isShadow) parts.push('reference')
      const coordinate =
        parts.length === 1 ? parts[0] : `vec${(isFlat ? 2 : 3) + Number(isShadow)}(${parts.join(', ')})`
      if (!isShadow) return `textureLod(source, ${coordinate}, 0.0)[channel]`
      const noGradient = isCube ? 'vec3(0.0)' : 'vec2(0.0)'
      return `textureGrad(source, ${coordinate}, ${noGradient}, ${noGradient})`
    })
    return functionText(
      `${result} ${name}(${parameters.join(', ')})`,
      'vec2 size = vec2(textureSize(source, 0).xy);',
      ...(isCube ? [] : [`vec2 first = ${firstTexel(target)}(at.xy, size) + vec2(offset);`]),
      `return ${result}(`,
      ...texels.map((texel, i) => `  ${texel}${i < 3 ? ',' : ');'}`),
    )
  })
}

/** The centre of the first texel of the four. A coordinate that only rounding puts short of a centre counts as on it. */
function firstTexel(target: Target): string {
  return need(target, 'firstTexel', '', (name) =>
    functionText(`vec2 ${name}(vec2 at, vec2 size)`, 'return floor((at + 2.4e-7) * size - 0.5) + 0.5;'),
  )
}

/**
 * The direction of one of the four. Past the edge of a face, it turns onto the first row of the next. Past a corner it
 * is the corner's own, where a linear filter gives the mean of the three texels that meet, as Direct3D does.
 */
function cubeTexel(target: Target): string {
  return need(target, 'cubeTexel', '', (name) =>
    functionText(
      `vec3 ${name}(vec3 direction, float size, vec2 corner)`,
      'vec3 extent = abs(direction);',
      'vec3 side = sign(direction);',
      'mat3 face = mat3(0.0, 0.0, -side.x, 0.0, -1.0, 0.0, side.x, 0.0, 0.0);',
      'if (extent.y >= extent.x) face = mat3(1.0, 0.0, 0.0, 0.0, 0.0, side.y, 0.0, side.y, 0.0);',
      'if (extent.z >= max(extent.x, extent.y)) face = mat3(side.z, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, side.z);',
      'vec3 local = direction * face;',
      `vec2 centre = (${firstTexel(target)}(local.xy / local.z * 0.5 + 0.5, vec2(size)) + corner) / size * 2.0 - 1.0;`,
      'vec2 within = clamp(centre, -1.0, 1.0);',
      'bool isPastOneEdge = (within.x == centre.x) != (within.y == centre.y);',
      'return face * vec3(within, isPastOneEdge ? 1.0 - 1.0 / size : 1.0);',
    ),
  )
}
