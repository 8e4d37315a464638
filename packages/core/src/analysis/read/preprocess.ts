/** The preprocessor for an editor: it passes over what it cannot carry out, and keeps what an editor shows. */
import type { SourceOptions } from '../../api/options.ts'
import type { Position } from '../../diagnostics/span.ts'
import { Context, type StageAssumption } from '../../front/1-preprocess/context.ts'
import { Directives } from '../../front/1-preprocess/directives.ts'
import { Expander } from '../../front/1-preprocess/expander.ts'
import type { LooseToken } from '../../front/1-preprocess/locations.ts'
import { type Macro, MacroTable } from '../../front/1-preprocess/macros.ts'
import { Preprocessor } from '../../front/1-preprocess/preprocessor.ts'
import type { Reader } from '../../front/1-preprocess/reader.ts'
import type { ScannedFile } from '../../front/1-preprocess/scanned-file.ts'
import type { TokenStream } from '../../front/1-preprocess/token-stream.ts'
import { Token } from '../../front/1-preprocess/token.ts'
import type { FaultLog } from './fault-log.ts'

/** A macro, with the part of the token stream in which it is defined. */
export interface MacroDefinition {
  readonly macro: Macro
  readonly since: Position
  until: Position
}

export interface FileRecord {
  readonly scanned: ScannedFile
  /** The length of the stream where the file first ended. */
  endsAt: Position | undefined
  /** The branches that some inclusion took, and those that one passed over, by the index of their directive. */
  readonly taken: Set<number>
  readonly skipped: Set<number>
}

export interface Preprocessed {
  readonly stream: TokenStream
  readonly files: Map<string, FileRecord>
  readonly macros: Map<string, MacroDefinition[]>
}

export function preprocessLeniently(
  source: string,
  options: SourceOptions,
  log: FaultLog,
  assumption: StageAssumption,
): Preprocessed {
  const context = new Context(options, log, assumption)
  const result: Preprocessed = { stream: context.stream, files: new Map(), macros: new Map() }
  const isComplete = log.completes(() => {
    const macros = new RecordingMacros(context, result)
    const directives = new LenientDirectives(context, macros, source, result, log)
    new LenientPreprocessor(context, source, macros, directives).run()
  })
  if (!isComplete) context.stream.close()
  return result
}

class RecordingMacros extends MacroTable {
  private readonly result: Preprocessed

  constructor(context: Context, result: Preprocessed) {
    super(context)
    this.result = result
  }

  override define(name: LooseToken, reader: Reader): Macro {
    const macro = super.define(name, reader)
    const { macros, stream } = this.result
    this.end(name.text)
    const definitions = macros.get(name.text) ?? []
    definitions.push({ macro, since: stream.length, until: Infinity })
    macros.set(name.text, definitions)
    return macro
  }

  override undefine(name: string): void {
    super.undefine(name)
    this.end(name)
  }

  /** An expansion that gave up has left its macros marked as being expanded. */
  release(): void {
    for (const definitions of this.result.macros.values()) for (const { macro } of definitions) macro.isActive = false
  }

  private end(name: string): void {
    const last = this.result.macros.get(name)?.at(-1)
    if (last?.until === Infinity) last.until = this.result.stream.length
  }
}

class LenientDirectives extends Directives {
  readonly log: FaultLog
  readonly table: RecordingMacros
  private readonly result: Preprocessed

  constructor(context: Context, macros: RecordingMacros, source: string, result: Preprocessed, log: FaultLog) {
    super(context, macros, source)
    this.result = result
    this.table = macros
    this.log = log
    this.record()
  }

  override run(): void {
    const { reader, conditionals } = this.current
    const record = this.record()
    const index = reader.at
    const { length } = conditionals.open
    if (!this.log.completes(() => super.run())) {
      this.log.failIfErrors()
      this.table.release()
      // A condition that is being typed counts as true, so that its `#else` does not define everything again.
      if (conditionals.open.length > length) conditionals.open[length].isTaken = true
      reader.at = reader.scanned.afterDirective(index)
    }
    recordBranches(record, index, reader.at)
  }

  override closeFile(): boolean {
    const { conditionals } = this.current
    this.record().endsAt ??= this.result.stream.length
    this.log.completes(() => conditionals.requireClosed())
    conditionals.open.length = 0
    return super.closeFile()
  }

  private record(): FileRecord {
    const { scanned } = this.current.reader
    const { files } = this.result
    let record = files.get(scanned.file.name)
    if (record === undefined) {
      record = { scanned, endsAt: undefined, taken: new Set(), skipped: new Set() }
      files.set(scanned.file.name, record)
    }
    return record
  }
}

/** Reading went on at `resumed` after the directive at `first`. */
function recordBranches({ scanned, taken, skipped }: FileRecord, first: number, resumed: number): void {
  for (let index: number | undefined = first; index !== undefined; index = scanned.branchEnds.get(index)) {
    if (scanned.afterDirective(index) === resumed) return void taken.add(index)
    skipped.add(index)
  }
}

class LenientPreprocessor extends Preprocessor {
  declare protected readonly directives: LenientDirectives

  protected override expand(first: LooseToken): void {
    const { context, macros, directives } = this
    const { log, table } = directives
    // The arguments that are being typed would otherwise take in the rest of the file.
    if (macros.find(first.text)?.parameters !== undefined && isNeverClosed(directives.current.reader)) {
      context.error('unterminated', `the arguments of the macro '${first.text}' have no closing ')'`, first)
      return context.stream.runs.addLoose(first)
    }
    if (log.completes(() => super.expand(first))) return
    log.failIfErrors()
    table.release()
    this.expander = new Expander(context, macros, this)
  }
}

function isNeverClosed({ scanned, at }: Reader): boolean {
  if (scanned.kindAt(at) !== Token.LeftParen) return false
  for (let index = at, depth = 0; index < scanned.tokenCount; index++) {
    const kind = scanned.kindAt(index)
    if (kind === Token.LeftParen) depth++
    else if (kind === Token.RightParen && --depth === 0) return false
  }
  return true
}
