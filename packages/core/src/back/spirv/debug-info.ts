/** The source and its line numbers, for tools such as RenderDoc. */
import type { SpirvOptions } from '../../api/spirv-options.ts'
import { folderOf, relativeName } from '../../diagnostics/relative-name.ts'
import type { SourceFile } from '../../diagnostics/source-file.ts'
import type { Locator } from '../../diagnostics/source-range.ts'
import type { Position } from '../../diagnostics/span.ts'
import { Opcode, SourceLanguage } from './numbers.generated.ts'
import type { Writer } from './writer.ts'

/** Shader model 6.0, as DXC writes it. */
const SOURCE_VERSION = 600
/** At four bytes for each character, this still fits in the 65,535 words of one instruction. */
const PIECE_OF_TEXT = /.{1,65000}/gsu

export class DebugInfo {
  private readonly level: SpirvOptions['debugInfo']
  private readonly locator: Locator
  private readonly fileIds = new Map<string, number>()
  /** A line holds until the next one, or the end of its basic block. */
  private current = { file: 0, line: 0 }

  constructor(level: SpirvOptions['debugInfo'], locator: Locator) {
    this.level = level
    this.locator = locator
  }

  /** Tools open the first file, and need the others to compile it again. */
  declareFiles(writer: Writer): void {
    for (const file of this.locator.files()) if (!this.fileIds.has(file.name)) this.declareFile(writer, file)
  }

  forgetLine(): void {
    this.current = { file: 0, line: 0 }
  }

  /** Lines count in the text that the module holds, whatever `#line` says. A macro's code is at its use. */
  markLine(writer: Writer, at: Position): void {
    if (this.level !== true || at < 0) return
    const range = this.locator.place(at, at)
    const file = this.fileIds.get(range.file.name)
    const line = range.line + 1
    if (file === undefined || (file === this.current.file && line === this.current.line)) return
    writer.code.emit(Opcode.Line, file, line, range.column + 1)
    this.current = { file, line }
  }

  private declareFile(writer: Writer, file: SourceFile): void {
    const { strings } = writer
    const id = writer.newId()
    this.fileIds.set(file.name, id)
    strings.emit(Opcode.String, id)
    strings.addString(relativeName(file.name, folderOf(this.locator.mainFileName)))
    strings.emit(Opcode.Source, SourceLanguage.HLSL, SOURCE_VERSION, id)
    if (this.level === 'file') return
    // A zero byte would end the string.
    const pieces = file.written.replaceAll('\0', ' ').match(PIECE_OF_TEXT) ?? []
    pieces.forEach((piece, i) => {
      if (i > 0) strings.emit(Opcode.SourceContinued)
      strings.addString(piece)
    })
  }
}
