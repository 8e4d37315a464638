/** A standard source map, from the lines of WGSL or GLSL to those of the HLSL. */
export interface SourceMap {
  version: 3
  /** Relative paths. */
  sources: string[]
  sourcesContent: string[]
  names: string[]
  mappings: string
  /**
   * The mappings again, for an app that ships no decoder: `file:line:column` for each line of the text, or nothing
   * where the line is the compiler's own. Lines and columns count from 1.
   */
  x_places: string[]
}

/** What the option `sourceMap` adds to a shader. */
export interface SourceMaps {
  /** The file and the entry point, as in `src/water.hlsl:PSMain`. */
  label: string
  wgsl?: SourceMap
  glsl?: SourceMap
}
