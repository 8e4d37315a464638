/**
 * The typed tree. Names are resolved, templates are instantiated, and each operand already has the type that its
 * operation takes. The one exception is an argument for an `out` or `inout` parameter, which keeps its own type.
 */
import type { Annotations, PassState, PlainValue, SamplerState } from '../../api/effects.ts'
import type { Stage } from '../../api/options.ts'
import type { PassStage } from '../../api/result.ts'
import type { Note, Position, Span } from '../../diagnostics/span.ts'
import type { ResolvedBuiltin } from '../../hlsl/builtins/builtin.ts'
import type { Register } from '../../hlsl/types/annotations.ts'
import type { NumericType } from '../../hlsl/types/numeric.ts'
import {
  type Attribute,
  type Declared,
  type Field,
  findAttribute,
  type StructType,
  type Type,
} from '../../hlsl/types/types.ts'
import { KnownStorageClass } from '../../ir/inline-spirv.ts'
import type { ArithmeticOperator, ComparisonOperator } from '../2-parse/syntax.ts'

export interface Program {
  /** In order of declaration, with static members; a `static` local is not among them. */
  readonly globals: Variable[]
  /** In order of declaration. */
  readonly blocks: BufferBlock[]
  /** Those whose bodies are checked, methods and template instances too. An included one that is not needed is not. */
  readonly functions: FunctionDefinition[]
  /** The functions that `#pragma vertex` and its like name. */
  readonly namedStages: Map<string, Stage>
  /** By name, in order of declaration. */
  readonly techniques: Map<string, CheckedTechnique>
  /** The objects that anything is declared `globallycoherent` with. All of that type from a descriptor heap are too. */
  readonly coherentTypes: Type[]
  /** One more than the highest id of a variable. */
  variableCount: number
  /** Of a checked program. It gives undefined where the expression is not constant. */
  plainValueOf?: (expression: Expression) => PlainValue | undefined
}

export type Storage =
  | 'local'
  | 'parameter'
  /** `static`, at any scope. */
  | 'static'
  | 'groupshared'
  /** Set by the application: loose, or in a `cbuffer` or `tbuffer`. Resources, and structs that hold them, are too. */
  | 'uniform'
  /** A descriptor heap, as an unbounded array of one type. The source has no declaration of it. */
  | 'heap'
  | 'pushConstant'
  | 'shaderRecord'
  | 'specConstant'
  /** A global with `vk::builtin`, or its like. */
  | 'builtin'

export interface Variable extends Declared {
  /** Unique in the program, and dense. */
  readonly id: number
  /** Orders variables as the file does, where their ids do not because a body was checked late. */
  readonly time: Position
  storage: Storage
  readonly block: BufferBlock | undefined
  /** For a parameter, its default. */
  initializer: Expression | undefined
  /** It is `const`, and its initializer is a constant expression. */
  isConstant: boolean
  /** Its initializer calls a function or assigns, so it must run even where nothing reads the variable. */
  initializerHasEffects: boolean
  /** Something assigns to it or to a part of it, after its declaration. */
  isWritten: boolean
  /** Something indexes it, or a part of it, with a value that is not constant. */
  isIndexed: boolean
  /** For a parameter: the function needs the argument's own memory, as for an atomic operation. */
  needsReference: boolean
  /** For a uniform: what its declaration tells the application. */
  hints: UniformHints | undefined
}

export interface UniformHints {
  default?: PlainValue
  annotations?: Annotations
  samplerState?: SamplerState
}

export interface BufferBlock extends Span {
  readonly name: string
  readonly isTextureBuffer: boolean
  readonly attributes: readonly Attribute[]
  readonly registers: readonly Register[]
  readonly members: Variable[]
  readonly hints: UniformHints
}

/** The span is the name. */
export interface FunctionDefinition extends Span {
  readonly id: number
  /** Without its namespace or struct. */
  readonly name: string
  /** With them, as in `a::S::f`. */
  readonly qualifiedName: string
  /** The return value, as a declaration with the function's modifiers, attributes and semantic. */
  result: Declared
  attributes: readonly Attribute[]
  parameters: Variable[]
  /** The hidden parameter `this` of a method that is not static. */
  self: Variable | undefined
  readonly owner: StructType | undefined
  readonly isTemplateInstance: boolean
  body: BlockStatement | undefined
  /** The calls in its body. */
  readonly calls: CallExpression[]
  /** The one among them that closes a cycle. It is an error only where an entry point reaches it. */
  recursiveCall: CallExpression | undefined
}

// Effects

export interface CheckedTechnique extends Span {
  readonly name: string
  readonly annotations?: Annotations
  readonly passes: CheckedPass[]
  /** What keeps it from being built. The file's entry points can be compiled all the same. */
  readonly unsupported: Note[]
}

export interface CheckedPass {
  readonly name: string
  readonly annotations?: Annotations
  readonly state: PassState
  /** In the order of a pipeline. */
  readonly shaders: PassShader[]
}

export interface PassShader {
  readonly definition: FunctionDefinition
  readonly stage: PassStage
  /** One for each `uniform` parameter. */
  readonly arguments: readonly Expression[]
}

// Expressions

interface Typed<T extends Type = Type> extends Span {
  type: T
}

/** A scalar or an enumerator. A literal keeps its full precision until it is converted. */
export interface ConstantExpression extends Typed {
  readonly kind: 'constant'
  readonly value: number | bigint
}

export interface StringExpression extends Typed {
  readonly kind: 'string'
  readonly value: string
}

/** Stands for what has been reported. A tree that has one is never lowered. */
export interface ErrorExpression extends Typed {
  readonly kind: 'error'
}

export interface VariableExpression extends Typed {
  readonly kind: 'variable'
  readonly variable: Variable
}

export interface FieldExpression extends Typed {
  readonly kind: 'field'
  readonly object: Expression
  readonly field: Field
}

/** Of a scalar, vector or matrix. A matrix's components are numbered row by row. */
export interface SwizzleExpression extends Typed<NumericType> {
  readonly kind: 'swizzle'
  readonly object: Expression
  readonly components: readonly number[]
}

/** An element of an array, a row of a matrix or a component of a vector. The index is a 32-bit integer. */
export interface IndexExpression extends Typed {
  readonly kind: 'index'
  readonly object: Expression
  readonly index: Expression
}

/** An element of a structured buffer, or a texel. `level` is from `.mips[level]` or `.sample[level]`. */
export interface SubscriptExpression extends Typed {
  readonly kind: 'subscript'
  readonly object: Expression
  readonly index: Expression
  readonly level: Expression | undefined
}

/** The `T` of a `ConstantBuffer<T>` or `TextureBuffer<T>`, or what a `vk::BufferPointer<T>` points to. */
export interface ContentsExpression extends Typed {
  readonly kind: 'contents'
  readonly object: Expression
}

/** Any conversion, implicit or cast: of scalars, spreading one scalar, truncating, or matching leaves in order. */
export interface ConvertExpression extends Typed {
  readonly kind: 'convert'
  readonly operand: Expression
}

/** A constructor or an initialiser list: the leaves of the arguments, in order, each converted. Any rest is zero. */
export interface ConstructExpression extends Typed {
  readonly kind: 'construct'
  readonly arguments: Expression[]
}

export interface UnaryExpression extends Typed<NumericType> {
  readonly kind: 'unary'
  readonly operator: '-' | '!' | '~'
  readonly operand: Expression
}

export interface IncrementExpression extends Typed {
  readonly kind: 'increment'
  readonly operator: '+' | '-'
  readonly isPrefix: boolean
  readonly target: Expression
}

/** Both operands are always evaluated, and have one type. */
export interface BinaryExpression extends Typed<NumericType> {
  readonly kind: 'binary'
  readonly operator: ArithmeticOperator | ComparisonOperator | '&&' | '||'
  readonly left: Expression
  readonly right: Expression
}

export interface ShortCircuitExpression extends Typed<NumericType> {
  readonly kind: 'shortCircuit'
  readonly operator: '&&' | '||'
  readonly left: Expression
  readonly right: Expression
}

export interface ConditionalExpression extends Typed {
  readonly kind: 'conditional'
  /** A `bool`; or, where it does not short-circuit, bools in the shape of the result. */
  readonly condition: Expression
  readonly whenTrue: Expression
  readonly whenFalse: Expression
  readonly shortCircuits: boolean
}

/** With an operator, the target is converted to the value's type for the operation, and the result back. */
export interface AssignmentExpression extends Typed {
  readonly kind: 'assignment'
  readonly operator: ArithmeticOperator | undefined
  readonly target: Expression
  readonly value: Expression
}

export interface CommaExpression extends Typed {
  readonly kind: 'comma'
  readonly left: Expression
  readonly right: Expression
}

export interface CallExpression extends Typed {
  readonly kind: 'call'
  readonly callee: FunctionDefinition
  readonly object: Expression | undefined
  /** One for each parameter, with defaults filled in. */
  readonly arguments: Expression[]
}

export interface BuiltinCallExpression extends Typed {
  readonly kind: 'builtinCall'
  readonly builtin: ResolvedBuiltin
  readonly object: Expression | undefined
  readonly arguments: Expression[]
}

export type Expression =
  | ConstantExpression
  | StringExpression
  | ErrorExpression
  | VariableExpression
  | FieldExpression
  | SwizzleExpression
  | IndexExpression
  | SubscriptExpression
  | ContentsExpression
  | ConvertExpression
  | ConstructExpression
  | UnaryExpression
  | IncrementExpression
  | BinaryExpression
  | ShortCircuitExpression
  | ConditionalExpression
  | AssignmentExpression
  | CommaExpression
  | CallExpression
  | BuiltinCallExpression

/** Gives the scalars of a constant expression in order, or undefined where it has no value, as for a division by zero. */
export type ConstantEvaluator = (expression: Expression) => (number | bigint)[] | undefined

// Statements

export type ControlHint = 'none' | 'flatten' | 'branch' | 'unroll' | 'loop'

export interface BlockStatement extends Span {
  readonly kind: 'block'
  readonly statements: Statement[]
}

export interface ExpressionStatement extends Span {
  readonly kind: 'expression'
  readonly expression: Expression
}

export interface DeclarationStatement extends Span {
  readonly kind: 'declaration'
  readonly variables: Variable[]
}

export interface IfStatement extends Span {
  readonly kind: 'if'
  readonly condition: Expression
  readonly whenTrue: Statement
  readonly whenFalse: Statement | undefined
  readonly hint: ControlHint
}

export interface LoopStatement extends Span {
  readonly kind: 'loop'
  readonly initializer: Statement | undefined
  readonly condition: Expression | undefined
  /** False for `do … while`. */
  readonly testsFirst: boolean
  readonly step: Expression | undefined
  readonly body: Statement
  readonly hint: ControlHint
  /** The `n` of `[unroll(n)]`. */
  readonly mostRounds: number | undefined
}

/** Labels that stand together, and their statements. Control falls through to the next case unless it jumps. */
export interface SwitchCase {
  readonly values: (number | bigint)[]
  isDefault: boolean
  readonly statements: Statement[]
}

export interface SwitchStatement extends Span {
  readonly kind: 'switch'
  /** An integer scalar. */
  readonly selector: Expression
  readonly cases: SwitchCase[]
  readonly hint: ControlHint
}

export interface ReturnStatement extends Span {
  readonly kind: 'return'
  readonly value: Expression | undefined
}

export interface JumpStatement extends Span {
  readonly kind: 'break' | 'continue' | 'discard'
}

export type Statement =
  | BlockStatement
  | ExpressionStatement
  | DeclarationStatement
  | IfStatement
  | LoopStatement
  | SwitchStatement
  | ReturnStatement
  | JumpStatement

/** Whether a variable of the storage `builtin` is written by the shader, not read. */
export function isBuiltinOutput(variable: Variable): boolean {
  const storageClass = findAttribute(variable, 'vk::ext_storage_class')?.arguments[0]
  return storageClass === KnownStorageClass.Output || findAttribute(variable, 'vk::ext_builtin_output') !== undefined
}
