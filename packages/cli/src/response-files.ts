/** `@FILE` stands for the arguments that the file holds. */
import { CompileError } from '@unplugin-hlsl/core/api'
import { readSourceIfPresent } from '@unplugin-hlsl/host'
import { CommandError } from './command.ts'

export interface Arguments {
  args: string[]
  /** The response files that were read. */
  files: string[]
}

/** A comment line, or an argument. A backslash escapes only a quote, so that Windows paths need no care. */
const TOKEN = /^[ \t]*#.*|(?:"(?:\\"|[^"])*"|\\"|\S)+/gm

function splitArguments(text: string): string[] {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !/^\s*#/.test(token))
  return tokens.map((token) => token.replaceAll(/\\"|"/g, (quote) => quote.slice(1)))
}

function read(path: string): string | undefined {
  try {
    return readSourceIfPresent(path)
  } catch (error) {
    throw error instanceof CompileError ? new CommandError(`${path}: ${error.diagnostics[0].message}`) : error
  }
}

/** Where there is no such file, the argument stays: it may be a path such as `@scope/lit.hlsl`. */
export function expandResponseFiles(args: readonly string[]): Arguments {
  const files: string[] = []
  const expand = (argument: string, open: string[]): string[] => {
    const path = argument.slice(1)
    const text = argument.startsWith('@') ? read(path) : undefined
    if (text === undefined) return [argument]
    if (open.includes(path)) throw new CommandError(`the response file ${path} names itself`)
    files.push(path)
    return splitArguments(text).flatMap((inner) => expand(inner, [...open, path]))
  }
  return { args: args.flatMap((argument) => expand(argument, [])), files }
}
