/** Texels of 8-bit or 16-bit channels, in a buffer that is declared as words. */
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { F32, I32, scalarOf, U32, vectorOf, widthOf } from '../../../ir/types.ts'
import type { Target } from '../target.ts'

/** As the end of SPIR-V's name for the format has it. */
export type Encoding = '' | 'Snorm' | 'f' | 'i' | 'ui'

export interface TexelFormat {
  readonly channels: number
  /** Of one channel. */
  readonly bits: number
  readonly encoding: Encoding
}

/** The ends of the names of WGSL's `pack` and `unpack` functions. */
const FLOAT_ENCODINGS: Partial<Record<Encoding, string>> = { '': 'unorm', Snorm: 'snorm', f: 'float' }
const LARGEST_HALF = 65504

export class PackedTexels {
  private readonly target: Target
  private readonly format: TexelFormat
  private readonly texelBits: number
  private readonly channelsInWord: number

  constructor(target: Target, format: TexelFormat) {
    this.target = target
    this.format = format
    this.texelBits = format.channels * format.bits
    this.channelsInWord = 32 / format.bits
  }

  count(wordCount: Instruction): Instruction {
    const { texelBits } = this
    return texelBits > 32 ? this.apply(Op.Divide, wordCount, 2) : this.apply(Op.Multiply, wordCount, 32 / texelBits)
  }

  /** Gives the format's channels. */
  load(words: Instruction, index: Instruction): Instruction {
    const { builder } = this.target
    const parts = this.wordsOf(words, index).map((pointer) =>
      this.unpack(builder.binary(Op.ShiftRight, builder.load(pointer), this.shiftOf(index))),
    )
    if (parts.length > 1) return builder.construct(vectorOf(scalarOf(parts[0].type), 4), parts)
    return builder.swizzle(parts[0], [0, 1, 2, 3].slice(0, this.format.channels))
  }

  /** `value` has four components. */
  store(words: Instruction, index: Instruction, value: Instruction): void {
    const { builder } = this.target
    const { channelsInWord, texelBits } = this
    this.wordsOf(words, index).forEach((pointer, i) => {
      const word = this.pack(builder.swizzle(value, [0, 1, 2, 3].slice(i * channelsInWord, (i + 1) * channelsInWord)))
      if (texelBits >= 32) return builder.store(pointer, word)
      // Atomic, since other threads may be storing the other texels of the word.
      const shift = this.shiftOf(index)
      const mask = builder.binary(Op.ShiftLeft, builder.constants.uint(2 ** texelBits - 1), shift)
      const own = builder.binary(Op.And, builder.binary(Op.ShiftLeft, word, shift), mask)
      builder.append(Op.Atomic, U32, [pointer, builder.unary(Op.Not, mask)], 'and')
      builder.append(Op.Atomic, U32, [pointer, own], 'or')
    })
  }

  private wordsOf(words: Instruction, index: Instruction): Instruction[] {
    const { builder } = this.target
    if (this.texelBits <= 32) return [builder.access(words, this.apply(Op.Divide, index, 32 / this.texelBits))]
    const first = this.apply(Op.Multiply, index, 2)
    return [first, this.apply(Op.Add, first, 1)].map((word) => builder.access(words, word))
  }

  private shiftOf(index: Instruction): Instruction {
    const { texelBits } = this
    return this.apply(Op.Multiply, this.apply(Op.And, index, Math.max(32 / texelBits - 1, 0)), texelBits)
  }

  private unpack(word: Instruction): Instruction {
    const { target, channelsInWord } = this
    const { builder } = target
    const { bits, encoding } = this.format
    const name = this.floatFunction()
    if (name !== undefined) return target.call(Op.UnpackHalves, `un${name}`, vectorOf(F32, channelsInWord), [word])
    const copies = builder.splat(builder.convert(word, encoding === 'i' ? I32 : U32), channelsInWord)
    const atTop = builder.binary(
      Op.ShiftLeft,
      copies,
      this.eachChannel(copies, (i) => 32 - (i + 1) * bits),
    )
    return this.apply(Op.ShiftRight, atTop, 32 - bits)
  }

  /** What a channel cannot hold gives the nearest value that it can. */
  private pack(channels: Instruction): Instruction {
    const { target } = this
    const { builder } = target
    const { bits, encoding } = this.format
    const name = this.floatFunction()
    if (name !== undefined) {
      const held = encoding === 'f' ? this.clamp(channels, -LARGEST_HALF, LARGEST_HALF) : channels
      return target.call(Op.PackHalves, name, U32, [held])
    }
    const lowest = encoding === 'i' ? -(2 ** (bits - 1)) : 0
    const held = builder.convert(this.clamp(channels, lowest, lowest + 2 ** bits - 1), U32)
    const fields = builder.binary(
      Op.ShiftLeft,
      this.apply(Op.And, held, 2 ** bits - 1),
      this.eachChannel(held, (i) => i * bits),
    )
    const parts = Array.from({ length: this.channelsInWord }, (_, i) => builder.extract(fields, i))
    return parts.reduce((word, part) => builder.binary(Op.Or, word, part))
  }

  private floatFunction(): string | undefined {
    const ending = FLOAT_ENCODINGS[this.format.encoding]
    return ending && `pack${this.channelsInWord}x${this.format.bits}${ending}`
  }

  private eachChannel({ type }: Instruction, numberFor: (channel: number) => number): Instruction {
    const { builder } = this.target
    return builder.vector(
      Array.from({ length: widthOf(type) }, (_, i) => builder.constants.scalar(scalarOf(type), numberFor(i))),
    )
  }

  private clamp(value: Instruction, ...ends: [number, number]): Instruction {
    const { builder } = this.target
    return builder.emit(Op.Clamp, value.type, [value, ...ends.map((end) => builder.constants.splat(value.type, end))])
  }

  private apply(op: Op, value: Instruction, number: number): Instruction {
    const { builder } = this.target
    return builder.binary(op, value, builder.constants.splat(value.type, number))
  }
}
