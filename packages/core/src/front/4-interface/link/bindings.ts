/**
 * Gives stages that are drawn together one set of bindings. Each stage has its own registers in Direct3D, so two
 * resources may claim one; and what two stages declare alike is bound once.
 */
import { Reporter } from '../../../diagnostics/reporter.ts'
import type { BindingPoint } from '../../../ir/module.ts'
import { type Descriptor, listDescriptors } from '../bindings/descriptors.ts'
import { keyOf } from '../bindings/numbering.ts'
import { assignBindings, mayCollide, mayShare, type Meeting } from '../bindings/spirv.ts'
import { assignWebgpuBindings, pushConstantDescriptor, webgpuNumbersOf } from '../bindings/webgpu.ts'
import { reflectBuffer } from '../reflect-resources.ts'
import type { ResourceDeclaration, ResourcePlan } from '../resources.ts'
import type { CheckedFile, Member } from './member.ts'
import { Reach } from './reach.ts'

/** The resources of one or more members. */
export interface Namespace {
  readonly file: CheckedFile
  readonly plan: ResourcePlan
  readonly members: Member[]
}

/** One resource, as each namespace that has it declares it. */
type Copies = Descriptor[]

/** Gives false, having done nothing, where each stage numbers its resources the same by itself. */
export function linkBindings(
  namespaces: readonly Namespace[],
  areDrawnTogether: (a: Member, b: Member) => boolean,
): boolean {
  if (namespaces.length === 1 && !dependsOnUse(namespaces[0])) return false
  const users = findUsers(namespaces)
  const meeting: Meeting = (a, b) => {
    const [first, second] = [users.get(a.point) ?? [], users.get(b.point) ?? []]
    if (first.some((member) => second.includes(member))) return 'stage'
    return first.some((member) => second.some((other) => areDrawnTogether(member, other))) ? 'program' : undefined
  }
  const used = new Set(users.keys())
  const resources = joinAlike(namespaces.map((namespace) => [namespace, numberAlone(namespace, used, meeting)]))

  // From here on the first copy of each resource stands for all.
  const merged = resources.map((copies): Descriptor => {
    const allUsers = copies.flatMap(({ point }) => users.get(point) ?? [])
    users.set(copies[0].point, allUsers)
    return { ...copies[0], isUsed: allUsers.length > 0 }
  })
  const descriptors = merged.filter(({ declaration }) => declaration.role === 'descriptor')
  const { options } = namespaces[0].file

  const spirvNumbers = ({ declaration, point }: Descriptor): number[] =>
    declaration.role === 'descriptor' ? [keyOf(point.set, point.binding)] : []
  // The stages may see one heap as different types, and must still find it on one binding.
  const hasHeaps = descriptors.some(({ declaration }) => declaration.isHeapView)
  if (hasHeaps || !agree(resources, merged, spirvNumbers, (a, b) => !mayShare(a, b) && meeting(a, b) !== undefined)) {
    assignBindings(descriptors, options, new Reporter({ all: 'off' }), meeting)
    for (const [first, ...rest] of resources) for (const { point } of rest) point.binding = first.point.binding
  }
  if (options.wgsl && !agree(resources, merged, webgpuNumbersOf, (a, b) => meeting(a, b) !== undefined)) {
    const blocks = merged.filter(({ declaration }) => declaration.role === 'pushConstant')
    const usedFirst = blocks.toSorted((a, b) => Number(b.isUsed) - Number(a.isUsed))
    assignWebgpuBindings(
      descriptors,
      usedFirst.map(({ declaration }) => declaration),
      options,
    )
    for (const [first, ...rest] of resources) for (const { point } of rest) point.webgpu = first.point.webgpu
  }
  return true
}

function pushConstantsOf({ declarations }: ResourcePlan): ResourceDeclaration[] {
  return declarations.filter(({ role }) => role === 'pushConstant')
}

/** Numbers depend on what is used only through collisions, hidden counters, heaps, and the choice of push constants. */
function dependsOnUse({ file: { options, reporter }, plan }: Namespace): boolean {
  if (pushConstantsOf(plan).length > 1 || plan.declarations.some((each) => each.counterPoint || each.isHeapView))
    return true
  return mayCollide(listDescriptors(plan.declarations, new Set(), options, reporter), options, reporter)
}

function findUsers(namespaces: readonly Namespace[]): Map<BindingPoint, Member[]> {
  const reach = new Reach()
  const users = new Map<BindingPoint, Member[]>()
  for (const { plan, members } of namespaces) {
    for (const member of members) {
      for (const point of reach.pointsOf(member, plan)) {
        if (!users.has(point)) users.set(point, [])
        users.get(point)!.push(member)
      }
    }
  }
  return users
}

function numberAlone({ file, plan }: Namespace, used: ReadonlySet<BindingPoint>, meeting: Meeting): Descriptor[] {
  const { options, reporter } = file
  const descriptors = listDescriptors(plan.declarations, used, options, reporter)
  const blocks = pushConstantsOf(plan)
  assignBindings(descriptors, options, reporter, meeting)
  if (options.wgsl) {
    // A stage has one block, so each is numbered as if it were the only one.
    for (const block of blocks.length === 0 ? [[]] : blocks.map((each) => [each])) {
      assignWebgpuBindings(descriptors, block, options)
    }
  }
  return [
    ...descriptors,
    ...blocks.map((block) => ({ ...pushConstantDescriptor(block), isUsed: used.has(block.point) })),
  ]
}

function joinAlike(numbered: readonly (readonly [Namespace, Descriptor[]])[]): Copies[] {
  if (numbered.length === 1) return numbered[0][1].map((descriptor) => [descriptor])
  const resources = new Map<string, Copies>()
  for (const [{ file, plan }, descriptors] of numbered) {
    const defaults = defaultsByBlock(plan)
    const counts = new Map<string, number>()
    for (const descriptor of descriptors) {
      const { declaration, point, set, explicit, register } = descriptor
      const { spelling, dimensions, role, type, hints } = declaration
      const contents = [reflectBuffer(declaration, file.options), defaults.get(declaration), hints?.samplerState]
      const likeness = JSON.stringify([
        point.name,
        spelling,
        type.elementModifiers,
        dimensions,
        role,
        set,
        explicit,
        register,
        contents,
      ])
      // Namespaces of the HLSL can hold several that are alike.
      const count = counts.get(likeness) ?? 0
      counts.set(likeness, count + 1)
      resources.set(likeness + count, [...(resources.get(likeness + count) ?? []), descriptor])
    }
  }
  return [...resources.values()]
}

function defaultsByBlock({ nodes }: ResourcePlan): Map<ResourceDeclaration, unknown[]> {
  const defaults = new Map<ResourceDeclaration, unknown[]>()
  for (const [{ hints }, node] of nodes) {
    if (node.kind !== 'data') continue
    if (!defaults.has(node.block)) defaults.set(node.block, [])
    defaults.get(node.block)!.push(hints?.default)
  }
  return defaults
}

/** Whether the numbers that the stages have by themselves will do for a pipeline. */
function agree(
  resources: readonly Copies[],
  merged: readonly Descriptor[],
  numbersOf: (descriptor: Descriptor) => number[],
  clash: (a: Descriptor, b: Descriptor) => boolean,
): boolean {
  const holders = new Map<number, Descriptor[]>()
  return resources.every((copies, i) => {
    const [numbers = [], ...others] = copies.filter(({ isUsed }) => isUsed).map(numbersOf)
    if (others.some((other) => other.join() !== numbers.join())) return false
    return numbers.every((number) => {
      const earlier = holders.get(number) ?? []
      holders.set(number, [...earlier, merged[i]])
      return !earlier.some((other) => clash(other, merged[i]))
    })
  })
}
