import type { Instruction } from '../../ir/module.ts'
import type { Derivative } from '../../ir/payloads.ts'
import { Glsl, Opcode } from './numbers.generated.ts'
import { hasWorkgroups } from './survey.ts'
import { defaultWorkgroupSize } from './workgroup-size.ts'
import type { Writer } from './writer.ts'

const DERIVATIVES: Record<Derivative['axis'], Record<Derivative['precision'], Opcode>> = {
  x: { any: Opcode.DPdx, coarse: Opcode.DPdxCoarse, fine: Opcode.DPdxFine },
  y: { any: Opcode.DPdy, coarse: Opcode.DPdyCoarse, fine: Opcode.DPdyFine },
  width: { any: Opcode.Fwidth, coarse: Opcode.FwidthCoarse, fine: Opcode.FwidthFine },
}

const INTERPOLATIONS: Record<string, Glsl> = {
  centroid: Glsl.InterpolateAtCentroid,
  sample: Glsl.InterpolateAtSample,
  offset: Glsl.InterpolateAtOffset,
}

/** Outside a fragment shader, the invocations have to be grouped in fours first. */
export function requireDerivatives(writer: Writer): void {
  const { features } = writer
  const { stage } = writer.module
  if (stage === 'fragment') return
  if (!hasWorkgroups(stage)) {
    writer.fail('wrong-stage', `this needs derivatives, which the ${stage} stage does not have`)
  }
  const [x, y, z] = defaultWorkgroupSize(writer.module)
  if (x % 2 === 0 && y % 2 === 0) {
    features.require('ComputeDerivativeGroupQuadsKHR')
    features.modes.set('DerivativeGroupQuadsKHR', [])
  } else if ((x * y * z) % 4 === 0) {
    features.require('ComputeDerivativeGroupLinearKHR')
    features.modes.set('DerivativeGroupLinearKHR', [])
  } else {
    const shapes = 'an even X and Y, or a multiple of four threads'
    writer.fail('wrong-stage', `this needs derivatives, so 'numthreads' must have ${shapes}`)
  }
}

export function writeDerivative(writer: Writer, instruction: Instruction): void {
  const { axis, precision } = instruction.data as Derivative
  requireDerivatives(writer)
  if (precision !== 'any') writer.features.require('DerivativeControl')
  writer.define(instruction, DERIVATIVES[axis][precision], writer.id(instruction.operands[0]))
}

export function writeInterpolate(writer: Writer, instruction: Instruction): void {
  writer.features.require('InterpolationFunction')
  writer.defineExtended(instruction, INTERPOLATIONS[instruction.data as string])
  writer.addOperands(instruction.operands)
}
