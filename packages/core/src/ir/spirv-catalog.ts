/** All that inline SPIR-V can name by number. A table is read only once a shader asks about it. */
import { CATALOG_ROWS } from './spirv-catalog.generated.ts'

export type CatalogKind = keyof typeof CATALOG_ROWS

export interface CatalogEntry {
  readonly number: number
  /** An opcode has no name here, but `r` if it gives a value. */
  readonly name: string
  /** It needs any one of these. */
  readonly capabilities: readonly number[]
  /** The minor version of SPIR-V that has it without `extension`; `Infinity` if none has. */
  readonly minor: number
  readonly extension: string | undefined
}

const tables: Partial<Record<CatalogKind, Map<number | string, CatalogEntry>>> = {}

/** By number or by name. Undefined for what is not Vulkan's, or is newer than this compiler. */
export function findInCatalog(kind: CatalogKind, key: number | string): CatalogEntry | undefined {
  return (tables[kind] ??= readTable(CATALOG_ROWS[kind])).get(key)
}

/** Whether a number that the catalog lacks is in the range that SPIR-V gives out to extensions. */
export function mayBeOfExtension(number: number): boolean {
  return number >= 4096 && number <= 0xffff
}

function readTable(rows: string): Map<number | string, CatalogEntry> {
  const table = new Map<number | string, CatalogEntry>()
  for (const row of rows.trim().split(/\s/)) {
    const [number, name = '', capabilities, minor, extension] = row.split(',')
    const entry: CatalogEntry = {
      number: Number(number),
      name,
      capabilities: capabilities ? capabilities.split('/').map(Number) : [],
      minor: minor ? Number(minor) : extension ? Infinity : 0,
      extension: extension && `SPV_${extension}`,
    }
    table.set(entry.number, entry).set(name, entry)
  }
  return table
}
