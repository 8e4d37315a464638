import type { CatalogEntry } from '../../ir/spirv-catalog.ts'
import { CAPABILITIES } from './numbers.generated.ts'

export type Capability = keyof typeof CAPABILITIES

/** The capabilities, extensions and execution modes that a module has been found to need. */
export class Features {
  readonly capabilities: Set<Capability>
  /** Those that only inline SPIR-V asks for, with their numbers. */
  readonly otherCapabilities: Map<string, number>
  readonly extensions: Set<string>
  readonly modes = new Map<string, readonly number[]>()
  private readonly minor: number

  /** The entry points of one module share all but their modes. */
  constructor(minor: number, shared?: Features) {
    this.capabilities = shared?.capabilities ?? new Set()
    this.otherCapabilities = shared?.otherCapabilities ?? new Map()
    this.extensions = shared?.extensions ?? new Set()
    this.minor = minor
  }

  has(name: string): boolean {
    return this.capabilities.has(name as Capability) || this.otherCapabilities.has(name)
  }

  requireEntry({ name, number, minor, extension }: CatalogEntry): void {
    if (Object.hasOwn(CAPABILITIES, name)) return this.require(name as Capability)
    this.otherCapabilities.set(name, number)
    if (extension !== undefined && this.minor < minor) this.extensions.add(extension)
  }

  /** Adds its extension too, unless this version of SPIR-V has taken that in. */
  require(capability: Capability): void {
    if (this.capabilities.has(capability)) return
    this.capabilities.add(capability)
    const row: readonly [number, string?, number?] = CAPABILITIES[capability]
    if (row[1] !== undefined && this.minor < (row[2] ?? Infinity)) this.extensions.add(row[1])
  }
}
