/** A file that the compiler has cut into tokens. What else it holds is the compiler's own. */
export interface ScannedSource {
  readonly source: string
  /** Its memory grows with this and with the length of `source`. */
  readonly tokenCount: number
}

/**
 * Where the compiler may keep scanned files between compiles, by file name. A `Map` will do. An entry is used only
 * for the very text that it was made from, so the store never changes a result and may drop anything at any time.
 */
export interface ScannedSources {
  get(fileName: string): ScannedSource | undefined
  set(fileName: string, scanned: ScannedSource): void
}
