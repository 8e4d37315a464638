/** Sets a material's properties from the states of an effect's pass. */
import type { BlendFactor, DepthStencilState, PassState, TargetState } from '@unplugin-hlsl/core/api'
import { fail } from '@unplugin-hlsl/runtime/errors'
import * as three from 'three'
import type { LinkedProgram } from './linked-program.ts'

type Properties = Partial<three.Material>

const FACTORS: Partial<Record<BlendFactor, three.BlendingSrcFactor>> = {
  zero: three.ZeroFactor,
  one: three.OneFactor,
  src: three.SrcColorFactor,
  'one-minus-src': three.OneMinusSrcColorFactor,
  'src-alpha': three.SrcAlphaFactor,
  'one-minus-src-alpha': three.OneMinusSrcAlphaFactor,
  dst: three.DstColorFactor,
  'one-minus-dst': three.OneMinusDstColorFactor,
  'dst-alpha': three.DstAlphaFactor,
  'one-minus-dst-alpha': three.OneMinusDstAlphaFactor,
  'src-alpha-saturated': three.SrcAlphaSaturateFactor,
  constant: three.ConstantColorFactor,
  'one-minus-constant': three.OneMinusConstantColorFactor,
}

const EQUATIONS = {
  add: three.AddEquation,
  subtract: three.SubtractEquation,
  'reverse-subtract': three.ReverseSubtractEquation,
  min: three.MinEquation,
  max: three.MaxEquation,
}

const COMPARISONS = {
  never: { depth: three.NeverDepth, stencil: three.NeverStencilFunc },
  less: { depth: three.LessDepth, stencil: three.LessStencilFunc },
  equal: { depth: three.EqualDepth, stencil: three.EqualStencilFunc },
  'less-equal': { depth: three.LessEqualDepth, stencil: three.LessEqualStencilFunc },
  greater: { depth: three.GreaterDepth, stencil: three.GreaterStencilFunc },
  'not-equal': { depth: three.NotEqualDepth, stencil: three.NotEqualStencilFunc },
  'greater-equal': { depth: three.GreaterEqualDepth, stencil: three.GreaterEqualStencilFunc },
  always: { depth: three.AlwaysDepth, stencil: three.AlwaysStencilFunc },
}

const STENCIL_OPERATIONS = {
  keep: three.KeepStencilOp,
  zero: three.ZeroStencilOp,
  replace: three.ReplaceStencilOp,
  invert: three.InvertStencilOp,
  'increment-clamp': three.IncrementStencilOp,
  'decrement-clamp': three.DecrementStencilOp,
  'increment-wrap': three.IncrementWrapStencilOp,
  'decrement-wrap': three.DecrementWrapStencilOp,
}

/** Which face is the front is left to three, whose geometries these are. */
const SIDES = { none: three.DoubleSide, back: three.FrontSide, front: three.BackSide }
const ALL_CHANNELS = 15

/** After an edit, only what the edit has changed is set, so that the app's own settings stay. */
export function applyState(material: three.Material, program: LinkedProgram, before?: LinkedProgram): void {
  const [wanted, had] = [propertiesOf(program), before ? propertiesOf(before) : {}]
  const usual = new three.Material()
  for (const key of Object.keys({ ...had, ...wanted }) as (keyof Properties)[]) {
    if (wanted[key] !== had[key]) Object.assign(material, { [key]: wanted[key] ?? usual[key] })
  }
}

function propertiesOf({ state = {}, isFullScreen, needsNoPositions }: LinkedProgram): Properties {
  return {
    ...((isFullScreen || needsNoPositions) && { side: three.DoubleSide, forceSinglePass: true }),
    ...(isFullScreen && { depthTest: false, depthWrite: false }),
    ...(state.primitive && !isFullScreen && { side: SIDES[state.primitive.cullMode] }),
    ...(state.targets && targetProperties(state.targets, state)),
    ...(state.depthStencil && depthProperties(state.depthStencil)),
    ...(state.depthStencil && stencilProperties(state.depthStencil)),
    stencilRef: state.stencilReference,
    alphaToCoverage: state.alphaToCoverageEnabled,
  }
}

function targetProperties([target]: TargetState[], { blendConstant }: PassState): Properties {
  const { blend, writeMask = ALL_CHANNELS } = target
  if (writeMask !== 0 && writeMask !== ALL_CHANNELS)
    fail("three.js writes all channels or none; remove the pass's write mask")
  const colorWrite = writeMask !== 0
  if (blend === undefined) return { colorWrite }
  const factor = (name: BlendFactor): three.BlendingDstFactor => {
    return (FACTORS[name] ?? fail(`three.js has no blend factor ${name}`)) as three.BlendingDstFactor
  }
  return {
    colorWrite,
    transparent: true,
    blending: three.CustomBlending,
    blendSrc: factor(blend.color.srcFactor),
    blendDst: factor(blend.color.dstFactor),
    blendEquation: EQUATIONS[blend.color.operation],
    blendSrcAlpha: factor(blend.alpha.srcFactor),
    blendDstAlpha: factor(blend.alpha.dstFactor),
    blendEquationAlpha: EQUATIONS[blend.alpha.operation],
    blendColor: blendConstant && new three.Color().fromArray(blendConstant),
    blendAlpha: blendConstant?.[3],
  }
}

function depthProperties(state: DepthStencilState): Properties {
  const { depthCompare, depthBias, depthBiasSlopeScale } = state
  return {
    depthWrite: state.depthWriteEnabled,
    depthFunc: depthCompare && COMPARISONS[depthCompare].depth,
    polygonOffset: Boolean(depthBias || depthBiasSlopeScale) || undefined,
    polygonOffsetUnits: depthBias,
    polygonOffsetFactor: depthBiasSlopeScale,
  }
}

function stencilProperties({ stencilFront: face, stencilBack = face, ...masks }: DepthStencilState): Properties {
  if (face === undefined) return {}
  if (JSON.stringify(face) !== JSON.stringify(stencilBack))
    fail('three.js has one stencil test for both faces; make them alike')
  return {
    stencilWrite: true,
    stencilFunc: COMPARISONS[face.compare].stencil,
    stencilFail: STENCIL_OPERATIONS[face.failOp],
    stencilZFail: STENCIL_OPERATIONS[face.depthFailOp],
    stencilZPass: STENCIL_OPERATIONS[face.passOp],
    stencilFuncMask: masks.stencilReadMask,
    stencilWriteMask: masks.stencilWriteMask,
  }
}
