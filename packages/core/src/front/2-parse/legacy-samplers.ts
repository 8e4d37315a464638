/**
 * Direct3D 9's samplers take their type from the function that they are given to: a plain `sampler` has no shape of its
 * own, and a `sampler2D` that goes to a texture's method carries no texture. This goes by spelling alone, since the type
 * is needed before the uses are checked; where that guesses wrong, the use is refused.
 */
import type { Position } from '../../diagnostics/span.ts'
import type { TokenStream } from '../1-preprocess/token-stream.ts'
import { Token } from '../1-preprocess/token.ts'

const TEXTURE_FUNCTION = /^tex(1D|2D|3D|CUBE)(bias|grad|lod|proj)?$/
const TEXTURE_METHOD = /^(Sample|Gather|CalculateLevelOfDetail)/
const SHAPED_SAMPLERS = ['sampler1D', 'sampler2D', 'sampler3D', 'samplerCUBE']
const SAMPLER_STATE = 'SamplerState'

export class LegacySamplers {
  private readonly stream: TokenStream
  private readonly isDx9: boolean
  /** By name, the type that a sampler is first used as. */
  private uses: Map<string, string> | undefined = undefined
  /** A `sampler2D` goes to a method and nothing to a function such as `tex2D`, so those that are only passed on do too. */
  private hasOnlyMethods = false

  constructor(stream: TokenStream, isDx9: boolean) {
    this.stream = stream
    this.isDx9 = isDx9
  }

  /** The name at `at`, or the type that it stands for where it declares such a sampler. */
  spellingAt(at: Position): string {
    const { kinds, runs } = this.stream
    const text = runs.textAt(at)
    if (kinds[at + 1] !== Token.Identifier) return text
    const isPlain = this.isDx9 && text === 'sampler'
    if (!isPlain && !SHAPED_SAMPLERS.includes(text)) return text
    const use = (this.uses ??= this.findUses()).get(runs.textAt(at + 1))
    if (use === undefined) return this.hasOnlyMethods ? SAMPLER_STATE : text
    return isPlain || use === SAMPLER_STATE ? use : text
  }

  private findUses(): Map<string, string> {
    const { kinds, runs } = this.stream
    const uses = new Map<string, string>()
    const shaped: string[] = []
    for (let at = 1; at + 2 < kinds.length; at++) {
      if (SHAPED_SAMPLERS.includes(runs.textAt(at - 1))) shaped.push(runs.textAt(at))
      if (kinds[at + 1] !== Token.LeftParen || kinds[at] !== Token.Identifier) continue
      const argument = runs.textAt(at + 2)
      if (kinds[at + 2] !== Token.Identifier || uses.has(argument)) continue
      const shape = TEXTURE_FUNCTION.exec(runs.textAt(at))?.[1]
      if (shape !== undefined) uses.set(argument, `sampler${shape}`)
      else if (kinds[at - 1] === Token.Dot && TEXTURE_METHOD.test(runs.textAt(at))) uses.set(argument, SAMPLER_STATE)
    }
    this.hasOnlyMethods =
      shaped.some((name) => uses.has(name)) && [...uses.values()].every((use) => use === SAMPLER_STATE)
    return uses
  }
}
