/**
 * A function is optional if a shader that never names it compiles to the same result without it. It must have checked
 * with no message, and have left no mark on anything outside itself. Each test here errs towards keeping it.
 */
import type { FunctionDefinition, Program, Variable } from '../check/tree.ts'
import type { Position, Span } from '../diagnostics/span.ts'
import { couldBeEntryPoint } from '../interface/stage/index.ts'
import { appendAll } from '../memory/lists.ts'
import { Modifier } from '../parse/modifiers.ts'
import type { Declaration, FunctionSyntax } from '../parse/syntax.ts'
import type { TokenStream } from '../preprocess/token-stream.ts'
import { Token } from '../preprocess/token.ts'

/** The span is the whole definition. */
export interface OptionalFunction extends Span {
  readonly name: string
}

/** The definitions in included files, from `first` on, that stand by themselves in a file or a namespace. */
export function includedFunctions(tokens: TokenStream, declarations: Declaration[], first: Position): FunctionSyntax[] {
  const found: FunctionSyntax[] = []
  let previousStart = -1
  for (const declaration of declarations) {
    // A prototype within a function is listed just before it, and is visible outside it.
    const holdsPrototype = previousStart > declaration.start
    previousStart = declaration.start
    if (declaration.end < first || holdsPrototype) continue
    if (declaration.kind === 'namespace') appendAll(found, includedFunctions(tokens, declaration.members, first))
    if (declaration.kind !== 'function' || declaration.body === undefined) continue
    // An operator is used without being named, and a qualified name completes something else.
    const isPlain = tokens.kinds[declaration.name.start] === Token.Identifier && !declaration.name.qualifier
    if (isPlain && tokens.isIncluded(declaration.end)) found.push(declaration)
  }
  return found
}

/** `program` must have checked with no message. */
export function optionalAmong(candidates: FunctionSyntax[], tokens: TokenStream, program: Program): OptionalFunction[] {
  const limit = endOfSettledMeaning(tokens, program)
  const marked = new Set(program.globals.filter(isMarkedByUse).map(({ name }) => name))
  const closed = closedFunctions(program)
  return candidates
    .filter((syntax) => syntax.end < limit && closed.has(syntax.name.start) && leavesNoMark(syntax, tokens, marked))
    .map(({ name, start, end }) => ({ name: name.text, start, end }))
}

/** After a template, any code may make an instance. After a `const` uniform, any may turn it into a constant. */
function endOfSettledMeaning({ kinds, length }: TokenStream, { globals }: Program): Position {
  const template = kinds.indexOf(Token.Template)
  const undecided = globals.find(({ initializer, modifiers }) => initializer && !(modifiers & Modifier.Static))
  return Math.min(template < 0 ? length : template, undecided?.start ?? length)
}

/** Whether its code depends on how any function uses it: see `Variable.isWritten` and the like. */
function isMarkedByUse({ storage, isConstant, type }: Variable): boolean {
  return storage !== 'uniform' && !(isConstant && type.kind === 'numeric' && type.shape === 'scalar')
}

/**
 * By the position of its name, each function that has no bearing on which are entry points, and whose callees are all
 * such functions and come before it. What follows it then cannot make it recursive, or its calls too deep.
 */
function closedFunctions({ functions }: Program): Set<Position> {
  const closed = new Set<Position>()
  const isClosed = ({ callee }: FunctionDefinition['calls'][number]): boolean => closed.has(callee.start)
  for (const definition of functions) {
    if (definition.calls.every(isClosed) && !couldBeEntryPoint(definition)) closed.add(definition.start)
  }
  return closed
}

function leavesNoMark({ start, end }: Span, { kinds, texts }: TokenStream, marked: ReadonlySet<string>): boolean {
  for (let at = start; at <= end; at++) {
    const kind = kinds[at]
    if (kind === Token.Struct || kind === Token.Enum) return false
    if (kind === Token.Identifier && marked.has(texts[at])) return false
  }
  return true
}
