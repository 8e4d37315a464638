import type { Opcode } from './numbers.generated.ts'

const FIRST_CAPACITY = 512
/** A section that grew past this gives its memory back. */
const KEPT_CAPACITY = 1 << 16

/** Below this, making a view costs more than copying. */
const LONGEST_COPIED_BY_HAND = 64

const NOT_ASCII = /[\u0080-\uffff]/

/** A growing run of instructions. */
export class Section {
  private words = new Uint32Array(FIRST_CAPACITY)
  private start = 0
  length = 0

  /** An instruction of up to six operands. */
  emit(opcode: Opcode, a?: number, b?: number, c?: number, d?: number, e?: number, f?: number): void {
    const start = this.length
    if (start + 7 > this.words.length) this.grow()
    const words = this.words
    let end = start + 1
    if (a !== undefined) words[end++] = a
    if (b !== undefined) words[end++] = b
    if (c !== undefined) words[end++] = c
    if (d !== undefined) words[end++] = d
    if (e !== undefined) words[end++] = e
    if (f !== undefined) words[end++] = f
    words[start] = ((end - start) << 16) | opcode
    this.start = start
    this.length = end
  }

  /** Adds an operand to the last instruction. */
  add(word: number): void {
    if (this.length === this.words.length) this.grow()
    this.words[this.length++] = word
    this.words[this.start] += 0x10000
  }

  /** As UTF-8, with a zero byte after it. */
  addString(text: string): void {
    const bytes = NOT_ASCII.test(text) ? encodeUtf8(text) : text
    const first = this.length
    const count = (bytes.length >> 2) + 1
    while (first + count > this.words.length) this.grow()
    const { words } = this
    let word = 0
    for (let i = 0; i < bytes.length; i++) {
      word |= bytes.charCodeAt(i) << ((i & 3) * 8)
      words[first + (i >> 2)] = word
      if ((i & 3) === 3) word = 0
    }
    words[first + count - 1] = word
    words[this.start] += count << 16
    this.length += count
  }

  copyTo(target: Uint32Array, offset: number): void {
    const { words, length } = this
    if (length > LONGEST_COPIED_BY_HAND) target.set(words.subarray(0, length), offset)
    else for (let i = 0; i < length; i++) target[offset + i] = words[i]
  }

  clear(): void {
    this.length = 0
    if (this.words.length > KEPT_CAPACITY) this.words = new Uint32Array(FIRST_CAPACITY)
  }

  private grow(): void {
    const larger = new Uint32Array(this.words.length * 4)
    larger.set(this.words)
    this.words = larger
  }
}

/** Each character of the result is one byte. */
function encodeUtf8(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('')
}

/** The parts of a module, in order. */
export type Sections = readonly [
  preamble: Section,
  strings: Section,
  names: Section,
  decorations: Section,
  declarations: Section,
  code: Section,
]

/** Only their memory is kept between compiles. Writing is synchronous and calls no user code, so one set is enough. */
let reusable: Sections | undefined

export function emptySections(): Sections {
  reusable ??= [new Section(), new Section(), new Section(), new Section(), new Section(), new Section()]
  for (const section of reusable) section.clear()
  return reusable
}
