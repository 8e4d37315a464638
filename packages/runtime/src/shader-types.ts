import type { Reflection } from '@unplugin-hlsl/core/api'

/** An imported shader, or a result of `compile`. */
export interface Shader {
  reflection: Reflection
}

type PushConstantsOf<S extends Shader> = S extends unknown ? NonNullable<S['reflection']['pushConstants']> : never
type Declared<S extends Shader> = S['reflection']['resources'][number] | PushConstantsOf<S>

/** The names of the resources and push constants: exact with `dts` on, else `string`. */
export type ResourceName<S extends Shader> = Declared<S>['name']

/** The names that a pipeline cannot do without. Unknown, so none, with `dts` off. */
export type UsedName<S extends Shader> =
  string extends ResourceName<S> ? never : Exclude<Declared<S>, { used: false }>['name']

export type BufferName<S extends Shader> =
  string extends ResourceName<S> ? string : Extract<Declared<S>, { layout: object }>['name']

export type InputName<S extends Shader> = S['reflection']['inputs'][number] extends infer Input
  ? Input extends { name: infer Name extends string }
    ? Name | (Input extends { semantic: infer Semantic extends string } ? Semantic : never)
    : never
  : never

/** The JavaScript value of a constant buffer, or of one element of a structured buffer. */
export type BufferValue<S extends Shader, Name extends string> =
  string extends ResourceName<S>
    ? unknown
    : Extract<Declared<S>, { name: Name }> extends { layout: infer L extends TypedLayout }
      ? ValueOf<L>
      : never

interface TypedLayout {
  type: string
  members?: readonly (TypedLayout & { name: string })[]
}

type ValueOf<L extends TypedLayout, Type extends string = L['type']> = Type extends `${infer Inner}[${number}]`
  ? ArrayLike<ValueOf<L, Inner>>
  : Type extends `${infer Inner}[${string}][${infer Rest}`
    ? ArrayLike<ValueOf<L, `${Inner}[${Rest}`>>
    : L extends { members: readonly (infer M extends TypedLayout & { name: string })[] }
      ? { [Member in M as Member['name']]: ValueOf<Member> }
      : NumericValue<Type>

type Size = 1 | 2 | 3 | 4

type NumericValue<Type extends string> = Type extends `${string}${Size}x${Size}`
  ? ArrayLike<ScalarValue<Type>> | ArrayLike<ArrayLike<ScalarValue<Type>>>
  : Type extends `${string}${Size}`
    ? ArrayLike<ScalarValue<Type>>
    : ScalarValue<Type>

type ScalarValue<Type extends string> = Type extends `bool${string}`
  ? boolean | number
  : Type extends `${string}int64_t${string}`
    ? bigint | number
    : number

/** Any part of a value, for an update. Vectors and matrices stay whole. */
export type PartOf<Value> = [Value] extends [ArrayLike<infer Element>]
  ? ArrayLike<PartOf<Element>>
  : Value extends object
    ? { [Key in keyof Value]?: PartOf<Value[Key]> }
    : Value
