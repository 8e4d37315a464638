import { compileAll } from '@unplugin-hlsl/core'
import { type Facts, interfaceFacts, readUnit, type Unit, withKernelMacros } from '@unplugin-hlsl/core/analysis'
import {
  type CompiledEntryPoint,
  CompileError,
  type Diagnostic,
  type IncludeResolver,
  type ScannedSources,
  type SourceOptions,
} from '@unplugin-hlsl/core/api'
import { type FileSnapshot, IncludeDirs, projectPaths, RecentSources, ShaderFiles } from '@unplugin-hlsl/host'
import type { Settings } from './settings.ts'

interface Build {
  readonly diagnostics: Diagnostic[]
  readonly entryPoints: CompiledEntryPoint[]
}

const KEPT_SOURCE_BYTES = 32 * 1024 * 1024
/** Not the store of the builds: the analysis is bundled apart, and each copy of the scanner takes only its own tokens. */
const scannedSources: ScannedSources = new RecentSources(KEPT_SOURCE_BYTES)

const LINE_DIRECTIVE = /^[ \t]*#[ \t]*(?:line[ \t]+)?\d+(?:[ \t]+"[^"\r\n]*")?[ \t]*$/gm

/** One shader with its includes, as they are at one moment. Each part is worked out when it is first asked for. */
export class Reading {
  readonly fileName: string
  readonly settings: Settings
  readonly resolveInclude: IncludeResolver
  private readonly files: ShaderFiles
  private readonly options: SourceOptions
  private knownUnit: Unit | undefined = undefined
  private knownBuild: Build | undefined = undefined
  private knownFacts: Facts | undefined = undefined

  /** `texts` stand in for the files on disk. With `checkAll`, the bodies in included files are read too. */
  constructor(fileName: string, settings: Settings & { root: string }, texts: Map<string, string>, checkAll: boolean) {
    const snapshot: FileSnapshot = new Map([...texts].map(([name, source]) => [name, { fileName: name, source }]))
    const paths = projectPaths(settings.root, snapshot)
    const files = new ShaderFiles(fileName, new IncludeDirs(settings.includeDirs), texts.get(fileName), snapshot, {
      paths,
    })
    this.fileName = fileName
    this.settings = settings
    this.files = files
    this.options = checkAll ? { ...settings.options, checkAll } : settings.options
    // A path may lead to an open file through a link.
    this.resolveInclude = (...request) => {
      const found = files.resolveInclude(...request)
      return found && { fileName: found.fileName, source: texts.get(found.fileName) ?? found.source }
    }
  }

  get unit(): Unit {
    const { fileName, files } = this
    const resolveInclude: IncludeResolver = (...request) => {
      try {
        return this.resolveInclude(...request)
      } catch (error) {
        // The build says why the file cannot be read.
        if (error instanceof CompileError) return undefined
        throw error
      }
    }
    const options = { ...this.options, fileName, resolveInclude, scannedSources }
    return (this.knownUnit ??= readUnit(files.source, withKernelMacros(files.source, options)))
  }

  /** Those of a build, and then the errors that it stopped short of. */
  get diagnostics(): Diagnostic[] {
    const { diagnostics } = this.build
    const errors = diagnostics.filter(({ severity }) => severity === 'error')
    const hidden = errors.length === 0 ? [] : this.unit.hiddenErrors()
    const isNew = ({ file, line }: Diagnostic): boolean =>
      !errors.some((each) => each.file === file && each.line === line)
    return [...diagnostics, ...hidden.filter(isNew)]
  }

  get facts(): Facts {
    return (this.knownFacts ??= interfaceFacts(this.unit, this.build.entryPoints))
  }

  dependsOn(path: string): boolean {
    return path === this.fileName || this.files.includers.has(path) || this.files.missing.has(path)
  }

  private get build(): Build {
    return (this.knownBuild ??= this.compile(this.options, true))
  }

  private compile(options: SourceOptions, mayChooseKeywords: boolean): Build {
    const resolveInclude: IncludeResolver = (...request) => {
      const found = this.resolveInclude(...request)
      return found && { fileName: found.fileName, source: withoutLineDirectives(found.source) }
    }
    try {
      const { warnings, entryPoints, techniques } = this.files.run(
        (source, own) => compileAll(withoutLineDirectives(source), { ...own, resolveInclude }),
        options,
      )
      const passes = techniques.flatMap((technique) => technique.passes)
      const stages = passes.flatMap(({ vertex, fragment, compute }) =>
        [vertex ?? [], fragment ?? [], compute ?? []].flat(),
      )
      return { diagnostics: warnings, entryPoints: entryPoints.length > 0 ? entryPoints : stages }
    } catch (error) {
      if (!(error instanceof CompileError)) throw error
      // As in the plugins, a file that needs one keyword of a `multi_compile` gets the first.
      const unset = error.keywordSets?.filter(({ keywords }) =>
        keywords.every((each) => !(`${each}` in { ...options.defines })),
      )
      const keywords = (unset ?? []).flatMap(({ keywords }) => keywords[0] ?? [])
      if (!mayChooseKeywords || keywords.length === 0) return { diagnostics: error.diagnostics, entryPoints: [] }
      const defines = { ...options.defines, ...Object.fromEntries(keywords.map((keyword) => [keyword, 1])) }
      return this.compile({ ...options, defines }, false)
    }
  }
}

/** An editor marks the text that it shows, wherever a `#line` says that it came from. */
function withoutLineDirectives(source: string): string {
  return source.replace(LINE_DIRECTIVE, '')
}
