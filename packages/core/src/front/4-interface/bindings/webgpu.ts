/** Numbers the resources for WebGPU, so that none collide. */
import type { CompileOptions } from '../../../api/options.ts'
import { MOST_RESOURCE_ELEMENTS } from '../../../api/webgpu-arrays.ts'
import type { ResourceDeclaration } from '../resources.ts'
import { type Descriptor, isSampler } from './descriptors.ts'
import { shiftOf } from './from-options.ts'
import { CLASS_SHIFTS, keyOf, Numbering } from './numbering.ts'

const SAMPLER_MOVE = CLASS_SHIFTS.s

/** An array that is too long has no entries, and keeps only its first number. An unbounded one starts with that too. */
function webgpuSpan({ declaration }: Descriptor): number {
  const count = declaration.dimensions.reduce((product, length) => product * length, 1)
  return count >= 1 && count <= MOST_RESOURCE_ELEMENTS ? count : 1
}

function isUnbounded({ declaration }: Descriptor): boolean {
  return declaration.dimensions[0] === 0 && !declaration.isHeapView
}

/** Each stage may find an unbounded array another length, so it has room for the most. */
function fullSpan(descriptor: Descriptor): number {
  return isUnbounded(descriptor) ? MOST_RESOURCE_ELEMENTS : webgpuSpan(descriptor)
}

/** Samplers give way first. Then an array does, since it would push aside several resources. */
function readinessToMove(descriptor: Descriptor): number {
  return (isSampler(descriptor) ? 2 : 0) + (webgpuSpan(descriptor) > 1 ? 1 : 0)
}

/** `pushConstants` stand in as a uniform buffer, at a number of its own in group 0. */
export function assignWebgpuBindings(
  descriptors: readonly Descriptor[],
  pushConstants: readonly ResourceDeclaration[],
  options: CompileOptions,
): void {
  let spanOf = webgpuSpan
  const numbering = new Numbering((descriptor) => spanOf(descriptor))
  const shifts = options.bindingShift ?? CLASS_SHIFTS
  const wantedBy = ({ explicit, register, set }: Descriptor): number | undefined =>
    explicit ?? (register && register.index + shiftOf(shifts, register.registerClass, set))
  const place = (descriptor: Descriptor, binding: number): void => {
    const { traits } = descriptor.declaration.type
    const samplerBinding = traits.isCombined ? numbering.takeFree(descriptor, binding + SAMPLER_MOVE) : binding
    descriptor.point.webgpu = { group: descriptor.set, binding, samplerBinding }
  }
  const numbered = descriptors.filter((descriptor) => wantedBy(descriptor) !== undefined)
  const displaced: Descriptor[] = []
  for (const descriptor of numbered.sort((a, b) => readinessToMove(a) - readinessToMove(b))) {
    let binding = wantedBy(descriptor)!
    const first = numbering.rivalOf(descriptor, binding)
    if (first !== undefined && isSampler(descriptor) && !isSampler(first)) binding += SAMPLER_MOVE
    if (numbering.rivalOf(descriptor, binding) === undefined) place(descriptor, numbering.take(descriptor, binding))
    else displaced.push(descriptor)
  }
  for (const descriptor of displaced) place(descriptor, numbering.takeFree(descriptor, wantedBy(descriptor)!))
  for (const descriptor of descriptors) {
    if (wantedBy(descriptor) === undefined) place(descriptor, numbering.takeFree(descriptor, 0))
  }
  for (const descriptor of pushConstants.map(pushConstantDescriptor)) {
    place(descriptor, numbering.takeFree(descriptor, PUSH_CONSTANT_BINDING))
  }
  // Unbounded arrays take their room last, so that they push nothing aside.
  spanOf = fullSpan
  for (const descriptor of descriptors.filter(isUnbounded)) {
    const { binding, samplerBinding } = descriptor.point.webgpu!
    numbering.release(descriptor, binding)
    numbering.release(descriptor, samplerBinding)
    place(descriptor, numbering.takeFree(descriptor, binding))
  }
}

export function pushConstantDescriptor(declaration: ResourceDeclaration): Descriptor {
  const { point } = declaration
  return {
    declaration,
    point,
    isCounter: false,
    isUsed: true,
    set: 0,
    explicit: undefined,
    register: undefined,
    span: 1,
  }
}

/** All the numbers that a descriptor has been given, each as one key with its group. */
export function webgpuNumbersOf(descriptor: Descriptor): number[] {
  const { group, binding, samplerBinding } = descriptor.point.webgpu!
  const runOf = (first: number): number[] =>
    Array.from({ length: fullSpan(descriptor) }, (_, i) => keyOf(group, first + i))
  return [...new Set([binding, samplerBinding])].flatMap(runOf)
}

/** Past the four register classes, so that it is the same in every file. */
const PUSH_CONSTANT_BINDING = 400
