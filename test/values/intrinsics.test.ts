import { describeWith } from '../support/programs.ts'
import { testValues } from './intrinsics-support.ts'

const NONE = 0xffffffff

describeWith(['lavapipe', 'spirv-val'], 'intrinsics', () => {
  testValues('arithmetic', [
    ['abs(V(int2(-3, 4)))', [3, 4]],
    ['abs(V(0xfffffff0u))', 0xfffffff0],
    ['sign(V(float3(-2.5, 0, 7)))', [-1, 0, 1]],
    ['sign(V(uint2(0, 0x80000000)))', [0, 1]],
    ['sign(asfloat(V(0x7fc00000u)))', 0],
    ['sign(V(-0.5f)) / 2', 0],
    ['max(V(-1), V(2u))', NONE],
    ['max(V(3), 2.5)', 3],
    ['min(V(int3(1, 5, 9)), V(float2(2.5, 2.5)))', [1, 2.5]],
    ['max(V(float2x2(1, 5, 2, 6)), 3)', [3, 5, 3, 6]],
    ['clamp(V(int3(-9, 2, 9)), -1, V(4))', [-1, 2, 4]],
    ['clamp(V(2.0f), V(5.0f), V(1.0f))', 1],
    ['mad(V(int2(2, -3)), 4, V(1))', [9, -11]],
    ['round(V(float4(0.5, 1.5, 2.5, -2.5)))', [0, 2, 2, -2]],
    ['frac(V(-1.25f))', 0.75],
    ['fmod(V(float2(-7.5, 7.5)), V(float2(2, -2)))', [-1.5, 1.5]],
    ['sqrt(V(2))', Math.SQRT2],
    ['rcp(V(4))', 0.25],
    ['saturate(V(double3(-1, 0.25, 3)))', [0, 0.25, 1]],
    ['step(V(float3(1, 2, 3)), 2)', [1, 1, 0]],
    ['lerp(V(float2(2, 4)), V(10), V(0.25f))', [4, 5.5]],
    ['smoothstep(0, 4, V(1.0f))', 0.15625],
    ['smoothstep(V(4.0f), V(0.0f), V(float2(1, 9)))', [0.84375, 0]],
    ['pow(V(-3.0f), 2)', 9],
    ['pow(V(2), V(3))', 8],
    ['ldexp(V(3.0f), V(0.5f))', 3 * Math.SQRT2],
    ['log10(V(1000.0f))', 3],
    ['atan2(V(1.0f), V(-1.0f))', 0.75 * Math.PI],
    ['sin(V(double(1)))', Math.sin(1)],
    ['isfinite(asfloat(V(uint3(0x7f800000, 0x7fc00000, 1))))', [0, 0, 1]],
    ['isnormal(asfloat(V(uint4(0x7f800000, 0x007fffff, 0x80800000, 0))))', [0, 0, 1, 0]],
  ])

  testValues(
    'results through parameters',
    [
      ['sineCosine(V(1.0f))', [Math.sin(1), Math.cos(1)]],
      ['fractionWhole(V(float2(-2.75, 3.5)))', [-0.75, 0.5, -2, 3]],
      ['fractionExponent(V(float2x2(8, 3, 0.25, 0)))', [0.5, 0.75, 0.5, 0, 4, 2, -1, 0]],
      ['words(V(double2(1, -2.5)))', [0, 0, 0x3ff00000, 0xc0040000]],
    ],
    {
      declarations: `
        float2 sineCosine(float x) { float2 r; sincos(x, r.x, r.y); return r; }
        float4 fractionWhole(float2 x) { int2 whole; float2 f = modf(x, whole); return float4(f, whole); }
        float4x2 fractionExponent(float2x2 x) { float2x2 e; float2x2 f = frexp(x, e); return float4x2(f, e); }
        uint4 words(double2 x) { uint4 r; asuint(x, r.xy, r.zw); return r; }`,
    },
  )

  testValues('logic', [
    ['any(V(float3(0, 0, 0.5))), all(V(float3(1, 0, 2)))', [1, 0]],
    ['any(V(int2x2(0, 0, 0, 4))), all(V(int2x2(1, 2, 0, 4)))', [1, 0]],
    ['and(V(bool2(1, 0)), V(true)), or(V(int2(0, 2)), V(false))', [1, 0, 0, 1]],
    ['select(V(bool3(1, 0, 1)), V(int3(1, 2, 3)), 0.5)', [1, 0.5, 3]],
    ['select(V(bool2x2(1, 0, 0, 1)), V(float2x2(1, 2, 3, 4)), -1)', [1, -1, -1, 4]],
  ])

  testValues('vectors', [
    ['dot(V(int3(1, -2, 3)), V(int3(4, 5, 6)))', 12],
    ['dot(V(float4(1, 2, 3, 4)), V(float2(10, 100)))', 210],
    ['dot(V(float3(1, 2, 3)), 2), dot(V(3.0f), V(4.0f))', [12, 12]],
    ['length(V(int2(3, 4))), distance(V(2.0f), V(-5.0f))', [5, 7]],
    ['cross(V(float3(1, 0, 0)), V(float3(0, 1, 0)))', [0, 0, 1]],
    ['reflect(V(float2(1, -1)), V(float2(0, 1)))', [1, 1]],
    ['refract(V(float2(0.6, -0.8)), V(float2(0, 1)), 0.5)', [0.3, -Math.sqrt(0.91)]],
    ['faceforward(V(float2(1, 2)), V(float2(0, 1)), V(float2(0, 1)))', [-1, -2]],
    ['dst(V(float4(1, 2, 3, 4)), V(float4(5, 6, 7, 8)))', [1, 12, 3, 8]],
    ['lit(V(0.5f), V(0.5f), V(3.0f)), lit(V(-0.5f), V(0.5f), V(3.0f))', [1, 0.5, 0.125, 1, 1, 0, 0, 1]],
  ])

  testValues(
    'matrices',
    ['float', 'int'].flatMap((T) => [
      [`mul(V(${T}2x3(1, 2, 3, 4, 5, 6)), V(${T}3(1, 10, 100)))`, [321, 654]],
      [`mul(V(${T}2(1, 10)), V(${T}2x3(1, 2, 3, 4, 5, 6)))`, [41, 52, 63]],
      [`mul(V(${T}2x3(1, 2, 3, 4, 5, 6)), V(${T}3x2(1, 0, 10, 1, 100, 2)))`, [321, 8, 654, 17]],
      [`mul(V(${T}2x1(1, 2)), V(${T}1x3(3, 4, 5)))`, [3, 4, 5, 6, 8, 10]],
      [`mul(V(${T}1x2(1, 2)), V(${T}2x1(3, 4)))`, 11],
      [`mul(V(${T}1x2(1, 10)), V(${T}2x2(1, 2, 3, 4)))`, [31, 42]],
      [`mul(V(${T}2x2(1, 2, 3, 4)), V(${T}2x1(1, 10)))`, [21, 43]],
      [`mul(V(${T}2x1(1, 2)), V(${T}1(3)))`, [3, 6]],
      [`mul(V(${T}2x3(1, 2, 3, 4, 5, 6)), V(${T}2(1, 10)))`, [21, 54]],
      [`mul(V(${T}3(1, 10, 100)), V(${T}2x2(1, 2, 3, 4)))`, [31, 42]],
      [`mul(2, V(${T}2x2(1, 2, 3, 4))), mul(V(${T}2(1, 2)), 3)`, [2, 4, 6, 8, 3, 6]],
      [`mul(V(${T}2(1, 2)), V(${T}2(3, 4)))`, 11],
      [`transpose(V(${T}2x3(1, 2, 3, 4, 5, 6)))`, [1, 4, 2, 5, 3, 6]],
      [`determinant(V(${T}2x2(1, 2, 3, 4))), determinant(V(${T}1x1(7)))`, [-2, 7]],
    ]),
  )

  testValues(
    'bits',
    [
      ['countbits(V(int2(-1, 6))), countbits(V(int16_t(-1))), countbits(V(int64_t(-2)))', [32, 2, 16, 63]],
      ['firstbitlow(V(uint2(0, 8))), firstbitlow(V(uint16_t(0)))', [NONE, 3, NONE]],
      ['firstbitlow(V(uint64_t3(0, 1ull << 40, (1ull << 40) + 4)))', [NONE, 40, 2]],
      ['firstbithigh(V(int3(-1, -9, 9))), firstbithigh(V(0x80000000u))', [NONE, 3, 3, 31]],
      ['firstbithigh(V(int16_t2(-9, -1))), firstbithigh(V(uint16_t(0x8000)))', [3, NONE, 15]],
      ['firstbithigh(V(int64_t4(-1, -9, 1ll << 40, -(1ll << 40))))', [NONE, 3, 40, 39]],
      ['firstbithigh(V(uint64_t2(0, 1ull << 63)))', [NONE, 63]],
      ['reversebits(V(3u)), reversebits(V(int16_t(1)))', [0xc0000000, -0x8000]],
      ['reversebits(V(0x8000000100000000ull)), reversebits(V(2ull)) >> 60', [0x80000001, 4]],
      ['asuint(V(1.0f)), asint(V(-0.0f)), asfloat(V(0x40200000))', [0x3f800000, -0x80000000, 2.5]],
      ['asuint16(V(half(1))), asfloat16(V(uint16_t(0xc000)))', [0x3c00, -2]],
      ['asdouble(V(uint2(0, 0)), V(uint2(0x3ff00000, 0xc0040000)))', [1, -2.5]],
    ],
    { options: { enable16BitTypes: true } },
  )

  testValues(
    'packing',
    [
      ['f32tof16(V(float2(1, -2))), f16tof32(V(uint2(0xffff3c00, 0x3800)))', [0x3c00, 0xc000, 1, 0.5]],
      ['D3DCOLORtoUBYTE4(V(float4(1, 0.5, 0, 0.2)))', [0, 127, 255, 51]],
      ['unpack_s8s32(V(0x80ff7f01u)), unpack_u8u16(V(0x80ff7f01u))', [1, 127, -1, -128, 1, 127, 255, 128]],
      ['pack_u8(V(uint4(1, 2, 0x103, 4))), pack_s8(V(int16_t4(-1, 0, 1, -128)))', [0x04030201, 0x800100ff]],
      ['pack_clamp_u8(V(int4(-5, 300, 1, 2))), pack_clamp_s8(V(int4(-500, 300, 1, 2)))', [0x0201ff00, 0x02017f80]],
      [
        'dot4add_u8packed(V(0xff000102u), V(0x02000304u), 1), dot4add_i8packed(V(0xff000102u), V(0x02000304u), 1)',
        [522, 10],
      ],
      ['dot2add(V(half2(1, 2)), V(half2(3, 4)), 0.5)', 11.5],
      ['msad4(V(0x00030201u), V(uint2(0x04030201, 0x08070605)), uint4(10, 20, 30, 40))', [10, 23, 36, 49]],
      ['AddUint64(V(uint4(0xffffffff, 1, 2, 3)), V(uint4(2, 5, 1, 1)))', [1, 7, 3, 4]],
    ],
    { options: { enable16BitTypes: true } },
  )

  // Four threads fit in any wave. The values are those of the last.
  testValues(
    'waves',
    [
      ['WaveGetLaneIndex(), WaveIsFirstLane()', [3, 0]],
      ['WaveActiveSum(lane + V(1)), WavePrefixSum(lane + V(1)), WavePrefixProduct(lane + V(1.0f))', [10, 6, 6]],
      ['WaveActiveMin(int(lane) - V(2)), WaveActiveMax(float2x2(lane, 1, -1.0 * lane, 2))', [-2, 3, 1, 0, 2]],
      ['WaveActiveBitOr(1u << lane), WaveActiveBitXor(lane + 1), WaveActiveBitAnd(lane | 8)', [15, 4, 8]],
      ['WaveActiveAllEqual(uint2(lane, V(7u)))', [0, 1]],
      [
        'WaveActiveBallot(lane != 1), WaveActiveCountBits(lane != 1), WavePrefixCountBits(lane != 1)',
        [13, 0, 0, 0, 3, 2],
      ],
      ['WaveReadLaneFirst(lane + 5), WaveReadLaneAt(int2x2(lane, 1, 2, lane * 2), V(2))', [5, 2, 1, 2, 4]],
      ['WaveMatch(float2(lane & 1, V(4.0f)))', [10, 0, 0, 0]],
      ['WaveMultiPrefixSum(lane + 10, WaveMatch(lane == 1))', 22],
      ['WaveMultiPrefixProduct(float2(lane + 2, 3), WaveMatch(lane == 1))', [8, 9]],
      [
        'WaveMultiPrefixBitAnd(lane + 4, WaveMatch(lane == 1)), WaveMultiPrefixCountBits(lane > 0, WaveMatch(lane == 1))',
        [4, 1],
      ],
      [
        'QuadReadAcrossX(lane), QuadReadAcrossY(lane), QuadReadAcrossDiagonal(lane), QuadReadLaneAt(lane, V(1))',
        [2, 1, 0, 1],
      ],
      ['QuadAny(lane == 0), QuadAll(lane != 0), QuadAll(lane < 4)', [1, 0, 1]],
    ],
    { threads: 4, lane: 3 },
  )
})
