/** The values that the states of effect files take. Direct3D 9 and 10 spell them alike, but for underscores. */
import type {
  AddressMode,
  BlendFactor,
  BlendOperation,
  Comparison,
  PlainValue,
  StencilOperation,
} from '../../../api/effects.ts'
import type { Note } from '../../../diagnostics/span.ts'
import { didYouMean } from '../../../diagnostics/suggest.ts'
import type { StateSyntax, StateValueSyntax } from '../../2-parse/effect-syntax.ts'
import type { Checker } from '../checker.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { plainValueOf } from '../expressions/plain-values.ts'
import { lookUpValue } from '../names.ts'

export interface StateType<T> {
  /** For messages. */
  readonly words: readonly string[]
  /** Direct3D's number for a word, which is in lower case and has no underscores. */
  numberOf(word: string): number | undefined
  /** Undefined for what is no value of this type. */
  read(value: PlainValue): T | undefined
}

/** The words are numbered from `first`, and `-` stands for a number that has none. */
function enumeration<T>(first: number, meanings: Record<string, T | undefined>): StateType<T> {
  const spellings = Object.keys(meanings).map((words) => words.split(' '))
  const values = Object.values(meanings)
  return {
    words: spellings.flat().filter((word) => !word.startsWith('-')),
    numberOf(word) {
      const index = spellings.findIndex((words) => words.some((each) => normalize(each) === word))
      return index < 0 ? undefined : first + index
    },
    read: (value) =>
      typeof value === 'object' || typeof value === 'string' ? undefined : values[Number(value) - first],
  }
}

export function normalize(word: string): string {
  return word.toLowerCase().replaceAll('_', '')
}

export const SWITCH = enumeration(0, { FALSE: false, TRUE: true })
export const DEPTH_SWITCH = enumeration(0, { FALSE: false, TRUE: true, USEW: true })
export const DEPTH_WRITE = enumeration(0, { 'ZERO FALSE': false, 'ALL TRUE': true })
export const CULL = enumeration<'none' | 'front' | 'back'>(1, { NONE: 'none', 'FRONT CW': 'front', 'BACK CCW': 'back' })

export const COMPARISON = enumeration<Comparison>(1, {
  NEVER: 'never',
  LESS: 'less',
  EQUAL: 'equal',
  LESS_EQUAL: 'less-equal',
  GREATER: 'greater',
  NOT_EQUAL: 'not-equal',
  GREATER_EQUAL: 'greater-equal',
  ALWAYS: 'always',
})

export const BLEND_FACTOR = enumeration<BlendFactor>(1, {
  ZERO: 'zero',
  ONE: 'one',
  SRC_COLOR: 'src',
  INV_SRC_COLOR: 'one-minus-src',
  SRC_ALPHA: 'src-alpha',
  INV_SRC_ALPHA: 'one-minus-src-alpha',
  DEST_ALPHA: 'dst-alpha',
  INV_DEST_ALPHA: 'one-minus-dst-alpha',
  DEST_COLOR: 'dst',
  INV_DEST_COLOR: 'one-minus-dst',
  SRC_ALPHA_SAT: 'src-alpha-saturated',
  '-12': undefined,
  '-13': undefined,
  BLEND_FACTOR: 'constant',
  INV_BLEND_FACTOR: 'one-minus-constant',
  SRC1_COLOR: 'src1',
  INV_SRC1_COLOR: 'one-minus-src1',
  SRC1_ALPHA: 'src1-alpha',
  INV_SRC1_ALPHA: 'one-minus-src1-alpha',
})

export const BLEND_OPERATION = enumeration<BlendOperation>(1, {
  ADD: 'add',
  SUBTRACT: 'subtract',
  REV_SUBTRACT: 'reverse-subtract',
  MIN: 'min',
  MAX: 'max',
})

export const STENCIL_OPERATION = enumeration<StencilOperation>(1, {
  KEEP: 'keep',
  ZERO: 'zero',
  REPLACE: 'replace',
  INCR_SAT: 'increment-clamp',
  DECR_SAT: 'decrement-clamp',
  INVERT: 'invert',
  INCR: 'increment-wrap',
  DECR: 'decrement-wrap',
})

export const ADDRESS_MODE = enumeration<AddressMode>(1, {
  WRAP: 'repeat',
  MIRROR: 'mirror-repeat',
  CLAMP: 'clamp-to-edge',
  BORDER: 'border',
  MIRROR_ONCE: 'mirror-once',
})

export type FilterStep = 'none' | 'nearest' | 'linear' | 'anisotropic'
export const FILTER_STEP = enumeration<FilterStep>(0, {
  NONE: 'none',
  POINT: 'nearest',
  LINEAR: 'linear',
  ANISOTROPIC: 'anisotropic',
})

export const NUMBER: StateType<number> = {
  words: [],
  numberOf: () => undefined,
  read: (value) => (typeof value === 'number' ? value : undefined),
}

/** Thirty-two bits, of which `-1` is all. */
export const MASK: StateType<number> = {
  ...NUMBER,
  read: (value) => (typeof value === 'number' ? value >>> 0 : undefined),
}

const CHANNEL_BITS: Record<string, number> = {
  red: 1,
  green: 2,
  blue: 4,
  alpha: 8,
  all: 15,
  none: 0,
  true: 15,
  false: 0,
}

export const CHANNELS: StateType<number> = {
  words: ['RED', 'GREEN', 'BLUE', 'ALPHA', 'ALL'],
  numberOf: (word) => (Object.hasOwn(CHANNEL_BITS, word) ? CHANNEL_BITS[word] : undefined),
  read: (value) => (typeof value === 'number' ? value & CHANNEL_BITS.all : undefined),
}

/** Four floats, or Direct3D 9's `0xAARRGGBB`. */
export const COLOR: StateType<number[]> = {
  ...NUMBER,
  read(value) {
    if (typeof value === 'number') return [16, 8, 0, 24].map((shift) => ((value >>> shift) & 0xff) / 0xff)
    return Array.isArray(value) && value.length === 4 ? value.map(Number) : undefined
  },
}

/** Collects the states whose values are known only when the application runs. */
export type Deferred = Note[]

export function readState<T>(
  checker: Checker,
  name: string,
  syntax: StateValueSyntax,
  type: StateType<T>,
  deferred: Deferred,
): T | undefined {
  const errorCount = checker.reporter.errorCount
  const value = evaluate(checker, name, syntax, type)
  if (value === undefined) {
    const message = `'${name}' must be a constant, since states are reflected when the file is compiled`
    if (checker.reporter.errorCount === errorCount) deferred.push({ message, where: syntax })
    return undefined
  }
  const read = type.read(value)
  if (read === undefined) checker.error('bad-state', `'${name}' cannot be ${JSON.stringify(value)}`, syntax)
  return read
}

function evaluate(
  checker: Checker,
  name: string,
  syntax: StateValueSyntax,
  type: StateType<unknown>,
): PlainValue | undefined {
  if (syntax.kind === 'compile' || syntax.kind === 'unsupported') return undefined
  if (syntax.kind === 'list') {
    const elements = syntax.elements.map((element) => evaluate(checker, name, element, type))
    return elements.every((element) => element !== undefined) ? elements : undefined
  }
  if (syntax.kind !== 'words') return plainValueOf(checker, checkExpression(checker, syntax))

  const values = syntax.words.map((word) => {
    const number = type.numberOf(normalize(word.text))
    if (number !== undefined) return number
    if (lookUpValue(checker, word) !== undefined) return plainValueOf(checker, checkExpression(checker, word))
    const choices = type.words.length === 0 ? '' : `; use one of ${type.words.join(', ')}`
    const advice = didYouMean(word.text.toUpperCase(), type.words) || choices
    return void checker.error('bad-state', `'${name}' cannot be '${word.text}'${advice}`, word)
  })
  if (values.length === 1 || values.includes(undefined)) return values.includes(undefined) ? undefined : values[0]
  return values.reduce<number>((bits, value) => bits | Number(value), 0)
}

/** They only ask for what every target does anyway. */
const HARMLESS_STATES = ['multisampleenable', 'multisampleantialias', 'antialiasedlineenable', 'independentblendenable']
const OFF = ['false', '0', 'solid', 'null', 'none', 'disable']

/** For a state that no target has: gives its name and its value as written, and warns unless it changes nothing. */
export function readOtherState(checker: Checker, state: StateSyntax, known: readonly string[]): [string, PlainValue] {
  const { name, index, values } = state
  const plain = values.map((value) => {
    if (value.kind === 'words') return value.words.map(({ text }) => text).join(' | ')
    return checker.attempt(() => evaluate(checker, name.text, value, NUMBER)) ?? ''
  })
  const value = plain.length === 1 ? plain[0] : plain
  if (!HARMLESS_STATES.includes(normalize(name.text)) && !OFF.includes(String(value).toLowerCase())) {
    const advice = didYouMean(name.text, known) || ": it is reflected under 'other', for the application to apply"
    checker.warn('ignored-state', `no target has the state '${name.text}'${advice}`, name)
  }
  return [index?.kind === 'integer' ? `${name.text}[${index.value}]` : name.text, value]
}
