/** Direct3D 9's plain `sampler` has no shape of its own: it takes one from the function that it is given to. */
import type { TokenStream } from '../1-preprocess/token-stream.ts'
import { Token } from '../1-preprocess/token.ts'

const TEXTURE_FUNCTION = /^tex(1D|2D|3D|CUBE)(bias|grad|lod|proj)?$/
const TEXTURE_METHOD = /^(Sample|Gather|CalculateLevelOfDetail)/

/**
 * By name, the type that a `sampler` is first used as. It goes by spelling alone, since the type is needed before the
 * uses are checked; where that guesses wrong, the use is refused.
 */
export function findSamplerTypes({ kinds, texts }: TokenStream): Map<string, string> {
  const types = new Map<string, string>()
  for (let at = 1; at + 2 < kinds.length; at++) {
    if (kinds[at + 1] !== Token.LeftParen || kinds[at] !== Token.Identifier) continue
    const argument = texts[at + 2]
    if (kinds[at + 2] !== Token.Identifier || types.has(argument)) continue
    const shape = TEXTURE_FUNCTION.exec(texts[at])?.[1]
    if (shape !== undefined) types.set(argument, `sampler${shape}`)
    else if (kinds[at - 1] === Token.Dot && TEXTURE_METHOD.test(texts[at])) types.set(argument, 'SamplerState')
  }
  return types
}
