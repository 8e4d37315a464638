import type { GlslangOptions } from '../../api/glslang-options.ts'
import type { CompileOptions } from '../../api/options.ts'
import type { ErrorCode, WarningCode } from '../../diagnostics/codes.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Note, Position, Span, Where } from '../../diagnostics/span.ts'
import { type Dialect, dialectOf } from '../../hlsl/dialect.ts'
import { type EnumType, ERROR, type StructType } from '../../hlsl/types/types.ts'
import type { EffectObjectSyntax } from '../2-parse/effect-syntax.ts'
import type { Expression as ExpressionSyntax, UnmentionedSyntax } from '../2-parse/syntax.ts'
import type { PendingBody } from './declarations/bodies.ts'
import { DefaultArguments } from './declarations/default-arguments.ts'
import { type FunctionEntry, type QualifiedType, Scope, type Template, type TemplateValue } from './scope.ts'
import type {
  BufferBlock,
  ConstantEvaluator,
  ErrorExpression,
  Expression,
  FunctionDefinition,
  Program,
  Variable,
} from './tree.ts'
import type { SpirvTypes } from './vulkan/spirv-types.ts'

/** Where a template was asked for, and from within which other. */
export interface Instantiation {
  readonly description: string
  readonly where: Span
  readonly outer: Instantiation | undefined
  readonly depth: number
}

/** The state of one run of the checker. The rules themselves are functions in the files beside this one. */
export class Checker {
  readonly options: CompileOptions
  readonly reporter: Reporter
  readonly evaluate: ConstantEvaluator
  readonly dialect: Dialect
  readonly program: Program = {
    globals: [],
    blocks: [],
    functions: [],
    namedStages: new Map(),
    coherentTypes: [],
    techniques: new Map(),
    variableCount: 0,
  }
  readonly globalScope = new Scope()
  readonly clock = this.globalScope.clock
  /** The start of the last declaration so far. The clock shows less while an earlier body is being checked. */
  reached: Position = 0

  scope = this.globalScope
  /** The function whose body is being checked. */
  function: FunctionDefinition | undefined = undefined
  functionSyntax: Span | undefined = undefined
  block: BufferBlock | undefined = undefined
  instantiation: Instantiation | undefined = undefined
  loopDepth = 0
  switchDepth = 0

  /** The state objects and shaders that passes may name. */
  readonly effectObjects = new Map<string, EffectObjectSyntax>()
  readonly memberScopes = new Map<StructType | EnumType, Scope>()
  readonly templateOrigins = new Map<StructType, { template: Template; values: TemplateValue[] }>()
  /** The scalars, vectors and matrices that the shader has named. */
  readonly numericTypes = new Map<string, QualifiedType>()
  readonly typeNumbers = new Map<object, number>()
  /** The arrays that the descriptor heaps are seen as, by their types. */
  readonly heapViews = new Map<string, Variable>()
  readonly spirvTypes: SpirvTypes = {
    instances: new Map(),
    arguments: new Map(),
    constants: new Map(),
    defined: new Map(),
  }
  /** Bodies that wait for their struct to be complete, or for the end of the declaration that called them. */
  readonly pendingBodies: PendingBody[] = []
  /** The functions of included files that nothing had called when they were defined, in order. */
  readonly waitingBodies: FunctionEntry[] = []
  /** What the parser has left out so far, in order. */
  readonly unmentioned: UnmentionedSyntax[] = []
  /** By the name of a function, the first template that may call it. */
  readonly templateCalls = new Map<string, Position>()
  readonly defaults = new DefaultArguments()
  /** The depth of a constant's initializer, with those of the constants that it names. */
  readonly constantDepths = new Map<Variable, number>()
  /** Whether a `const` global is a constant, as in glslang. */
  hasConstantGlobals: boolean
  /** While that is undecided: those globals, and the later `const` variables that may depend on them. */
  readonly undecidedConstants: Variable[] = []
  isCheckingPending = false
  functionCount = 0
  instanceCount = 0
  /** Counts calls and assignments, so that a change shows that an expression has effects. */
  effectCount = 0
  /** For an editor, which needs the parts of an expression even where the whole is at fault. */
  onExpression: ((node: ExpressionSyntax, checked: Expression) => void) | undefined = undefined

  /** Undefined unless a template is being tried, where a fault only rules that template out. */
  private mutedErrors: number | undefined = undefined

  constructor(options: CompileOptions & GlslangOptions, reporter: Reporter, evaluate: ConstantEvaluator) {
    this.options = options
    this.reporter = reporter
    this.evaluate = evaluate
    this.dialect = dialectOf(options)
    this.hasConstantGlobals = this.dialect.hasConstantGlobals
  }

  /** Reports a fault, and gives the expression that stands for it. */
  error(code: ErrorCode, message: string, where: Span, notes: Note[] = []): ErrorExpression {
    if (this.mutedErrors === undefined) this.reporter.error(code, message, where, this.withTrail(notes))
    else this.mutedErrors++
    return errorAt(where)
  }

  warn(code: WarningCode, message: string, where: Where): void {
    if (this.mutedErrors === undefined) this.reporter.warn(code, message, where)
  }

  /** Gives undefined, and reports nothing, if `work` finds a fault. */
  attempt<T>(work: () => T): T | undefined {
    const outer = this.mutedErrors
    this.mutedErrors = 0
    const result = work()
    const failed = this.mutedErrors > 0
    this.mutedErrors = outer
    return failed ? undefined : result
  }

  within<T>(scope: Scope, work: () => T): T {
    const outer = this.scope
    this.scope = scope
    const result = work()
    this.scope = outer
    return result
  }

  /** Runs `work` in another scope, outside whatever function or buffer block is being checked. */
  elsewhere<T>(scope: Scope, work: () => T): T {
    const { function: outerFunction, functionSyntax, block } = this
    this.function = undefined
    this.functionSyntax = undefined
    this.block = undefined
    const result = this.within(scope, work)
    this.function = outerFunction
    this.functionSyntax = functionSyntax
    this.block = block
    return result
  }

  private withTrail(notes: Note[]): Note[] {
    const trail = [...notes]
    for (let step = this.instantiation; step !== undefined && trail.length < LONGEST_TRAIL; step = step.outer) {
      trail.push({ message: `in '${step.description}', which is asked for here`, where: step.where })
    }
    return trail
  }
}

const LONGEST_TRAIL = 10

export function errorAt(span: Span): ErrorExpression {
  return { kind: 'error', type: ERROR, start: span.start, end: span.end }
}
