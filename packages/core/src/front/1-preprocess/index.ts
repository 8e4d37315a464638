import type { SourceOptions } from '../../api/options.ts'
import { Reporter } from '../../diagnostics/reporter.ts'
import { WHOLE_FILE } from '../../diagnostics/span.ts'
import { Context } from './context.ts'
import { Preprocessor } from './preprocessor.ts'
import { printTokens } from './print.ts'
import type { TokenStream } from './token-stream.ts'

export type { TokenStream }

const LEAST_CAPACITY = 512
const CHARACTERS_PER_TOKEN = 4

/** Throws a `CompileError` if there were errors, since parsing what is left would only add false ones. */
export function preprocess(
  source: string,
  options: SourceOptions,
  reporter: Reporter,
  expandsBeforePasting = false,
): TokenStream {
  const stream = scan(source, options, reporter, expandsBeforePasting)
  if (stream.length > 1) return stream
  const isBlank = source.trim() === ''
  const message = isBlank ? 'the file is empty' : 'the file is empty once its comments and directives are taken out'
  return reporter.fail('empty-file', message, WHOLE_FILE)
}

/** The source with its includes and macros expanded. It compiles to the same module. */
export function preprocessToText(
  source: string,
  options: SourceOptions = {},
  reporter: Reporter = new Reporter(options.warnings),
): string {
  return printTokens(scan(source, options, reporter, false))
}

function scan(source: string, options: SourceOptions, reporter: Reporter, expandsBeforePasting: boolean): TokenStream {
  const expectedTokens = LEAST_CAPACITY + Math.ceil(source.length / CHARACTERS_PER_TOKEN)
  const context = new Context(options, reporter, expectedTokens, expandsBeforePasting)
  new Preprocessor(context, source).run()
  reporter.failIfErrors()
  return context.stream
}
