// Runs WGSL on naga, Firefox's compiler, through Deno. Ask for it first: `needs(context, 'deno', 'dawn')`.
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { programPath } from './programs.ts'

export interface NagaJob {
  /** A compute shader whose one resource is a storage buffer at binding 0. */
  code: string
  /** The first words of that buffer. */
  words: number[]
  constants?: Record<number, number>
}

/** Gives the final words of each job's buffer, or the message with which it was refused. */
export function runOnNaga(jobs: NagaJob[]): (number[] | string)[] {
  const worker = fileURLToPath(new URL('naga-worker.ts', import.meta.url))
  const flags = ['--unstable-webgpu', '--no-config', '--node-modules-dir=manual']
  const output = execFileSync(programPath('deno'), ['run', ...flags, worker], {
    input: JSON.stringify(jobs),
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...process.env, VK_ICD_FILENAMES: programPath('dawn'), DENO_NO_UPDATE_CHECK: '1', NO_COLOR: '1' },
  })
  return JSON.parse(output)
}
