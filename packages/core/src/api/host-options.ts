/** The keys that the compiler takes from this package's own hosts. They are not public options. */
export interface HostOptions {
  /** The compiler sets a name to true once the shader asks about that macro, whether it is defined or not. */
  watchedMacros?: Map<string, boolean>
  /** The folder at which the paths of source maps start. Else the shader's own. */
  sourceRoot?: string
}
