import type { GlslOptions } from './api/glsl.ts'
import { findImageFormat, imageFormatSpellings } from './api/image-formats.ts'
import type { CompileOptions, Stage } from './api/options.ts'
import { WARNING_CODES } from './diagnostics/codes.ts'
import { didYouMean } from './diagnostics/suggest.ts'

/** Throws a `TypeError` if `value`, which is never undefined, does not suit the option called `name`. */
export type OptionRule = (value: unknown, name: string) => void

export { WARNING_CODES }

export const STAGES: readonly Stage[] = [
  'vertex',
  'fragment',
  'compute',
  'geometry',
  'hull',
  'domain',
  'mesh',
  'amplification',
  'raygeneration',
  'intersection',
  'anyhit',
  'closesthit',
  'miss',
  'callable',
]

/** Direct3D's and Vulkan's names for the same things, which no spelling distance would find. */
const SYNONYMS: Record<string, string> = {
  entry: 'entryPoint',
  includePaths: 'includeDirs',
  pixel: 'fragment',
  frag: 'fragment',
  vert: 'vertex',
  comp: 'compute',
  task: 'amplification',
}

const MACRO_NAME = /^[A-Za-z_]\w*(\([\w\s,.]*\))?$/
const LARGEST_INDEX = 0x7fffffff

const COMPILE_RULES: Record<keyof CompileOptions, OptionRule> = {
  stage: (value, name) => expectOneOf(value, name, STAGES),
  entryPoint: expectString,
  defines: expectDefines,
  spirvVersion: (value, name) => expectOneOf(value, name, ['1.0', '1.1', '1.2', '1.3', '1.4', '1.5', '1.6']),
  vulkanVersion: (value, name) => expectOneOf(value, name, ['1.0', '1.1', '1.2', '1.3', '1.4']),
  spirvExtensions: expectIdentifiers,
  entryPointName: expectEntryPointName,
  library: expectBoolean,
  debugInfo: (value, name) => expectOneOf(value, name, [true, false, 'file', 'source']),
  reflectDecorations: expectBoolean,
  preserveBindings: expectBoolean,
  ieeeStrict: expectBoolean,
  denormals: (value, name) => expectOneOf(value, name, ['preserve', 'flush']),
  maximalReconvergence: expectBoolean,
  undefines: expectIdentifiers,
  legacyMacroExpansion: expectBoolean,
  shaderModel: (value, name) => expectMatch(value, name, /^6\.\d\d?$/, "a shader model such as '6.2'"),
  hlslVersion: (value, name) => expectOneOf(value, name, [2016, 2018, 2021]),
  dx9: expectBoolean,
  enable16BitTypes: expectBoolean,
  layout: (value, name) => expectOneOf(value, name, ['vulkan', 'directx', 'gl', 'scalar', 'glslang']),
  matrixPacking: (value, name) => expectOneOf(value, name, ['column', 'row']),
  rawMatrixPacking: (value, name) => expectOneOf(value, name, ['column', 'row']),
  bindingShift: expectBindingShift,
  autoShiftBindings: expectBoolean,
  defaultSpace: expectIndex,
  registerBindings: expectRegisterBindings,
  globalsBinding: expectAddress,
  dxcBindings: expectBoolean,
  flattenResourceArrays: expectBoolean,
  locationOrder: (value, name) => expectOneOf(value, name, ['declaration', 'alphabetical', 'dxc']),
  subtractBaseVertex: expectBoolean,
  subtractBaseInstance: expectBoolean,
  heapBindings: expectHeapBindings,
  semanticLocations: (value, name) => expectRecord(value, name, expectIndex),
  linkStages: expectBoolean,
  invertY: expectTargets,
  reciprocalPositionW: expectBoolean,
  imageFormats: (value, name) => expectRecord(value, name, expectImageFormat),
  optimize: expectBoolean,
  checkAll: expectBoolean,
  guards: expectBoolean,
  spirv: expectBoolean,
  wgsl: expectBoolean,
  glsl: expectGlslOptions,
  embedded: expectBoolean,
  sourceMap: expectBoolean,
  warnings: expectWarningLevels,
}

const GLSL_RULES: Record<keyof GlslOptions, OptionRule> = {
  uniforms: (value, name) => expectOneOf(value, name, ['blocks', 'loose']),
  clipSpace: (value, name) => expectOneOf(value, name, ['direct3d', 'gl']),
  attributeNames: (value, name) => expectRecord(value, name, expectIdentifier),
  varyingNames: (value, name) => expectRecord(value, name, expectIdentifier),
  uniformNames: (value, name) => expectRecord(value, name, expectIdentifier),
  reservedNames: expectIdentifiers,
}

const SOURCE_RULES: Record<string, OptionRule> = {
  fileName: expectString,
  resolveInclude: expectFunction,
  scannedSources: expectStore,
  includeDirs: expectFolders,
}

/**
 * Throws a `TypeError` that names the first misspelt key or bad value. `extraKeys` are the options that the caller
 * takes besides `CompileOptions`, and `extraRules` check their values.
 */
export function validateOptions(
  options: unknown,
  extraKeys: readonly string[] = [],
  extraRules: Record<string, OptionRule> = SOURCE_RULES,
): void {
  if (options === undefined) return
  if (!isRecord(options)) throw new TypeError(`The options must be an object, not ${describe(options)}`)
  for (const key in options) {
    const value = options[key]
    if (value === undefined) continue
    if (Object.hasOwn(COMPILE_RULES, key)) COMPILE_RULES[key as keyof CompileOptions](value, key)
    else if (extraKeys.includes(key)) extraRules[key]?.(value, key)
    else throw new TypeError(`Unknown option '${key}'${suggest(key, [...Object.keys(COMPILE_RULES), ...extraKeys])}`)
  }
  if (options.library && options.entryPointName)
    throw new TypeError("Option 'entryPointName' cannot name the entry points of a 'library'")
}

export function rejectOption(value: unknown, name: string, expected: string, hint = ''): never {
  throw new TypeError(`Option '${name}' must be ${expected}, not ${describe(value)}${hint}`)
}

export function expectBoolean(value: unknown, name: string): void {
  if (typeof value !== 'boolean') rejectOption(value, name, 'true or false')
}

export function expectFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') rejectOption(value, name, 'a function')
}

export function expectFolders(value: unknown, name: string): void {
  if (!Array.isArray(value)) rejectOption(value, name, 'an array of folders')
  for (let i = 0; i < value.length; i++) expectString(value[i], `${name}[${i}]`)
}

export function expectIndex(value: unknown, name: string): void {
  const isIndex = typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= LARGEST_INDEX
  if (!isIndex) rejectOption(value, name, `a whole number from 0 to ${LARGEST_INDEX}`)
}

function expectString(value: unknown, name: string): void {
  if (typeof value !== 'string') rejectOption(value, name, 'a string')
}

function expectOneOf(value: unknown, name: string, allowed: readonly unknown[]): void {
  if (allowed.includes(value)) return
  const sameText = allowed.find((candidate) => String(candidate) === String(value))
  const words = allowed.filter((candidate) => typeof candidate === 'string' && /^[a-z]/.test(candidate)) as string[]
  const hint = sameText === undefined ? suggest(String(value), words) : `; did you mean ${describe(sameText)}?`
  rejectOption(value, name, `one of ${allowed.map(describe).join(', ')}`, hint)
}

function expectRecord(value: unknown, name: string, rule: OptionRule): asserts value is Record<string, unknown> {
  if (!isRecord(value)) rejectOption(value, name, 'an object')
  for (const key in value) rule(value[key], `${name}.${key}`)
}

function expectTargets(value: unknown, name: string): void {
  if (typeof value === 'boolean') return
  if (!Array.isArray(value)) rejectOption(value, name, 'true, false or an array of targets')
  value.forEach((target, i) => expectOneOf(target, `${name}[${i}]`, ['spirv', 'wgsl', 'glsl']))
}

function expectGlslOptions(value: unknown, name: string): void {
  if (typeof value === 'boolean') return
  if (!isRecord(value)) rejectOption(value, name, 'true, false or an object')
  for (const key in value) {
    if (!Object.hasOwn(GLSL_RULES, key)) {
      throw new TypeError(`Unknown option '${name}.${key}'${didYouMean(key, Object.keys(GLSL_RULES))}`)
    }
    if (value[key] !== undefined) GLSL_RULES[key as keyof GlslOptions](value[key], `${name}.${key}`)
  }
}

function expectIdentifier(value: unknown, name: string): void {
  expectMatch(value, name, /^[A-Za-z_]\w*$/, 'an identifier')
}

function expectIdentifiers(value: unknown, name: string): void {
  if (!Array.isArray(value)) rejectOption(value, name, 'an array of identifiers')
  value.forEach((each, i) => expectIdentifier(each, `${name}[${i}]`))
}

function expectImageFormat(value: unknown, name: string): void {
  if (typeof value === 'string' && findImageFormat(value) !== undefined) return
  rejectOption(value, name, "an image format such as 'rgba8'", didYouMean(String(value), imageFormatSpellings()))
}

function expectWarningLevels(value: unknown, name: string): void {
  expectRecord(value, name, expectWarningLevel)
  const codes: string[] = [...WARNING_CODES, 'all']
  for (const code in value) {
    if (!codes.includes(code)) throw new TypeError(`Unknown option '${name}.${code}'${didYouMean(code, codes)}`)
  }
}

function expectWarningLevel(value: unknown, name: string): void {
  expectOneOf(value, name, ['off', 'warning', 'error'])
}

function expectDefines(value: unknown, name: string): void {
  expectRecord(value, name, expectMacroBody)
  for (const macro in value) {
    if (!MACRO_NAME.test(macro)) throw new TypeError(`Option '${name}' has the key '${macro}', which is no macro name`)
  }
}

function expectStore(value: unknown, name: string): void {
  const { get, set } = Object(value) as Record<string, unknown>
  if (typeof get === 'function' && typeof set === 'function') return
  rejectOption(value, name, "a Map, or an object with 'get' and 'set'")
}

function expectMacroBody(value: unknown, name: string): void {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null || Number.isFinite(value)) return
  rejectOption(value, name, 'a string, a finite number, a boolean or null')
}

function expectBindingShift(value: unknown, name: string): void {
  if (!isRecord(value)) rejectOption(value, name, 'an object')
  for (const key in value) {
    if (!/^[btsu]$/.test(key))
      throw new TypeError(`Unknown option '${name}.${key}'; the register classes are b, t, s and u`)
    if (isRecord(value[key])) expectShiftsBySpace(value[key], `${name}.${key}`)
    else if (value[key] !== undefined) expectIndex(value[key], `${name}.${key}`)
  }
}

function expectShiftsBySpace(value: Record<string, unknown>, name: string): void {
  for (const space in value) {
    if (!/^(0|[1-9]\d*)$/.test(space))
      throw new TypeError(`Option '${name}' has the key '${space}', which is no space's number`)
    expectIndex(value[space], `${name}.${space}`)
  }
}

function expectAddress(value: unknown, name: string): asserts value is Record<string, unknown> {
  if (!isRecord(value)) rejectOption(value, name, 'an object with a set and a binding')
  expectIndex(value.set, `${name}.set`)
  expectIndex(value.binding, `${name}.binding`)
}

function expectRegisterBindings(value: unknown, name: string): void {
  if (!Array.isArray(value)) rejectOption(value, name, 'an array')
  value.forEach((each: unknown, i) => {
    expectAddress(each, `${name}[${i}]`)
    expectMatch(each.register, `${name}[${i}].register`, /^[btsu](0|[1-9]\d*)$/, "a register such as 't0'")
    expectIndex(each.space ?? 0, `${name}[${i}].space`)
  })
}

function expectEntryPointName(value: unknown, name: string): void {
  expectMatch(value, name, /^\P{Cc}+$/u, 'a name')
}

function expectMatch(value: unknown, name: string, pattern: RegExp, expected: string): void {
  if (typeof value !== 'string' || !pattern.test(value)) rejectOption(value, name, expected)
}

function expectHeapBindings(value: unknown, name: string): void {
  if (!isRecord(value)) rejectOption(value, name, 'an object')
  for (const [heap, place] of Object.entries(value)) {
    if (!['resource', 'sampler', 'counter'].includes(heap)) {
      throw new TypeError(`Unknown option '${name}.${heap}'; the heaps are resource, sampler and counter`)
    }
    if (place !== undefined) expectAddress(place, `${name}.${heap}`)
  }
}

function suggest(word: string, candidates: readonly string[]): string {
  return candidates.includes(SYNONYMS[word]) ? `; did you mean '${SYNONYMS[word]}'?` : didYouMean(word, candidates)
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !(Symbol.iterator in value)
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || value === null) return String(value)
  if (Array.isArray(value)) return 'an array'
  return isRecord(value) ? 'an object' : `a ${value.constructor.name}`
}
