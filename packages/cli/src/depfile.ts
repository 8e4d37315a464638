/** Rules in the syntax of GNU Make, which Ninja and CMake read too. */
import { sep } from 'node:path'
import { CommandError } from './command.ts'

/** Make reads a line twice, and a semicolon must survive both readings. */
const ESCAPES: Record<string, string | undefined> = { ';': '\\\\\\;' }

/** A backslash counts only before a character that needs one, or at the end. A drive's colon needs none. */
const SPECIAL_IN_TARGET = /(\\*)([ #;%[]|(?<!^[A-Za-z]):|(?<=^[A-Za-z]):(?!\/)|$)/g
const SPECIAL_IN_PREREQUISITE = /(\\*)([ \t#;*?|[]|(?<!^[A-Za-z]):|(?<=^[A-Za-z]):(?!\/)|$)/g

function escaped(path: string, special: RegExp): string {
  const escape = (_: string, backslashes: string, character: string): string =>
    backslashes.repeat(2) + (character && (ESCAPES[character] ?? `\\${character}`))
  const text = path.replaceAll(sep, '/').replaceAll('$', '$$$$').replace(special, escape)
  // No backslash hides an equals sign, but a function's result is not searched for one.
  return text.replaceAll('=', '$$(strip =)')
}

export function makeRule(target: string, prerequisites: string[]): string {
  const unspeakable = /[\t\r\n]/.test(target) ? target : prerequisites.find((path) => /[\r\n]/.test(path))
  if (unspeakable !== undefined) throw new CommandError(`a depfile cannot name ${JSON.stringify(unspeakable)}`)
  const left = escaped(target, SPECIAL_IN_TARGET)
  return `${left}: ${prerequisites.map((path) => escaped(path, SPECIAL_IN_PREREQUISITE)).join(' ')}\n`
}
