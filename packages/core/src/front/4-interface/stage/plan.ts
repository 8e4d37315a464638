/** How the parameters and the result of an entry point meet the variables of its stage. */
import type { Modifier } from '../../../hlsl/types/modifiers.ts'
import type { ArrayType, Declared, StructType, Type } from '../../../hlsl/types/types.ts'
import type { FunctionDefinition, Variable } from '../../3-check/tree.ts'

export type Direction = 'input' | 'output'

/** One number, vector or matrix of the interface, or an array of those. */
export interface StageVariable {
  /** From the parameter down, as in `input.light.color`. */
  readonly path: string
  /** The same without the parameter, where that is a struct. */
  readonly name: string
  readonly declared: Declared
  /** As the HLSL has it, for one vertex. */
  readonly type: Type
  readonly direction: Direction
  readonly semantic: string | undefined
  /** SPIR-V's name. */
  readonly builtin: string | undefined
  /** How many vertices or primitives each have a value of their own; 0 where there is just one value. */
  readonly copies: number
  /** The interpolation that applies to it, and `Precise`. */
  modifiers: Modifier
  readonly frequency: 'vertex' | 'patch' | 'primitive'
  readonly stream: number | undefined
  readonly semanticIndex: number
  readonly locationCount: number
  location: number | undefined
  /** The source or the options give it its location. */
  isPinned: boolean
  /** Where linking has changed its shape: for each of its rows, or for the whole, the variables that stand in for it. */
  carriers?: StageVariable[][]
  /** For targets that match by name, where its semantic is not the name that the other stage has for it. */
  linkName?: string
  component: number | undefined
  blendIndex: number | undefined
  /** For a clip or cull distance: where it starts in the builtin's array, and that array's length. */
  distances: { readonly offset: number; readonly length: number } | undefined
}

/** A value, taken apart into stage variables. A struct has a part for each of its `fields`. */
export type Split =
  | { readonly kind: 'variable'; readonly type: Type; readonly variable: StageVariable }
  | { readonly kind: 'struct'; readonly type: StructType; readonly parts: Split[] }
  | { readonly kind: 'array'; readonly type: ArrayType; readonly parts: Split[] }
  /** With `absent`, an input that the stage lacks, and that it may declare as long as it does not read it. */
  | { readonly kind: 'empty'; readonly type: Type; readonly absent?: Declared }

export type SharedSpace = 'taskPayload' | 'rayPayload' | 'hitAttribute' | 'callableData'

export type Argument =
  | { readonly kind: 'uniform'; readonly parameter: Variable }
  /** Where its variables have copies, it is the one of the current control point. */
  | { readonly kind: 'value'; readonly parameter: Variable; input: Split | undefined; output: Split | undefined }
  /** An array of the vertices of a primitive or a patch, which is read. Any past the first `count` are zero. */
  | { readonly kind: 'vertices'; readonly parameter: Variable; readonly element: Split; readonly count: number }
  | { readonly kind: 'meshOutput'; readonly parameter: Variable; readonly element: Split }
  | { readonly kind: 'stream'; readonly parameter: Variable; readonly element: Split; readonly index: number }
  /** Memory that another shader sees as well. */
  | { readonly kind: 'shared'; readonly parameter: Variable; readonly space: SharedSpace }

export interface CallPlan {
  readonly definition: FunctionDefinition
  readonly arguments: Argument[]
  readonly result: Split | undefined
}

export interface Mode {
  /** SPIR-V's name. */
  readonly name: string
  readonly operands: readonly number[]
}

export interface StagePlan {
  readonly main: CallPlan
  /** For a hull shader. */
  readonly patchConstants: CallPlan | undefined
  /** In order of declaration, with the result ahead of the parameters. */
  readonly variables: StageVariable[]
  readonly modes: Mode[]
  readonly workgroupSize: [number, number, number] | undefined
  /** By axis, where any size is the default of a specialization constant. */
  readonly workgroupConstants: (Variable | undefined)[] | undefined
}
