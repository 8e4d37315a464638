/** Intrinsics by which threads work together: barriers, mesh shaders, waves and quads. */

const GROUPS = {
  Barrier: 'Orders accesses to the memory that its first argument names. The second says among which threads.',
  SetMeshOutputCounts: 'Says how many vertices and primitives the group puts out. Call it before writing any.',
  DispatchMesh: 'Starts `x * y * z` groups of the mesh shader, and hands them a payload.',
}

const BARRIER_MEMORY = {
  Group: '`groupshared` memory',
  Device: 'buffers and textures',
  All: 'buffers, textures and `groupshared` memory',
}

const WAVES = {
  WaveGetLaneIndex: 'The index of this lane in its wave.',
  WaveGetLaneCount: 'The number of lanes in a wave, active or not.',
  GetGroupWaveIndex: 'The index of this wave in its thread group.',
  GetGroupWaveCount: 'The number of waves in the thread group.',
  WaveIsFirstLane: 'Whether this is the active lane with the lowest index.',
  WaveActiveAnyTrue: 'Whether the condition holds in any active lane.',
  WaveActiveAllTrue: 'Whether the condition holds in every active lane.',
  WaveActiveBallot: 'A mask of 128 bits, with one set for each active lane in which the condition holds.',
  WaveActiveAllEqual: 'Whether each component is the same in every active lane.',
  WaveActiveAllEqualBool: 'Whether a `bool` is the same in every active lane.',
  WaveActiveMin: 'The smallest value in the active lanes.',
  WaveActiveMax: 'The largest value in the active lanes.',
  WaveReadLaneFirst: 'The value in the active lane with the lowest index.',
  WaveReadLaneAt: 'The value in the lane with this index.',
  WaveMatch: 'A mask of the active lanes that have the same value as this one.',
  WavePrefixSum: 'The sum over the active lanes before this one.',
  WavePrefixProduct: 'The product over the active lanes before this one.',
  WavePrefixCountBits: 'The number of true conditions over the active lanes before this one.',
  QuadReadLaneAt: 'The value in the lane of this 2×2 quad that has this index, from 0 to 3.',
  QuadReadAcrossX: 'The value in the other lane of this row of the 2×2 quad.',
  QuadReadAcrossY: 'The value in the other lane of this column of the 2×2 quad.',
  QuadReadAcrossDiagonal: 'The value in the opposite corner of the 2×2 quad.',
  QuadAny: 'Whether the condition holds in any lane of the 2×2 quad.',
  QuadAll: 'Whether the condition holds in every lane of the 2×2 quad.',
}

const WAVE_REDUCTIONS = {
  Sum: 'The sum',
  Product: 'The product',
  BitAnd: 'The bitwise and',
  BitOr: 'The bitwise or',
  BitXor: 'The bitwise exclusive or',
  CountBits: 'The number of true conditions',
}

export function threadDocs(): Record<string, string> {
  const docs: Record<string, string> = { ...GROUPS, ...WAVES }
  for (const [prefix, memory] of Object.entries(BARRIER_MEMORY)) {
    const completes = `Completes earlier accesses to ${memory}`
    docs[`${prefix}MemoryBarrier`] = `${completes}. It does not wait for other threads.`
    docs[`${prefix}MemoryBarrierWithGroupSync`] = `${completes}, and waits until the whole group is here.`
  }
  for (const [suffix, result] of Object.entries(WAVE_REDUCTIONS)) {
    docs[`WaveActive${suffix}`] = `${result} over the active lanes.`
    docs[`WaveMultiPrefix${suffix}`] = `${result} over the active lanes of a mask that come before this one.`
  }
  return docs
}
