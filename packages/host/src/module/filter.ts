import { createRequire } from 'node:module'
import { basename, isAbsolute } from 'node:path'
import type Picomatch from 'picomatch'
import { portablePath } from '../files/include-paths.ts'
import type { FilePattern, PluginOptions } from './options.ts'

const SHADERS = /\.(hlsl|fx)$/i

type FileTest = (file: string) => boolean

/** Whether a file, given by its absolute path, is a shader. */
export function createFileFilter({ include = SHADERS, exclude = [] }: PluginOptions, root: string): FileTest {
  const included = testsOf(include, root)
  const excluded = testsOf(exclude, root)
  return (path) => {
    const file = path.replaceAll('\\', '/')
    return included.some((test) => test(file)) && !excluded.some((test) => test(file))
  }
}

/** For a host that takes only one expression. It matches every shader, with or without a query, and few other files. */
export function roughFilter({ include = SHADERS }: PluginOptions): RegExp {
  const sources = [include].flat().map((pattern) => {
    const isGlob = typeof pattern === 'string'
    const { source } = isGlob ? loadPicomatch().makeRe(`**/${basename(pattern)}`, { dot: true }) : pattern
    return `(?:${source.replace(/(?<!\\)\$/g, '(?:\\?.*)?$')})`
  })
  return new RegExp(sources.join('|'), 'i')
}

/** Most projects give no glob, and need not wait for this to load. */
function loadPicomatch(): typeof Picomatch {
  return createRequire(import.meta.filename)('picomatch')
}

function testsOf(patterns: FilePattern, root: string): FileTest[] {
  return [patterns].flat().map((pattern) => {
    // Unlike `test`, `search` keeps no state in a global RegExp.
    return typeof pattern === 'string' ? globTest(pattern, root) : (file) => file.search(pattern) !== -1
  })
}

function globTest(glob: string, root: string): FileTest {
  const matches = loadPicomatch()(isAbsolute(glob) ? glob.replaceAll('\\', '/') : glob, { dot: true })
  if (!glob.includes('/')) return (file) => matches(basename(file))
  if (glob.startsWith('**') || isAbsolute(glob)) return (file) => matches(file)
  return (file) => matches(portablePath(file, root))
}
