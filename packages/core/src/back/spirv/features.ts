import { CAPABILITIES } from './numbers.generated.ts'

export type Capability = keyof typeof CAPABILITIES

/** The capabilities, extensions and execution modes that a module has been found to need. */
export class Features {
  readonly capabilities: Set<Capability>
  readonly extensions: Set<string>
  readonly modes = new Map<string, readonly number[]>()
  private readonly minor: number

  /** The entry points of one module share all but their modes. */
  constructor(minor: number, shared?: Features) {
    this.capabilities = shared?.capabilities ?? new Set()
    this.extensions = shared?.extensions ?? new Set()
    this.minor = minor
  }

  /** Adds its extension too, unless this version of SPIR-V has taken that in. */
  require(capability: Capability): void {
    if (this.capabilities.has(capability)) return
    this.capabilities.add(capability)
    const row: readonly [number, string?, number?] = CAPABILITIES[capability]
    if (row[1] !== undefined && this.minor < (row[2] ?? Infinity)) this.extensions.add(row[1])
  }
}
