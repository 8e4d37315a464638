import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

/** The server of the package that an import beside this shader would find, so that it agrees with the build. */
export function findServer(shader: string): string | undefined {
  let manifest: string
  try {
    manifest = createRequire(shader).resolve('unplugin-hlsl/package.json')
  } catch {
    return undefined
  }
  const { bin }: { bin?: Record<string, string> } = JSON.parse(readFileSync(manifest, 'utf8'))
  const program = bin?.['hlsl-language-server']
  return program === undefined ? undefined : join(dirname(manifest), program)
}
