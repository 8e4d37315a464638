/**
 * Most functions of a shared header are of no use to any one shader, yet a fault in one must still be reported. So the
 * first shader to include a header checks all of it. A later one that starts with the same tokens leaves out the
 * functions that were found sound and that it never names. The result is the same either way.
 */
import type { GlslangOptions } from '../api/glslang-options.ts'
import type { CompileOptions } from '../api/options.ts'
import type { Program } from '../check/tree.ts'
import type { Position } from '../diagnostics/span.ts'
import type { Declaration } from '../parse/syntax.ts'
import type { TokenStream } from '../preprocess/token-stream.ts'
import { longestMatch, type Match, MOST_HEADER_TOKENS, remember } from './known-headers.ts'
import { includedFunctions, optionalAmong, type OptionalFunction } from './optional-functions.ts'
import { unnamedAmong } from './unnamed-functions.ts'

/** What earlier compilations can spare one, and what it can spare later ones. */
export class HeaderReuse {
  /** From the first token of each function that is left out, to its last. */
  readonly omissions = new Map<Position, Position>()
  private settings = ''
  /** As they were before the parser split any `>>`. Undefined where nothing can be reused. */
  private kinds: Uint8Array | undefined = undefined
  private match: Match | undefined = undefined
  private known: readonly OptionalFunction[] = []

  chooseOmissions(tokens: TokenStream, options: CompileOptions & GlslangOptions): void {
    // In Direct3D 9's dialect a sampler's type follows from its uses, wherever they are.
    if (tokens.includes.length === 0 || options.dx9) return
    const { hlslVersion, enable16BitTypes, matrixPacking, meansAsGlslang, warnings } = options
    const levels = warnings && JSON.stringify(warnings)
    this.settings = `${hlslVersion} ${enable16BitTypes} ${matrixPacking} ${meansAsGlslang} ${levels}`
    this.kinds = tokens.kinds.slice(0, Math.min(tokens.length, MOST_HEADER_TOKENS))
    const match = (this.match = longestMatch(tokens, this.settings))
    if (match === undefined) return
    this.known = match.header.functions.filter(({ end }) => end < match.length)
    if (this.known.length === 0) return
    remember(match.header, match.header)
    for (const { start, end } of unnamedAmong(this.known, tokens, options.entryPoint ?? '')) {
      this.omissions.set(start, end)
    }
  }

  /** For a shader that has checked with no message. */
  learn(tokens: TokenStream, declarations: Declaration[], program: Program): void {
    const { kinds, match, settings } = this
    if (kinds === undefined) return
    const added = includedFunctions(tokens, declarations, match?.length ?? 0).filter(({ end }) => end < kinds.length)
    if (added.length === 0) return
    const length = added[added.length - 1].end + 1
    const functions = this.known.concat(optionalAmong(added, tokens, program))
    const isExtension = match !== undefined && match.length === match.header.texts.length
    const header = { settings, kinds: kinds.slice(0, length), texts: tokens.texts.slice(0, length), functions }
    remember(header, isExtension ? match.header : undefined)
  }
}
