import {
  CompileError,
  type CompiledEntryPoint,
  type CompileOptions,
  type CompileResult,
  type Diagnostic,
  type HostOptions,
  type IncludedFile,
  type IncludeResolver,
  type KeywordSet,
} from '@unplugin-hlsl/core/api'
import { fileDiagnostic } from '../files/file-diagnostic.ts'
import { scannedSources } from '../files/scanned-sources.ts'
import type { CompiledFile, CompiledModule, Variant } from '../text/compiled-file.ts'
import { variantKey } from '../text/variant-look-up.ts'
import { loadCompiler } from './load-compiler.ts'
import {
  axesOfKeywords,
  type Axis,
  axisOfMacro,
  type Combination,
  combinationsOf,
  countCombinations,
  firstCombination,
} from './permutations.ts'
import type { ImportSettings } from './query.ts'
import { SharedVariants } from './shared-variants.ts'

interface Compilation {
  file: CompiledFile
  keywordSets: KeywordSet[]
}

const NO_MACROS: Combination = { macros: {}, defines: {} }

/** Compiles all that one import exports. */
export class ImportCompiler {
  private readonly shader: IncludedFile
  private readonly resolveInclude: IncludeResolver
  private readonly settings: ImportSettings
  private readonly maxVariants: number
  private readonly compilations = new Map<string, Compilation>()
  private shared: SharedVariants<Compilation> | undefined = undefined
  /** By their text and place, since most variants repeat them. */
  private readonly warnings = new Map<string, Diagnostic>()

  constructor(shader: IncludedFile, resolveInclude: IncludeResolver, settings: ImportSettings, maxVariants: number) {
    this.shader = shader
    this.resolveInclude = resolveInclude
    this.settings = settings
    this.maxVariants = maxVariants
  }

  run(): { module: CompiledModule; warnings: Diagnostic[] } {
    const module = this.settings.varied.size > 0 ? this.compileVaried() : this.compilePlain()
    return { module, warnings: [...this.warnings.values()] }
  }

  private compileVaried(): CompiledModule {
    const varied = Array.from(this.settings.varied, ([name, values]) => axisOfMacro(name, values))
    const axes = [...varied, ...this.axesOf(this.keywordSetsOf(firstCombination(varied)))]
    const refusal = this.refusalOf(axes)
    if (refusal !== undefined) throw new CompileError([refusal])
    return { variants: this.startVariants(axes).map((combination) => this.variantOf(combination)) }
  }

  /** A fault is left for the variant that has it to report. */
  private keywordSetsOf(combination: Combination): KeywordSet[] {
    try {
      return this.compile(combination).keywordSets
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      return error.keywordSets ?? []
    }
  }

  /** Nobody asked for the variants that pragmas declare, so a fault in them leaves the file's own exports alone. */
  private compilePlain(): CompiledModule {
    const { file: plain, keywordSets } = this.compileOwnExports()
    const axes = this.axesOf(keywordSets)
    if (axes.length === 0) return { plain }
    const refusal = this.refusalOf(axes)
    if (refusal !== undefined) {
      this.warnOfUnbuilt(refusal)
      return { plain }
    }
    const variants = this.startVariants(axes).flatMap((combination) => this.variantIfSound(combination))
    return variants.length === 0 ? { plain } : { plain, variants }
  }

  /** A file may need one keyword of a set, as in Unity, which then takes the first. */
  private compileOwnExports(): Compilation {
    try {
      return this.compile(NO_MACROS)
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      const first = firstCombination(this.axesOf(error.keywordSets ?? []))
      if (Object.keys(first.defines).length === 0) throw error
      return this.compile(first)
    }
  }

  private axesOf(keywordSets: KeywordSet[]): Axis[] {
    const { varied, options } = this.settings
    return axesOfKeywords(
      keywordSets,
      (keyword) => varied.has(keyword) || Object.hasOwn(options.defines ?? {}, keyword),
    )
  }

  private refusalOf(axes: Axis[]): Diagnostic | undefined {
    const count = countCombinations(axes)
    if (count <= this.maxVariants) return undefined
    const message =
      `the import has ${count} variants, and at most ${this.maxVariants} are built; ` +
      "settle some macros with 'define=', or raise the option 'maxVariants'"
    return fileDiagnostic('error', 'too-many-variants', message, this.shader.fileName)
  }

  private startVariants(axes: Axis[]): Combination[] {
    this.shared = new SharedVariants([...new Set(axes.flat().flatMap(({ defines }) => Object.keys(defines)))])
    return combinationsOf(axes)
  }

  private variantOf(combination: Combination): Variant {
    return { macros: combination.macros, file: this.compile(combination).file }
  }

  private variantIfSound(combination: Combination): Variant[] {
    try {
      return [this.variantOf(combination)]
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      this.warnOfUnbuilt(error.diagnostics.find(({ severity }) => severity === 'error')!)
      return []
    }
  }

  private warnOfUnbuilt(error: Diagnostic): void {
    const { warnings } = this.settings.options
    const level = warnings?.['variant-not-built'] ?? warnings?.all
    if (level === 'error') throw new CompileError([error])
    const message = `left out of variants(): ${error.message}`
    if (level !== 'off') this.warn([{ ...error, severity: 'warning', code: 'variant-not-built', message }])
  }

  private warn(warnings: Diagnostic[]): void {
    for (const warning of warnings) {
      const key = [warning.file, warning.line, warning.column, warning.message].join('\0')
      if (!this.warnings.has(key)) this.warnings.set(key, warning)
    }
  }

  private compile({ macros, defines }: Combination): Compilation {
    const key = JSON.stringify(defines)
    const known = this.compilations.get(key)
    if (known !== undefined) return known
    const { options } = this.settings
    try {
      const own = { ...options, defines: { ...options.defines, ...defines } }
      const compilation =
        this.shared?.resultFor(defines, (watchedMacros) => this.compileWith({ ...own, watchedMacros })) ??
        this.compileWith(own)
      this.compilations.set(key, compilation)
      return compilation
    } catch (error) {
      if (!(error instanceof CompileError) || Object.keys(macros).length === 0) throw error
      const note = { message: `in the variant ${variantKey(macros)}`, file: this.shader.fileName, line: 1, column: 1 }
      for (const diagnostic of error.diagnostics) diagnostic.notes.push(note)
      throw error
    }
  }

  private compileWith(options: CompileOptions & HostOptions): Compilation {
    const { shader, resolveInclude } = this
    if (this.settings.functions) return this.compileFunctions(options)
    if (this.settings.vertexFile !== undefined) return this.link(this.settings.vertexFile, options)
    const result = loadCompiler().compileAll(shader.source, {
      ...options,
      fileName: shader.fileName,
      resolveInclude,
      scannedSources,
    })
    this.warn(result.warnings)
    const { entryPoints, defaultEntryPoint, techniques, program, keywordSets } = result
    const [vertex, fragment] = [program?.vertex, program?.fragment].map((wanted) => {
      return entryPoints.find(({ name }) => name === wanted)
    })
    const pair = vertex && fragment && { vertex, fragment }
    return { file: { entryPoints, defaultEntryPoint, techniques, pair }, keywordSets }
  }

  private compileFunctions(options: CompileOptions & HostOptions): Compilation {
    const { shader, resolveInclude, settings } = this
    const { functions, keywordSets, warnings } = loadCompiler().compileFunctions(shader.source, {
      ...options,
      fileName: shader.fileName,
      resolveInclude,
      scannedSources,
      scope: JSON.stringify([settings.scope, options.defines]),
    })
    this.warn(warnings)
    return { file: { entryPoints: [], defaultEntryPoint: undefined, techniques: [], functions }, keywordSets }
  }

  /** The vertex shader's file is found as an include is, so it is watched and checked by the cache as one. */
  private link(vertexFile: string, fragmentOptions: CompileOptions): Compilation {
    const { stage: _, entryPoint, ...options } = fragmentOptions
    const { fileName, source } = this.shader
    const { resolveInclude } = this
    const found = resolveInclude(vertexFile, fileName, false)
    if (found === undefined) {
      const message = `cannot find the vertex shader '${vertexFile}', whose path starts at this file`
      throw new CompileError([fileDiagnostic('error', 'unreadable-file', message, fileName)])
    }
    const stages = {
      vertex: { fileName: found.fileName, source: found.source, entryPoint: this.settings.vertexEntry },
      fragment: { fileName, source, entryPoint },
    }
    const linked = loadCompiler().link(stages, { ...options, resolveInclude, scannedSources })
    this.warn([...linked.vertex.warnings, ...linked.fragment.warnings])
    const pair = { vertex: asEntryPoint(linked.vertex), fragment: asEntryPoint(linked.fragment) }
    const file = { entryPoints: [pair.fragment], defaultEntryPoint: pair.fragment.name, techniques: [], pair }
    return { file, keywordSets: [] }
  }
}

function asEntryPoint(result: CompileResult): CompiledEntryPoint {
  const { warnings: _warnings, includes: _includes, ...compiled } = result
  return { name: result.reflection.entryPoint, ...compiled }
}
