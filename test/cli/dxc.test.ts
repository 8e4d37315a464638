import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { dispatch } from '../support/vulkan.ts'
import { hlslc, inFreshFolder, reflect, succeed, wordsOf, writeFiles } from './hlslc.ts'

const RED = 'float4 main() : SV_Target { return float4(1, 0, 0, 1); }'
const newFiles = inFreshFolder({
  'red.hlsl': RED,
  'sized.hlsl': '#include "size.hlsli"\n[numthreads(WIDTH, HEIGHT, 1)] void Fill() {}',
  'my lib/size.hlsli': '#ifndef HEIGHT\n#define HEIGHT 3\n#endif\n',
})
const SIZED = '-T cs_6_0 -E Fill -I my+lib -D WIDTH sized.hlsl'

describe('arguments', () => {
  test.each([
    '-spirv -T cs_6_0 -E Fill -I my+lib -D WIDTH -D HEIGHT=5',
    '-Tcs_6_0 -EFill -Imy+lib -DWIDTH -DHEIGHT=5 -nologo -Wall -O2 -fspv-preserve-interface',
    '/T cs_5_0 /E Fill /Imy+lib /DWIDTH /D HEIGHT=5 /Zpr',
  ])('%s', async (flags) => {
    expect((await reflect(`${flags} ${resolve('sized.hlsl')}`)).workgroupSize).toEqual([1, 5, 1])
  })

  test('response files, as editors save them', async () => {
    const outer = '\uFEFF# the profile\r\n-T cs_6_0\r\n-I "my lib" @inner.rsp\r\n'
    writeFiles({ 'outer.rsp': Buffer.from(outer, 'utf16le'), 'inner.rsp': '-E Fill -DWIDTH="2 + 2" .\\none\\..' })
    expect((await hlslc('@outer.rsp')).errors).toContain('.\\none\\..')
    writeFiles({ 'inner.rsp': '-E Fill -DWIDTH="2 + 2" sized.hlsl' })
    expect((await reflect('@outer.rsp')).workgroupSize).toEqual([4, 3, 1])
    writeFiles({ 'inner.rsp': '@outer.rsp' })
    expect(await hlslc('@outer.rsp')).toMatchObject({ status: 1, errors: expect.stringContaining('names itself') })
  })

  test.each([
    ['-T cs_6_2', '__SHADER_TARGET_MINOR', 2],
    ['-T cs_6_0', '__SHADER_TARGET_STAGE', 5],
    ['-T cs_6_0', '__HLSL_VERSION - 2000', 21],
    ['-T cs_6_0 -HV 2017', '__HLSL_VERSION - 2000', 17],
    ['-T cs_6_0 -Gec', '__HLSL_VERSION - 2000', 16],
    ['-T cs_6_2 -enable-16bit-types', 'sizeof(half)', 2],
    ['-T cs_6_0 -fspv-target-env=vulkan1.2', '__SPIRV_MINOR_VERSION__', 5],
    ['-T cs_6_0 -HV 2016', 'JOIN(A, 1)', 7],
    ['-T cs_6_0 -flegacy-macro-expansion', 'JOIN(A, 1)', 21],
  ])('with %s, %s is %i', async (flags, expression, value) => {
    const source = `#define JOIN(a, b) a##b\n#define A 2\n#define A1 7\n[numthreads(${expression}, 1, 1)] void main() {}`
    expect((await reflect(`${flags} -`, source)).workgroupSize[0]).toBe(value)
  })

  test('the entry point is main unless -E names another', async () => {
    expect(await hlslc('-T cs_6_0 -I my+lib -DWIDTH sized.hlsl')).toMatchObject({ status: 2 })
  })

  test.each([
    ['', 0, true],
    ['-WX', 2, true],
    ['-Werror=conversion', 2, true],
    ['-Wno-conversion -WX', 0, false],
    ['-WX -Wno-error=conversion -Wno-something-else', 0, true],
    ['-no-warnings -WX', 0, false],
  ])('warnings with "%s"', async (flags, status, isShown) => {
    const run = await hlslc(`-T ps_6_0 ${flags} -`, 'float2 main(float4 a : A) : SV_Target { return a; }')
    expect([run.status, run.errors !== '']).toEqual([status, isShown])
  })

  test.each([
    ['-T xs_6_0', 'takes a profile'],
    ['-spirv -HV 202x', '-HV takes one of'],
    ['-spirv -fvk-invert-z', "did you mean '-fvk-invert-y'"],
    ['-spirv -fspv-use-vulkan-memory-model', 'is not supported: '],
    ['-spirv -Oconfig=--loop-unroll', 'is not supported: '],
    ['-spirv -fvk-b-shift 1 all -fvk-b-shift 2 0', 'must be the only shift'],
    ['-spirv -fvk-b-shift 1 0 -vkbr b0 0 0 0', 'cannot be used with a shift'],
    ['-spirv -fvk-bind-globals 1', "takes a whole number, not 'red.hlsl'"],
    ['-spirv -P sized.hlsl', 'name the output with -Fi'],
  ])('"%s" is refused', async (flags, message) => {
    expect(await hlslc(`${flags} red.hlsl`)).toEqual({ status: 1, out: '', errors: expect.stringContaining(message) })
    expect(newFiles()).toEqual([])
  })
})

describe('outputs', () => {
  test('-Fo, -Fh and -Fc hold one module, whose text is printed if there is none of them', async () => {
    expect(await succeed('-spirv -T ps_6_0 -E main -Fo red.spv -Fh red.h -Fcred.txt red.hlsl')).toBe('')
    expect(wordsOf('red.spv')).toEqual(compile(RED).spirv)
    const header = readFileSync('red.h', 'utf8')
    expect(header).toMatch(/^const unsigned char g_main\[] = {/)
    expect(Buffer.from(header.match(/0x\w\w/g).map(Number))).toEqual(readFileSync('red.spv'))
    expect(readFileSync('red.txt', 'utf8')).toContain('OpEntryPoint Fragment %main "main"')
    expect(await succeed('-T ps_6_0 red.hlsl')).toBe(readFileSync('red.txt', 'utf8'))
    expect(await succeed('-T ps_6_0 -Fh - -Vn blob red.hlsl')).toBe(header.replace('g_main', 'blob'))
  })

  test.each([
    ['-P', 'sized.i'],
    ['-P -Fi flat.hlsl', 'flat.hlsl'],
    ['-P flat.txt', 'flat.txt'],
  ])('%s writes %s', async (flags, path) => {
    await succeed(`${flags} ${SIZED}`)
    expect(newFiles()).toEqual([path])
    expect(readFileSync(path, 'utf8').replaceAll(/\s/g, '')).toContain('[numthreads(1,3,1)]')
  })

  test('-M, -MD and -MF', async () => {
    const sources = 'sized.hlsl my\\ lib/size.hlsli\n'
    expect(await succeed(`${SIZED} -M`)).toBe(`sized.hlsl: ${sources}`)
    await succeed(`${SIZED} -MD -Fo out.spv`)
    await succeed(`${SIZED} -MD -MF other.d -Fo out.spv`)
    expect(newFiles()).toEqual(['other.d', 'out.spv', 'sized.d'])
    for (const path of ['other.d', 'sized.d']) expect(readFileSync(path, 'utf8')).toBe(`out.spv: ${sources}`)
  })

  test('-Fe takes the errors', async () => {
    expect(await hlslc('-T ps_6_0 -Fe log -Fo out.spv -E absent red.hlsl')).toEqual({ status: 2, out: '', errors: '' })
    expect(newFiles()).toEqual(['log'])
    expect(readFileSync('log', 'utf8')).toContain('absent')
  })
})

describeWith(['spirv-val'], 'the module', () => {
  async function listing(flags, source, options) {
    const text = await succeed(`${flags} -Fo out.spv -Fc - -`, source)
    validateSpirv(wordsOf('out.spv'), options)
    return text
  }

  const SHADER = `
    Texture2D<float2> picture; SamplerState filter; Texture2D unused; RWTexture2D<float4> target;
    AppendStructuredBuffer<float> seen, spare; Texture2D<float2> other; cbuffer Data { float2 weights[2]; float3x2 turn; };
    float4 main(float2 uv : TEXCOORD3) : SV_Target {
      seen.Append(weights[1].x + turn[0].y);
      target[uv] = 1;
      clip(uv);
      return picture.Sample(filter, uv).xyxy + other.Sample(filter, uv).x;
    }`

  test.each([
    ['-fspv-target-env=vulkan1.1spirv1.4', '; Version: 1.4'],
    ['-fspv-entrypoint-name=other', 'OpEntryPoint Fragment %main "other"'],
    ['-fspv-preserve-bindings', 'OpDecorate %unused Binding 2'],
    ['-fspv-reflect', 'OpDecorateString %uv UserSemantic "TEXCOORD3"'],
    ['-fspv-reflect', 'OpDecorateString %picture UserTypeGOOGLE "texture2d:<float2>"'],
    ['-fspv-reflect', /OpDecorateId %seen\w* CounterBuffer %counter_var_seen/],
    ['-fspv-reflect -fspv-preserve-bindings', /OpDecorateId %spare\w* CounterBuffer %counter_var_spare/],
    ['-fspv-use-unknown-image-format', 'OpCapability StorageImageWriteWithoutFormat'],
    ['-fspv-enable-maximal-reconvergence', 'OpExecutionMode %main MaximallyReconvergesKHR'],
    ['-fspv-extension=KHR', 'OpKill'],
    ['-Gis', 'OpExecutionMode %main SignedZeroInfNanPreserve 32'],
    ['-denorm ftz', 'OpExecutionMode %main DenormFlushToZero 32'],
    ['-fvk-use-scalar-layout', 'ArrayStride 8'],
    ['-fvk-use-dx-layout', 'Offset 32'],
    ['-Zpr', 'ColMajor'],
    ['-Zi', 'OpLine'],
    ['-fspv-debug=vulkan-with-source', 'OpLine'],
  ])('with %s has %s', async (flags, line) => {
    const layout = flags.includes('layout') ? 'scalar' : undefined
    expect(await listing(`-T ps_6_0 ${flags}`, SHADER, { layout })).toMatch(line)
    if (!flags.includes('dx-layout')) expect(await succeed('-T ps_6_0 -', SHADER)).not.toMatch(line)
  })

  test('an extension that -fspv-extension leaves out is an error', async () => {
    const source = 'uint main() : SV_StencilRef { return 1; }'
    const errors = expect.stringContaining('SPV_EXT_shader_stencil_export')
    expect(await hlslc('-T ps_6_0 -fspv-extension=KHR -', source)).toMatchObject({ status: 2, errors })
    expect(await listing('-T ps_6_0 -fspv-extension=SPV_EXT_shader_stencil_export', source)).toContain(
      'StencilExportEXT',
    )
  })

  test("DXC's Vulkan 1.0 has relaxed offsets, which is said and is no error", async () => {
    const source = 'cbuffer Data { float a; float3 b; }; float main() : SV_Target { return b.x; }'
    const errors = expect.stringMatching(/^hlslc: warning: .*VK_KHR_relaxed_block_layout/)
    expect(await hlslc('-T ps_6_0 -WX -fspv-target-env=vulkan1.0 -', source)).toMatchObject({ status: 0, errors })
  })

  test('SV_Position.w is 1/w without -fvk-use-dx-position-w', async () => {
    const source = 'float main(float4 at : SV_Position) : SV_Target { return at.w; }'
    expect(await listing('-T ps_6_0', source)).not.toContain('OpFDiv')
    expect(await listing('-T ps_6_0 -fvk-use-dx-position-w', source)).toContain('OpFDiv')
  })

  test.each([
    ['vertex', 'SV_VertexID', 'VertexIndex', 'BaseVertex'],
    ['instance', 'SV_InstanceID', 'InstanceIndex', 'BaseInstance'],
  ])('-fvk-support-nonzero-base-%s', async (kind, semantic, index, base) => {
    const source = `float4 main(uint id : ${semantic}) : SV_Position { return id; }`
    const text = await listing(`-T vs_6_0 -fvk-support-nonzero-base-${kind}`, source)
    const loadOf = (builtin) => {
      const variable = new RegExp(`OpDecorate (%\\w+) BuiltIn ${builtin}`).exec(text)[1]
      return new RegExp(`(%\\w+) = OpLoad %uint ${variable}$`, 'm').exec(text)[1]
    }
    expect(text).toContain(`OpISub %uint ${loadOf(index)} ${loadOf(base)}`)
  })

  test('a library has every entry point, with the same bindings in each', async () => {
    const source = `
      struct Payload { float4 color; };
      RaytracingAccelerationStructure scene; RWTexture2D<float4> image;
      RWStructuredBuffer<uint> misses; RWStructuredBuffer<uint> hits;
      float4 shade(float x) { return sqrt(x); }
      [shader("raygeneration")] void Start() {
        RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, 100 };
        Payload payload = { shade(DispatchRaysIndex().x) };
        TraceRay(scene, 0, 255, 0, 1, 0, ray, payload);
        image[DispatchRaysIndex().xy] = payload.color;
      }
      [shader("miss")] void Miss(inout Payload payload) { payload.color = shade(misses.IncrementCounter()); }
      [shader("closesthit")] void Hit(inout Payload payload, BuiltInTriangleIntersectionAttributes at) {
        payload.color = shade(hits.IncrementCounter()) * at.barycentrics.x;
      }
      [shader("compute")] [numthreads(4, 1, 1)] void Clear() { image[uint2(0, 0)] = 0; }`
    const text = await listing('-T lib_6_3 -E main -Zi', source)
    expect([...text.matchAll(/OpEntryPoint (\w+) \S+ "(\w+)"/g)].map(([, , name]) => name)).toEqual([
      'Start',
      'Miss',
      'Hit',
      'Clear',
    ])
    const { Miss, Hit } = await reflect('-T lib_6_3 -', source)
    const usedBindings = ({ resources }) => resources.filter(({ used }) => used).map(({ binding }) => binding)
    expect([usedBindings(Miss).at(-1), usedBindings(Hit).at(-1)]).toEqual([4, 5])
  })
})

describe('locations', () => {
  const names = (varyings) => varyings.toSorted((a, b) => a.location - b.location).map(({ name }) => name)

  test('go by declaration, or by semantic with -fvk-stage-io-order=alpha', async () => {
    const source = 'float main(float z : Z, float a : A, float m : M) : SV_Target { return z + a + m; }'
    expect(names((await reflect('-T ps_6_0 -', source)).inputs)).toEqual(['z', 'a', 'm'])
    expect(names((await reflect('-T ps_6_0 -fvk-stage-io-order=alpha -', source)).inputs)).toEqual(['a', 'm', 'z'])
  })

  test("a domain shader's inputs always go by semantic", async () => {
    const source = `
      struct Point { float z : Z; float a : A; };
      struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float m : M; };
      [domain("tri")] float4 main(Patch patch, OutputPatch<Point, 3> points) : SV_Position { return points[0].z + patch.m; }`
    expect(names((await reflect('-T ds_6_0 -', source)).inputs)).toEqual(['a', 'm', 'z'])
  })
})

describeWith(['lavapipe'], 'values', () => {
  const counting = Float32Array.from({ length: 8 }, (_, i) => i)
  async function run(flags, source, buffers) {
    const printed = await reflect(`${flags} -Fo out.spv -`, source)
    const { result } = dispatch(wordsOf('out.spv'), printed.main ?? printed, { buffers: { result: 8, ...buffers } })
    return [...new Float32Array(result.buffer)]
  }

  test.each([
    ['', [2, 2]],
    ['-Zpr', [2, 2]],
    ['-fspv-use-legacy-buffer-matrix-order', [1, 1]],
  ])('matrices in a byte-address buffer with "%s"', async (flags, values) => {
    const source = `ByteAddressBuffer raw; RWStructuredBuffer<float2> result; struct Box { float2x2 m; };
      [numthreads(1, 1, 1)] void main() { result[0] = float2(raw.Load<float2x2>(0)[0][1], raw.Load<Box>(0).m[0][1]); }`
    expect(await run(`-T cs_6_0 ${flags}`, source, { raw: counting })).toEqual(values)
  })

  test('a flattened array takes an index that is known only at run time', async () => {
    const source = `StructuredBuffer<float> lists[2]; RWStructuredBuffer<float> result;
      [numthreads(2, 1, 1)] void main(uint id : SV_DispatchThreadID) { result[id] = lists[1 - id][3]; }`
    const buffers = { 'lists[0]': counting, 'lists[1]': counting.map((value) => value * 10) }
    expect(await run('-T cs_6_0 -fspv-flatten-resource-arrays', source, buffers)).toEqual([30, 3])
  })

  test("a library's second entry point runs", async () => {
    const source = `RWStructuredBuffer<float2> result; float2 pair(float x) { return float2(x, x + 1); }
      [shader("compute")] [numthreads(1, 1, 1)] void first() { result[0] = pair(result[0].x + 1); }
      [shader("compute")] [numthreads(1, 1, 1)] void main() { result[0] = pair(result[0].x + 5); }`
    expect(await run('-T lib_6_x', source)).toEqual([5, 6])
  })
})
