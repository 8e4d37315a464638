import type { Varying } from '@unplugin-hlsl/core/api'
import { fail } from './errors.ts'
import { formatOfType } from './numeric-type.ts'
import type { Shader } from './shader-types.ts'

/** Semantics ignore case, `COLOR` is `COLOR0`, and each further location of an array takes the next index. */
function semanticAt({ semantic, location }: Varying, at: number): string | undefined {
  return semantic?.toUpperCase().replace(/\d*$/, (index) => `${+index + at - location}`)
}

/** All that WebGPU wants equal on both sides. An integer is never interpolated, and `linear` is the default. */
function signatureOf({ type, interpolation = '' }: Varying): string {
  const format = formatOfType(type)
  if (!format.includes('float')) return format
  if (interpolation.includes('nointerpolation')) return `${format} flat`
  return `${format} ${interpolation.match(/noperspective|centroid|sample/g) ?? ''}`
}

function describe({ type, interpolation }: Varying): string {
  return interpolation ? `${interpolation} ${type}` : type
}

function checkPair(vertex: Shader, fragment: Shader, needsEqualTypes?: boolean): void {
  const { outputs } = vertex.reflection
  for (const input of fragment.reflection.inputs) {
    for (let at = input.location; at < input.location + input.locationCount; at++) {
      const output = outputs.find(({ location, locationCount }) => location <= at && at < location + locationCount)
      const wanted = semanticAt(input, at)
      const found = output ? semanticAt(output, at) : 'nothing'
      const failInput = (fault: string): never =>
        fail(`the fragment input ${wanted ?? input.name} ${fault}; link the stages with ?vertex= or link()`)
      if (!output || (wanted && found && wanted !== found)) failInput(`reads ${found} at location ${at}`)
      else if (needsEqualTypes && signatureOf(input) !== signatureOf(output)) {
        failInput(`is ${describe(input)}, but is written as ${describe(output)}`)
      }
    }
  }
}

/** Direct3D matches stages by semantic, and Vulkan and WebGPU by location. Throws where the two would differ. */
export const checkVaryings: (vertex: Shader, fragment: Shader) => void = checkPair

/** Vulkan lets a fragment shader read fewer components, and choose the interpolation. WebGPU `needsEqualTypes`. */
export function checkPipelineVaryings(shaders: readonly Shader[], needsEqualTypes?: boolean): void {
  const ofStage = (stage: string): Shader[] => shaders.filter((shader) => shader.reflection.stage === stage)
  const writers = ['mesh', 'geometry', 'domain', 'vertex'].map(ofStage).find((found) => found.length > 0)
  // With several candidates the layout serves several pipelines, and the pairs are not known.
  if (writers?.length !== 1) return
  for (const fragment of ofStage('fragment')) checkPair(writers[0], fragment, needsEqualTypes)
}
