import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { buildSync } from 'esbuild'
import { dependencies } from '../package.json'
import { LIBRARY_FOLDER, libraryFiles } from './app/library.ts'
import { INCLUDE_FOLDER, shaderName, shaderText } from './app/shaders.ts'
import type { Probes } from './probes/index.ts'

export const SHADER_COUNT = 1_000

const LINKED_PACKAGES = [...Object.keys(dependencies), 'vite', 'vscode-languageserver', 'webgpu']
const PROBE_FILE = 'probe.js'
const PROBE_TIMEOUT_MS = 180_000

/** The generated app in a temporary folder, with its own copy of the built package, which a rebuild cannot disturb. */
export class Workspace {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'hlsl-bench-')))
  readonly installed = join(this.root, 'node_modules/unplugin-hlsl')

  constructor(packageFiles: string[]) {
    for (const name of packageFiles) cpSync(name, join(this.installed, name), { recursive: true })
    for (const name of LINKED_PACKAGES) {
      symlinkSync(resolve('node_modules', name), join(this.root, 'node_modules', name), 'junction')
    }
    writeFileSync(join(this.root, 'package.json'), '{ "type": "module" }')
    cpSync(join('bench/app', INCLUDE_FOLDER), join(this.root, INCLUDE_FOLDER), { recursive: true })
    mkdirSync(join(this.root, 'shaders'))
    for (let i = 0; i < SHADER_COUNT; i++) writeFileSync(join(this.root, 'shaders', shaderName(i)), shaderText(i))
    mkdirSync(join(this.root, LIBRARY_FOLDER))
    for (const [path, text] of libraryFiles()) writeFileSync(join(this.root, path), text)
    buildSync({
      entryPoints: ['bench/probes/index.ts'],
      outfile: join(this.root, PROBE_FILE),
      bundle: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
    })
  }

  /** Runs one measurement in a new process, so that none inherits another's heap or optimised code. */
  probe<Name extends keyof Probes>(name: Name, ...args: Parameters<Probes[Name]>): Awaited<ReturnType<Probes[Name]>> {
    const { status, signal, stdout, stderr } = spawnSync(process.execPath, [PROBE_FILE, name, JSON.stringify(args)], {
      cwd: this.root,
      encoding: 'utf8',
      timeout: PROBE_TIMEOUT_MS,
    })
    if (status !== 0) throw new Error(`${name}(${args.join(', ')}) ended with ${signal ?? status}\n${stderr}`)
    return JSON.parse(stdout)
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true })
  }
}
