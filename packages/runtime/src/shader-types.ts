import type { Reflection, SourceMaps } from '@unplugin-hlsl/core/api'

/** An imported shader, or a result of `compile`. */
export interface Shader {
  reflection: Reflection
  wgsl?: string
  glsl?: string
  /** In development. */
  sourceMaps?: SourceMaps
}

type PushConstantsOf<S extends Shader> = S extends unknown ? NonNullable<S['reflection']['pushConstants']> : never
type Declared<S extends Shader> = S['reflection']['resources'][number] | PushConstantsOf<S>

/** The names of the resources and push constants: exact with `dts` on, else `string`. */
export type ResourceName<S extends Shader> = Declared<S>['name']

/** Such as `vertex.Params`, for a resource whose name another stage gives to a different one. */
export type StagedName<S extends Shader> = S extends unknown
  ? string extends ResourceName<S>
    ? never
    : `${S['reflection']['stage']}.${ResourceName<S>}`
  : never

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

interface WithDefault {
  default: NonNullable<unknown>
}

type ValueOf<L extends TypedLayout, Type extends string = L['type']> = Type extends `${infer Inner}[${number}]`
  ? ArrayLike<ValueOf<L, Inner>>
  : Type extends `${infer Inner}[${string}][${infer Rest}`
    ? ArrayLike<ValueOf<L, `${Inner}[${Rest}`>>
    : L extends { members: readonly (infer M extends TypedLayout & { name: string })[] }
      ? { [Member in Exclude<M, WithDefault> as Member['name']]: ValueOf<Member> } & {
          [Member in Extract<M, WithDefault> as Member['name']]?: ValueOf<Member>
        }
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

type ConstantBuffer<S extends Shader> = Extract<Declared<S>, { kind: 'uniformBuffer' }> | PushConstantsOf<S>

/** HLSL reaches the members of a `cbuffer` and of `$Globals` by their own names. Their layouts have their names. */
type LooseMember<Buffer> = Buffer extends {
  name: infer Name
  layout: { type: infer Type; members: readonly (infer M)[] }
}
  ? Name extends Type
    ? M
    : never
  : never

type TextureAlias<D> = D extends { samplerState: { texture: infer Name extends string } } ? Name : never

type ValueOfResource<D, Given> = D extends { layout: infer L extends TypedLayout }
  ? Given | (D extends { kind: 'storageBuffer' } ? never : PartOf<ValueOf<L>>)
  : Given

/** Uniforms and resources by their HLSL names. `Given` is what the API takes for a resource. */
export type Values<S extends Shader, Given> =
  string extends ResourceName<S>
    ? Record<string, unknown>
    : {
        [M in Extract<LooseMember<ConstantBuffer<S>>, TypedLayout & { name: string }> as M['name']]?: PartOf<ValueOf<M>>
      } & { [D in Declared<S> as D['name']]?: ValueOfResource<D, Given> } & {
        [Name in TextureAlias<Declared<S>>]?: Given
      } & { [Name in StagedName<S>]?: Given | object }
