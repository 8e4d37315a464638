import type { Diagnostic } from '../api/diagnostic.ts'
import type { SourceOptions, Stage } from '../api/options.ts'
import type { TokenStream } from '../front/1-preprocess/token-stream.ts'
import { isDirect3d9Effect } from '../front/2-parse/effects.ts'
import type { Program } from '../front/3-check/tree.ts'
import { couldBeEntryPoint, listFileEntryPoints } from '../front/4-interface/stage/entry-points.ts'
import { FileView } from './file-view.ts'
import { Definitions } from './names/definitions.ts'
import { findReferences, type References } from './names/references.ts'
import { type Checked, checkLeniently } from './read/check.ts'
import { FaultLog } from './read/fault-log.ts'
import { hiddenErrors } from './read/hidden-errors.ts'
import { type Parsed, parseLeniently } from './read/parse.ts'
import { type FileRecord, type MacroDefinition, preprocessLeniently } from './read/preprocess.ts'

const COMMON_STAGES: readonly Stage[] = ['fragment', 'vertex', 'compute']

/** A text that tests `__SHADER_TARGET_STAGE` is read for the first of those stages that it has an entry point of. */
export function readUnit(source: string, options: SourceOptions): Unit {
  let first: Unit | undefined
  for (const stage of COMMON_STAGES) {
    const unit = new Unit(source, options, stage)
    if (!unit.dependsOnStage || listFileEntryPoints(unit.program).some((entry) => entry.stage === stage)) return unit
    first ??= unit
  }
  return first!
}

/** A shader with its includes, read as far as each part allows. No text makes the constructor throw. */
export class Unit {
  readonly stream: TokenStream
  readonly macros: ReadonlyMap<string, MacroDefinition[]>
  readonly parsed: Parsed
  readonly program: Program
  readonly named: Checked['named']
  readonly endingAt: Checked['endingAt']
  /** The text tests `__SHADER_TARGET_STAGE`, so it reads otherwise for another stage. */
  readonly dependsOnStage: boolean
  private readonly log = new FaultLog()
  private readonly files: ReadonlyMap<string, FileRecord>
  private readonly views = new Map<string, FileView>()
  private knownDefinitions: Definitions | undefined = undefined
  private knownReferences: References | undefined = undefined

  /** Without `checkAll`, the bodies of included functions are left out of the references. */
  constructor(source: string, given: SourceOptions, assumedStage: Stage) {
    const { log } = this
    const assumption = { stage: assumedStage, isUsed: false }
    const { stream, files, macros } = preprocessLeniently(source, given, log, assumption)
    const options = given.dx9 === undefined && isDirect3d9Effect(stream) ? { ...given, dx9: true } : given
    log.begin('parse')
    const parsed = parseLeniently(stream, options, log)
    log.begin('check')
    const { program, named, endingAt } = checkLeniently(parsed.declarations, stream.length, options, log)
    this.stream = stream
    this.files = files
    this.macros = macros
    this.parsed = parsed
    this.program = program
    this.named = named
    this.endingAt = endingAt
    this.dependsOnStage = assumption.isUsed
  }

  get definitions(): Definitions {
    return (this.knownDefinitions ??= new Definitions(this.stream, this.parsed))
  }

  get references(): References {
    return (this.knownReferences ??= findReferences(this))
  }

  get faultCount(): number {
    return this.log.faults.length
  }

  get hasSyntaxErrors(): boolean {
    return this.log.faults.some(({ step }) => step === 'parse')
  }

  get hasEntryPoint(): boolean {
    return this.program.techniques.size > 0 || this.program.functions.some(couldBeEntryPoint)
  }

  get fileNames(): string[] {
    return [...this.files.keys()]
  }

  /** The errors that a build does not come to, because it stops at an earlier one. */
  hiddenErrors(): Diagnostic[] {
    return this.dependsOnStage ? [] : hiddenErrors(this.stream, this.log.faults, this.parsed.strayBrace)
  }

  mentions(fileName: string, word: string): boolean {
    return this.files.get(fileName)?.scanned.file.text.includes(word) ?? false
  }

  /** Undefined for a file that was not read. */
  view(fileName: string): FileView | undefined {
    const record = this.files.get(fileName)
    if (record !== undefined && !this.views.has(fileName)) this.views.set(fileName, new FileView(this.stream, record))
    return this.views.get(fileName)
  }
}
