import type { CompileOptions, GlslangOptions, Reflection } from '@unplugin-hlsl/core/api'

/** A mistake in the command line, or a file that cannot be written. */
export class CommandError extends Error {}

/** As glslang's. */
export const STATUS = { success: 0, badCommand: 1, badShader: 2 }

/** As a file's name, it is standard input or standard output. */
export const STANDARD_STREAM = '-'

export interface Terminal {
  readInput(): Uint8Array
  print(contents: string | Uint8Array): void
  printError(contents: string | Uint8Array): void
}

export type Report = 'help' | 'version' | 'tree' | 'listing' | 'database' | 'reflection'

/** What the flags of every tool set. */
export interface Settings {
  files: string[]
  /** Those that a flag sets directly. */
  options: CompileOptions
  includeDirs: string[]
  /** A macro that was taken back has no text. */
  macros: Map<string, string | undefined>
  reports: Set<Report>
  outputDir?: string
}

export function emptySettings(): Settings {
  return { files: [], options: {}, includeDirs: [], macros: new Map(), reports: new Set() }
}

export type Format =
  | { kind: 'binary' | 'hex' | 'assembly' | 'wgsl' | 'glsl' }
  /** A C header, with an array of this name. */
  | { kind: 'words' | 'bytes'; name: string }

export interface Output {
  path: string
  format: Format
}

/** What is to be done, whichever tool's flags asked for it. */
export interface Command extends Pick<Settings, 'files' | 'includeDirs' | 'reports'> {
  optionsFor(file: string): CompileOptions & GlslangOptions
  /** The first is the target of the file's rule in the depfile. */
  outputsFor(file: string, reflection: Reflection): Output[]
  /** Where the preprocessed source goes, if nothing else is wanted. */
  preprocessTo?: string
  depfile?: string
  /** Takes the errors and warnings, in place of standard error. */
  messageFile?: string
  /** Warnings about the flags, which no flag makes errors. */
  notesFor?(reflections: Reflection[]): string[]
}

/** Refuses the first of the combinations of flags that was made. */
export function refuseMistakes(mistakes: [isMade: unknown, message: string][]): void {
  const mistake = mistakes.find(([isMade]) => isMade)
  if (mistake) throw new CommandError(mistake[1])
}
