import type { CompileOptions } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { dialectOf } from '../../hlsl/dialect.ts'
import type { TokenStream } from '../1-preprocess/token-stream.ts'
import { Token } from '../1-preprocess/token.ts'
import { addDeclaration } from './declarations.ts'
import { LegacySamplers } from './legacy-samplers.ts'
import { Parser } from './parser.ts'
import { parseItems } from './recovery.ts'
import type { Declaration } from './syntax.ts'

/** If the reporter has errors afterwards, the tree lacks parts and must not be checked. A stream is parsed once. */
export function parse(tokens: TokenStream, options: CompileOptions, reporter: Reporter): Declaration[] {
  const p = new Parser(tokens, reporter)
  if (dialectOf(options).samplesWithLegacySamplers) p.legacySamplers = new LegacySamplers(tokens, options.dx9 ?? false)
  p.defersBodies = !options.checkAll
  const declarations: Declaration[] = []
  parseItems(p, declarations, addDeclaration)
  if (p.kinds[p.at] === Token.End) return declarations
  // After a brace too many, the rest of a function would be read as declarations.
  reporter.failIfErrors()
  return reporter.fail('syntax', "this '}' has no '{' before it", p.at)
}
