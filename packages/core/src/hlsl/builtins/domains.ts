/** The sets of scalars that intrinsics work on. */
import { BOOL, concrete, DOUBLE, FLOAT, FLOAT16, INT, INT16, type NumericType, UINT } from '../types/numeric.ts'

export interface Domain {
  /** Completes "where T holds …". */
  readonly description: string
  /** The scalar that a call works in, given the common scalar of its arguments, which may be literal. */
  choose(scalar: NumericType): NumericType | undefined
}

export const ANYTHING: Domain = { description: 'numbers or bools', choose: concrete }

export const NUMBERS: Domain = {
  description: 'numbers',
  choose: (scalar) => (scalar === BOOL ? INT : concrete(scalar)),
}

export const FLOATS: Domain = {
  description: 'floats',
  choose: (scalar) => (scalar.class === 'float' ? concrete(scalar) : FLOAT),
}

/** For operations that no GPU has for doubles. */
export const SHORT_FLOATS: Domain = {
  description: 'floats',
  choose: (scalar) => (scalar.class === 'float' && scalar !== DOUBLE ? concrete(scalar) : FLOAT),
}

export const INTEGERS: Domain = {
  description: 'integers',
  choose: (scalar) => (scalar.isInteger ? concrete(scalar) : UINT),
}

/** A conversion before a reinterpretation would change the very bits that are asked for, so these two make none. */
export const BITS_32: Domain = {
  description: '32-bit numbers',
  choose: (scalar) => (scalar.bits === 32 ? NUMBERS.choose(scalar) : undefined),
}

export const BITS_16: Domain = {
  description: '16-bit numbers',
  choose(scalar) {
    if (scalar.isLiteral) return scalar.class === 'float' ? FLOAT16 : INT16
    return scalar.bits === 16 ? scalar : undefined
  },
}
