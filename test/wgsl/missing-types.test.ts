// 16-bit integers and 64-bit numbers, which WGSL lacks.
import { describe, expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { refusal, runOn, validated } from './shaders.ts'

const SHORT = { enable16BitTypes: true }

const compute = (declarations, body, threads = 1) => `${declarations}
  [numthreads(${threads}, 1, 1)] void main(uint t : SV_DispatchThreadID) { ${body} }`

const signed = (value) => (value << 16) >> 16
const unsigned = (value) => value & 0xffff

/** In HLSL, and in JavaScript ahead of the wrapping. */
const OPERATIONS = {
  'a + b': (a, b) => a + b,
  'a - b': (a, b) => a - b,
  'a * b': (a, b) => a * b,
  'a / b': (a, b) => Math.trunc(a / b),
  'a % b': (a, b) => a % b,
  '-a': (a) => -a,
  '~a': (a) => ~a,
  'abs(a)': (a) => Math.abs(a),
  'a << b': (a, b) => a << (b & 15),
  'a >> b': (a, b) => a >> (b & 15),
  'a ^ b': (a, b) => a ^ b,
  'max(a + a, b)': (a, b, wrap) => Math.max(wrap(a + a), b),
  'a * a < b': (a, b, wrap) => Number(wrap(a * a) < b),
  'dot(T2(a, b), T2(b, b))': (a, b) => a * b + b * b,
  'sumOf(pairOf(a, b))': (a, b) => a + b + 30000,
}
const OPERANDS = [32767, 3, -32767, -1, 40000, 17, 70001, 255, -5, 2, 12345, 54321]

function doubleOf(high, low) {
  return new Float64Array(new Uint32Array([low, high]).buffer)[0]
}

function doubles() {
  const edges = [0, 1, Math.PI, 1 + 2 ** -24, 1 + 3 * 2 ** -24, 1 + 2 ** -24 + 2 ** -52, 2 - 2 ** -25, 1e300, Infinity]
  const largest = [2 ** 128, 2 ** 128 - 2 ** 103, 2 ** 128 - 2 ** 103 - 2 ** 75]
  const smallest = [2 ** -126, 2 ** -126 - 2 ** -151, 2 ** -149, 2 ** -150, 2 ** -150 + 2 ** -200, 2 ** -151, 5e-324]
  const everyExponent = Array.from({ length: 300 }, (_, i) =>
    doubleOf(((860 + i) << 20) | (Math.imul(i, 0x9e3779b1) >>> 12), Math.imul(i, 0x85ebca6b)),
  )
  return [...edges, ...largest, ...smallest, ...everyExponent].flatMap((value) => [value, -value])
}

describeWith(['dawn', 'swiftshader'], 'the types that WGSL lacks', () => {
  describe.each(['dawn', 'swiftshader'])('on %s', (driver) => {
    test.each([
      ['int16_t', signed],
      ['uint16_t', unsigned],
    ])('%s wraps after each operation', async (type, wrap) => {
      const formulas = Object.entries(OPERATIONS)
      const source = compute(
        `typedef ${type} T; typedef ${type}2 T2; StructuredBuffer<int2> given; RWStructuredBuffer<int> result;
         struct Pair { T parts[2]; }; static T bias = 30000;
         Pair pairOf(T a, T b) { Pair pair = { a, b }; return pair; }
         T sumOf(Pair pair) { return pair.parts[0] + pair.parts[1] + bias; }`,
        `T a = (T)given[t].x, b = (T)given[t].y;
         ${formulas.map(([text], i) => `result[t * ${formulas.length} + ${i}] = ${text};`).join('\n')}`,
        OPERANDS.length / 2,
      )
      const expected = OPERANDS.flatMap((a, i) =>
        i % 2 === 0 ? formulas.map(([, compute]) => wrap(compute(wrap(a), wrap(OPERANDS[i + 1]), wrap))) : [],
      )
      const buffers = { given: new Int32Array(OPERANDS), result: expected.length * 4 }
      const { result } = await runOn(driver, source, { buffers }, SHORT)
      expect([...new Int32Array(result.buffer)]).toEqual(expected)
    })

    test('a float saturates to a 16-bit integer', async () => {
      const source = compute(
        'StructuredBuffer<float> given; RWStructuredBuffer<int2> result;',
        'result[t] = int2((int16_t)given[t], (uint16_t)given[t]);',
        3,
      )
      const buffers = { given: new Float32Array([-7.9, 1e6, -1e6]), result: 24 }
      const { result } = await runOn(driver, source, { buffers }, SHORT)
      expect([...new Int32Array(result.buffer)]).toEqual([-7, 0, 32767, 65535, -32768, 0])
    })

    test('threads write the two halves of one word', async () => {
      const source = compute(
        `struct Cell { int16_t3 position; uint16_t tag; }; cbuffer Moves { int16_t2 unused; int16_t2 move; };
         RWStructuredBuffer<Cell> cells; RWStructuredBuffer<int16_t> halved; RWByteAddressBuffer bytes;`,
        `cells[t].position.yz += move; halved[t] /= (int16_t)2;
         bytes.Store<uint16_t>(2 * t, cells[t].tag + bytes.Load<uint16_t>(2 * t));`,
        2,
      )
      const buffers = {
        Moves: new Int16Array([0, 0, -3, 5]),
        cells: new Int16Array([1, 2, 3, -1, -4, -5, 32767, 9]),
        halved: new Int16Array([-8, 6, 7, 7]),
        bytes: new Int16Array([2, 3]),
      }
      const { cells, halved, bytes } = await runOn(driver, source, { buffers }, SHORT)
      expect([...new Int16Array(cells.buffer)]).toEqual([1, -1, 8, -1, -4, -8, -32764, 9])
      expect([...new Int16Array(halved.buffer)]).toEqual([-4, 3, 7, 7])
      expect([...new Int16Array(bytes.buffer)]).toEqual([1, 12])
    })

    test('a copy of a struct keeps its 64-bit fields', async () => {
      const source = compute(
        `struct Entry { uint64_t key; uint count; uint spare; double2 place; void touch() { count++; } };
         StructuredBuffer<Entry> given; RWStructuredBuffer<Entry> result; groupshared Entry row[2];`,
        `Entry entry = given[t]; entry.touch(); row[t] = entry;
         GroupMemoryBarrierWithGroupSync();
         entry = row[1 - t];
         if (t == 1) { entry.place = entry.place.yx; entry.place.y = 0.1L; entry.key = 0x500000006ull; }
         result[t] = entry;`,
        2,
      )
      const given = Uint32Array.from({ length: 16 }, (_, i) => 10 + i)
      const { result } = await runOn(driver, source, { buffers: { given, result: 64 } })
      const tenth = new Uint32Array(new Float64Array([0.1]).buffer)
      expect([...new Uint32Array(result.buffer)]).toEqual(
        [18, 19, 21, 21, 22, 23, 24, 25].concat([6, 5, 13, 13, 16, 17, ...tenth]),
      )
    })

    test('64-bit integers convert to and from shorter ones', async () => {
      const source = compute(
        'RWStructuredBuffer<int64_t2> wide; RWStructuredBuffer<int> result;',
        `int2 low = (int2)wide[0]; wide[0] = int64_t2(result[0], (uint)result[0]); result[0] = low.x; result[1] = low.y;`,
      )
      const buffers = { wide: new BigInt64Array([-2n, 2n ** 40n + 9n]), result: new Int32Array([-7, 0]) }
      const { wide, result } = await runOn(driver, source, { buffers })
      expect([...new BigInt64Array(wide.buffer)]).toEqual([-7n, 2n ** 32n - 7n])
      expect([...new Int32Array(result.buffer)]).toEqual([-2, 9])
    })

    test('a double becomes the nearest float', async () => {
      const values = [...doubles(), NaN, doubleOf(0x7ff00000, 1)]
      const source = compute(
        'StructuredBuffer<double2> given; RWStructuredBuffer<uint2> result;',
        'result[t] = asuint((float2)given[t]);',
      )
      const buffers = { given: new Float64Array(values), result: values.length * 4 }
      const { result } = await runOn(driver, source, { buffers, groups: [values.length / 2] })
      expect([...new Float32Array(result.buffer)]).toEqual(values.map(Math.fround))
    })

    test('doubles in a matrix, in a constant buffer and in raw bytes', async () => {
      const source = compute(
        'cbuffer Given { float scale; double time; double2x2 turn; }; ByteAddressBuffer bytes; RWStructuredBuffer<float4> result;',
        `double2x2 copy = turn;
         result[0] = float4((float)time * scale, (float)copy[0][1], (float)bytes.Load<double>(8), (float)asdouble(bytes.Load(0), bytes.Load(4)));`,
      )
      const Given = new Float64Array([0, 1.5, 10, 20, 30, 40])
      new Float32Array(Given.buffer)[0] = 4
      const buffers = { Given, bytes: new Float64Array([-0.25, 99]), result: 16 }
      const { result } = await runOn(driver, source, { buffers })
      expect([...new Float32Array(result.buffer)]).toEqual([6, 30, 99, -0.25])
    })
  })

  test('a half is written beside a 16-bit integer', async () => {
    const source = compute(
      'struct Sample { uint16_t id; half weight; }; RWStructuredBuffer<Sample> samples;',
      'samples[t].weight += samples[t].id;',
    )
    const buffers = { samples: new Uint16Array([3, 0x3c00]) }
    const { samples } = await runOn('dawn', source, { buffers }, SHORT)
    expect([...new Uint16Array(samples.buffer)]).toEqual([3, 0x4400])
  })

  test.each([
    ['stage variables', 'int16_t4 main(nointerpolation uint16_t2 cell : CELL) : SV_Target { return cell.xyxy; }'],
    [
      'the bits of halves',
      'half3 main(half3 c : C) : SV_Target { return asfloat16(asuint16(c) + (uint16_t)1) + asfloat16(asint16(c.x)); }',
    ],
    ['a switch', 'float main(int n : N) : SV_Target { switch ((int16_t)n) { case -1: return 1; } return 2; }'],
  ])('16-bit integers in %s are valid', async (_, source) => {
    expect((await validated(source, SHORT)).wgsl).not.toMatch(/\b[iu]16\b/)
  })
})

test.each([
  [/'double'/, 'wide[0] += 1;'],
  [/'double'/, 'wide[0] = (float)t;'],
  [/64-bit integers/, 'keys[0] = keys[1] > keys[2];'],
  [/64-bit atomic/, 'InterlockedAdd(keys[0], 1);'],
])('%s in %s is refused at its line', (message, body) => {
  const source = compute('RWStructuredBuffer<double> wide; RWStructuredBuffer<uint64_t> keys;', body)
  expect(refusal(source)).toMatchObject({ code: 'wgsl-unsupported', line: 2, message: expect.stringMatching(message) })
})
