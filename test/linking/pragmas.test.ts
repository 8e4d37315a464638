import { expect, test } from 'vitest'
import { compile, compileAll } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { dispatch } from '../support/vulkan.ts'

const names = ({ entryPoints }) => entryPoints.map(({ name }) => name)

const SURFACE = `#pragma vertex vert
#pragma fragment frag
float4 vert(float4 p : POSITION) : SV_Position { return p; }
float4 shadow(float4 p : POSITION) : SV_Position { return vert(p); }
float4 frag() : SV_Target { return 1; }
float4 debug() : SV_Target { return 0; }`

test('#pragma vertex and fragment name the pair, and the other entry points stay', () => {
  const result = compileAll(SURFACE)
  expect(result.program).toEqual({ vertex: 'vert', fragment: 'frag' })
  expect(names(result)).toEqual(['vert', 'shadow', 'frag', 'debug'])
  expect(compile(SURFACE, { stage: 'fragment' }).reflection.entryPoint).toBe('frag')
})

test('a pragma that names no function gets a warning at its line', () => {
  expect(compileAll(SURFACE.replace('fragment frag', 'fragment frog')).warnings).toMatchObject([
    { code: 'ignored-pragma', line: 2, message: "the entry point 'frog' is not defined; did you mean 'frag'?" },
  ])
})

test('keywords are reported, and none is defined', () => {
  const source = `#pragma multi_compile __ FOG_A FOG_B
    #pragma shader_feature_local_fragment DETAIL // a comment
    #pragma multi_compile_instancing
    #if 0
    #pragma multi_compile HIDDEN
    #endif
    #pragma multi_compile LOW HIGH
    #if defined(LOW) || defined(FOG_A)
    #error a keyword is defined
    #endif
    float4 main() : SV_Target { return 1; }`
  const keywordSets = [
    { pragma: 'multi_compile', keywords: [null, 'FOG_A', 'FOG_B'] },
    { pragma: 'shader_feature', keywords: [null, 'DETAIL'] },
    { pragma: 'multi_compile', keywords: [null, 'INSTANCING_ON'] },
    { pragma: 'multi_compile', keywords: ['LOW', 'HIGH'] },
  ]
  expect(compileAll(source).keywordSets).toEqual(keywordSets)
  expect(() => compileAll(source, { defines: { LOW: 1 } })).toThrow(expect.objectContaining({ keywordSets }))
})

describeWith(['lavapipe'], '#pragma kernel', () => {
  const run = ({ spirv, reflection }) =>
    new Uint32Array(dispatch(spirv, reflection, { buffers: { result: 4 } }).result.buffer)[0]
  const values = ({ entryPoints }) => Object.fromEntries(entryPoints.map((each) => [each.name, run(each)]))

  test('gives its macros to its own entry point alone', () => {
    const source = `#pragma kernel Plain
      #pragma kernel Blur WIDE TAPS=5
      RWStructuredBuffer<uint> result;
      #ifdef WIDE
      static const uint taps = TAPS;
      #else
      static const uint taps = 1;
      #endif
      [numthreads(1, 1, 1)] void Plain() { result[0] = taps; }
      [numthreads(1, 1, 1)] void Blur() { result[0] = taps * 10; }`
    expect(values(compileAll(source))).toEqual({ Plain: 1, Blur: 50 })
    expect(run(compile(source, { entryPoint: 'Blur' }))).toBe(50)
  })

  test('may name the function through a macro, in a file that makes no sense without', () => {
    const source = `#pragma kernel Two NAME=Two COUNT=2
      #pragma kernel Three NAME=Three COUNT = 3
      RWStructuredBuffer<uint> result;
      [numthreads(1, 1, 1)] void NAME() { result[0] = COUNT; }`
    expect(values(compileAll(source))).toEqual({ Two: 2, Three: 3 })
    expect(values(compileAll(source, { entryPoint: 'Three' }))).toEqual({ Three: 3 })
  })
})
