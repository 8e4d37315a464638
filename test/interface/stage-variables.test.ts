import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { builtins, locations, refusal, valid } from './stage-support.ts'

describeWith(['spirv-val'], 'locations', () => {
  test('go in order of declaration, through bases, structs, arrays and matrices', () => {
    const { reflection } = valid(`
      struct Base { float a : A; };
      struct Pair { bool2 flags : FLAGS; int2x3 cells : CELLS; };
      struct Empty {};
      struct Input : Base { Pair pairs[2]; Empty none; double3 wide : WIDE; float3x1 column : COLUMN; };
      float4 main(Input input, float last[2] : LAST) : SV_Position { return input.pairs[1].cells[1].z + last[1]; }`)
    expect(locations(reflection.inputs)).toEqual({
      a: 0,
      'pairs[0].flags': 1,
      'pairs[0].cells': 2,
      'pairs[1].flags': 4,
      'pairs[1].cells': 5,
      wide: 7,
      column: 9,
      last: 10,
    })
  })

  test('fill in around attributes and pinned semantics', () => {
    const source = `float4 main(float2x2 a : A, [[vk::location(1)]] float b : B, float c : texcoord, float d : D)
      : SV_Position { return 0; }`
    const { reflection } = valid(source, { semanticLocations: { TEXCOORD0: 4, B: 9 } })
    expect(locations(reflection.inputs)).toEqual({ a: 2, b: 1, c: 4, d: 5 })
  })

  test('a stage that lacks a pinned semantic still lines up with one that has it', () => {
    const options = { semanticLocations: { COLOR: 0 } }
    const vertex = valid(
      'float4 main(out float c : COLOR, out float f : FOG) : SV_Position { c = f = 1; return 0; }',
      options,
    )
    const fragment = valid('float4 main(float f : FOG) : SV_Target { return f; }', options)
    expect(locations(vertex.reflection.outputs)).toEqual({ c: 0, f: 1 })
    expect(locations(fragment.reflection.inputs)).toEqual({ f: 1 })
  })

  test('a semantic on a struct counts up through its members', () => {
    const { reflection } = valid('struct T { float4 a : X; float4 b; }; T main() : SV_Target2 { return (T)0; }')
    expect(reflection.outputs.map(({ semantic, location }) => [semantic, location])).toEqual([
      ['SV_Target2', 2],
      ['SV_Target3', 3],
    ])
  })

  test('components and blend indices share a location', () => {
    const { reflection } = valid(`
      void main([[vk::location(2)]] float3 a : A, [[vk::location(2), vk::component(3)]] float b : B,
        [[vk::location(0), vk::index(0)]] out float4 c : SV_Target0,
        [[vk::location(0), vk::index(1)]] out float4 d : SV_Target1) { c = a.x; d = b; }`)
    expect(locations([...reflection.inputs, ...reflection.outputs])).toEqual({ a: 2, b: 2, c: 0, d: 0 })
  })
})

describeWith(['spirv-val'], 'meanings', () => {
  test('interpolation is inherited, and whatever is no 32-bit float is flat', () => {
    const { reflection } = valid(`
      struct Input { float a : A; sample float b : B; int c : C; double d : D; };
      float4 main(noperspective centroid Input input, float e : E) : SV_Target { return input.a; }`)
    expect(reflection.inputs.map(({ interpolation }) => interpolation)).toEqual([
      'noperspective centroid',
      'sample',
      'nointerpolation',
      'nointerpolation',
      undefined,
    ])
  })

  test('builtins take any kind of number, and stay when unused', () => {
    const result = valid(`
      void main(int2 at : SV_Position, float front : SV_IsFrontFace, inout int mask : SV_Coverage,
        noperspective float3 weights : SV_Barycentrics, uint layer : SV_RenderTargetArrayIndex,
        out half depth : SV_DepthLessEqual) { depth = WaveGetLaneIndex(); }`)
    expect(builtins(result)).toEqual([
      'input FragCoord',
      'input FrontFacing',
      'input SampleMask',
      'output SampleMask',
      'input BaryCoordNoPerspKHR',
      'input Layer',
      'output FragDepth',
      'input SubgroupLocalInvocationId',
    ])
  })

  test("Direct3D 9's semantics are system values only with the option", () => {
    const vertex = 'float4 main(float4 p : POSITION, out float size : PSIZE) : POSITION { size = 1; return p; }'
    expect(builtins(valid(vertex))).toEqual([])
    expect(builtins(valid(vertex, { dx9: true }))).toEqual(['output Position', 'output PointSize'])
    const fragment = valid('float4 main(float2 p : VPOS, out float d : DEPTH) : COLOR2 { d = p.x; return 0; }', {
      dx9: true,
    })
    expect(builtins(fragment)).toEqual(['input FragCoord', 'output FragDepth'])
    expect(fragment.reflection.outputs[0].location).toBe(2)
  })

  test('a global can be a builtin', () => {
    const result = valid(`
      [[vk::builtin("NumWorkgroups")]] int2 groups;
      RWStructuredBuffer<int> result;
      [numthreads(2, 3, 4)] void main() { result[0] = groups.y; }`)
    expect(builtins(result)).toEqual(['input NumWorkgroups'])
    expect(result.reflection.workgroupSize).toEqual([2, 3, 4])
  })

  test('older HLSL takes a misplaced system value as a plain one', () => {
    const source = 'float4 main(float depth : SV_Depth) : SV_Target { return depth; }'
    expect(refusal(source)).toBe("1 bad-semantic: 'SV_Depth' cannot be an input of a fragment shader")
    expect(locations(valid(source, { hlslVersion: 2018 }).reflection.inputs)).toEqual({ depth: 0 })
  })
})

test.each([
  ['float4 main() : SV_Postion { return 0; }', /bad-semantic: unknown .*'SV_Postion'; did you mean 'SV_Position'/],
  ['float3 main() : SV_Position { return 0; }', /bad-semantic: .*declare it as 'float4'/],
  ['float4 main() : SV_Target8 { return 0; }', /bad-semantic: .*from 0 to 7/],
  ['float4 main(out float4 b : SV_Target0) : SV_Target { b = 0; return 0; }', /bad-location: .*location 0/],
  ['float4 main(out float4 b : SV_Position) : SV_Position { b = 0; return 0; }', /bad-semantic: .*both/],
  ['float4 main(float a : UV, float b : uv0) : SV_Target { return 0; }', /bad-semantic: .*both/],
  ['float4 main([[vk::location(-1)]] float a : A) : SV_Target { return 0; }', /bad-attribute: .*0 or more/],
  ['float4 main([[vk::location(0), vk::component(2)]] float3 a : A) : SV_Target { return 0; }', /bad-location/],
  ['float4 main([[vk::builtin("PointCord")]] float2 a : A) : SV_Target { return 0; }', /did you mean 'PointCoord'/],
  ['float4 main(float4 a[1000000] : A) : SV_Target { return 0; }', /limit-exceeded/],
  ['[shader("vertex")] float4 main() { return 0; }', /bad-semantic: the return value needs a semantic/],
  ['float4 main(float a : SV_ClipDistance, float b : SV_ClipDistance0) : SV_Target { return 0; }', /both/],
  ['struct I { Texture2D t; float2 uv : UV; }; float4 main(I i) : SV_Target { return 0; }', /mixes resources/],
  ['void main(uint id : SV_GroupIndex) {}', /missing-attribute: .*numthreads/],
  ['[numthreads(1, 0, 1)] void main() {}', /bad-attribute: .*1 or more/],
  ['[numthreads(1, 1)] void main() {}', /bad-attribute: .*3 arguments/],
  ['[numthreads(1, 1, 1)] void main(uint id : INDEX) {}', /bad-semantic: 'id' needs a system value/],
  ['[numthreads(1, 1, 1)] int main() { return 0; }', /entry-point: a compute shader cannot return a value/],
])('refuses %s', (source, message) => {
  expect(refusal(source)).toMatch(message)
})
