import { expect, test } from 'vitest'
import { countOpcodes } from '../../../../../test/support/ir-shader.ts'
import { describeWith } from '../../../../../test/support/programs.ts'
import { validateSpirv } from '../../../../../test/support/spirv-val.ts'
import { dispatch } from '../../../../../test/support/vulkan.ts'
import { compile } from '../../compiler.ts'
import { Opcode } from './numbers.generated.ts'

const fragment = (declarations, body) =>
  `${declarations}\n[shader("pixel")] float4 main(float4 p : P, nointerpolation int i : I) : SV_Target { ${body} }`
const compute = (declarations, body, threads = '1, 1, 1') =>
  `${declarations}\n[numthreads(${threads})] void main(uint i : SV_GroupIndex) { ${body} }`
const TEXTURE = 'Texture2D t; SamplerState s;'
const OUT = 'RWStructuredBuffer<int> o;'

function valid(source, options = {}) {
  const result = compile(source, options)
  validateSpirv(result.spirv)
  return result
}

function refusal(source, options = {}) {
  try {
    compile(source, options)
  } catch (error) {
    return error.diagnostics.find(({ severity }) => severity === 'error')
  }
}

const minorOf = ({ spirv }) => (spirv[1] >> 8) & 0xff

const FEATURES = [
  ['DerivativeControl', fragment('', 'return ddx_fine(p);')],
  ['InterpolationFunction', fragment('', 'return EvaluateAttributeAtSample(p, i);')],
  ['MinLod', fragment(TEXTURE, 'return t.Sample(s, p.xy, int2(1, 0), p.z);')],
  [
    'SparseResidency',
    fragment(TEXTURE, 'uint r; p = t.Load(int3(i, i, 0), 0, r); return CheckAccessFullyMapped(r) * p;'),
  ],
  ['ImageGatherExtended', fragment(TEXTURE, 'return t.GatherRed(s, p.xy, int2(i, i));')],
  ['ImageQuery', fragment(TEXTURE, 'return t.CalculateLevelOfDetail(s, p.xy);')],
  ['Sampled1D', fragment('Texture1DArray t;', 'return t.Load(int3(i, 1, 0), i);')],
  ['SampledCubeArray', fragment('TextureCubeArray t; SamplerState s;', 'return t.Sample(s, p);')],
  ['InputAttachment', fragment('[[vk::input_attachment_index(1)]] SubpassInputMS t;', 'return t.SubpassLoad(i);')],
  ['StorageImageExtendedFormats', fragment('RWTexture2D<float2> t;', 'return t[int2(i, 0)].xyxy;')],
  ['RuntimeDescriptorArray', fragment('Texture2D t[];', 'return t[i].Load(0);')],
  [
    'SampledImageArrayNonUniformIndexing',
    fragment('Texture2D t[2][3];', 'return t[NonUniformResourceIndex(i)][1].Load(0);'),
  ],
  ['FragmentShaderPixelInterlockEXT', fragment('RasterizerOrderedBuffer<float4> b;', 'clip(p); b[i] += p; return p;')],
  ['DemoteToHelperInvocation', fragment('', 'clip(p); return IsHelperLane();')],
  ['Int64Atomics', compute('RWStructuredBuffer<uint64_t> b;', 'InterlockedMax(b[0], uint64_t(i));')],
  ['ComputeDerivativeGroupQuadsKHR', compute(OUT, 'o[i] = ddx(float(i));', '2, 2, 1')],
  ['ComputeDerivativeGroupLinearKHR', compute(OUT, 'o[i] = ddx(float(i));', '4, 1, 1')],
  ['StorageBuffer16BitAccess', compute('RWStructuredBuffer<float16_t> b;', 'b[i] *= 2;'), { enable16BitTypes: true }],
  ['MultiView', '[shader("vertex")] float4 main(uint view : SV_ViewID) : SV_Position { return view; }'],
  ['StencilExportEXT', '[shader("pixel")] uint main() : SV_StencilRef { return 1; }'],
]

describeWith(['spirv-val'], 'capabilities', () => {
  test.each(FEATURES)('%s follows from the code', (capability, source, options) => {
    for (const spirvVersion of ['1.0', '1.3', '1.6']) {
      const { reflection } = valid(source, { ...options, spirvVersion, optimize: spirvVersion !== '1.3' })
      expect(reflection.capabilities).toContain(capability)
    }
  })

  test('what is not used asks for nothing', () => {
    const { reflection } = valid(fragment('Texture1D t; RWStructuredBuffer<double> b;', 'return p;'))
    expect(reflection).toMatchObject({ capabilities: ['Shader'], extensions: [] })
  })

  test('an extension goes once the version has taken it in', () => {
    const source = fragment('Texture2D t[];', 'return t[i].Load(0);')
    expect(valid(source, { spirvVersion: '1.4' }).reflection.extensions).toEqual(['SPV_EXT_descriptor_indexing'])
    expect(valid(source, { spirvVersion: '1.5' }).reflection.extensions).toEqual([])
  })
})

describeWith(['spirv-val'], 'versions', () => {
  const wave = compute(OUT, '\no[i] = WaveActiveSum(i);')

  test('the default is the lowest that the shader needs', () => {
    expect(minorOf(valid(compute(OUT, 'o[i] = 1;')))).toBe(0)
    expect(minorOf(valid(wave))).toBe(3)
    expect(minorOf(valid('[shader("raygeneration")] void main() {}'))).toBe(4)
  })

  test('too low a version is an error at the cause', () => {
    expect(refusal(wave, { spirvVersion: '1.2' })).toMatchObject({ code: 'spirv-version', line: 3 })
  })

  test('discard demotes from 1.6', () => {
    const counts = (spirvVersion) => {
      const { spirv } = valid(fragment('', 'if (i) discard; return p;'), { spirvVersion })
      return [countOpcodes(spirv, Opcode.Kill), countOpcodes(spirv, Opcode.DemoteToHelperInvocation)]
    }
    expect(counts('1.5')).toEqual([1, 0])
    expect(counts('1.6')).toEqual([0, 1])
  })
})

describeWith(['spirv-val'], 'declarations', () => {
  test('a path through a buffer is one access chain', () => {
    const { spirv } = valid(compute('struct S { int a[2][3]; }; RWStructuredBuffer<S> b[2];', 'b[i][i].a[i][1] = 1;'))
    expect(countOpcodes(spirv, Opcode.AccessChain)).toBe(1)
  })

  test('one struct may be a block and a member', () => {
    const declarations = 'struct S { float4 v; }; struct T { S s; }; ConstantBuffer<S> a; ConstantBuffer<T> b;'
    const { spirv } = valid(fragment(declarations, 'return a.v + b.s.v;'))
    expect(countOpcodes(spirv, Opcode.TypeStruct)).toBe(3)
  })

  test('a large array of zeros is one short constant', () => {
    const { spirv } = valid(compute(`${OUT} static int z[100000] = (int[100000])0;`, 'z[i] = 1; o[0] = z[o[1]];'))
    expect(spirv.length).toBeLessThan(1000)
  })

  test('a table too long for one instruction is an error', () => {
    const table = `static const int table[] = { ${Array.from({ length: 66_000 }, (_, i) => i % 7)} };`
    expect(refusal(compute(`${OUT} ${table}`, 'o[i] = table[i];'))).toMatchObject({ code: 'limit-exceeded' })
  })
})

describeWith(['spirv-val'], 'an offset that is not constant', () => {
  const warningsOf = (declarations, body) => valid(fragment(declarations, body)).warnings.map(({ code }) => code)

  test.each([
    ['Texture1DArray', 't.SampleBias(s, p.xy, p.z, i, p.w)'],
    ['Texture2D', 't.Sample(s, p.xy, int2(i, 1))'],
    ['Texture2DArray', 't.SampleGrad(s, p.xyz, p.xy, p.zw, int2(i, 1))'],
    ['Texture3D', 't.SampleLevel(s, p.xyz, p.w, int3(i, 1, 2))'],
  ])('moves the coordinate of a sample from a %s, with a warning', (type, call) => {
    expect(warningsOf(`${type} t; SamplerState s;`, `return ${call};`)).toEqual(['variable-offset'])
  })

  test('is exact for a load', () => {
    expect(warningsOf('Texture2DArray t;', 'return t.Load(int4(p), int2(i, 1));')).toEqual([])
  })
})

describeWith(['spirv-val', 'lavapipe'], 'values', () => {
  function run(body, input, threads) {
    const { spirv, reflection } = valid(compute(OUT, body, threads), { enable16BitTypes: true })
    return [...new Int32Array(dispatch(spirv, reflection, { buffers: { o: Int32Array.from(input) } }).o.buffer)]
  }

  test('a remainder has the sign of the dividend', () => {
    expect(run('o[0] %= o[1]; o[1] %= o[2]; o[2] = 2 * (o[3] / 2.0 % o[2]);', [-7, 5, -3, -9])).toEqual([-2, 2, -3, -9])
  })

  test('widening follows the sign of the source', () => {
    const body =
      'o[0] = int64_t(uint(o[0])) >> 32; o[1] = uint64_t(o[1]) >> 32; o[2] = uint16_t(o[2]); o[3] = int16_t(o[3]);'
    expect(run(body, [-1, -1, -1, 0xffff])).toEqual([0, -1, 0xffff, -1])
  })

  test('the sign of an unsigned number is 0 or 1', () => {
    expect(run('o[0] = sign(uint(o[0])); o[1] = sign(uint(o[1]));', [-1, 0])).toEqual([1, 0])
  })

  test('min and max prefer a number to a NaN', () => {
    const body = 'float nan = asfloat(o[0]); o[0] = min(nan, 2.0); o[1] = max(3.0, nan);'
    expect(run(body, [0x7fc00000, 0])).toEqual([2, 3])
  })

  test('each invocation of a quad may read a different lane', () => {
    expect(run('o[i] = QuadReadLaneAt(o[i], 3 - i);', [10, 20, 30, 40], '4, 1, 1')).toEqual([40, 30, 20, 10])
  })
})
