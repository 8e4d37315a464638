import { execFileSync, execSync, spawnSync } from 'node:child_process'
import { mkdirSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Workspace } from './workspace.ts'

/** The version that speed is compared with. */
export const RELEASE = { version: '0.1.0', commit: 'cec3f3c', packageName: 'unplugin-hlsl-release' }

const LARGEST_ARCHIVE = 2 ** 28

/** Builds it into the generated app, from this repository's history. False in a clone that lacks the commit. */
export function installRelease({ root }: Workspace): boolean {
  const archive = spawnSync('git', ['archive', RELEASE.commit], { maxBuffer: LARGEST_ARCHIVE })
  if (archive.status !== 0) return false
  const folder = join(root, 'node_modules', RELEASE.packageName)
  mkdirSync(folder)
  execFileSync('tar', ['-x', '-f', '-'], { cwd: folder, input: archive.stdout })
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction')
  execSync('npm run --silent build -- --no-types', { cwd: folder })
  return true
}
