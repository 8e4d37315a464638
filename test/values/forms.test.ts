import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { needs } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'

test('a plain Direct3D 9 sampler takes its shape from its use', () => {
  const source = `
    sampler sky; sampler ground; sampler filtering; Texture2D image;
    float4 main(float3 d : TEXCOORD) : COLOR { return texCUBE(sky, d) + tex2D(ground, d.xy) + image.Sample(filtering, d.xy); }`
  const { resources } = compile(source, { dx9: true, stage: 'fragment' }).reflection
  expect(Object.fromEntries(resources.map(({ name, type }) => [name, type]))).toEqual({
    sky: 'samplerCUBE<float4>',
    ground: 'sampler2D<float4>',
    filtering: 'SamplerState',
    image: 'Texture2D<float4>',
  })
})

test('an array of inputs is interpolated at an index that is known only at run time', (context) => {
  needs(context, 'spirv-val')
  const source = `
    float4 main(float2 smooth[3] : A, nointerpolation float2x2 corners[2] : B, uint i : I) : SV_Target {
      return float4(EvaluateAttributeCentroid(smooth[i].yx), GetAttributeAtVertex(corners[i][1 - i], 2));
    }`
  const { spirv, reflection } = compile(source)
  validateSpirv(spirv)
  expect(reflection.capabilities).toEqual(expect.arrayContaining(['InterpolationFunction', 'FragmentBarycentricKHR']))
})

test.each([
  [
    'more vertices than a mesh shader declares',
    `struct V { float4 p : SV_Position; };
     [outputtopology("line")] [numthreads(1, 1, 1)]
     void main(out vertices V v[3], out indices uint2 lines[1]) { SetMeshOutputCounts(4, 1); }`,
    /4 vertices/,
  ],
  [
    'unknown ray flags',
    `RaytracingAccelerationStructure scene;
     [numthreads(1, 1, 1)] void main() { RayQuery<0> query; query.TraceRayInline(scene, 0x400, 1, (RayDesc)0); }`,
    /ray flags/,
  ],
  [
    'an array of scalars as an array of vectors',
    '[numthreads(1, 1, 1)] void main() { float a[2] = { 1, 2 }; float4 b[2] = a; }',
    /cannot convert/,
  ],
])('refuses %s', (_, source, message) => {
  expect(() => compile(source)).toThrow(message)
})
