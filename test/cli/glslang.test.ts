import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { disassemble, dumpTree } from '../../packages/core/src/inspect.ts'
import { runGlslang } from '../support/glslang.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { hlslc, inFreshFolder, reflect, succeed, wordsOf } from './hlslc.ts'

const FILES = {
  'red.frag.hlsl': 'float4 main() : SV_Target { return float4(1, 0, 0, 1); }',
  'blue.frag.hlsl': 'float4 main() : SV_Target { return float4(0, 0, 1, 1); }',
  'pass.vert': 'float4 main(float4 at : POSITION) : SV_Position { return at; }',
  'broken.frag.hlsl': 'float4 main() : SV_Target {\n  return missing;\n}',
  'sized.hlsl': '#include "size.hlsli"\n[numthreads(WIDTH, HEIGHT, 1)] void Fill() {}',
  'my lib/size.hlsli': '#ifndef HEIGHT\n#define HEIGHT 3\n#endif\n',
}

const newFiles = inFreshFolder(FILES)

describe('outputs', () => {
  test('with no output flag it only checks', async () => {
    expect(await succeed('red.frag.hlsl')).toBe('')
    expect(newFiles()).toEqual([])
  })

  test('-V names each output after its stage, and --out-dir after its input', async () => {
    await succeed('-D -V red.frag.hlsl pass.vert')
    expect(newFiles()).toEqual(['frag.spv', 'vert.spv'])
    await succeed('-D -V --out-dir out/spirv red.frag.hlsl blue.frag.hlsl')
    expect(readdirSync('out/spirv')).toEqual(['blue.frag.spv', 'red.frag.spv'])
    expect(wordsOf('out/spirv/red.frag.spv')).toEqual(wordsOf('frag.spv'))
  })

  test.each([
    ['', 0x10000],
    ['--target-env vulkan1.1', 0x10300],
    ['--target-env=vulkan1.3', 0x10600],
    ['--target-env spirv1.4 --target-env vulkan1.1', 0x10400],
  ])('the SPIR-V version of "%s"', async (flags, version) => {
    await succeed(`-V ${flags} red.frag.hlsl -o red.spv`)
    expect(wordsOf('red.spv')[1]).toBe(version)
  })

  test('--vn and -x hold the same words as the binary, and -H lists them', async () => {
    const listing = await succeed('-H red.frag.hlsl')
    await succeed('-V --vn red_words -o red.h red.frag.hlsl')
    await succeed('-V -x -o red.txt red.frag.hlsl')
    const header = readFileSync('red.h', 'utf8')
    expect(header).toBe(`#pragma once\nconst uint32_t red_words[] = {\n${readFileSync('red.txt', 'utf8')}};\n`)
    expect(Uint32Array.from(header.match(/0x\w{8}/g), Number)).toEqual(wordsOf('frag.spv'))
    expect(listing).toBe(disassemble(wordsOf('frag.spv')))
  })

  test('-i prints the tree', async () => {
    expect(await succeed('-i red.frag.hlsl')).toBe(dumpTree(FILES['red.frag.hlsl'], { stage: 'fragment' }))
  })

  test('--wgsl goes to standard output, or to -o', async () => {
    const wgsl = await succeed('--wgsl red.frag.hlsl')
    expect(wgsl).toContain('@fragment')
    expect(await succeed('--wgsl red.frag.hlsl -o red.wgsl')).toBe('')
    expect(readFileSync('red.wgsl', 'utf8')).toBe(wgsl)
  })

  test('so does --glsl', async () => {
    const glsl = await succeed('--glsl red.frag.hlsl')
    expect(glsl).toMatch(/^#version 300 es\n/)
    await succeed('--glsl --out-dir out red.frag.hlsl')
    expect(readFileSync('out/red.frag.glsl', 'utf8')).toBe(glsl)
  })

  test('--depfile lists the includes, escaped for Make', async () => {
    await succeed('-V -Imy+lib -DWIDTH=1 sized.hlsl -o a$b.spv --depfile deps.d')
    expect(readFileSync('deps.d', 'utf8')).toBe('a$$b.spv: sized.hlsl my\\ lib/size.hlsli\n')
  })

  test('--reflect of several files is one JSON object', async () => {
    expect(await reflect('red.frag.hlsl pass.vert')).toMatchObject({
      'red.frag.hlsl': { stage: 'fragment' },
      'pass.vert': { stage: 'vertex' },
    })
  })

  test('a global const is a constant with -D, as in glslang, and else a uniform, as in DXC', async () => {
    writeFileSync('gain.frag', 'const float GAIN = 2; float main() : SV_Target { return GAIN; }')
    expect((await hlslc('-D --reflect gain.frag')).out).not.toContain('$Globals')
    expect((await hlslc('--reflect gain.frag')).out).toContain('$Globals')
  })

  test('--help and --version need no file', async () => {
    expect(await succeed('--help')).toMatch(/^ {2}-DNAME\[=TEXT\] +Define a macro$/m)
    expect(await succeed('--version')).toMatch(/^hlslc \d+\.\d+\.\d+/)
  })
})

describe('inputs', () => {
  test('macros are defined and taken back in order', async () => {
    const size = async (flags) => (await reflect(`-S comp -e Fill -I my+lib ${flags} sized.hlsl`)).workgroupSize
    expect(await size('-DWIDTH=2 --define-macro HEIGHT=5')).toEqual([2, 5, 1])
    expect(await size('-DWIDTH=2 -DHEIGHT=5 -UHEIGHT -DWIDTH=4')).toEqual([4, 3, 1])
    expect(await size('-V -DWIDTH=VULKAN')).toEqual([100, 3, 1])
  })

  test('-E prints the source with its macros replaced', async () => {
    expect((await succeed('-E -Imy+lib -DWIDTH=8 sized.hlsl')).replaceAll(/\s/g, '')).toContain(
      '[numthreads(8,3,1)]voidFill',
    )
  })

  test.each(['--stdin', '-'])('%s reads standard input, with includes from the current folder', async (flag) => {
    expect((await reflect(`${flag} -S frag`, '#include "red.frag.hlsl"')).stage).toBe('fragment')
  })

  test.each([
    ['', '__HLSL_VERSION == 2021 && __hlsl_dx_compiler && __spirv__'],
    ['-D', '!defined(__HLSL_VERSION) && !defined(__hlsl_dx_compiler) && !defined(__spirv__) && __LINE__'],
    ['-D -S comp', '!defined(__SHADER_TARGET_STAGE) && !defined(__SHADER_STAGE_PIXEL)'],
    ['--hlsl-version 2021 -D', '__HLSL_VERSION == 2021'],
    ['-U__spirv__', '!defined(__spirv__) && __hlsl_dx_compiler'],
    ['-U__spirv__ -D__spirv__=3', '__spirv__ == 3'],
    ['-V -UVULKAN', '!defined(VULKAN)'],
  ])('with "%s", %s', async (flags, condition) => {
    const source = `#if ${condition}\n[numthreads(2, 1, 1)] void main() {}\n#endif`
    expect((await reflect(`--stdin ${flags}`, source)).workgroupSize[0]).toBe(2)
  })

  test.each([
    ['', true],
    ['-D', false],
    ['--hlsl-dx-position-w -D', true],
  ])('with "%s", the reciprocal of FragCoord.w is taken: %s', async (flags, isTaken) => {
    const listing = await succeed(`-H ${flags} -`, 'float main(float4 at : SV_Position) : SV_Target { return at.w; }')
    expect(listing.includes('FDiv')).toBe(isTaken)
  })

  test('flags reach the compile options', async () => {
    const source = `
      cbuffer Data { half narrow; float3x2 matrix32; float list[2]; };
      float4 main(float2 uv : UV) : SV_Target { return narrow + list[1] + matrix32[0].x; }`
    const flags = '--hlsl-enable-16bit-types --layout scalar --matrix-packing row --semantic-location UV=5'
    expect(await reflect(`- -S frag ${flags}`, source)).toMatchObject({
      inputs: [{ location: 5 }],
      resources: [{ layout: { members: [{ size: 2 }, { rowMajor: true }, { arrayStride: 4 }] } }],
    })
  })
})

describe('failures', () => {
  test('one broken shader stops every output, and leaves an older one alone', async () => {
    writeFileSync('vert.spv', 'older')
    const { status, out, errors } = await hlslc('-V -H pass.vert broken.frag.hlsl absent.frag --depfile deps.d')
    expect({ status, out }).toEqual({ status: 2, out: '' })
    expect(errors).toMatch(/^broken\.frag\.hlsl:2:10: error: .*missing/)
    expect(errors).toMatch(/^absent\.frag:1:1: error: cannot read/m)
    expect(newFiles()).toEqual(['vert.spv'])
    expect(readFileSync('vert.spv', 'utf8')).toBe('older')
  })

  test('a warning goes to standard error, and can be silenced or made an error', async () => {
    const run = async (flags) => await hlslc(`- ${flags}`, 'float2 main(float4 a : A) : SV_Target { return a; }')
    expect(await run('')).toMatchObject({ status: 0, out: '', errors: expect.stringContaining('warning:') })
    expect(await run('-w')).toMatchObject({ status: 0, errors: '' })
    expect((await run('--warning all=error')).status).toBe(2)
  })

  test.each([
    ['', 'no input file'],
    ['--refelct pass.vert', "unknown flag '--refelct'; did you mean '--reflect'?"],
    ['-G pass.vert', "unknown flag '-G'"],
    ['--wgsl --glsl pass.vert', 'cannot be used together'],
    ['--wgsl=1 pass.vert', "unknown flag '--wgsl=1'"],
    ['pass.vert -o', '-o needs a value: FILE'],
    ['-S pixels pass.vert', '-S takes one of vert, tesc'],
    ['--target-env opengl pass.vert', '--target-env takes vulkan1.0'],
    ['--vn a-b pass.vert', "--vn takes a C name, not 'a-b'"],
    ['-D1x pass.vert', "'1x', which is no macro name"],
    ['--stb frag pass.vert', "--stb takes a whole number, not 'pass.vert'"],
    ['--stb comp 4 sized.hlsl', 'give it with -S'],
    ['-o x.spv pass.vert red.frag.hlsl', 'use --out-dir'],
    ['-V red.frag.hlsl blue.frag.hlsl', 'would both be written to frag.spv'],
    ['--depfile deps.d pass.vert', '--depfile needs an output file'],
    ['-V pass.vert --depfile my+lib', 'cannot write my lib'],
  ])('"%s" is refused', async (line, message) => {
    expect(await hlslc(line)).toEqual({ status: 1, out: '', errors: expect.stringContaining(message) })
    expect(newFiles()).toEqual([])
  })
})

describe('--target-env', () => {
  const RELAXED = 'cbuffer Data {\n  float a; float3 b; };\nfloat4 main() : SV_Target { return b.x; }'

  test.each([
    ['vulkan1.0', RELAXED, /^stdin:1:.*'Data'.*Vulkan 1\.1/],
    ['vulkan1.0', 'uint main() : SV_Target { return WaveGetLaneIndex(); }', /needs SPIR-V 1\.3/],
    ['vulkan1.0 --target-env spirv1.3', FILES['red.frag.hlsl'], /Vulkan 1\.0 takes SPIR-V up to 1\.0/],
    ['vulkan1.2 --target-env spirv1.6', FILES['red.frag.hlsl'], /Vulkan 1\.2 takes SPIR-V up to 1\.5/],
  ])('%s refuses what that Vulkan does not take', async (target, source, message) => {
    expect(await hlslc(`--target-env ${target} -`, source)).toMatchObject({
      status: 2,
      errors: expect.stringMatching(message),
    })
    expect(newFiles()).toEqual([])
  })

  test("vulkan1.0 takes glslang's member in the end of a matrix, as spirv-val does", async () => {
    await succeed(
      '-D --target-env vulkan1.0 -',
      'cbuffer Data { float3x3 a; float b; }; float main() : SV_Target { return b; }',
    )
    expect(newFiles()).toEqual(['frag.spv'])
  })

  test.each(['vulkan1.1', 'spirv1.0', 'vulkan1.0 --layout gl'])('%s takes a relaxed vector', async (target) => {
    await succeed(`--target-env ${target} -`, RELAXED)
    expect(newFiles()).toEqual(['frag.spv'])
  })
})

describeWith(['spirv-val'], '--source-entrypoint', () => {
  test.each(['m', 'four', 'a_much_longer_name'])('renames the entry point to %s', async (name) => {
    expect(await succeed(`-H --sep main -e ${name} pass.vert`)).toMatch(
      new RegExp(`EntryPoint Vertex \\d+ +"${name}" \\d`),
    )
    validateSpirv(wordsOf('vert.spv'))
  })
})

describeWith(['glslangValidator'], 'beside glslang', () => {
  const RESOURCES = `
    struct Item { float4 value; };
    struct Constants { float4 value; };
    ConstantBuffer<Constants> constants : register(b1);
    Texture2D image : register(t2);
    Buffer<float4> texels : register(t3);
    StructuredBuffer<Item> items : register(t4);
    ByteAddressBuffer raw : register(t5);
    RWTexture2D<float4> target : register(u6);
    RWBuffer<float4> targetTexels : register(u7);
    RWStructuredBuffer<Item> targetItems : register(u8);
    SamplerState filter : register(s9);
    Texture2D spaced : register(t10, space1);
    [[vk::binding(11, 2)]] Texture2D pinned;
    Texture2D unnumbered;
    float4 main() : SV_Target {
      target[uint2(0, 0)] = constants.value;
      targetTexels[0] = 1;
      targetItems[0].value = 1;
      return image.Sample(filter, 0) + texels[0] + items[0].value + raw.Load(0) + spaced.Sample(filter, 0)
        + pinned.Sample(filter, 0) + unnumbered.Sample(filter, 0);
    }`
  const EVERY_SHIFT = '--sub 100 --stb 200 --ssb 300 --sib 400 --sbb 500 --suavb 600'

  test.each([
    '-S frag',
    `-S frag ${EVERY_SHIFT}`,
    `-S frag ${EVERY_SHIFT} --hlsl-iomap`,
    '-S frag --shift-texture-binding 200 --shift-texture-bindings 50 1 60 2 --shift-cbuffer-binding 30',
    '-S frag --stb 200 --stb 0 1',
    '--stb frag 20 --stb vert 70 --ssb frag 40 0 -S frag',
    '-S frag --stb frag 20 --stb vert 70',
  ])('the bindings of %s', async (shifts) => {
    const flags = `-D -Od -e main --amb ${shifts}`
    const { printed } = runGlslang(RESOURCES, ['-H', ...flags.split(' ')])
    const theirs = [...printed.matchAll(/\((\w+)\) Binding (\d+)/g)].map(([, name, binding]) => [name, Number(binding)])
    const ours = (await reflect(`${flags} --stdin`, RESOURCES)).resources.map(({ name, binding }) => [name, binding])
    expect(Object.fromEntries(ours)).toEqual(Object.fromEntries(theirs))
  })

  test('-q', async () => {
    const source = `
      cbuffer Frame : register(b2) { float4x4 view; int2 size; float2x3 skew; };
      Texture2D<uint> ids : register(t3);
      float4 main(float3 at : POSITION) : SV_Position {
        return view[0] + size.x + skew[0].x + ids.Load(0) + at.x;
      }`
    const lines = (text) => text.split('\n').filter(Boolean).sort()
    const { printed } = runGlslang(source, '-D -q -S vert -e main'.split(' '))
    expect(lines(await succeed('-D -q -S vert -e main --stdin', source))).toEqual(lines(printed))
  })
})
