/** Reads the arguments of attributes, refusing those of the wrong count, type or range. */
import type { Reporter } from '../../../diagnostics/reporter.ts'
import { didYouMean } from '../../../diagnostics/suggest.ts'
import type { Attribute } from '../../../hlsl/types/types.ts'

const HIGHEST_LITERAL = 0x7fffffff

export function requireArgumentCount(reporter: Reporter, attribute: Attribute, count: number): void {
  if (attribute.arguments.length === count) return
  const wanted = count === 1 ? '1 argument' : `${count} arguments`
  reporter.fail('bad-attribute', `'${attribute.name}' takes ${wanted}, not ${attribute.arguments.length}`, attribute)
}

export function integerAt(
  reporter: Reporter,
  attribute: Attribute,
  index: number,
  lowest: number,
  highest = HIGHEST_LITERAL,
): number {
  const value = attribute.arguments[index]
  if (typeof value === 'number' && Number.isInteger(value) && value >= lowest && value <= highest) return value
  const range = highest === HIGHEST_LITERAL ? `of ${lowest} or more` : `from ${lowest} to ${highest}`
  return reporter.fail(
    'bad-attribute',
    `'${attribute.name}' needs a constant integer ${range}, not '${value}'`,
    attribute,
  )
}

export function integerArgument(reporter: Reporter, attribute: Attribute, lowest: number, highest?: number): number {
  requireArgumentCount(reporter, attribute, 1)
  return integerAt(reporter, attribute, 0, lowest, highest)
}

export function stringArgument(reporter: Reporter, attribute: Attribute): string {
  requireArgumentCount(reporter, attribute, 1)
  const [value] = attribute.arguments
  if (typeof value === 'string') return value
  return reporter.fail('bad-attribute', `'${attribute.name}' needs a string, not '${value}'`, attribute)
}

/** The meaning of a string argument, in any letter case. The keys of `choices` are in lower case. */
export function chosenArgument<T>(reporter: Reporter, attribute: Attribute, choices: Record<string, T>): T {
  const text = stringArgument(reporter, attribute)
  const key = text.toLowerCase()
  if (Object.hasOwn(choices, key)) return choices[key]
  const names = Object.keys(choices)
  const advice = didYouMean(text, names) || `; use one of ${quotedList(names)}`
  return reporter.fail('bad-attribute', `'${attribute.name}' cannot be '${text}'${advice}`, attribute)
}

export function quotedList(names: readonly string[]): string {
  return names.map((name) => `'${name}'`).join(', ')
}
