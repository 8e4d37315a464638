/** Compiles the functions of a file, each with all that it needs and apart from the others. */
import { CompileError, type Diagnostic } from '../../api/diagnostic.ts'
import type { CompileFunctionsResult, FunctionOptions, ShaderFunction } from '../../api/functions.ts'
import { Reporter } from '../../diagnostics/reporter.ts'
import { withinStack } from '../../diagnostics/stack.ts'
import type { FunctionDefinition, Variable } from '../../front/3-check/tree.ts'
import { isMarkedExport, listExports, mayBeExported } from '../../front/4-interface/plain-functions.ts'
import { type Analysis, analyze, withSourceMaps } from '../../pipeline.ts'
import { joinOverloads } from './join-overloads.ts'
import { prefixOf, withFinalNames } from './names.ts'
import { type Overload, writeOverload } from './overload.ts'

export function compileExports(source: string, { scope = '', ...options }: FunctionOptions): CompileFunctionsResult {
  const analysis = analyze(source, options, { stage: 'fragment', isUsed: false }, mayBeExported)
  const { program, isIncluded, reporter, includes, keywordSets } = analysis
  const exporter = new Exporter(analysis)
  for (const definition of listExports(program, isIncluded, reporter)) exporter.add(definition)
  return { functions: exporter.finish(scope), keywordSets, warnings: exporter.warnings, includes }
}

class Exporter {
  private readonly analysis: Analysis
  private readonly overloads = new Map<FunctionDefinition, Overload>()
  private readonly overloadCounts = new Map<string, number>()
  /** By their text and place, since functions share their helpers. */
  private readonly ownWarnings = new Map<string, Diagnostic>()
  private firstRefusal: CompileError | undefined

  constructor(analysis: Analysis) {
    this.analysis = analysis
  }

  get warnings(): Diagnostic[] {
    return [...this.analysis.reporter.diagnostics, ...this.ownWarnings.values()]
  }

  add(definition: FunctionDefinition): void {
    const index = this.overloadCounts.get(definition.qualifiedName) ?? 0
    this.overloadCounts.set(definition.qualifiedName, index + 1)
    this.attempt(definition, (reporter) => {
      this.overloads.set(definition, writeOverload({ ...this.analysis, reporter }, definition, prefixOf(index)))
    })
  }

  finish(scope: string): Record<string, ShaderFunction> {
    this.refuseSharedState()
    if (this.overloads.size === 0) throw this.firstRefusal
    const sets = new Map<string, Overload[]>()
    for (const [{ qualifiedName }, overload] of this.overloads) {
      sets.set(qualifiedName, [...(sets.get(qualifiedName) ?? []), overload])
    }
    const functions = new Map<string, ShaderFunction>()
    for (const [qualifiedName, overloads] of sets) {
      let name = qualifiedName.replaceAll('::', '_')
      while (name !== qualifiedName && (sets.has(name) || functions.has(name))) name += '_'
      const { sourceMaps, ...joined } = withSourceMaps(this.analysis, joinOverloads(overloads), qualifiedName)
      functions.set(name, {
        ...withFinalNames(joined, `${scope}\0${qualifiedName}`),
        ...(sourceMaps && { sourceMaps }),
      })
    }
    return Object.fromEntries(functions)
  }

  /** Each text has its own copy of a variable, so one function would never see what another stores. */
  private refuseSharedState(): void {
    const users = new Map<Variable, FunctionDefinition[]>()
    for (const [definition, { state }] of this.overloads) {
      for (const variable of state) users.set(variable, [...(users.get(variable) ?? []), definition])
    }
    for (const [variable, definitions] of users) {
      if (definitions.length < 2) continue
      const message =
        `'${definitions[0].name}' and '${definitions[1].name}' share '${variable.name}', which changes, but exported ` +
        "functions cannot share a variable; export only one of them, or pass it as an 'inout' argument"
      for (const definition of definitions) {
        this.attempt(definition, (reporter) => reporter.fail('unsupported', message, variable))
      }
    }
  }

  /** A function that is not marked `export` may be one that nobody imports, so a fault in it leaves the others alone. */
  private attempt(definition: FunctionDefinition, work: (reporter: Reporter) => void): void {
    const { options, reporter: shared } = this.analysis
    const reporter = new Reporter(options.warnings)
    reporter.locator = shared.locator
    reporter.includes = shared.includes
    try {
      withinStack(reporter, definition, () => work(reporter))
      for (const warning of reporter.diagnostics) this.warn(warning)
    } catch (error) {
      const level = options.warnings?.['function-left-out'] ?? options.warnings?.all
      if (!(error instanceof CompileError) || isMarkedExport(definition) || level === 'error') throw error
      this.firstRefusal ??= error
      this.overloads.delete(definition)
      const fault = error.diagnostics.find(({ severity }) => severity === 'error')!
      const message = `'${definition.qualifiedName}' is not exported: ${fault.message}`
      if (level !== 'off') this.warn({ ...fault, severity: 'warning', code: 'function-left-out', message })
    }
  }

  private warn(warning: Diagnostic): void {
    this.ownWarnings.set([warning.file, warning.line, warning.column, warning.message].join('\0'), warning)
  }
}
