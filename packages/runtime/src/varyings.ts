import type { Varying } from '@unplugin-hlsl/core/api'
import { fail } from './errors.ts'
import type { Shader } from './shader-types.ts'

/** Semantics ignore case, `COLOR` is `COLOR0`, and each further location of an array takes the next index. */
function semanticAt({ semantic, location }: Varying, at: number): string | undefined {
  return semantic?.toUpperCase().replace(/\d*$/, (index) => `${+index + at - location}`)
}

/** Direct3D matches stages by semantic, and Vulkan and WebGPU by location. Throws where the two would differ. */
export function checkVaryings(vertex: Shader, fragment: Shader): void {
  const { outputs } = vertex.reflection
  for (const input of fragment.reflection.inputs) {
    for (let at = input.location; at < input.location + input.locationCount; at++) {
      const output = outputs.find(({ location, locationCount }) => location <= at && at < location + locationCount)
      const wanted = semanticAt(input, at)
      const found = output ? semanticAt(output, at) : 'nothing'
      if (output && (!wanted || !found || wanted === found)) continue
      fail(`the fragment input ${wanted ?? input.name} reads ${found} at location ${at}; set semanticLocations`)
    }
  }
}

export function checkPipelineVaryings(shaders: readonly Shader[]): void {
  const ofStage = (stage: string): Shader[] => shaders.filter((shader) => shader.reflection.stage === stage)
  const writers = ['mesh', 'geometry', 'domain', 'vertex'].map(ofStage).find((found) => found.length > 0)
  // With several candidates the layout serves several pipelines, and the pairs are not known.
  if (writers?.length !== 1) return
  for (const fragment of ofStage('fragment')) checkVaryings(writers[0], fragment)
}
