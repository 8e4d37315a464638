// Barriers under conditions that come from a thread's id, and yet are the same for a whole group.
import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { refusal, runOn } from './shaders.ts'

const GROUPS = 3

/** Each time that the group passes `TURN`, its values move on by one thread. */
const shader = (size, body, declarations = '') => `
  StructuredBuffer<uint> given; RWStructuredBuffer<uint> result; groupshared uint row[${size}];
  struct Ids { uint3 at : SV_DispatchThreadID; uint3 group : SV_GroupID; }; ${declarations}
  #define TURN { row[me] = result[id.x]; GroupMemoryBarrierWithGroupSync(); \\
    result[id.x] = row[(me + 1) % ${size}]; GroupMemoryBarrierWithGroupSync(); }
  [numthreads(${size}, 1, 1)] void main(Ids ids, uint me : SV_GroupIndex) { uint3 id = ids.at; ${body} }`

const given = new Uint32Array([9, 0, 2])

const UNIFORM = [
  [4, 'if (given[id.x / 4] == 0) return; TURN', [1, 0, 1]],
  [6, 'if (given[(int)id.x / 6] != 0) TURN', [1, 0, 1]],
  [4, 'uint2 tile = id.xy >> 2; for (uint n = given[tile.x + tile.y]; n > 0; n >>= 1) TURN', [4, 0, 2]],
  [4, 'if ((id.x & ~3) == 4) TURN', [0, 1, 0]],
  [4, 'if (id.x >= given[2] * 4) return; TURN', [1, 1, 0]],
  [4, 'if (8 > id.x) TURN', [1, 1, 0]],
  [4, 'if (ids.group.x == 2) TURN', [0, 0, 1]],
  [4, 'if (tileOf(ids.group.x * 4 + me) == 1) TURN', [0, 1, 0], 'uint tileOf(uint at) { return at / 4; }'],
  [4, 'for (uint i = me; i < (given[0] + 3) / 4 * 4; i += 4) TURN', [3, 3, 3]],
  [6, 'for (int i = me; i < 12; i += SIZE) TURN', [2, 2, 2], 'static const int SIZE = 6;'],
  [4, 'for (uint i = id.x; i < (given[0] & ~3); i += 4) TURN', [2, 1, 0]],
  [4, 'if (WaveReadLaneFirst(given[ids.group.x]) != 0) TURN', [1, 0, 1]],
  [
    4,
    'if (anyone(id.x == 6)) TURN',
    [0, 1, 0],
    `groupshared uint votes;
     bool anyone(bool agrees) {
       const uint threads = 4;
       if (WaveGetLaneCount() >= threads) return WaveActiveAnyTrue(agrees);
       votes = 0; GroupMemoryBarrierWithGroupSync();
       if (agrees) votes = 1;
       GroupMemoryBarrierWithGroupSync();
       return votes != 0;
     }`,
  ],
]

describeWith(['dawn', 'swiftshader'], 'a condition that is uniform in fact', () => {
  test.each(UNIFORM)('with %i threads: %s', async (size, body, turns, declarations) => {
    const start = Uint32Array.from({ length: size * GROUPS }, (_, i) => i)
    const expected = turns.flatMap((count, group) =>
      Array.from({ length: size }, (_, i) => group * size + ((i + count) % size)),
    )
    for (const driver of ['dawn', 'swiftshader']) {
      const input = { buffers: { given, result: start }, groups: [GROUPS] }
      const { result } = await runOn(driver, shader(size, body, declarations), input)
      expect([...new Uint32Array(result.buffer)], driver).toEqual(expected)
    }
  })
})

test.each([
  [4, 'if (id.x / 2 == 0) TURN'],
  [4, 'if (id.x / 6 == 0) TURN'],
  [4, 'if ((id.x + 1) / 4 == 0) TURN'],
  [4, 'if ((id.x + me) / 4 == 0) TURN'],
  [4, 'if (id.x * 2 / 4 == 0) TURN'],
  [4, 'if (((int)id.x - 4) / 4 == 0) TURN'],
  [6, 'if ((id.x - 6) / 6 == 715827881) TURN'],
  [6, 'if ((id.x & 6) == 0) TURN'],
  [4, 'if (id.x <= 8) TURN'],
  [4, 'if (id.x < given[0]) TURN'],
  [4, 'if (4 / id.x == 0) TURN'],
  [4, 'if (given[me] * 4 < 8) TURN'],
  [4, 'switch (id.x) { case 0: TURN }'],
  [4, 'for (uint i = me; i < 8; i += 2) TURN'],
  [4, 'for (uint i = 0; i < 8; i += me + 4) TURN'],
  [4, 'for (uint i = 0; i < 8; i++) if (me * i / 4 == 0) TURN'],
  [4, 'uint at = id.x; if (me == 1) at += 4; if (at / 4 == 0) TURN'],
  [4, 'uint at = id.x; bump(at); if (at / 4 == 0) TURN', 'void bump(inout uint at) { at++; }'],
  [4, 'uint both[2] = { 0, 0 }; both[given[1]] = me; if (both[0] == 0) TURN'],
  [4, 'if (WaveActiveAnyTrue(me == 0)) TURN'],
  [8, 'if (WaveGetLaneCount() == 4) { if (WaveActiveAnyTrue(me == 0)) TURN }'],
  [4, 'if (WaveGetLaneCount() == 4) return; else if (WaveActiveAnyTrue(me == 0)) TURN'],
  [4, 'if (WaveGetLaneCount() == 4) { if (WavePrefixSum(1) == 0) TURN }'],
])('with %i threads, this may differ between them and is refused: %s', (size, body, declarations) => {
  expect(refusal(shader(size, body, declarations)).message).toMatch(/^WebGPU needs every thread/)
})
