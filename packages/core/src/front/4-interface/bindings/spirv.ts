/** Numbers the resources for SPIR-V: as DXC does, except where that would put two on one binding. */
import type { GlslangOptions } from '../../../api/glslang-options.ts'
import type { CompileOptions } from '../../../api/options.ts'
import type { Reporter } from '../../../diagnostics/reporter.ts'
import { findAttribute } from '../../../hlsl/types/types.ts'
import { GLOBALS, type RegisterClass, registerClassOf, resourceKindOf } from '../resources.ts'
import { type Descriptor, HIGHEST_NUMBER, isSampler } from './descriptors.ts'
import { shiftOf } from './from-options.ts'
import { placeGivenHeaps, placeOtherHeaps } from './heaps.ts'
import { CLASS_SHIFTS, keyOf, Numbering } from './numbering.ts'

type Options = CompileOptions & GlslangOptions

/** Where two used descriptors are bound at once: in one stage, only in stages that are drawn together, or nowhere. */
export type Meeting = (a: Descriptor, b: Descriptor) => 'stage' | 'program' | undefined

const IN_ONE_STAGE: Meeting = () => 'stage'

export function assignBindings(
  all: readonly Descriptor[],
  options: Options,
  reporter: Reporter,
  meeting: Meeting = IN_ONE_STAGE,
): void {
  const heapViews = all.filter(({ declaration }) => declaration.isHeapView)
  const descriptors = all.filter(({ declaration }) => !declaration.isHeapView)
  for (const descriptor of descriptors) placeAsDeclared(descriptor, options, reporter)
  const clashes = (a: Descriptor, b: Descriptor): boolean => !mayShare(a, b) && meeting(a, b) !== undefined
  const numbered = descriptors.filter(isNumbered)
  const mayMove = !(options.bindingShift || options.bindingRules || options.dxcBindings || options.library)
  if (mayMove) moveByClass(numbered, clashes)

  const numbering = new Numbering(({ span }) => span)
  const displaced: Descriptor[] = []
  for (const sharers of groupByBinding(numbered)) {
    const staying: Descriptor[] = []
    for (const descriptor of sharers) {
      const rival = descriptor.isUsed ? staying.find((other) => clashes(other, descriptor)) : undefined
      // Each stage has its own registers, so no shift can be meant to tell these two apart.
      const isOtherStages =
        rival !== undefined && meeting(rival, descriptor) === 'program' && isSameClass(rival, descriptor)
      const moves = rival !== undefined && (isOtherStages || (mayMove && !isUnboundedAlias(rival, descriptor)))
      if (rival !== undefined && !isOtherStages && (options.spirv ?? true))
        warnOfCollision(rival, descriptor, moves, reporter)
      if (moves) displaced.push(descriptor)
      else if (descriptor.isUsed) staying.push(descriptor)
    }
    for (const descriptor of sharers) numbering.take(descriptor, descriptor.point.binding)
  }
  placeGivenHeaps(heapViews, numbering, options)
  for (const descriptor of [...displaced, ...descriptors.filter((each) => !isNumbered(each))]) {
    const { point, follows } = descriptor
    if (follows === undefined) point.binding = numbering.takeFree(descriptor, point.binding)
    else point.binding = follows.first.point.binding + follows.distance
  }
  placeOtherHeaps(heapViews, numbering, options)
  if (options.globalsBinding !== undefined && (options.spirv ?? true)) warnOfGlobalsCollision(descriptors, reporter)
}

/** Whether any two would be in each other's way if both were used. */
export function mayCollide(descriptors: readonly Descriptor[], options: Options, reporter: Reporter): boolean {
  const numbered = descriptors.filter(isNumbered)
  for (const descriptor of numbered) placeAsDeclared(descriptor, options, reporter)
  const collides = ([a, b, c]: Descriptor[]): boolean => c !== undefined || (b !== undefined && !mayShare(a, b))
  return [...groupByBinding(numbered)].some(collides)
}

function warnOfGlobalsCollision(descriptors: readonly Descriptor[], reporter: Reporter): void {
  const globals = descriptors.find(({ point, isUsed }) => isUsed && point.name === GLOBALS)
  for (const descriptor of descriptors) {
    const { point, isUsed } = descriptor
    const isOnGlobals = isUsed && point.set === globals?.point.set && point.binding === globals.point.binding
    if (isOnGlobals && !isNumbered(descriptor)) warnOfCollision(globals, descriptor, false, reporter)
  }
}

function isNumbered({ explicit, register }: Descriptor): boolean {
  return explicit !== undefined || register !== undefined
}

/** One with no number gets the lowest that it may take. */
function placeAsDeclared(descriptor: Descriptor, options: Options, reporter: Reporter): void {
  const { declaration, point, explicit, register, set } = descriptor
  const ruleShift = options.bindingRules?.shift({
    registerClass: registerClassOf(declaration.type),
    kind: resourceKindOf(declaration),
    type: declaration.spelling,
    set,
  })
  const shiftedClass = shiftedClassOf(descriptor, options)
  const shift = shiftedClass && shiftOf(options.bindingShift, shiftedClass, set)
  point.set = set
  point.binding = (explicit ?? register?.index ?? 0) + (ruleShift ?? shift ?? 0)
  if (point.binding > HIGHEST_NUMBER || set > HIGHEST_NUMBER) {
    reporter.fail('bad-binding', `the binding of '${point.name}' does not fit in 32 bits`, declaration)
  }
}

function shiftedClassOf(descriptor: Descriptor, { autoShiftBindings }: Options): RegisterClass | undefined {
  const { declaration, explicit, register, isCounter } = descriptor
  if (explicit !== undefined) return autoShiftBindings && declaration.name === GLOBALS ? 'b' : undefined
  if (register === undefined) return autoShiftBindings && !isCounter ? registerClassOf(declaration.type) : undefined
  // Such a sampler shares its texture's binding, so it must move with that.
  const isCombined = register.registerClass === 's' && findAttribute(declaration, 'vk::combinedimagesampler')
  return isCombined ? 't' : register.registerClass
}

/** In each group those with `vk::binding` come first, since they never move. */
function groupByBinding(descriptors: readonly Descriptor[]): Iterable<Descriptor[]> {
  const groups = new Map<number, Descriptor[]>()
  for (const isExplicit of [true, false]) {
    for (const descriptor of descriptors) {
      if ((descriptor.explicit !== undefined) !== isExplicit) continue
      const key = keyOf(descriptor.set, descriptor.point.binding)
      const group = groups.get(key)
      if (group === undefined) groups.set(key, [descriptor])
      else group.push(descriptor)
    }
  }
  return groups.values()
}

function moveByClass(numbered: readonly Descriptor[], clashes: (a: Descriptor, b: Descriptor) => boolean): void {
  for (const sharers of groupByBinding(numbered)) {
    if (sharers.length === 1) continue
    const used = sharers.filter(({ isUsed }) => isUsed)
    const registers = sharers.filter(({ explicit }) => explicit === undefined)
    const isContested = registers.some((a) => a.isUsed && used.some((b) => !isSameClass(a, b) && clashes(a, b)))
    if (!isContested) continue
    for (const { point, register } of registers) {
      point.binding = Math.min(point.binding + CLASS_SHIFTS[register!.registerClass], HIGHEST_NUMBER)
    }
  }
}

function isSameClass(a: Descriptor, b: Descriptor): boolean {
  return a.explicit === undefined && b.explicit === undefined && a.register?.registerClass === b.register?.registerClass
}

/** A texture and a sampler make one combined descriptor, and two with `vk::binding` are meant as aliases. */
export function mayShare(a: Descriptor, b: Descriptor): boolean {
  if (a.explicit !== undefined && b.explicit !== undefined) return true
  const other = isSampler(a) ? b : a
  return isSampler(a) !== isSampler(b) && resourceKindOf(other.declaration) === 'sampledImage'
}

/** Bindless shaders see one table as arrays of several types. */
function isUnboundedAlias(a: Descriptor, b: Descriptor): boolean {
  return a.declaration.dimensions.includes(0) && b.declaration.dimensions.includes(0)
}

function warnOfCollision(first: Descriptor, second: Descriptor, moves: boolean, reporter: Reporter): void {
  const { name, set, binding } = second.point
  const outcome = moves
    ? `so '${name}' takes the next free one; give it a register of its own`
    : "so only one can be bound; move the register classes apart with the option 'bindingShift', or use [[vk::binding]]"
  const message = `'${name}' and '${first.point.name}' are both at set ${set}, binding ${binding} in SPIR-V, ${outcome}`
  const note = { message: `'${first.point.name}' is declared here`, where: first.declaration }
  reporter.warn('binding-collision', message, second.declaration, [note])
}
