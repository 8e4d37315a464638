// Ask for it first: `describeWith(['glslangValidator'], …)`.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { programPath } from './programs.ts'

/** Compiles a source with glslang, and returns the module with what glslang printed. */
export function runGlslang(source: string, flags: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'glslang-'))
  try {
    const output = join(folder, 'out.spv')
    writeFileSync(join(folder, 'shader'), source)
    const args = ['-V', '--quiet', ...flags, '-o', output, 'shader']
    const run = spawnSync(programPath('glslangValidator'), args, { cwd: folder, encoding: 'utf8' })
    if (run.status !== 0) throw new Error(`glslang: ${run.stdout}${run.stderr}`)
    return { spirv: new Uint32Array(Uint8Array.from(readFileSync(output)).buffer), printed: run.stdout }
  } finally {
    rmSync(folder, { recursive: true })
  }
}
