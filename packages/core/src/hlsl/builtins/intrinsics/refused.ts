/** Intrinsics that HLSL has and this compiler refuses, so that the error names the feature. */
import { type Table, unsupported } from '../rows.ts'

export function refusedIntrinsics(): Table {
  const laterRayTracing = unsupported('it needs the ray tracing of Shader Model 6.10')
  const renderTarget = unsupported('Vulkan shaders cannot query the render target; pass the value in a constant buffer')
  const tessellation = unsupported('Vulkan has no such function; compute the tessellation factors in the shader')
  const table: Table = {
    GetRemainingRecursionLevels: unsupported('it needs work graphs'),
    ClusterID: laterRayTracing,
    TriangleObjectPositions: laterRayTracing,
    GetRenderTargetSampleCount: renderTarget,
    GetRenderTargetSamplePosition: renderTarget,
    ProcessIsolineTessFactors: tessellation,
    abort: unsupported('a Vulkan shader cannot end its draw or dispatch'),
    errorf: unsupported("use 'printf'"),
    noise: unsupported('only the texture shaders of Direct3D 9 had it'),
  }
  for (const domain of ['2DQuad', 'Quad', 'Tri']) {
    for (const reduction of ['Avg', 'Max', 'Min']) table[`Process${domain}TessFactors${reduction}`] = tessellation
  }
  return table
}
