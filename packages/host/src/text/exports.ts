/** What a shader module exports. Its code and its types both come from here, so they cannot disagree. */
import type { CompiledEntryPoint, Pass, ShaderFunction, SourceMaps, Technique } from '@unplugin-hlsl/core/api'
import type { CompiledFile } from './compiled-file.ts'
import { objectLiteral } from './literal.ts'

/** How values are spelled: as JavaScript, or as their types. */
export interface Notation {
  text(text: string): string
  data(value: unknown): string
  /** A shader's other parts are attached to its words, so two shaders cannot share one array. */
  words(spirv: Uint32Array, otherParts: string): string
  attach(base: string, properties: string): string
  /** Gives the value a name, and returns what stands for it from then on. */
  define(prefix: string, value: string): string
  /** Types leave them out, so that they are the same in development and in production. */
  sourceMaps?(maps: SourceMaps): string
}

export type Exports = Map<string, string>

interface WrittenShader {
  shader: string
  parts: Exports
}

/** A name that is set later takes the place of an earlier one. */
export function exportsOf(file: CompiledFile, notation: Notation): Exports {
  const { entryPoints, defaultEntryPoint, pair, techniques, functions = {} } = file
  const exports: Exports = new Map()
  const written = new Map<CompiledEntryPoint, WrittenShader>()
  const write = (entryPoint: CompiledEntryPoint): WrittenShader => {
    if (!written.has(entryPoint)) written.set(entryPoint, writeShader(entryPoint, notation))
    return written.get(entryPoint)!
  }

  for (const [name, each] of Object.entries(functions)) exports.set(name, writeFunction(each, notation))
  for (const [stage, entryPoint] of Object.entries(pair ?? {})) exports.set(stage, write(entryPoint).shader)
  for (const [name, entryPoint] of namesOf(entryPoints)) exports.set(name, write(entryPoint).shader)
  if (techniques.length > 0) {
    const byName = techniques.map((technique) => [technique.name, writeTechnique(technique, notation)] as const)
    exports.set('techniques', notation.define('techniques', objectLiteral(byName)))
  }
  const chosen = entryPoints.find(({ name }) => name === defaultEntryPoint)
  if (chosen === undefined) return exports
  return new Map([...exports, ['default', write(chosen).shader], ...write(chosen).parts])
}

/** Each value has a local name of ours, so an export can have any name, a reserved word of JavaScript included. */
export function exportStatement(locals: Exports): string {
  return `export { ${Array.from(locals, ([name, local]) => `${local} as ${name}`).join(', ')} }`
}

/** `blur::CS` is `blur_CS`, and `CS` too where no other entry point has that name. */
function namesOf(entryPoints: CompiledEntryPoint[]): Map<string, CompiledEntryPoint> {
  const names = new Map<string, CompiledEntryPoint>()
  const ambiguous = new Set<string>()
  for (const entryPoint of entryPoints) {
    const shortName = entryPoint.name.replace(/.*::/, '')
    if (names.has(shortName)) ambiguous.add(shortName)
    names.set(shortName, entryPoint)
  }
  for (const name of ambiguous) names.delete(name)
  const ownNames = new Set(entryPoints.map(({ name }) => name))
  for (const entryPoint of entryPoints) {
    let name = entryPoint.name.replaceAll('::', '_')
    while (name !== entryPoint.name && ownNames.has(name)) name += '_'
    ownNames.add(name)
    names.set(name, entryPoint)
  }
  return names
}

function writeShader(entryPoint: CompiledEntryPoint, notation: Notation): WrittenShader {
  const { name: _, spirv, sourceMaps, ...others } = entryPoint
  const parts: Exports = new Map()
  for (const [part, value] of Object.entries(others)) {
    if (value === undefined) continue
    parts.set(part, typeof value === 'string' ? notation.text(value) : notation.define(part, notation.data(value)))
  }
  const properties = objectLiteral([...parts, ...writeSourceMaps(sourceMaps, notation)])
  if (spirv.length === 0) return { shader: notation.define('shader', properties), parts }
  const words = notation.words(spirv, properties)
  return { shader: notation.define('shader', notation.attach(words, properties)), parts: parts.set('spirv', words) }
}

/** They are no export of the module, since an import of them would break the production build. */
function writeSourceMaps(maps: SourceMaps | undefined, notation: Notation): [string, string][] {
  const written = maps && notation.sourceMaps?.(maps)
  return written === undefined ? [] : [['sourceMaps', written]]
}

function writeFunction({ sourceMaps, ...shaderFunction }: ShaderFunction, notation: Notation): string {
  const properties = Object.entries(shaderFunction).map(([key, value]) => {
    return [key, typeof value === 'string' ? notation.text(value) : notation.define(key, notation.data(value))] as const
  })
  return notation.define('shaderFunction', objectLiteral([...properties, ...writeSourceMaps(sourceMaps, notation)]))
}

function writeTechnique({ passes, annotations }: Technique, notation: Notation): string {
  const list = `[${passes.map((pass) => writePass(pass, notation)).join(',')}]`
  if (annotations === undefined) return list
  const properties = objectLiteral([['annotations', notation.data(annotations)]])
  return notation.attach(notation.define('passes', list), notation.define('annotations', properties))
}

function writePass({ name, state, annotations, ...stages }: Pass, notation: Notation): string {
  const settings = Object.entries({ name, state, annotations }).filter(([, value]) => value !== undefined)
  const shaders = Object.entries(stages).filter(([, entryPoint]) => entryPoint !== undefined)
  return objectLiteral([
    ...settings.map(([key, value]) => [key, notation.data(value)] as const),
    ...shaders.map(([stage, entryPoint]) => [stage, writeShader(entryPoint, notation).shader] as const),
  ])
}
