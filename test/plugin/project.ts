import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished, vi } from 'vitest'

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url))

/** Node's own loader, so that the built package runs as it does for users and not through Vitest's transforms. */
export const load = createRequire(import.meta.url)

/** A compute shader whose reflection shows which `SIZE` it saw. */
export function sized(prelude = '#include "size.hlsli"') {
  return `${prelude}
RWStructuredBuffer<uint> results : register(u0);
[numthreads(SIZE, 1, 1)] void main(uint3 id : SV_DispatchThreadID) { results[id.x] = SIZE; }
`
}

export const size = (value: number) => `#define SIZE ${value}\n`

/** An include with an error at 2:28. */
export const BROKEN = '#define SIZE 1\nstatic const float value = oops;\n'

/** An include with a warning on line 2. */
export const TRUNCATING = '#define SIZE firstTwo.x\nstatic const int2 firstTwo = int4(1, 2, 3, 4);\n'

export const MESH = `cbuffer Material : register(b0) { float4 tint; };
float4 VSMain(float3 position : POSITION) : SV_Position { return float4(position, 1); }
float4 PSMain() : SV_Target { return tint; }
`

export function eventually<T>(check: () => T | Promise<T>) {
  return vi.waitFor(check, { timeout: 30_000, interval: 50 })
}

type Files = Record<string, string | Uint8Array>

/** An app in a temporary folder, which goes when the test ends. */
export class Project {
  /** Holds the app's folder, and files that are outside the app. */
  readonly parent = realpathSync(mkdtempSync(join(tmpdir(), 'hlsl-')))
  root = join(this.parent, 'app')
  private events: { file: string; cached: boolean }[] = []

  constructor(files: Files) {
    onTestFinished(() => rmSync(this.parent, { recursive: true, force: true, maxRetries: 5 }))
    this.write({ 'package.json': '{ "type": "module" }', ...files })
  }

  readonly onCompile = (event: { file: string; cached: boolean }) => void this.events.push(event)

  path(name: string) {
    return join(this.root, name)
  }

  read(name: string) {
    return readFileSync(this.path(name), 'utf8')
  }

  write(files: Files) {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true })
      writeFileSync(this.path(name), contents)
    }
  }

  /** Makes `unplugin-hlsl` and the named development dependencies importable from the app. */
  link(...packages: string[]) {
    return this.linkAll(['unplugin-hlsl', ...packages])
  }

  /** Gives the app a copy of the built package, for tools that treat a link as the app's own code. */
  install() {
    const { files, dependencies } = load('unplugin-hlsl/package.json')
    for (const name of ['package.json', ...files]) {
      cpSync(join(REPOSITORY, name), this.path(`node_modules/unplugin-hlsl/${name}`), { recursive: true })
    }
    return this.linkAll(Object.keys(dependencies))
  }

  private linkAll(packages: string[]) {
    for (const name of packages) {
      const link = this.path(`node_modules/${name}`)
      mkdirSync(dirname(link), { recursive: true })
      symlinkSync(name === 'unplugin-hlsl' ? REPOSITORY : join(REPOSITORY, 'node_modules', name), link, 'junction')
    }
    return this
  }

  moveTo(folder: string) {
    const root = join(this.parent, folder)
    mkdirSync(dirname(root), { recursive: true })
    renameSync(this.root, root)
    this.root = root
  }

  /** The names of the shaders that were compiled, and not found in the cache, since the last call. */
  takeCompiled() {
    const compiled = this.events.filter((event) => !event.cached).map((event) => basename(event.file))
    this.events = []
    return compiled.sort()
  }
}
