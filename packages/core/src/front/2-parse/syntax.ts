/** The syntax tree. It is never changed after parsing, so that a template's body can be checked many times. */
import type { Position, Span } from '../../diagnostics/span.ts'
import type { PackOffset, Register, Semantic } from '../../hlsl/types/annotations.ts'
import type { Modifier } from '../../hlsl/types/modifiers.ts'
import type { EffectAnnotationSyntax, EffectSyntax, SamplerBlockSyntax } from './effect-syntax.ts'

// Names and types

/** `x`, `f<int>`, `::x` or `a::b<T>::c`, whose `qualifier` is `a::b<T>`. An operator's `text` is like `operator+`. */
export interface Name extends Span {
  kind: 'name'
  text: string
  templateArguments: TemplateArgument[] | undefined
  qualifier: Name | 'global' | undefined
}

export type TemplateArgument = TypeSyntax | Expression

export interface TypeSyntax extends Span {
  kind: 'type'
  /** `unsigned int` is the name `uint`, and `struct S` with no body is the name `S`. */
  base: Name | StructSyntax | EnumSyntax
  /** All those of the declaration, whether they stand before the type or after it. */
  modifiers: Modifier
  /** The `#pragma pack_matrix` in force here, or `None`. */
  defaultMajorness: Modifier
  /** Only where no declarator follows: in casts, `sizeof`, template arguments and `using`. */
  arraySizes: ArraySizes
}

/** Outermost first; `undefined` stands for `[]`. */
export type ArraySizes = readonly (Expression | undefined)[]

/** `[unroll(4)]` or `[[vk::binding(0, 1)]]`. glslang's `layout(set = 1, binding = 0)` is read as `vk::` attributes. */
export interface AttributeSyntax extends Span {
  /** In lower case, with its namespace: `numthreads`, `vk::binding`. */
  name: string
  arguments: Expression[]
}

/** What may follow a declared name after colons. */
export interface Annotations {
  semantic: Semantic | undefined
  registers: readonly Register[]
  packOffset: PackOffset | undefined
  /** Those between angle brackets. */
  effect: readonly EffectAnnotationSyntax[]
  samplerBlock?: SamplerBlockSyntax
}

// Declarations

/** One name of a declaration. Its span is that name alone; a parameter with no name has the text ''. */
export interface Declarator extends Span {
  name: Name
  arraySizes: ArraySizes
  annotations: Annotations
  bitWidth: Expression | undefined
  initializer: Expression | undefined
}

/** Variables or fields. With no declarators it only declares the struct or enum in its type. */
export interface VariablesSyntax extends Span {
  kind: 'variables'
  attributes: readonly AttributeSyntax[]
  type: TypeSyntax
  declarators: Declarator[]
}

export interface ParameterSyntax extends Span {
  attributes: readonly AttributeSyntax[]
  type: TypeSyntax
  declarator: Declarator
}

export interface FunctionSyntax extends Span {
  kind: 'function'
  attributes: readonly AttributeSyntax[]
  /** For a conversion such as `operator float()`, the name's text is `operator` and this is its target. */
  returnType: TypeSyntax
  /** From `float f()[2]`. */
  returnArraySizes: ArraySizes
  name: Name
  parameters: ParameterSyntax[]
  semantic: Semantic | undefined
  isConstMethod: boolean
  body: BlockSyntax | UnparsedBody | undefined
}

/** A body in an included file, of which only the braces have been read. */
export interface UnparsedBody extends Span {
  kind: 'unparsed'
  /** Undefined where it has errors, which are reported. Call it only once the whole file is parsed. */
  parse(): ParsedBody | undefined
  /** The names of the free functions that it may call, going by its tokens alone. */
  calledNames(): string[]
}

export interface ParsedBody {
  block: BlockSyntax
  /** The functions that it declares. */
  prototypes: FunctionSyntax[]
}

/** `struct`, `class` or `interface`. */
export interface StructSyntax extends Span {
  kind: 'struct'
  /** It has template arguments in a specialisation. */
  name: Name | undefined
  attributes: readonly AttributeSyntax[]
  bases: Name[]
  /** Undefined for a forward declaration. */
  members: Declaration[] | undefined
  /** As in `void f(struct S s)`, which declares `S` only where no such type can be seen. */
  isMention?: boolean
}

export interface EnumSyntax extends Span {
  kind: 'enum'
  name: Name | undefined
  isScoped: boolean
  underlying: TypeSyntax | undefined
  enumerators: { name: Name; value: Expression | undefined }[]
}

/** `typedef T a, b[2];`, and `using a = T;` with one declarator. */
export interface TypedefSyntax extends Span {
  kind: 'typedef'
  attributes: readonly AttributeSyntax[]
  type: TypeSyntax
  declarators: Declarator[]
}

export interface BufferBlockSyntax extends Span {
  kind: 'bufferBlock'
  isTextureBuffer: boolean
  attributes: readonly AttributeSyntax[]
  name: Name | undefined
  annotations: Annotations
  members: Declaration[]
}

export interface NamespaceSyntax extends Span {
  kind: 'namespace'
  name: Name | undefined
  members: Declaration[]
}

/** `using namespace a;` or `using a::b;`. */
export interface UsingSyntax extends Span {
  kind: 'using'
  isNamespace: boolean
  /** From `namespace alias = name;`. */
  alias: Name | undefined
  name: Name
}

export interface TemplateParameterSyntax extends Span {
  name: string
  /** Undefined for `typename T`. */
  valueType: TypeSyntax | undefined
  /** As in `template <typename> class C`. */
  isTemplate: boolean
  defaultArgument: TemplateArgument | undefined
}

/** With no parameters it is an explicit specialisation. A struct is `variables` with no declarators. */
export interface TemplateSyntax extends Span {
  kind: 'template'
  parameters: TemplateParameterSyntax[]
  declaration: Declaration
  /** As for an `UnparsedBody`. */
  calledNames(): string[]
}

/** `static_assert` or `_Static_assert`. */
export interface StaticAssertSyntax extends Span {
  kind: 'staticAssert'
  condition: Expression
  message: string | undefined
}

export type Declaration =
  | VariablesSyntax
  | FunctionSyntax
  | TypedefSyntax
  | BufferBlockSyntax
  | NamespaceSyntax
  | UsingSyntax
  | TemplateSyntax
  | StaticAssertSyntax
  | EffectSyntax
  | UnmentionedSyntax

/** A function or a constant of an included file, which nothing that was read names. */
export interface UnmentionedSyntax extends Span {
  kind: 'unmentioned'
  name: string
  calledNames(): string[]
}

// Expressions. Parentheses leave no node.

export interface IntegerSyntax extends Span {
  kind: 'integer'
  /** A bigint only above `Number.MAX_SAFE_INTEGER`. A character literal is an integer. */
  value: number | bigint
  isUnsigned: boolean
  /** Has an `l` or `ll` suffix. */
  isLong: boolean
}

export interface FloatSyntax extends Span {
  kind: 'float'
  value: number
  /** `lf` counts as `l`. */
  suffix: '' | 'h' | 'f' | 'l'
}

export interface BooleanSyntax extends Span {
  kind: 'boolean'
  value: boolean
}

export interface StringSyntax extends Span {
  kind: 'string'
  value: string
}

export interface ThisSyntax extends Span {
  kind: 'this'
}

export interface UnarySyntax extends Span {
  kind: 'unary'
  operator: '+' | '-' | '!' | '~'
  operand: Expression
}

export interface IncrementSyntax extends Span {
  kind: 'increment'
  operator: '++' | '--'
  isPrefix: boolean
  operand: Expression
}

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<<' | '>>'
export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>='
export type BinaryOperator = ArithmeticOperator | ComparisonOperator | '&&' | '||'

export interface BinarySyntax extends Span {
  kind: 'binary'
  operator: BinaryOperator
  operatorAt: Position
  left: Expression
  right: Expression
}

export interface AssignmentSyntax extends Span {
  kind: 'assignment'
  /** The `+` of `+=`; undefined for `=`. */
  operator: ArithmeticOperator | undefined
  target: Expression
  value: Expression
}

export interface CommaSyntax extends Span {
  kind: 'comma'
  left: Expression
  right: Expression
}

export interface ConditionalSyntax extends Span {
  kind: 'conditional'
  condition: Expression
  whenTrue: Expression
  whenFalse: Expression
}

/** Constructors too: the callee of `float4(…)` is a name. */
export interface CallSyntax extends Span {
  kind: 'call'
  callee: Expression
  arguments: Expression[]
}

/** Fields, swizzles and methods: `a.b`, `a.Load<T>`, `a.Base::f`. */
export interface MemberSyntax extends Span {
  kind: 'member'
  object: Expression
  name: Name
}

export interface IndexSyntax extends Span {
  kind: 'index'
  object: Expression
  index: Expression
}

export interface CastSyntax extends Span {
  kind: 'cast'
  type: TypeSyntax
  operand: Expression
}

export interface SizeofSyntax extends Span {
  kind: 'sizeof'
  operand: TypeSyntax | Expression
}

/** `{ a, b }` */
export interface ListSyntax extends Span {
  kind: 'list'
  elements: Expression[]
}

export type Expression =
  | Name
  | IntegerSyntax
  | FloatSyntax
  | BooleanSyntax
  | StringSyntax
  | ThisSyntax
  | UnarySyntax
  | IncrementSyntax
  | BinarySyntax
  | AssignmentSyntax
  | CommaSyntax
  | ConditionalSyntax
  | CallSyntax
  | MemberSyntax
  | IndexSyntax
  | CastSyntax
  | SizeofSyntax
  | ListSyntax

// Statements. An empty one is an empty block.

export interface BlockSyntax extends Span {
  kind: 'block'
  statements: Statement[]
}

export interface ExpressionStatementSyntax extends Span {
  kind: 'expression'
  expression: Expression
  attributes?: readonly AttributeSyntax[]
}

/** `if (int n = f())` declares its condition. */
export type ConditionSyntax = Expression | VariablesSyntax

export interface IfSyntax extends Span {
  kind: 'if'
  attributes: readonly AttributeSyntax[]
  condition: ConditionSyntax
  whenTrue: Statement
  whenFalse: Statement | undefined
}

export interface LoopSyntax extends Span {
  kind: 'loop'
  form: 'for' | 'while' | 'do'
  attributes: readonly AttributeSyntax[]
  initializer: Statement | undefined
  condition: ConditionSyntax | undefined
  step: Expression | undefined
  body: Statement
}

/** One label and the statements up to the next. Statements before the first label are a case with no label. */
export interface CaseSyntax extends Span {
  label: Expression | 'default' | undefined
  statements: Statement[]
}

export interface SwitchSyntax extends Span {
  kind: 'switch'
  attributes: readonly AttributeSyntax[]
  selector: ConditionSyntax
  cases: CaseSyntax[]
}

export interface ReturnSyntax extends Span {
  kind: 'return'
  value: Expression | undefined
}

export interface JumpSyntax extends Span {
  kind: 'break' | 'continue' | 'discard'
}

export type Statement =
  | BlockSyntax
  | ExpressionStatementSyntax
  | IfSyntax
  | LoopSyntax
  | SwitchSyntax
  | ReturnSyntax
  | JumpSyntax
  | VariablesSyntax
  | TypedefSyntax
  | UsingSyntax
  | StaticAssertSyntax
