import { isMask, lookUp, type GrammarRow } from './grammar.ts'

/** What the instructions so far have said about ids. A listing never looks ahead, so a forward use is a bare number. */
export class KnownIds {
  readonly labels = new Map<number, string>()
  readonly types = new Map<number, number>()
  readonly wideIntegerTypes = new Set<number>()
  readonly instructionSets = new Map<number, string>()

  format(id: number): string {
    const label = this.labels.get(id)
    return label ? `${id}(${label})` : `${id}`
  }
}

/** The enumerations that show by name as a parameter of a decoration or mode. The others show as numbers there. */
const NAMED_PARAMETERS = ['BuiltIn', 'LinkageType']

export function decodeString(words: Uint32Array): { text: string; wordCount: number } {
  const bytes: number[] = []
  for (let i = 0; i < words.length * 4; i++) {
    const byte = (words[i >> 2] >>> ((i & 3) * 8)) & 0xff
    if (byte === 0) break
    bytes.push(byte)
  }
  return { text: new TextDecoder().decode(Uint8Array.from(bytes)), wordCount: (bytes.length >> 2) + 1 }
}

/** Prints the operands of one instruction, those after its result. */
export class OperandPrinter {
  private readonly words: Uint32Array
  private readonly ids: KnownIds
  private readonly lineBreak: string
  private position = 0
  private text = ''

  constructor(words: Uint32Array, ids: KnownIds, lineBreak: string) {
    this.words = words
    this.ids = ids
    this.lineBreak = lineBreak
  }

  /** Words that the grammar does not account for, as those of an unknown instruction, show as numbers. */
  print(operands: string[]): string {
    this.printEach([...operands, 'n*'])
    return this.text
  }

  private get done(): boolean {
    return this.position >= this.words.length
  }

  private next(): number {
    return this.words[this.position++] ?? 0
  }

  private printEach(operands: string[]): void {
    for (const operand of operands) {
      if (this.done) return
      if (!operand.endsWith('*')) this.printOne(operand)
      else while (!this.done) this.printOne(operand.slice(0, -1))
    }
  }

  private printOne(operand: string): void {
    switch (operand) {
      case 'i':
        this.text += ` ${this.ids.format(this.next())}`
        return
      case 'n':
      case 'PackedVectorFormat':
        this.text += ` ${this.next()}`
        return
      case 's':
        return this.printString()
      case 'extended':
        return this.printExtendedInstruction()
      case 'operation':
        return this.printEach(['n', 'i*'])
      case 'case':
        return this.printCase()
      case 'member':
        this.text += `${this.lineBreak}     Type ${this.ids.format(this.next())}, member ${this.next()}`
        return
      default:
        return isMask(operand) ? this.printMask(operand) : this.printEnumerant(operand)
    }
  }

  private printString(): void {
    const { text, wordCount } = decodeString(this.words.subarray(this.position))
    this.position += wordCount
    this.text += `  "${text}"`
  }

  private printExtendedInstruction(): void {
    const set = this.ids.instructionSets.get(this.words[0]) ?? ''
    const number = this.next()
    const name = set === 'NonSemantic.DebugPrintf' ? 'DebugPrintf' : lookUp(set, number)?.name
    this.text += name ? ` ${number}(${name})` : ` ${number}`
  }

  private printCase(): void {
    const selectorType = this.ids.types.get(this.words[0]) ?? 0
    let value = BigInt(this.next())
    if (this.ids.wideIntegerTypes.has(selectorType)) value |= BigInt(this.next()) << 32n
    this.text += `${this.lineBreak}     case ${value}: ${this.ids.format(this.next())}`
  }

  private printEnumerant(kind: string): void {
    const value = this.next()
    const row = lookUp(kind, value)
    this.text += ` ${row?.name ?? value}`
    if (row) this.printParameters(row)
  }

  private printMask(kind: string): void {
    const mask = this.next()
    const rows: GrammarRow[] = []
    for (let bit = 1; bit <= mask; bit *= 2) {
      if (mask & bit) rows.push(lookUp(kind, bit) ?? { name: `${bit}`, operands: [] })
    }
    this.text += mask === 0 ? ' None' : ` ${rows.map(({ name }) => `${name} `).join('')}`
    for (const row of rows) this.printParameters(row)
  }

  private printParameters({ operands }: GrammarRow): void {
    this.printEach(operands.map((each) => (/^[A-Z]/.test(each) && !NAMED_PARAMETERS.includes(each) ? 'n' : each)))
  }
}
