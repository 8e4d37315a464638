import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { assemblyText } from '../../packages/core/src/inspect.ts'
import { describeWith, programPath } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { dispatch } from '../support/vulkan.ts'
import { inFreshFolder, reflect, succeed, wordsOf, writeFiles } from './hlslc.ts'

const MAIN = `#include "lib/curve.hlsli"
#define HALF(x) \\
  (x / 2)
RWStructuredBuffer<float> values; // "größe" 😀
#line 500 "elsewhere"
[numthreads(1, 1, 1)] void main() {
  for (int i = 0; i < 2; i++)
    values[i] = HALF(curve(values[i]));
}
`
const CURVE = '// A curve.\r\nfloat curve(float x) {\r\n  return sqrt(x);\r\n}\r\n'
inFreshFolder({ 'a/main.hlsl': MAIN, 'a/lib/curve.hlsli': CURVE })

function parse(spirv) {
  const text = assemblyText(spirv)
  const names = Object.fromEntries([...text.matchAll(/(%\w+) = OpString "(.*)"/g)].map(([, id, name]) => [id, name]))
  const sources = {}
  let last
  for (const [, id, piece] of text.matchAll(/OpSource(?: HLSL 600 (%\w+)|Continued) "((?:\\.|[^"\\]+)*)"/gs)) {
    last = names[id] ?? last
    sources[last] = (sources[last] ?? '') + piece.replaceAll(/\\(.)/gs, '$1')
  }
  const placeOf = (instruction) => {
    const [, id, line] = [...text.slice(0, text.search(instruction)).matchAll(/OpLine (%\w+) (\d+)/g)].at(-1)
    return `${names[id]}:${line}`
  }
  return { text, names: Object.values(names), sources, placeOf }
}

describeWith(['spirv-val', 'lavapipe'], 'debug information', () => {
  test.each(['-g -o', '-g -Od -o', '-T cs_6_0 -Zi -Fo'])('%s has each file and line, and runs', async (flags) => {
    const reflection = await reflect(`${resolve('a/main.hlsl')} ${flags} out.spv`)
    validateSpirv(wordsOf('out.spv'))
    const { sources, placeOf } = parse(wordsOf('out.spv'))
    expect(Object.entries(sources)).toEqual([
      ['main.hlsl', MAIN],
      ['lib/curve.hlsli', CURVE],
    ])
    expect([/Sqrt/, /OpSLessThan/, /OpF(Div|Mul)/].map(placeOf)).toEqual([
      'lib/curve.hlsli:3',
      'main.hlsl:7',
      'main.hlsl:8',
    ])
    const { values } = dispatch(wordsOf('out.spv'), reflection, { buffers: { values: Float32Array.of(16, 100) } })
    expect([...new Float32Array(values.buffer)]).toEqual([2, 5])
  })

  test('a long text is cut between its characters', () => {
    const source = `// ${'😀'.repeat(70_000)}\n[numthreads(1, 1, 1)] void main() {}`
    const { spirv } = compile(source, { debugInfo: true })
    validateSpirv(spirv)
    expect(parse(spirv).sources['shader.hlsl'] === source).toBe(true)
  })
})

test('a header with no code is there too, and a macro from the flags is no file', async () => {
  writeFiles({
    'a/sized.hlsl': '#include "../size.h"\n[numthreads(SIZE, TALL, 1)] void main() {}',
    'size.h': '#define SIZE 2',
  })
  await succeed('-g -DTALL=1 a/sized.hlsl -o out.spv')
  expect(parse(wordsOf('out.spv')).names).toEqual(['sized.hlsl', '../size.h'])
})

test('it is the same in any folder', async () => {
  writeFiles({ 'b/c/main.hlsl': MAIN, 'b/c/lib/curve.hlsli': CURVE })
  await succeed('-g a/main.hlsl -o a.spv')
  await succeed('-g b/c/main.hlsl -o b.spv')
  expect(wordsOf('a.spv')).toEqual(wordsOf('b.spv'))
})

test.each([
  ['', 0, 0, false],
  ['-fspv-debug=file -Zi', 2, 0, false],
  ['-fspv-debug=source -fspv-debug=file', 2, 2, false],
  ['-fspv-debug=tool -fspv-debug=line', 2, 2, true],
])('"%s" gives %i names and %i texts', async (flags, nameCount, textCount, hasLines) => {
  await succeed(`-T cs_6_0 ${flags} a/main.hlsl -Fo out.spv`)
  const { names, sources, text } = parse(wordsOf('out.spv'))
  expect([names.length, Object.keys(sources).length, text.includes('OpLine')]).toEqual([nameCount, textCount, hasLines])
})

describeWith(['spirv-as', 'spirv-val'], 'the assembly text', () => {
  const CASES = join(import.meta.dirname, '../golden/cases')
  const NUMBERS = `RWStructuredBuffer<double4> wide; RWStructuredBuffer<half2> narrow; RWStructuredBuffer<float4> plain;
    [numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) {
      switch (int64_t(id) - 5) { case -3: wide[0] = double4(0.1l, -0.0l, 1e300l, 1.#INF); break; default: narrow[0] = half2(0.1, -2); }
      plain[0] = float4(0.1, 1e-40, -1.#INF, 16777215);
    }`
  const tool = (name, args, input) => spawnSync(programPath(name), [...args, '-'], { input })
  const canonical = (bytes) =>
    tool('spirv-dis', ['--no-header'], bytes)
      .stdout.toString()
      .replaceAll(/%\w+| +/g, '')

  test('assembles to the same instructions', () => {
    const sources = readdirSync(CASES)
      .filter((name) => !readdirSync(join(CASES, name)).includes('options.json'))
      .slice(0, 4)
      .map((name) => readFileSync(join(CASES, name, 'shader.hlsl'), 'utf8'))
    for (const source of [NUMBERS, ...sources]) {
      const { spirv } = compile(source, { debugInfo: true, enable16BitTypes: true, spirvVersion: '1.5' })
      const { stdout, stderr } = tool('spirv-as', ['--target-env', 'spv1.5', '-o', '-'], assemblyText(spirv))
      expect(stderr.toString()).toBe('')
      expect(canonical(stdout)).toBe(canonical(new Uint8Array(spirv.buffer)))
      validateSpirv(new Uint32Array(Uint8Array.from(stdout).buffer))
    }
  })
})
