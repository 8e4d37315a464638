/** The blend, depth, stencil and rasterizer states of a pass, from Direct3D 9's words or Direct3D 11's to WebGPU's. */
import type {
  BlendComponent,
  DepthStencilState,
  PassState,
  PrimitiveState,
  StencilFace,
  TargetState,
} from '../../../api/effects.ts'
import { Settings, withoutGaps } from './settings.ts'
import {
  BLEND_FACTOR,
  BLEND_OPERATION,
  CHANNELS,
  COLOR,
  COMPARISON,
  CULL,
  DEPTH_SWITCH,
  DEPTH_WRITE,
  MASK,
  NUMBER,
  STENCIL_OPERATION,
  SWITCH,
} from './state-values.ts'

const TARGET_STATES = {
  BlendEnable: SWITCH,
  SrcBlend: BLEND_FACTOR,
  DestBlend: BLEND_FACTOR,
  BlendOp: BLEND_OPERATION,
  SeparateAlphaBlendEnable: SWITCH,
  SrcBlendAlpha: BLEND_FACTOR,
  DestBlendAlpha: BLEND_FACTOR,
  BlendOpAlpha: BLEND_OPERATION,
  RenderTargetWriteMask: CHANNELS,
}

const DEPTH_STATES = { DepthEnable: DEPTH_SWITCH, DepthWriteMask: DEPTH_WRITE, DepthFunc: COMPARISON }

const STENCIL_STATES = {
  StencilEnable: SWITCH,
  StencilReadMask: MASK,
  StencilWriteMask: MASK,
  TwoSidedStencilMode: SWITCH,
  FrontFaceStencilFunc: COMPARISON,
  FrontFaceStencilFail: STENCIL_OPERATION,
  FrontFaceStencilDepthFail: STENCIL_OPERATION,
  FrontFaceStencilPass: STENCIL_OPERATION,
  BackFaceStencilFunc: COMPARISON,
  BackFaceStencilFail: STENCIL_OPERATION,
  BackFaceStencilDepthFail: STENCIL_OPERATION,
  BackFaceStencilPass: STENCIL_OPERATION,
}

const PRIMITIVE_STATES = { CullMode: CULL, FrontCounterClockwise: SWITCH, DepthClipEnable: SWITCH }
const BIAS_STATES = { DepthBias: NUMBER, DepthBiasClamp: NUMBER, SlopeScaledDepthBias: NUMBER }

const VOCABULARY = {
  types: {
    ...TARGET_STATES,
    ...DEPTH_STATES,
    ...STENCIL_STATES,
    ...PRIMITIVE_STATES,
    ...BIAS_STATES,
    AlphaToCoverageEnable: SWITCH,
    BlendFactor: COLOR,
    SampleMask: MASK,
    StencilRef: MASK,
  },
  aliases: {
    AlphaBlendEnable: 'BlendEnable',
    ColorWriteEnable: 'RenderTargetWriteMask[0]',
    ColorWriteEnable1: 'RenderTargetWriteMask[1]',
    ColorWriteEnable2: 'RenderTargetWriteMask[2]',
    ColorWriteEnable3: 'RenderTargetWriteMask[3]',
    MultiSampleMask: 'SampleMask',
    AB_BlendFactor: 'BlendFactor',
    AB_SampleMask: 'SampleMask',
    DS_StencilRef: 'StencilRef',
    ZEnable: 'DepthEnable',
    ZWriteEnable: 'DepthWriteMask',
    ZFunc: 'DepthFunc',
    StencilMask: 'StencilReadMask',
    StencilFunc: 'FrontFaceStencilFunc',
    StencilFail: 'FrontFaceStencilFail',
    StencilZFail: 'FrontFaceStencilDepthFail',
    StencilPass: 'FrontFaceStencilPass',
    CCW_StencilFunc: 'BackFaceStencilFunc',
    CCW_StencilFail: 'BackFaceStencilFail',
    CCW_StencilZFail: 'BackFaceStencilDepthFail',
    CCW_StencilPass: 'BackFaceStencilPass',
    SlopeScaleDepthBias: 'SlopeScaledDepthBias',
  },
}

export type PassSettings = Settings<typeof VOCABULARY.types>

export function createPassSettings(): PassSettings {
  return new Settings(VOCABULARY)
}

/** Binding an object sets all its states: these put Direct3D 11's defaults in place, where they are not Direct3D 9's. */
export const RESETS = {
  BlendState(settings: PassSettings): void {
    settings.clear([...Object.keys(TARGET_STATES), 'AlphaToCoverageEnable'])
    settings.set('SeparateAlphaBlendEnable', true)
  },
  DepthStencilState(settings: PassSettings): void {
    settings.clear(Object.keys({ ...DEPTH_STATES, ...STENCIL_STATES }))
    settings.set('DepthFunc', 'less')
    settings.set('TwoSidedStencilMode', true)
  },
  RasterizerState(settings: PassSettings): void {
    settings.clear(Object.keys({ ...PRIMITIVE_STATES, ...BIAS_STATES }))
    settings.set('CullMode', 'back')
  },
}

export function describePassState(settings: PassSettings): PassState {
  const depthStencil = withoutGaps({ ...depthOf(settings), ...stencilOf(settings), ...biasOf(settings) })
  return withoutGaps({
    targets: targetsOf(settings),
    blendConstant: settings.get('BlendFactor'),
    alphaToCoverageEnabled: settings.get('AlphaToCoverageEnable'),
    sampleMask: settings.get('SampleMask'),
    depthStencil: Object.keys(depthStencil).length === 0 ? undefined : depthStencil,
    stencilReference: settings.get('StencilRef'),
    primitive: primitiveOf(settings),
    other: settings.other.size === 0 ? undefined : Object.fromEntries(settings.other),
  })
}

const MOST_TARGETS = 8

function targetsOf(settings: PassSettings): TargetState[] | undefined {
  if (!settings.hasAny(Object.keys(TARGET_STATES))) return undefined
  const targets = Array.from({ length: MOST_TARGETS }, (_, i) => targetOf(settings, i))
  if (new Set(targets.map((target) => JSON.stringify(target))).size === 1) return targets.slice(0, 1)
  const lastSet = targets.findLastIndex((target) => Object.keys(target).length > 0)
  // A list of one would stand for every target.
  return targets.slice(0, Math.max(lastSet + 1, 2))
}

function targetOf(settings: PassSettings, target: number): TargetState {
  const componentOf = (suffix: '' | 'Alpha'): BlendComponent => {
    const operation = settings.get(`BlendOp${suffix}`, target) ?? 'add'
    // Direct3D ignores the factors of these, and WebGPU wants them to say so.
    if (operation === 'min' || operation === 'max') return { srcFactor: 'one', dstFactor: 'one', operation }
    const srcFactor = settings.get(`SrcBlend${suffix}`, target) ?? 'one'
    return { srcFactor, dstFactor: settings.get(`DestBlend${suffix}`, target) ?? 'zero', operation }
  }
  const alpha = componentOf(settings.get('SeparateAlphaBlendEnable') ? 'Alpha' : '')
  const blend = settings.get('BlendEnable', target) ? { color: componentOf(''), alpha } : undefined
  return withoutGaps({ blend, writeMask: settings.get('RenderTargetWriteMask', target) })
}

function depthOf(settings: PassSettings): DepthStencilState {
  if (!settings.hasAny(Object.keys(DEPTH_STATES))) return {}
  if (settings.get('DepthEnable') === false) return { depthWriteEnabled: false, depthCompare: 'always' }
  const depthWriteEnabled = settings.get('DepthWriteMask') ?? true
  return { depthWriteEnabled, depthCompare: settings.get('DepthFunc') ?? 'less-equal' }
}

function stencilOf(settings: PassSettings): DepthStencilState {
  if (!settings.get('StencilEnable')) return {}
  const faceOf = (face: 'Front' | 'Back'): StencilFace => ({
    compare: settings.get(`${face}FaceStencilFunc`) ?? 'always',
    failOp: settings.get(`${face}FaceStencilFail`) ?? 'keep',
    depthFailOp: settings.get(`${face}FaceStencilDepthFail`) ?? 'keep',
    passOp: settings.get(`${face}FaceStencilPass`) ?? 'keep',
  })
  return {
    stencilFront: faceOf('Front'),
    stencilBack: faceOf(settings.get('TwoSidedStencilMode') ? 'Back' : 'Front'),
    stencilReadMask: settings.get('StencilReadMask'),
    stencilWriteMask: settings.get('StencilWriteMask'),
  }
}

const STEPS_OF_24_BITS = 2 ** 24

/** Direct3D 9 gives the bias as a fraction of the depth range, and later versions in the depth buffer's own steps. */
function biasOf(settings: PassSettings): DepthStencilState {
  const bias = settings.get('DepthBias')
  return {
    depthBias: bias && Math.round(Math.abs(bias) < 1 ? bias * STEPS_OF_24_BITS : bias),
    depthBiasSlopeScale: settings.get('SlopeScaledDepthBias'),
    depthBiasClamp: settings.get('DepthBiasClamp'),
  }
}

function primitiveOf(settings: PassSettings): PrimitiveState | undefined {
  if (!settings.hasAny(Object.keys(PRIMITIVE_STATES))) return undefined
  return withoutGaps<PrimitiveState>({
    cullMode: settings.get('CullMode') ?? 'back',
    frontFace: settings.get('FrontCounterClockwise') ? 'ccw' : 'cw',
    unclippedDepth: settings.get('DepthClipEnable') === false ? true : undefined,
  })
}
