/** SPIR-V has no guards on its accesses: it names the features with which a Vulkan device gives Direct3D's results. */
import { type Instruction, type Module, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { ImageType } from '../../ir/types.ts'
import { visitByOp, visitorsByOp } from '../../ir/walk.ts'

export function robustFeatures({ functions }: Module): string[] {
  const features = new Set<string>()
  for (const { body } of functions) visitByOp(body, NOTES, features)
  // Vulkan allows the second only together with the first.
  return features.has('robustBufferAccess2') ? ['robustBufferAccess', ...features] : [...features]
}

const NOTES = visitorsByOp<Set<string>>({
  [Op.Access]: notePointer,
  [Op.ImageFetch]: noteTexel,
  [Op.ImageRead]: noteTexel,
  [Op.ImageWrite]: noteTexel,
  [Op.ImageAtomic]: noteTexel,
})

function notePointer(features: Set<string>, pointer: Instruction): void {
  if (pointer.space === Space.Buffer && mayLeaveArray(pointer)) features.add('robustBufferAccess2')
}

function noteTexel(features: Set<string>, { operands }: Instruction): void {
  const { dimension } = operands[0].type as ImageType
  if (dimension !== 'subpass') features.add(dimension === 'buffer' ? 'robustBufferAccess2' : 'robustImageAccess2')
}

function mayLeaveArray({ operands: [{ type }, index] }: Instruction): boolean {
  return type.kind === 'array' && (type.length === 0 || index.op !== Op.Constant)
}

export function mayLeaveResource(pointer: Instruction): boolean {
  return pointer.op === Op.Access && (mayLeaveArray(pointer) || mayLeaveResource(pointer.operands[0]))
}
