import { createRequire } from 'node:module'
import { basename, isAbsolute } from 'node:path'
import type Picomatch from 'picomatch'
import { portablePath } from '../cache/include-trace.ts'
import type { FilePattern, PluginOptions } from './options.ts'

type FileTest = (file: string) => boolean

/** Whether a file, given by its absolute path, is a shader. */
export function createFileFilter({ include = /\.hlsl$/i, exclude = [] }: PluginOptions, root: string): FileTest {
  const included = testsOf(include, root)
  const excluded = testsOf(exclude, root)
  return (path) => {
    const file = path.replaceAll('\\', '/')
    return included.some((test) => test(file)) && !excluded.some((test) => test(file))
  }
}

function testsOf(patterns: FilePattern, root: string): FileTest[] {
  return [patterns].flat().map((pattern) => {
    // Unlike `test`, `search` keeps no state in a global RegExp.
    return typeof pattern === 'string' ? globTest(pattern, root) : (file) => file.search(pattern) !== -1
  })
}

function globTest(glob: string, root: string): FileTest {
  // Most projects give no glob, and need not wait for this to load.
  const picomatch: typeof Picomatch = createRequire(import.meta.filename)('picomatch')
  const matches = picomatch(isAbsolute(glob) ? glob.replaceAll('\\', '/') : glob, { dot: true })
  if (!glob.includes('/')) return (file) => matches(basename(file))
  if (glob.startsWith('**') || isAbsolute(glob)) return (file) => matches(file)
  return (file) => matches(portablePath(file, root))
}
