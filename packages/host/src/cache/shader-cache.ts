import type { IncludeResolver } from '@unplugin-hlsl/core/api'
import { portablePath } from '../files/include-paths.ts'
import type { ShaderFiles } from '../files/shader-files.ts'
import { BUILD_ID } from './build-id.ts'
import type { DiskStore } from './disk-store.ts'
import { nameFiles, numberFiles, parseEntry, serializeEntry, type CacheEntry, type ShaderOutput } from './entry.ts'
import { Fingerprints } from './fingerprints.ts'
import { hashText } from './hash.ts'
import { IncludeTrace } from './include-trace.ts'

/**
 * Compiled shaders, in memory and on disk.
 *
 * Which files a shader includes is known only once it has been compiled. So the key covers the build, the options and
 * the shader's own text, and finds the latest entry; that entry's requests are then replayed to check the includes.
 * An entry that a change of includes displaces is kept under a key of its own, for when the change is undone.
 */
export class ShaderCache {
  /** One entry for each module, so that editing never grows it. */
  private readonly memory = new Map<string, { key: string; entry: CacheEntry }>()
  private readonly root: string
  private readonly fingerprints: Fingerprints
  private readonly disk: DiskStore | undefined

  constructor(root: string, disk: DiskStore | undefined) {
    this.root = root
    this.fingerprints = new Fingerprints(root)
    this.disk = disk
  }

  /** `settings` spells out everything besides the files that the output depends on. */
  find(files: ShaderFiles, settings: string): ShaderOutput | undefined {
    const { module, key } = this.keysOf(files, settings)
    const latest = this.latest(module, key)
    if (latest === undefined) return undefined

    const trace = new IncludeTrace(files, this.fingerprints)
    trace.replay(latest.requests)
    const entry = trace.answers === latest.answers ? latest : this.read(displacedKey(key, trace))
    if (entry === undefined) return undefined
    this.memory.set(module, { key, entry })
    return { code: entry.code, declarations: entry.declarations, warnings: nameFiles(entry.warnings, trace.fileNames) }
  }

  /** Stores what `build` returns. It must read every include through the resolver that it is given. */
  add(files: ShaderFiles, settings: string, build: (resolveInclude: IncludeResolver) => ShaderOutput): ShaderOutput {
    const trace = new IncludeTrace(files, this.fingerprints)
    const output = build(trace.resolveInclude)
    const warnings = numberFiles(output.warnings, trace.fileNames)
    const entry = { ...output, warnings, requests: trace.requests, answers: trace.answers }

    const { module, key } = this.keysOf(files, settings)
    const displaced = this.latest(module, key)
    if (displaced !== undefined) this.disk?.write(displacedKey(key, displaced), serializeEntry(displaced))
    this.disk?.write(key, serializeEntry(entry))
    this.memory.set(module, { key, entry })
    return output
  }

  private keysOf(files: ShaderFiles, settings: string): { module: string; key: string } {
    const module = `${portablePath(files.fileName, this.root)}\0${settings}`
    return { module, key: hashText(`${BUILD_ID}\0${module}\0${files.source}`) }
  }

  private latest(module: string, key: string): CacheEntry | undefined {
    const remembered = this.memory.get(module)
    return remembered?.key === key ? remembered.entry : this.read(key)
  }

  private read(key: string): CacheEntry | undefined {
    const text = this.disk?.read(key)
    return text === undefined ? undefined : parseEntry(text)
  }
}

function displacedKey(key: string, { requests, answers }: Pick<CacheEntry, 'requests' | 'answers'>): string {
  return hashText(key + JSON.stringify(requests) + answers)
}
