import type { CompiledModule, Variant, VariantMacros } from './compiled-file.ts'
import { Definitions } from './definitions.ts'
import { type Exports, exportsOf, exportStatement, type Notation } from './exports.ts'
import { objectLiteral, propertyName, stringLiteral } from './literal.ts'

const OPTIONAL_IN_REFLECTION = ['pushConstants', 'workgroupSize', 'webgpu']

/** The body of a shader's declaration file: its exports, with each reflection as a literal type. */
export function declarationsText({ plain, variants }: CompiledModule): string {
  const definitions = new Definitions((name, type) => `declare const ${name}: ${type}`)
  const notation: Notation = {
    define: (prefix, type) => `typeof ${definitions.name(prefix, type)}`,
    text: () => 'string',
    data: (value) => literalType(value, '', isReflection(value) ? OPTIONAL_IN_REFLECTION : []),
    words: () => 'Uint32Array',
    attach: (base, properties) => `${base} & ${properties}`,
  }
  const types: Exports = plain === undefined ? new Map() : exportsOf(plain, notation)
  if (variants !== undefined) types.set('variants', variantsType(variants, notation))
  const locals = new Map(Array.from(types, ([name, type]) => [name, definitions.name('exported', type)]))
  return [...definitions.lines, exportStatement(locals), ''].join('\n')
}

function isReflection(value: unknown): boolean {
  return typeof value === 'object' && value !== null && 'resources' in value
}

/** A signature for each variant, then one for macros that are known only when the app runs. */
function variantsType(variants: Variant[], notation: Notation): string {
  const results = variants.map(({ file }) => notation.define('variant', objectLiteral(exportsOf(file, notation))))
  const macroSets = variants.map(({ macros }) => macros)
  const signatures = macroSets.map((macros, index) => signature([macros], [results[index]]))
  return `{\n${[...signatures, signature(macroSets, results)].join('')}}`
}

function signature(macroSets: VariantMacros[], results: string[]): string {
  const union = (types: string[]): string => [...new Set(types)].join(' | ')
  const names = Object.keys(macroSets[0])
  const mayBeOff = (name: string): boolean => macroSets.some((macros) => macros[name] === false)
  const members = names.map((name) => {
    const values = macroSets.map((macros) => literalType(macros[name], ''))
    return `${propertyName(name)}${mayBeOff(name) ? '?' : ''}: ${union(values)}`
  })
  return `  (macros${names.every(mayBeOff) ? '?' : ''}: { ${members.join('; ')} }): ${union(results)}\n`
}

/** Of `optionalKeys`, those that the value lacks are declared undefined, so that code can still ask for them. */
function literalType(value: unknown, indent: string, optionalKeys: string[] = []): string {
  if (typeof value === 'string') return stringLiteral(value)
  if (typeof value !== 'object' || value === null) return Number.isFinite(Number(value)) ? String(value) : 'number'
  const inner = `${indent}  `
  if (Array.isArray(value)) {
    if (value.every((item) => typeof item !== 'object'))
      return `[${value.map((item) => literalType(item, '')).join(', ')}]`
    const keys = [...new Set(value.flatMap((item) => Object.keys(item)))]
    return `[\n${value.map((item) => `${inner}${literalType(item, inner, keys)},\n`).join('')}${indent}]`
  }
  const present = Object.entries(value).filter(([, item]) => item !== undefined)
  const absent = optionalKeys.filter((key) => !present.some(([presentKey]) => presentKey === key))
  const members = [
    ...present.map(([key, item]) => `${propertyName(key)}: ${literalType(item, inner)}`),
    ...absent.map((key) => `${propertyName(key)}?: undefined`),
  ]
  return `{\n${members.map((member) => `${inner}${member}\n`).join('')}${indent}}`
}
