/** A file cut into tokens. It depends on the file alone, so a host may keep it from one compile to the next. */
import type { ScannedSource } from '../../api/scanned-sources.ts'
import { LIMITS } from '../../diagnostics/limits.ts'
import { SourceFile } from '../../diagnostics/source-file.ts'
import { emptyList } from '../../lists.ts'
import { Scanner, withoutEndMarks, withoutTrailBytes } from './scanner.ts'
import { Token } from './token.ts'
import { bucketOf } from './words.ts'

export const KIND_BITS = 8
export const KIND_MASK = (1 << KIND_BITS) - 1

const ENDS_BRANCH = ['endif', 'else', 'elif', 'elifdef', 'elifndef']

/** What stands between the name and the body of a function-like macro. */
export interface ParameterList {
  readonly indices: ReadonlyMap<string, number>
  /** The last parameter takes the remaining arguments. */
  readonly isVariadic: boolean
  /** The index of the token after the closing parenthesis. */
  readonly end: number
}

/** The tokens are parallel arrays. A directive is `Directive`, the tokens of its line, and `End`; so ends the file. */
export class ScannedFile implements ScannedSource {
  readonly source: string
  readonly file: SourceFile
  /** The kind, and above its bits the bucket of a word, or how many tokens on a directive or a `{` ends. */
  readonly codes: number[] = []
  readonly texts = emptyList<string>()
  readonly offsets: number[] = []
  /** From each `#if`, `#elif` and `#else` to the directive that ends its branch. */
  readonly branchEnds = new Map<number, number>()
  /** By the index of the opening parenthesis, once a compile has read them. */
  readonly parameterLists = new Map<number, ParameterList>()
  readonly isBinary: boolean
  /** The macro whose `#ifndef` encloses the whole file. */
  readonly guard: string | undefined
  private readonly mentioned = new Map<string, boolean>()

  constructor(name: string, source: string) {
    this.source = source
    this.file = new SourceFile(name, withoutTrailBytes(withoutEndMarks(source)))
    this.isBinary = this.file.text.includes('\0')
    this.scan(new Scanner(this.isBinary ? '' : this.file.text))
    this.guard = this.findGuard()
  }

  /** More than `LIMITS.tokens` means that the rest of the file was not read. */
  get tokenCount(): number {
    return this.codes.length
  }

  kindAt(index: number): Token {
    return this.codes[index] & KIND_MASK
  }

  /** The index of the first token after the directive at `index`. */
  afterDirective(index: number): number {
    return index + (this.codes[index] >> KIND_BITS)
  }

  /** From a `{` to its `}`, or 0. It takes no account of directives and macros between them. */
  distanceToClose(index: number): number {
    return this.codes[index] >> KIND_BITS
  }

  mentions(word: string): boolean {
    if (!this.mentioned.has(word)) this.mentioned.set(word, this.texts.includes(word))
    return this.mentioned.get(word)!
  }

  private scan(scanner: Scanner): void {
    const openBranches: number[] = []
    const openBraces: number[] = []
    let directive = 0
    while (this.codes.length <= LIMITS.tokens) {
      const kind = scanner.next()
      if (kind >= Token.Identifier) {
        this.add(kind | (bucketOf(scanner.text, scanner.hash) << KIND_BITS), scanner.text, scanner.start)
      } else if (kind === Token.Hash && scanner.startsLine) {
        directive = this.codes.length
        scanner.stopsAtLineEnd = true
        this.add(Token.Directive, '#', scanner.start)
      } else if (scanner.stopsAtLineEnd && (kind === Token.End || kind === Token.UnclosedComment)) {
        // A comment that is never closed is read again, as part of the code.
        scanner.offset = scanner.start
        scanner.stopsAtLineEnd = false
        this.add(Token.End, '', scanner.start)
        this.noteEndOf(directive)
        this.linkBranches(directive, openBranches)
      } else {
        if (kind === Token.LeftBrace) openBraces.push(this.codes.length)
        else if (kind === Token.RightBrace && openBraces.length > 0) this.noteEndOf(openBraces.pop()!)
        this.add(kind, scanner.spelling(kind), scanner.start)
        if (kind === Token.End) return
      }
    }
  }

  private add(code: number, text: string, offset: number): void {
    this.codes.push(code)
    this.texts.push(text)
    this.offsets.push(offset)
  }

  private noteEndOf(index: number): void {
    this.codes[index] |= (this.codes.length - index) << KIND_BITS
  }

  private linkBranches(directive: number, openBranches: number[]): void {
    const name = this.texts[directive + 1]
    if (name === 'if' || name === 'ifdef' || name === 'ifndef') return void openBranches.push(directive)
    if (!ENDS_BRANCH.includes(name) || openBranches.length === 0) return
    this.branchEnds.set(openBranches.pop()!, directive)
    if (name !== 'endif') openBranches.push(directive)
  }

  private findGuard(): string | undefined {
    const end = this.branchEnds.get(0)
    if (end === undefined || this.texts[1] !== 'ifndef' || this.texts[end + 1] !== 'endif') return undefined
    return this.afterDirective(end) === this.tokenCount - 1 ? this.texts[2] : undefined
  }
}
