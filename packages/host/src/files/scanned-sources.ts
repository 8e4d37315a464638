import type { ScannedSource, ScannedSources } from '@unplugin-hlsl/core/api'

const BYTES_PER_TOKEN = 32
const BYTES_PER_CHARACTER = 2
const BYTES_PER_FILE = 1024

function sizeOf({ source, tokenCount }: ScannedSource): number {
  return BYTES_PER_FILE + source.length * BYTES_PER_CHARACTER + tokenCount * BYTES_PER_TOKEN
}

/** Keeps the files that were used last, up to about `mostBytes` of memory. */
export class RecentSources implements ScannedSources {
  /** In order of their last use. */
  private readonly entries = new Map<string, ScannedSource>()
  private readonly mostBytes: number
  private bytes = 0

  constructor(mostBytes: number) {
    this.mostBytes = mostBytes
  }

  get(fileName: string): ScannedSource | undefined {
    const scanned = this.entries.get(fileName)
    if (scanned !== undefined) this.set(fileName, scanned)
    return scanned
  }

  set(fileName: string, scanned: ScannedSource): void {
    this.delete(fileName)
    if (sizeOf(scanned) > this.mostBytes) return
    this.entries.set(fileName, scanned)
    this.bytes += sizeOf(scanned)
    while (this.bytes > this.mostBytes) this.delete(this.entries.keys().next().value!)
  }

  private delete(fileName: string): void {
    const scanned = this.entries.get(fileName)
    if (scanned !== undefined) this.bytes -= sizeOf(scanned)
    this.entries.delete(fileName)
  }
}

/** One for the process, since the compiler checks each entry against the text that it is about to read. */
export const scannedSources = new RecentSources(32 * 1024 * 1024)
