/** The states of an effect's pass, as WebGL calls. What the pass does not mention stays as the application set it. */
import type { DepthStencilState, TargetState } from '@unplugin-hlsl/core/api'
import { fail } from '../../errors.ts'
import type { Program } from '../../program.ts'
import type { Gl } from '../binder.ts'
import { constantOf } from './constants.ts'

/** A method of the context with its arguments, where a string stands for a constant. */
type Call = [method: keyof Gl, ...values: (string | number | boolean)[]]

const toggle = (capability: string, isOn: unknown): Call => [isOn ? 'enable' : 'disable', capability]

function targetCalls({ blend, writeMask = 15 }: TargetState): Call[] {
  const calls: Call[] = [toggle('blend', blend), ['colorMask', ...[1, 2, 4, 8].map((bit) => (writeMask & bit) > 0)]]
  if (!blend) return calls
  const { color, alpha } = blend
  return [
    ...calls,
    ['blendEquationSeparate', color.operation, alpha.operation],
    ['blendFuncSeparate', color.srcFactor, color.dstFactor, alpha.srcFactor, alpha.dstFactor],
  ]
}

function depthStencilCalls(state: DepthStencilState, reference = 0): Call[] {
  const { depthCompare = 'less', depthWriteEnabled = true, depthBias = 0, depthBiasSlopeScale = 0 } = state
  const { stencilFront, stencilBack, stencilReadMask = 255, stencilWriteMask = 255 } = state
  const calls: Call[] = [
    toggle('depth-test', true),
    ['depthFunc', depthCompare],
    ['depthMask', depthWriteEnabled],
    toggle('polygon-offset-fill', depthBias || depthBiasSlopeScale),
    ['polygonOffset', depthBiasSlopeScale, depthBias],
    toggle('stencil-test', stencilFront),
    ['stencilMask', stencilWriteMask],
  ]
  for (const [side, face] of Object.entries({ front: stencilFront, back: stencilBack })) {
    if (!face) continue
    calls.push(
      ['stencilFuncSeparate', side, face.compare, reference, stencilReadMask],
      ['stencilOpSeparate', side, face.failOp, face.depthFailOp, face.passOp],
    )
  }
  return calls
}

export function passStateCalls(gl: Gl, { state = {}, fragment }: Program): (() => void)[] {
  const { targets = [], blendConstant, alphaToCoverageEnabled, depthStencil, primitive } = state
  const written = (fragment?.reflection.outputs ?? []).flatMap(({ location }) => targets[location] ?? targets[0] ?? [])
  if (new Set(written.map((target) => JSON.stringify(targetCalls(target)))).size > 1) {
    fail('WebGL2 has one blend state and write mask for all targets')
  }
  if (primitive?.unclippedDepth || depthStencil?.depthBiasClamp || ~(state.sampleMask ?? -1) & 0xff) {
    fail('WebGL2 has no unclipped depth, depth bias clamp or sample mask')
  }
  const calls = written.slice(0, 1).flatMap(targetCalls)
  if (blendConstant) calls.push(['blendColor', ...blendConstant])
  if (alphaToCoverageEnabled !== undefined) calls.push(toggle('sample-alpha-to-coverage', alphaToCoverageEnabled))
  if (depthStencil) calls.push(...depthStencilCalls(depthStencil, state.stencilReference))
  if (primitive) {
    calls.push(toggle('cull-face', primitive.cullMode !== 'none'), [
      'cullFace',
      primitive.cullMode === 'front' ? 'front' : 'back',
    ])
  }
  return calls.map(([method, ...values]) => {
    const numbers = values.map((value) => (typeof value === 'string' ? constantOf(gl, value) : value))
    return (gl[method] as (...values: unknown[]) => void).bind(gl, ...numbers)
  })
}
