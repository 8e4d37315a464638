import type { CompileOptions } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { dialectOf } from '../../hlsl/dialect.ts'
import type { TokenStream } from '../1-preprocess/token-stream.ts'
import { Token } from '../1-preprocess/token.ts'
import { addDeclaration, parseDeclaration } from './declarations.ts'
import { LegacySamplers } from './legacy-samplers.ts'
import { Parser } from './parser.ts'
import { parseItems } from './recovery.ts'
import type { Declaration } from './syntax.ts'
import { PassedDeclarations } from './unmentioned.ts'

/**
 * If the reporter has errors afterwards, the tree lacks parts and must not be checked. A stream is parsed once.
 * Given `entryNames`, it may leave out declarations of included files that have none of these names.
 */
export function parse(
  tokens: TokenStream,
  options: CompileOptions,
  reporter: Reporter,
  entryNames?: readonly string[],
): Declaration[] {
  const p = new Parser(tokens, reporter)
  if (dialectOf(options).samplesWithLegacySamplers) p.legacySamplers = new LegacySamplers(tokens, options.dx9 ?? false)
  p.defersBodies = !options.checkAll
  if (entryNames !== undefined) p.passed = new PassedDeclarations(p)
  const declarations: Declaration[] = []
  parseItems(p, declarations, addDeclaration)
  if (p.kinds[p.at] !== Token.End) {
    // After a brace too many, the rest of a function would be read as declarations.
    reporter.failIfErrors()
    reporter.fail('syntax', "this '}' has no '{' before it", p.at)
  }
  p.passed?.readMentioned(entryNames!, () => parseDeclaration(p, undefined)!)
  return declarations
}
