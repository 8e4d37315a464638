import { CompileError, type IncludedFile, type IncludeResolver } from '@unplugin-hlsl/core/api'
import type { ShaderFiles } from '../files/shader-files.ts'
import type { Fingerprints } from './fingerprints.ts'

/** An `#include`: its path, the number of the file that holds it (0 is the shader), and whether it has `<>`. */
export type IncludeRequest = [path: string, from: number, system: boolean]

/**
 * What a compilation asked of the file system, and what it was told. The compiler is pure, so a result holds as long
 * as the same requests get the same answers. Asking again notices an edit, a deletion and a shadowing file alike.
 */
export class IncludeTrace {
  readonly requests: IncludeRequest[] = []
  /** For each request: the hash of a new file, the number of a known one, or `none`. */
  answers = ''
  /** The shader, then its includes in order of first use. */
  readonly fileNames: string[]
  readonly resolveInclude: IncludeResolver = this.ask.bind(this)
  private readonly numbers = new Map<string, number>()
  /** The variants of an import repeat each other's requests. */
  private readonly asked = new Map<string, IncludedFile | undefined>()
  private readonly files: ShaderFiles
  private readonly fingerprints: Fingerprints

  constructor(files: ShaderFiles, fingerprints: Fingerprints) {
    this.files = files
    this.fingerprints = fingerprints
    this.fileNames = [files.fileName]
    this.numbers.set(files.fileName, 0)
  }

  private ask(path: string, from: string, system: boolean): IncludedFile | undefined {
    const key = `${system}\0${from}\0${path}`
    if (!this.asked.has(key)) this.asked.set(key, this.record(path, from, system))
    return this.asked.get(key)
  }

  private record(path: string, from: string, system: boolean): IncludedFile | undefined {
    const file = this.files.resolveInclude(path, from, system)
    this.requests.push([path, this.numbers.get(from) ?? 0, system])
    this.answers += file === undefined ? 'none,' : `${this.identify(file)},`
    return file
  }

  replay(requests: IncludeRequest[]): void {
    try {
      for (const [path, from, system] of requests) {
        if (from >= this.fileNames.length) return
        this.record(path, this.fileNames[from], system)
      }
    } catch (error) {
      // A file that cannot be read is a miss, since the shader may no longer include it.
      if (!(error instanceof CompileError)) throw error
    }
  }

  private identify(file: IncludedFile): string | number {
    const number = this.numbers.get(file.fileName)
    if (number !== undefined) return number
    this.numbers.set(file.fileName, this.fileNames.push(file.fileName) - 1)
    return this.fingerprints.of(file)
  }
}
