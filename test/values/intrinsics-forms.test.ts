// What needs a render target or a scene to run is only compiled and validated here.
import { describe, expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'

function valid(source, options) {
  for (const optimize of [false, true]) validateSpirv(compile(source, { optimize, ...options }).spirv)
  return compile(source, options).reflection
}

/** A fragment shader that uses the value of each expression. */
function fragment(declarations, expressions) {
  return `SamplerState s; SamplerComparisonState c; ${declarations}
    float4 main(float4 p : P, nointerpolation int4 i : I) : SV_Target {
      float4 sum = 0; uint status = 0;
      ${expressions.map((expression) => `sum += (float)(${expression}) + CheckAccessFullyMapped(status);`).join('\n')}
      return sum;
    }`
}

/** Each call with none, some and all of its optional arguments. */
function withOptional(method, required, optional) {
  return Array.from({ length: optional.length + 1 }, (_, count) => {
    return `t.${method}(${[...required, ...optional.slice(0, count)].join(', ')})`
  })
}

function samplingCalls(shape, axes, isCombined) {
  const at = `p.${'xyzw'.slice(0, axes + Number(shape.endsWith('Array')))}`
  const slope = `p.${'xyz'.slice(0, axes)}`
  const plain = isCombined ? [at] : ['s', at]
  const compared = isCombined ? [at, 0.5] : ['c', at, 0.5]
  const offset = shape.startsWith('Cube') ? [] : [1]
  const clamped = [...offset, 'p.w', 'status']
  const unclamped = [...offset, 'status']
  const rows = [
    ['Sample', plain, clamped],
    ['SampleBias', [...plain, 1], clamped],
    ['SampleLevel', [...plain, 1], unclamped],
    ['SampleGrad', [...plain, slope, slope], clamped],
    ['CalculateLevelOfDetail', [...plain.slice(0, -1), slope], []],
  ]
  if (shape !== '3D') {
    rows.push(
      ['SampleCmp', compared, clamped],
      ['SampleCmpBias', [...compared, 1], clamped],
      ['SampleCmpLevel', [...compared, 1], unclamped],
      ['SampleCmpLevelZero', compared, unclamped],
      ['SampleCmpGrad', [...compared, slope, slope], clamped],
    )
  }
  if (/^(2D|Cube)/.test(shape)) rows.push(['GatherBlue', plain, unclamped], ['GatherCmp', compared, unclamped])
  if (shape.startsWith('2D')) rows.push(['GatherRed', [...plain, 'i.xy', 1, 2, 'i.zw'], ['status']])
  return rows.flatMap((row) => withOptional(...row))
}

describeWith(['spirv-val'], 'forms of methods and intrinsics', () => {
  const shapes = Object.entries({ '1D': 1, '1DArray': 1, '2D': 2, '2DArray': 2, '3D': 3, Cube: 3, CubeArray: 3 })

  test.each(shapes)('every way to sample a Texture%s', (shape, axes) => {
    for (const prefix of ['', 'vk::Sampled']) {
      const source = fragment(`${prefix}Texture${shape}<float2> t;`, samplingCalls(shape, axes, prefix !== ''))
      expect(valid(source, { stage: 'fragment' }).capabilities).toEqual(
        expect.arrayContaining(['SparseResidency', 'MinLod']),
      )
    }
  })

  test.each(['float', 'int3', 'half2', 'uint16_t', 'bool', 'uint64_t', 'float2x2'])(
    'every way to load a %s',
    (element) => {
      const loads = [
        ['Texture2DArray', ['i'], ['i.xy', 'status']],
        ['Texture2DMS', ['i.xy', 'i.z'], [1, 'status']],
        ['RWTexture3D', ['i.xyz'], ['status']],
        ['Buffer', ['i.x'], ['status']],
      ]
      for (const [type, required, optional] of loads) {
        const source = fragment(`${type}<${element}> t;`, withOptional('Load', required, optional))
        expect(valid(source, { stage: 'fragment', enable16BitTypes: true }).capabilities).toContain('SparseResidency')
      }
    },
  )

  test("Direct3D 9's samplers", () => {
    const calls = ['1D', '2D', '3D', 'CUBE'].flatMap((shape) => [
      ...['', 'bias', 'lod', 'proj'].map((suffix) => `tex${shape}${suffix}(t${shape}, p)`),
      `tex${shape}grad(t${shape}, p, p, p)`,
    ])
    const source = fragment('sampler1D t1D; sampler2D t2D; sampler3D t3D; samplerCUBE tCUBE;', calls)
    const used = valid(source, { stage: 'fragment', dx9: true }).resources.filter((resource) => resource.used)
    expect(used.map(({ kind }) => kind)).toEqual(Array(4).fill('combinedImageSampler'))
  })

  test('the intrinsics of fragments', () => {
    const source = fragment('Texture2DMS<float> t;', [
      'ddx_fine(float2x2(p))._22 + fwidth(half(p.x)) + ddy(i.x)',
      'EvaluateAttributeSnapped(p, i.xy) + EvaluateAttributeAtSample(p.y, 1) + EvaluateAttributeCentroid(i)',
      't.GetSamplePosition(i.x)',
      'clip(float2x2(p)), IsHelperLane()',
    ])
    expect(valid(source, { stage: 'fragment', enable16BitTypes: true }).capabilities).toContain('InterpolationFunction')
  })

  test('the system values of a hit', () => {
    const source = `RaytracingAccelerationStructure scene; struct P { float3 v; };
      [shader("closesthit")] void main(inout P p, BuiltInTriangleIntersectionAttributes a) {
        RayDesc ray = { WorldRayOrigin(), RayTMin(), mul(ObjectToWorld3x4(), float4(ObjectRayDirection(), 0)), RayTCurrent() };
        TraceRay(scene, RayFlags(), InstanceID(), InstanceIndex(), GeometryIndex(), HitKind(), ray, p);
        p.v += WorldToObject4x3()[3];
        CallShader(PrimitiveIndex() + DispatchRaysIndex().x, p);
      }`
    const builtins = valid(source, {}).builtins.map(({ builtin }) => builtin)
    expect(builtins).toEqual(expect.arrayContaining(['ObjectToWorldKHR', 'InstanceCustomIndexKHR', 'RayTmaxKHR']))
  })
})

describe('refusals', () => {
  test.each([
    ['lerp(1, 2)', 'no-matching-overload', /'lerp' cannot take \(int, int\)/],
    ['length(float2x2(1, 2, 3, 4))', 'no-matching-overload', /\(vector\) of floats/],
    ['asuint(double(1))', 'no-matching-overload', /32-bit numbers/],
    ['t.Sample(0.5)', 'no-matching-overload', /SamplerState, coordinate/],
    ['t.SampleCmp(s, 0.5, 0.5)', 'bad-argument', /SamplerComparisonState/],
    ['t.SampleLvl(s, 0.5, 0)', 'unknown-member', /did you mean 'SampleLevel'/],
    ['bytes.Store(0, 1)', 'unknown-member', /RWByteAddressBuffer/],
    ['t.Sample(s, 0.5)', 'wrong-stage', /'Sample'/],
    ['ddx(1.0)', 'wrong-stage', /'ddx'/],
    ['RayTMin()', 'wrong-stage', /'RayTMin'/],
    ['uint local = 0; InterlockedAdd(local, 1)', 'bad-argument', /groupshared/],
  ])('%s', (statement, code, message) => {
    const source = `Texture2D t; SamplerState s; ByteAddressBuffer bytes;\nvoid main() { ${statement}; }`
    const diagnostic = expect.objectContaining({ code, line: 2, message: expect.stringMatching(message) })
    expect(() => compile(source, { stage: 'vertex' })).toThrow(expect.objectContaining({ diagnostics: [diagnostic] }))
  })
})
