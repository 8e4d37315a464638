/** A module as text that `spirv-as` takes, in the notation of `spirv-dis` and DXC. */
import { halfFromBits } from '../../rounding.ts'
import { isMask, lookUpAsSpecified } from './grammar.ts'
import { instructionsOf } from './instructions.ts'
import { decodeString } from './operands.ts'

const RESULT_WIDTH = 15

interface NumberType {
  isFloat: boolean
  bits: number
  isSigned: boolean
}

export function assemblyText(spirv: Uint32Array): string {
  const instructions = instructionsOf(spirv)
  const printer = new AssemblyPrinter(instructions)
  const version = `${spirv[1] >>> 16}.${(spirv[1] >>> 8) & 0xff}`
  const lines = ['; SPIR-V', `; Version: ${version}`, `; Bound: ${spirv[3]}`]
  for (const words of instructions) lines.push(printer.print(words))
  return `${lines.join('\n')}\n`
}

function opcodeName(words: Uint32Array): string | undefined {
  return lookUpAsSpecified('Op', words[0] & 0xffff)?.name
}

/** The assembler takes any word in this form. */
function raw(word: number): string {
  return `!0x${word.toString(16)}`
}

class AssemblyPrinter {
  private readonly names = new Map<number, string>()
  private readonly takenNames = new Set<string>()
  /** Of number types, and of the values that have one. */
  private readonly numberTypes = new Map<number, NumberType>()
  private readonly instructionSets = new Map<number, string>()
  private words: Uint32Array = new Uint32Array()
  private position = 0

  constructor(instructions: readonly Uint32Array[]) {
    for (const words of instructions) this.learn(words)
  }

  print(words: Uint32Array): string {
    const row = lookUpAsSpecified('Op', words[0] & 0xffff)
    if (row === undefined) return Array.from(words, raw).join(' ')
    this.words = words
    this.position = 1
    const isConstant = row.name === 'Constant' || row.name === 'SpecConstant'
    const operands = this.readEach(isConstant ? ['t', 'r', 'constant'] : row.operands)
    const result = row.operands.includes('r') ? `${operands.splice(row.operands.indexOf('r'), 1)[0]} = ` : ''
    return result.padStart(RESULT_WIDTH) + [`Op${row.name}`, ...operands, ...this.readEach(['raw*'])].join(' ')
  }

  private learn(words: Uint32Array): void {
    const [, first, second, third] = words
    const name = opcodeName(words)
    if (name === 'Name') this.name(first, decodeString(words.subarray(2)).text)
    else if (name === 'ExtInstImport') this.instructionSets.set(first, decodeString(words.subarray(2)).text)
    else if (name === 'TypeVoid' || name === 'TypeBool') this.name(first, name.slice('Type'.length).toLowerCase())
    else if (name === 'TypeVector') this.name(first, `v${third}${this.names.get(second)}`)
    else if (name === 'TypeInt' || name === 'TypeFloat') {
      const type = { isFloat: name === 'TypeFloat', bits: second, isSigned: third === 1 }
      this.numberTypes.set(first, type)
      this.name(first, (type.isFloat ? 'float' : type.isSigned ? 'int' : 'uint') + (second === 32 ? '' : second))
    } else if (this.numberTypes.has(first) && lookUpAsSpecified('Op', words[0] & 0xffff)?.operands[0] === 't') {
      this.numberTypes.set(second, this.numberTypes.get(first)!)
    }
  }

  private name(id: number, wanted: string): void {
    let name = wanted.replaceAll(/\W|^(?=\d)|^$/g, '_')
    while (this.takenNames.has(name)) name += `_${id}`
    this.takenNames.add(name)
    this.names.set(id, name)
  }

  private next(): number {
    return this.words[this.position++]
  }

  private readEach(kinds: readonly string[]): string[] {
    const operands: string[] = []
    for (const kind of kinds) {
      let left = kind.endsWith('*') ? Infinity : 1
      while (left-- > 0 && this.position < this.words.length) operands.push(this.read(kind.replace('*', '')))
    }
    return operands
  }

  private read(kind: string): string {
    switch (kind) {
      case 't':
      case 'r':
      case 'i': {
        const id = this.next()
        return `%${this.names.get(id) ?? id}`
      }
      case 'n':
        return `${this.next()}`
      case 'raw':
        return raw(this.next())
      case 's':
        return this.readString()
      case 'constant':
        return this.readNumber(this.numberTypes.get(this.words[1])!)
      case 'case':
        return `${this.readNumber(this.numberTypes.get(this.words[1])!)} ${this.read('i')}`
      case 'member':
        return this.readEach(['i', 'n']).join(' ')
      case 'operation':
        return [lookUpAsSpecified('Op', this.next())?.name, ...this.readEach(['i*'])].join(' ')
      case 'extended': {
        const set = this.instructionSets.get(this.words[this.position - 1]) ?? ''
        const number = this.next()
        return lookUpAsSpecified(set, number)?.name ?? `${number}`
      }
      default:
        return this.readEnumerants(kind)
    }
  }

  private readString(): string {
    const { text, wordCount } = decodeString(this.words.subarray(this.position))
    this.position += wordCount
    return `"${text.replaceAll(/["\\]/g, '\\$&')}"`
  }

  private readNumber({ isFloat, bits, isSigned }: NumberType): string {
    const words = this.words.slice(this.position, (this.position += Math.ceil(bits / 32)))
    if (!isFloat) {
      const value = BigInt(words[0]) | (BigInt(words[1] ?? 0) << 32n)
      return `${isSigned ? BigInt.asIntN(bits, value) : value}`
    }
    const value =
      bits === 16 ? halfFromBits(words[0]) : new (bits === 32 ? Float32Array : Float64Array)(words.buffer)[0]
    if (!Number.isFinite(value)) return Array.from(words, raw).join(' ')
    // Nine digits tell every 32-bit float from the next.
    return Object.is(value, -0) ? '-0.0' : `${bits === 32 ? Number(value.toPrecision(9)) : value}`
  }

  /** One value of an enumeration, or the bits of a mask, and then the operands that go with them. */
  private readEnumerants(kind: string): string {
    const word = this.next()
    const bits = Array.from({ length: 32 }, (_, i) => 2 ** i).filter((bit) => word & bit)
    if (isMask(kind) && word === 0) return 'None'
    const rows = (isMask(kind) ? bits : [word]).map((value) => lookUpAsSpecified(kind, value))
    if (!rows.every((row) => row !== undefined)) return raw(word)
    return [rows.map(({ name }) => name).join('|'), ...this.readEach(rows.flatMap(({ operands }) => operands))].join(
      ' ',
    )
  }
}
