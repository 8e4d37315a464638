import { CompileError } from '../../api/diagnostic.ts'
import type { SourceOptions } from '../../api/options.ts'
import { Reporter } from '../../diagnostics/reporter.ts'
import { WHOLE_FILE } from '../../diagnostics/span.ts'
import { Context, type StageAssumption } from './context.ts'
import { Preprocessor } from './preprocessor.ts'
import { printTokens } from './print.ts'
import type { TokenStream } from './token-stream.ts'
import { readUnityPragmas, type UnityPragmas } from './unity-pragmas.ts'

export type { StageAssumption, TokenStream }

/** Throws a `CompileError` if there were errors, since parsing what is left would only add false ones. */
export function preprocess(
  source: string,
  options: SourceOptions,
  reporter: Reporter,
  assumption?: StageAssumption,
): TokenStream {
  const stream = scan(source, options, reporter, assumption)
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
  return printTokens(scan(source, options, reporter))
}

/** For a file that may make sense only with the macros that its pragmas give: faults are passed over. */
export function scanUnityPragmas(source: string, options: SourceOptions): UnityPragmas {
  const context = new Context(options, new Reporter({ all: 'off' }), undefined)
  try {
    new Preprocessor(context, source).run()
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
  }
  return readUnityPragmas(context.stream.pragmas)
}

function scan(source: string, options: SourceOptions, reporter: Reporter, assumption?: StageAssumption): TokenStream {
  const context = new Context(options, reporter, assumption)
  new Preprocessor(context, source).run()
  reporter.failIfErrors()
  return context.stream
}
