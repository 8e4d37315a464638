/** Methods of textures, buffers and streams, and the intrinsics that sample or update them. */

const TEXTURES = {
  Sample: 'Samples the texture, at the mip level that suits the derivatives of the coordinate.',
  SampleBias: 'Samples the texture, with a bias added to the mip level that `Sample` would take.',
  SampleLevel: 'Samples the texture at the given mip level. It needs no derivatives, so every stage may call it.',
  SampleGrad: 'Samples the texture, at the mip level that suits the given derivatives.',
  SampleCmp:
    'Compares the texels with a reference value, and filters the results: 1 where all pass, 0 where none does.',
  SampleCmpBias: '`SampleCmp`, with a bias added to the mip level.',
  SampleCmpLevel: '`SampleCmp`, at the given mip level.',
  SampleCmpLevelZero: '`SampleCmp`, at mip level 0. It needs no derivatives, so every stage may call it.',
  SampleCmpGrad: '`SampleCmp`, at the mip level that suits the given derivatives.',
  Gather: 'The first channel of the four texels that bilinear filtering would blend.',
  GatherCmp: 'Compares the first channel of the four texels around a coordinate with a reference value.',
  GatherRaw: 'The unconverted bits of the four texels that bilinear filtering would blend. Not supported.',
  CalculateLevelOfDetail: 'The mip level that `Sample` would read at this coordinate.',
  CalculateLevelOfDetailUnclamped: 'The mip level that suits this coordinate, before it is limited to those there are.',
  SubpassLoad: 'Reads the input attachment at this pixel.',
  GetSamplePosition: "Where a sample of a multisampled texture lies, from the pixel's centre, in the standard pattern.",
  CheckAccessFullyMapped: 'Whether the access that gave this status touched only mapped tiles.',
}

const BUFFERS = {
  Load: 'Reads without filtering: a texel at whole coordinates, an element by its index, or data at a byte offset.',
  GetDimensions: "Writes the size to its `out` arguments: a texture's extent and levels, or a buffer's length.",
  Store: 'Writes a word, or a value of another type, at a byte offset.',
  IncrementCounter: "Atomically adds 1 to the buffer's counter, and gives the count before.",
  DecrementCounter: "Atomically takes 1 from the buffer's counter, and gives the count after.",
  Append: "Adds an element to the end of an append buffer, or a vertex to a geometry shader's strip.",
  Consume: 'Takes the last element from a consume buffer.',
  RestartStrip: 'Ends the strip, so that the next vertex begins another.',
}

const GIVES_ORIGINAL = 'The last argument, if it is an `out` one, gets the value before.'

const ATOMICS = {
  InterlockedAdd: `Atomically adds to a value. ${GIVES_ORIGINAL}`,
  InterlockedMin: `Atomically keeps the smaller of two values. ${GIVES_ORIGINAL}`,
  InterlockedMax: `Atomically keeps the larger of two values. ${GIVES_ORIGINAL}`,
  InterlockedAnd: `Atomically clears the bits that a mask lacks. ${GIVES_ORIGINAL}`,
  InterlockedOr: `Atomically sets the bits of a mask. ${GIVES_ORIGINAL}`,
  InterlockedXor: `Atomically flips the bits of a mask. ${GIVES_ORIGINAL}`,
  InterlockedExchange: 'Atomically replaces a value. The last argument gets the value before.',
  InterlockedCompareExchange:
    'Atomically replaces a value if it equals another. The last argument gets the value before.',
  InterlockedCompareStore: 'Atomically replaces a value if it equals another.',
}

const FLOAT_ATOMICS = {
  InterlockedExchangeFloat: '`InterlockedExchange`, on a `float` at a byte offset.',
  InterlockedCompareExchangeFloatBitwise:
    '`InterlockedCompareExchange`, on the bits of a `float`. Only byte buffers support it.',
  InterlockedCompareStoreFloatBitwise:
    '`InterlockedCompareStore`, on the bits of a `float`. Only byte buffers support it.',
}

const LEGACY_SHAPES = { '1D': 'a 1D texture', '2D': 'a 2D texture', '3D': 'a 3D texture', CUBE: 'a cube map' }

const LEGACY_VARIANTS = {
  '': "with Direct3D 9's syntax",
  grad: 'at the mip level that suits the given derivatives',
  bias: "with the coordinate's `w` added to the mip level",
  lod: "at the mip level in the coordinate's `w`",
  proj: 'at the coordinate divided by its `w`',
}

export function resourceDocs(): Record<string, string> {
  const docs: Record<string, string> = { ...TEXTURES, ...BUFFERS, ...ATOMICS, ...FLOAT_ATOMICS }
  for (const channel of ['Red', 'Green', 'Blue', 'Alpha']) {
    const texels = `${channel.toLowerCase()} channel of the four texels`
    docs[`Gather${channel}`] = `The ${texels} that bilinear filtering would blend.`
    const limit = channel === 'Red' ? '' : ' Not supported.'
    docs[`GatherCmp${channel}`] = `Compares the ${texels} around a coordinate with a reference value.${limit}`
  }
  for (const count of [2, 3, 4]) {
    docs[`Load${count}`] = `Reads ${count} words at a byte offset, which must be a multiple of 4.`
    docs[`Store${count}`] = `Writes ${count} words at a byte offset, which must be a multiple of 4.`
  }
  for (const name of Object.keys(ATOMICS)) {
    docs[`${name}64`] =
      `\`${name}\`, on 64 bits at a byte offset. Not supported: use a \`RWStructuredBuffer<uint64_t>\`.`
  }
  for (const [shape, texture] of Object.entries(LEGACY_SHAPES)) {
    for (const [suffix, how] of Object.entries(LEGACY_VARIANTS)) {
      docs[`tex${shape}${suffix}`] = `Samples ${texture}, ${how}.`
    }
  }
  return docs
}
