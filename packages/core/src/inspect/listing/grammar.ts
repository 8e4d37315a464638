import { GLSLANG_SPELLINGS } from './spellings.ts'
import { MASK_KINDS, TABLES } from './tables.generated.ts'

/**
 * An instruction, or a value of an enumeration, with the operands that follow it: `t` result type, `r` result, `i` id,
 * `n` number, `s` string, `extended`, `operation`, `case`, `member`, or an enumeration's name. `*` repeats to the end.
 */
export interface GrammarRow {
  name: string
  operands: string[]
}

const parsedTables = new Map<string, Map<number, GrammarRow>>()

function words(text: string): string[] {
  return text.match(/\S+/g) ?? []
}

function parseTable(kind: string): Map<number, GrammarRow> {
  const rows = new Map<number, GrammarRow>()
  for (const row of words(TABLES[kind] ?? '')) {
    const [value, name, ...operands] = row.split(',')
    rows.set(Number(value), { name, operands })
  }
  return rows
}

/** `kind` is `Op`, an enumeration such as `Capability`, or an extended instruction set. */
export function lookUpAsSpecified(kind: string, value: number): GrammarRow | undefined {
  if (!Object.hasOwn(TABLES, kind)) return undefined
  let table = parsedTables.get(kind)
  if (table === undefined) parsedTables.set(kind, (table = parseTable(kind)))
  return table.get(value)
}

/** With the name that glslang prints. */
export function lookUp(kind: string, value: number): GrammarRow | undefined {
  const row = lookUpAsSpecified(kind, value)
  const name = row && GLSLANG_SPELLINGS[kind]?.[row.name]
  return name === undefined ? row : { ...row!, name }
}

let maskKinds: Set<string> | undefined

export function isMask(kind: string): boolean {
  maskKinds ??= new Set(words(MASK_KINDS))
  return maskKinds.has(kind)
}
