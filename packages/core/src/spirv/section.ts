import type { Opcode } from './numbers.generated.ts'

const ABSENT = -1
const FIRST_CAPACITY = 512
/** A section that grew past this gives its memory back. */
const KEPT_CAPACITY = 1 << 16

/** Below this, making a view costs more than copying. */
const LONGEST_COPIED_BY_HAND = 64

/** A growing run of instructions. */
export class Section {
  private words = new Uint32Array(FIRST_CAPACITY)
  private start = 0
  length = 0

  /** An instruction of up to six operands. */
  emit(opcode: Opcode, a = ABSENT, b = ABSENT, c = ABSENT, d = ABSENT, e = ABSENT, f = ABSENT): void {
    const start = this.length
    if (start + 7 > this.words.length) this.grow()
    const words = this.words
    let end = start + 1
    if (a !== ABSENT) words[end++] = a
    if (b !== ABSENT) words[end++] = b
    if (c !== ABSENT) words[end++] = c
    if (d !== ABSENT) words[end++] = d
    if (e !== ABSENT) words[end++] = e
    if (f !== ABSENT) words[end++] = f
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

  addString(text: string): void {
    const bytes = isAscii(text) ? undefined : new TextEncoder().encode(text)
    const length = bytes === undefined ? text.length : bytes.length
    let word = 0
    for (let i = 0; i < length; i++) {
      word |= (bytes === undefined ? text.charCodeAt(i) : bytes[i]) << ((i & 3) * 8)
      if ((i & 3) === 3) {
        this.add(word)
        word = 0
      }
    }
    this.add(word)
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

function isAscii(text: string): boolean {
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) > 0x7f) return false
  return true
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
