/** What effect files say beside their code, as plain JSON. The states of Direct3D 9, 10 and 11 are in WebGPU's words. */

/** In the shape that the packer takes: a matrix is flat, row by row. A 64-bit integer past 2^53 is a decimal string. */
export type PlainValue = number | boolean | string | PlainValue[] | { [member: string]: PlainValue }

/** From `< float UIMin = 0; string UIName = "Gain"; >`. */
export type Annotations = Record<string, PlainValue>

export type Filter = 'nearest' | 'linear'
/** WebGPU lacks the last two. */
export type AddressMode = 'repeat' | 'mirror-repeat' | 'clamp-to-edge' | 'border' | 'mirror-once'
export type Comparison =
  'never' | 'less' | 'equal' | 'less-equal' | 'greater' | 'not-equal' | 'greater-equal' | 'always'

/** From `sampler_state { … }` or `SamplerState s { … }`, with Direct3D's defaults for what the block leaves out. */
export interface SamplerState {
  /** The name in `Texture = <name>`. */
  texture?: string
  minFilter: Filter
  magFilter: Filter
  /** `MipFilter = NONE` is `nearest`, with a `lodMaxClamp` of 0. */
  mipmapFilter: Filter
  addressModeU: AddressMode
  addressModeV: AddressMode
  addressModeW: AddressMode
  /** Only with an anisotropic filter, and then all three filters are `linear`. */
  maxAnisotropy?: number
  compare?: Comparison
  lodMinClamp?: number
  lodMaxClamp?: number
  lodBias?: number
  borderColor?: number[]
  /** As in `PassState`. */
  other?: Record<string, PlainValue>
}

export type BlendOperation = 'add' | 'subtract' | 'reverse-subtract' | 'min' | 'max'
type BlendSource = 'src' | 'src-alpha' | 'dst' | 'dst-alpha' | 'constant' | 'src1' | 'src1-alpha'
export type BlendFactor = 'zero' | 'one' | 'src-alpha-saturated' | BlendSource | `one-minus-${BlendSource}`

export interface BlendComponent {
  srcFactor: BlendFactor
  dstFactor: BlendFactor
  operation: BlendOperation
}

export interface TargetState {
  /** Absent where blending is off. */
  blend?: { color: BlendComponent; alpha: BlendComponent }
  /** Red is 1, green 2, blue 4 and alpha 8. */
  writeMask?: number
}

export type StencilOperation =
  'keep' | 'zero' | 'replace' | 'invert' | 'increment-clamp' | 'decrement-clamp' | 'increment-wrap' | 'decrement-wrap'

export interface StencilFace {
  compare: Comparison
  failOp: StencilOperation
  depthFailOp: StencilOperation
  passOp: StencilOperation
}

/** With the depth test off, `depthCompare` is `always` and nothing is written. */
export interface DepthStencilState {
  depthWriteEnabled?: boolean
  depthCompare?: Comparison
  stencilFront?: StencilFace
  stencilBack?: StencilFace
  stencilReadMask?: number
  stencilWriteMask?: number
  depthBias?: number
  depthBiasSlopeScale?: number
  depthBiasClamp?: number
}

export interface PrimitiveState {
  cullMode: 'none' | 'front' | 'back'
  /** Direct3D's front is `cw`, unless the state says otherwise. */
  frontFace: 'cw' | 'ccw'
  unclippedDepth?: boolean
}

/** What a pass sets, and what the earlier passes of its technique left set. The rest is the application's. */
export interface PassState {
  /** By render target. A list of one stands for every target. */
  targets?: TargetState[]
  blendConstant?: number[]
  alphaToCoverageEnabled?: boolean
  sampleMask?: number
  depthStencil?: DepthStencilState
  stencilReference?: number
  primitive?: PrimitiveState
  /** The states that have no field here, such as `FillMode`, as they were written. */
  other?: Record<string, PlainValue>
}
