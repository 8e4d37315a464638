import type { PassState } from '@unplugin-hlsl/core/api'
import type { Shader } from '@unplugin-hlsl/runtime/shader-types'
import type {
  Color,
  Data3DTexture,
  Matrix2,
  Matrix3,
  Matrix4,
  Quaternion,
  Texture,
  Vector2,
  Vector3,
  Vector4,
} from 'three'

/** The exports of a shader file, a pass of an effect, or a pixel shader alone. */
export type Program = { vertex?: Shader; fragment: Shader; state?: PassState } | Shader

export interface MaterialOptions {
  /** What three supplies to uniforms of other names, such as `{ WVP: 'WorldViewProjection', eye: 'cameraPosition' }`. */
  uniforms?: Record<string, string>
  /** The geometry's attributes by semantic, such as `{ TEXCOORD1: 'offset' }`. */
  attributes?: Record<string, string>
}

/** A `SamplerState` with none of these samples as its texture says. */
export type SamplerSettings = Partial<
  Pick<Data3DTexture, 'wrapS' | 'wrapT' | 'wrapR' | 'magFilter' | 'minFilter' | 'anisotropy'>
>

type StagesOf<P> = P extends { fragment: infer Fragment extends Shader }
  ? Fragment | (P extends { vertex: infer Vertex extends Shader } ? Vertex : never)
  : Extract<P, Shader>

type Declared<S> = S extends Shader
  ? S['reflection']['resources'][number] | NonNullable<S['reflection']['pushConstants']>
  : never

interface TypedLayout {
  type: string
}

interface TypedMember extends TypedLayout {
  name: string
}

interface VectorClasses {
  1: never
  2: Vector2
  3: Vector3 | Color
  4: Vector4 | Quaternion | Color
}

interface MatrixClasses {
  1: never
  2: Matrix2
  3: Matrix3
  4: Matrix4
}

type Size = keyof VectorClasses
type Scalar<Type> = Type extends `bool${string}` ? boolean : number

type MatrixClass<Type> = { [N in Size]: Type extends `${string}${N}x${N}` ? MatrixClasses[N] : never }[Size]
type VectorClass<Type> = { [N in Size]: Type extends `${string}${N}` ? VectorClasses[N] : never }[Size]

type NumericValue<Type> = Type extends `${string}${Size}x${Size}`
  ? MatrixClass<Type> | ArrayLike<Scalar<Type>> | ArrayLike<ArrayLike<Scalar<Type>>>
  : Type extends `${string}${Size}`
    ? VectorClass<Type> | ArrayLike<Scalar<Type>>
    : Scalar<Type>

type ValueOf<L extends TypedLayout, Type = L['type']> = Type extends `${infer Inner}[${string}]${infer Rest}`
  ? ArrayLike<ValueOf<L, `${Inner}${Rest}`>>
  : L extends { members: readonly (infer M extends TypedMember)[] }
    ? { [Member in M as Member['name']]?: ValueOf<Member> }
    : NumericValue<Type>

/** The members of a `cbuffer` and of `$Globals`, whose layouts have their names. */
type LooseMember<D> = D extends { name: infer Name; layout: { type: infer Type; members: readonly (infer M)[] } }
  ? Name extends Type
    ? Extract<M, TypedMember>
    : never
  : never

type ResourceValue<D, Image> = D extends { kind: 'sampledImage' | 'combinedImageSampler' }
  ? D extends { count: 1 }
    ? Image
    : Image[]
  : D extends { layout: infer L extends TypedLayout }
    ? D extends { kind: 'storageBuffer' }
      ? ArrayBufferView | ValueOf<L>[]
      : ValueOf<L>
    : D extends { kind: 'sampler' }
      ? SamplerSettings
      : ArrayBufferView

type Settable<D> = Exclude<Extract<D, { name: string }>, { name: '$Globals' }>
type TextureAlias<D> = D extends { samplerState: { texture: infer Name extends string } } ? Name : never

/** Uniforms and resources by their HLSL names. They are exact with the option `dts`. */
export type Values<P, Image = Texture, D = Declared<StagesOf<P>>> = string extends Settable<D>['name']
  ? Record<string, unknown>
  : { [M in LooseMember<D> as M['name']]: ValueOf<M> } & {
      [R in Settable<D> as R['name']]: ResourceValue<R, Image>
    } & { [Name in TextureAlias<D>]: Image }
