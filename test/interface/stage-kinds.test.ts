// The stages that no runner here can draw with. Their modules are validated, and their constant stores read back.
import { expect, test } from 'vitest'
import { disassemble } from '../../packages/core/src/inspect.ts'
import { describeWith } from '../support/programs.ts'
import { builtins, locations, refusal, valid } from './stage-support.ts'
import { outputsOf } from './stage-trace.ts'

function modes({ spirv }) {
  return Array.from(disassemble(spirv).matchAll(/ExecutionMode \d+ (.*)/g), (match) => match[1].trim())
}

const PATCH = `
  struct Point { float3 at : AT; bool isEdge : EDGE; };
  struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 extra : EXTRA; };`

const HULL = `${PATCH}
  Constants constants(OutputPatch<Point, 3> made, InputPatch<Point, 4> given) {
    Constants result = { 1, 2, 3, 4, 5, given[3].at.y };
    return result;
  }
  [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
  [outputcontrolpoints(3)] [patchconstantfunc("constants")]
  Point main(InputPatch<Point, 4> given, uint id : SV_OutputControlPointID) { return given[id + 1]; }`

function mesh(body, vertex = '') {
  return `
    struct Vertex { float4 position : SV_Position; ${vertex} };
    struct Primitive { bool isCulled : SV_CullPrimitive; int material : MATERIAL; };
    struct Payload { float scale; };
    [numthreads(4, 1, 1)] [outputtopology("line")]
    void main(uint id : SV_GroupIndex, in payload Payload given, out vertices Vertex points[4],
      out indices uint2 lines[2], out primitives Primitive extras[2]) { SetMeshOutputCounts(4, 2); ${body} }`
}

describeWith(['spirv-val'], 'stages', () => {
  test('clip distances are packed in the order of their semantics, and invertY negates Y', () => {
    const source = `
      float4 main(out float2 b : SV_ClipDistance1, out float a[2] : SV_ClipDistance0, out int c : SV_CullDistance3)
        : SV_Position { a[0] = 1; a[1] = 2; b = float2(3, 4); c = 5; return float4(6, 7, 8, 9); }`
    valid(source, { invertY: true })
    expect(outputsOf(source, { invertY: true })).toEqual({
      Position: [6, -7, 8, 9],
      ClipDistance: [1, 2, 3, 4],
      CullDistance: [5],
    })
  })

  test('a hull shader writes its own control point, and the first invocation the patch constants', () => {
    expect(modes(valid(HULL))).toEqual(['Triangles', 'SpacingEqual', 'VertexOrderCw', 'OutputVertices 3'])
    const inputs = { 0: [0, 1, 2, 3].map((i) => [i, 10 * i, 0]), 1: [0, 1, 0, 1] }
    expect(outputsOf(HULL, {}, { ...inputs, InvocationId: 2 })).toEqual({ 0: { 2: [3, 30, 0] }, 1: { 2: 1 } })
    expect(outputsOf(HULL, {}, { ...inputs, InvocationId: 0 })).toMatchObject({
      TessLevelOuter: [1, 2, 3, 0],
      TessLevelInner: [4, 0],
      2: [5, 30],
    })
  })

  test('a patch constant function may see the patches in other shapes and sizes', () => {
    const source = HULL.replace('OutputPatch<Point, 3> made', 'OutputPatch<float4, 5> made, float lost')
      .replace('InputPatch<Point, 4> given)', 'InputPatch<Point, 5> given)')
      .replace('5, given[3].at.y', 'made[0].y + made[4].y + lost, given[4].at.y')
    expect(valid(source).warnings.map(({ code }) => code)).toEqual(['unsupplied-input', 'unsupplied-input'])
    const inputs = { 0: [0, 1, 2, 3, 4].map((i) => [i, 10 * i, 0]), 1: [0, 0, 0, 0, 0], InvocationId: 0 }
    expect(outputsOf(source, {}, inputs)[2]).toEqual([10, 40])
  })

  test("a geometry shader's patch is the primitive of that size", () => {
    const source = '[maxvertexcount(1)] void main(InputPatch<float, 2> a : A, inout PointStream<float> s : B) {}'
    expect(modes(valid(source))).toContain('InputLines')
    expect(refusal(source.replace('2>', '5>'))).toMatch(/unsupported: .*1, 2, 3, 4 or 6/)
  })

  test('a domain shader matches the hull shader, whatever the order of its parameters', () => {
    const domain = valid(`${PATCH}
      [domain("tri")] float4 main(Constants constants, float2 at : SV_DomainLocation, OutputPatch<Point, 3> points)
        : SV_Position { return points[1].at.xyzz * constants.inside * at.y; }`)
    expect(locations(domain.reflection.inputs)).toEqual(locations(valid(HULL).reflection.outputs))
  })

  test('a geometry shader appends to several streams, through helpers too', () => {
    const source = `
      struct A { float4 position : SV_Position; }; struct B { float value : VALUE; };
      void emit(inout PointStream<B> stream, float value) { B b = { value }; stream.Append(b); stream.RestartStrip(); }
      [maxvertexcount(2)] [instance(3)]
      void main(line float2 clip[2] : SV_ClipDistance, uint id : SV_GSInstanceID, inout PointStream<A> a, inout PointStream<B> b) {
        a.Append((A)id);
        emit(b, clip[1].x);
      }`
    const result = valid(source)
    expect(modes(result).toSorted()).toEqual(['InputLines', 'Invocations 3', 'OutputPoints', 'OutputVertices 2'])
    expect(result.reflection.capabilities).toContain('GeometryStreams')
    const ClipDistance = [
      [1, 2],
      [3, 4],
    ]
    expect(outputsOf(source, {}, { ClipDistance, InvocationId: 2 })).toEqual({ Position: [2, 2, 2, 2], 0: 3 })
  })

  test('a mesh shader stores only the parts that it names', () => {
    const source = mesh(
      `points[id].position.yw = float2(1, 2); points[id].clip[id].y = 3; points[1].flags.y = true; points[2].cell._m10 = 4;
       lines[1] = uint2(2, 3); extras[0].material = 7; extras[1].isCulled = true;`,
      'float2 clip[2] : SV_ClipDistance; bool2 flags : FLAGS; int2x1 cell : CELL;',
    )
    expect(modes(valid(source))).toContain('OutputVertices 4')
    expect(outputsOf(source, { invertY: true }, { LocalInvocationIndex: 1 })).toEqual({
      Position: { 1: { 1: -1, 3: 2 } },
      ClipDistance: { 1: { 3: 3 } },
      0: { 1: { 1: 1 } },
      1: { 2: { 1: 4 } },
      2: [7],
      PrimitiveLineIndicesEXT: { 1: [2, 3] },
      CullPrimitiveEXT: { 1: 1 },
    })
  })

  test.each([
    '[shader("raygeneration")] void main() {}',
    '[shader("intersection")] void main() { ReportHit(1, 0, (Hit)0); }',
    '[shader("anyhit")] void main(inout Payload p, Hit h) { p.value = h.at.x; IgnoreHit(); }',
    '[shader("closesthit")] void main(inout Payload p : SV_RayPayload, in Hit h) { p.value += h.at.y; }',
    '[shader("miss")] void main(inout Payload p) { p.isHit = false; }',
    '[shader("callable")] void main(inout Payload p) { p.value *= 2; }',
  ])('%s', (entry) => {
    const result = valid(`struct Payload { float value; bool isHit; }; struct Hit { float2 at; }; ${entry}`)
    expect([...result.reflection.inputs, ...result.reflection.outputs, ...builtins(result)]).toEqual([])
  })
})

test.each([
  [HULL.replace('"constants"', '"constant"'), /entry-point: .*did you mean 'constants'/],
  [HULL.replace('"tri"', '"triangle"'), /bad-attribute: .*'tri', 'quad', 'isoline'/],
  [HULL.replace('OutputPatch<Point, 3>', 'OutputPatch<float, 3>'), /type-mismatch: .*of type 'Point'/],
  [HULL.replace('constants(Out', 'constants(uniform int level, Out'), /unsupported: .*'level'/],
  [mesh('points[0].position.x += 1;'), /outputs cannot be read/],
  [mesh('').replace('uint2 lines', 'uint3 lines'), /type-mismatch: .*'uint2'/],
  ['[maxvertexcount(1)] void main(line float a[3] : A, inout PointStream<float> s) {}', /an array of 2/],
  ['[maxvertexcount(1)] void main(point float a[1] : A) {}', /needs an output stream/],
  ['struct P { int a; }; [shader("miss")] void main(P p) {}', /must be 'inout'/],
])('refusal %#', (source, message) => {
  expect(refusal(source)).toMatch(message)
})
