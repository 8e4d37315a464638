/** Numbers the resources, for SPIR-V as DXC does and for WebGPU so that none collide. */
import type { GlslangOptions } from '../../api/glslang-options.ts'
import type { CompileOptions } from '../../api/options.ts'
import { MOST_RESOURCE_ELEMENTS } from '../../api/webgpu-arrays.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { findAttribute } from '../../hlsl/types/types.ts'
import type { BindingPoint } from '../../ir/module.ts'
import { type RegisterClass, registerClassOf, type ResourceDeclaration, resourceKindOf } from './resources.ts'

/** A descriptor: a resource, or the hidden counter of one. */
export interface Descriptor {
  readonly declaration: ResourceDeclaration
  readonly point: BindingPoint
  readonly isCounter: boolean
  readonly isUsed: boolean
  readonly set: number
  /** From `vk::binding` or `vk::counter_binding`. */
  readonly explicit: number | undefined
  readonly register: { readonly registerClass: RegisterClass; readonly index: number } | undefined
}

const HIGHEST_NUMBER = 2 ** 32 - 1

/** In the order in which they take free numbers. The counter of a plain `RWStructuredBuffer` exists only if used. */
export function listDescriptors(
  declarations: readonly ResourceDeclaration[],
  used: ReadonlySet<BindingPoint>,
  reporter: Reporter,
): Descriptor[] {
  const descriptors: Descriptor[] = []
  const lateCounters: Descriptor[] = []
  const taken = new Map<readonly ResourceDeclaration[], Record<RegisterClass | 'all', number>>()
  for (const declaration of declarations) {
    if (declaration.role !== 'descriptor') continue
    const ownClass = registerClassOf(declaration.type)
    const before = taken.get(declaration.siblings) ?? { b: 0, t: 0, s: 0, u: 0, all: 0 }
    const [binding, explicitSet] = numbersOf(declaration, 'vk::binding', reporter)
    const register = chooseRegister(declaration, ownClass)
    const space = binding === undefined ? (register?.space ?? declaration.registers.at(-1)?.space) : undefined
    const set = explicitSet ?? numbersOf(declaration, 'vk::set', reporter)[0] ?? space ?? 0
    const registerClass = isRegisterClass(register?.registerClass) ? register.registerClass : ownClass
    descriptors.push({
      declaration,
      point: declaration.point,
      isCounter: false,
      isUsed: used.has(declaration.point),
      set,
      explicit: binding === undefined ? undefined : binding + before.all,
      register: register && { registerClass, index: register.index + before[ownClass] },
    })
    if (declaration.siblings.length > 1) {
      before[ownClass] += declaration.dimensions.reduce((product, length) => product * Math.max(length, 1), 1)
      before.all++
      taken.set(declaration.siblings, before)
    }
    const counter = declaration.counterPoint
    if (counter === undefined) continue
    const [explicit] = numbersOf(declaration, 'vk::counter_binding', reporter)
    const isUsed = used.has(counter)
    const descriptor = { declaration, point: counter, isCounter: true, isUsed, set, explicit, register: undefined }
    if (declaration.type.traits.queue !== undefined || explicit !== undefined) descriptors.push(descriptor)
    else if (isUsed) lateCounters.push(descriptor)
  }
  return descriptors.concat(lateCounters)
}

function isRegisterClass(letter: string | undefined): letter is RegisterClass {
  return letter === 'b' || letter === 't' || letter === 's' || letter === 'u'
}

function chooseRegister(
  { registers, siblings }: ResourceDeclaration,
  ownClass: RegisterClass,
): ResourceDeclaration['registers'][number] | undefined {
  const own = registers.findLast(({ registerClass }) => registerClass === ownClass)
  return (
    own ?? (siblings.length > 1 ? undefined : registers.find(({ registerClass }) => isRegisterClass(registerClass)))
  )
}

/** The arguments of an attribute that takes whole numbers; none if it is absent. */
export function numbersOf(
  owner: Pick<ResourceDeclaration, 'attributes'>,
  name: string,
  reporter: Reporter,
): readonly (number | undefined)[] {
  const attribute = findAttribute(owner, name)
  if (attribute === undefined) return []
  const values = attribute.arguments
  const isValid = (value: number | string): value is number =>
    typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= HIGHEST_NUMBER
  if (values.length > 0 && values.every(isValid)) return values
  return reporter.fail('bad-attribute', `'${name}' takes whole numbers that are not negative`, attribute)
}

/** The numbers that are taken in each set. A descriptor takes a run of `spanOf` them. */
class Numbering {
  private readonly spanOf: (descriptor: Descriptor) => number
  private readonly owners = new Map<number, Descriptor>()
  /** For each span. No run below a cursor is free, which keeps the search from starting over each time. */
  private readonly cursors: Map<number, number>[] = []

  constructor(spanOf: (descriptor: Descriptor) => number) {
    this.spanOf = spanOf
  }

  /** What is in the way of a descriptor at this number. */
  rivalOf(descriptor: Descriptor, binding: number): Descriptor | undefined {
    const end = binding + this.spanOf(descriptor)
    for (let number = binding; number < end; number++) {
      const owner = this.owners.get(keyOf(descriptor.set, number))
      if (owner !== undefined) return owner
    }
    return undefined
  }

  take(descriptor: Descriptor, binding: number): number {
    const end = binding + this.spanOf(descriptor)
    for (let number = binding; number < end; number++) {
      const key = keyOf(descriptor.set, number)
      if (!this.owners.get(key)?.isUsed) this.owners.set(key, descriptor)
    }
    return binding
  }

  takeFree(descriptor: Descriptor, from: number): number {
    const cursors = (this.cursors[this.spanOf(descriptor)] ??= new Map())
    const start = keyOf(descriptor.set, from)
    let binding = cursors.get(start) ?? from
    while (this.rivalOf(descriptor, binding) !== undefined) binding++
    cursors.set(start, binding)
    return this.take(descriptor, binding)
  }
}

function keyOf(set: number, binding: number): number {
  return set * 2 ** 32 + binding
}

function isSampler({ declaration }: Descriptor): boolean {
  return declaration.type.traits.family === 'sampler'
}

function isTextureAndSampler(a: Descriptor, b: Descriptor): boolean {
  const other = isSampler(a) ? b : a
  return isSampler(a) !== isSampler(b) && resourceKindOf(other.declaration) === 'sampledImage'
}

export function assignBindings(
  descriptors: readonly Descriptor[],
  options: CompileOptions & GlslangOptions,
  reporter: Reporter,
): void {
  const numbering = new Numbering(() => 1)
  const ruleShift = ({ declaration, set }: Descriptor): number | undefined => {
    const registerClass = registerClassOf(declaration.type)
    return options.bindingRules?.shift({
      registerClass,
      kind: resourceKindOf(declaration),
      type: declaration.spelling,
      set,
    })
  }
  const unnumbered: Descriptor[] = []
  for (const descriptor of descriptors) {
    const { point, explicit, register, set } = descriptor
    point.set = set
    const number = explicit ?? register?.index
    if (number === undefined) {
      unnumbered.push(descriptor)
      continue
    }
    const shift = explicit === undefined ? options.bindingShift?.[register!.registerClass] : 0
    const binding = number + (ruleShift(descriptor) ?? shift ?? 0)
    if (binding > HIGHEST_NUMBER || set > HIGHEST_NUMBER) {
      reporter.fail('bad-binding', `the binding of '${point.name}' does not fit in 32 bits`, descriptor.declaration)
    }
    if (options.spirv ?? true) warnOfCollision(numbering.rivalOf(descriptor, binding), descriptor, binding, reporter)
    point.binding = numbering.take(descriptor, binding)
  }
  for (const descriptor of unnumbered) {
    descriptor.point.binding = numbering.takeFree(descriptor, ruleShift(descriptor) ?? 0)
  }
}

function warnOfCollision(first: Descriptor | undefined, second: Descriptor, binding: number, reporter: Reporter): void {
  if (!first?.isUsed || !second.isUsed || isTextureAndSampler(first, second)) return
  const message =
    `'${second.point.name}' and '${first.point.name}' are both at set ${second.set}, binding ${binding} in ` +
    `SPIR-V; move the register classes apart with the option 'bindingShift', or use [[vk::binding]]`
  const note = { message: `'${first.point.name}' is declared here`, where: first.declaration }
  reporter.warn('binding-collision', message, second.declaration, [note])
}

const WEBGPU_SHIFTS: Record<RegisterClass, number> = { b: 0, t: 100, s: 200, u: 300 }
const SAMPLER_MOVE = WEBGPU_SHIFTS.s

/** An array that is unbounded or too long has no entries, and keeps only its first number. */
function webgpuSpan({ declaration }: Descriptor): number {
  const count = declaration.dimensions.reduce((product, length) => product * length, 1)
  return count >= 1 && count <= MOST_RESOURCE_ELEMENTS ? count : 1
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
  const numbering = new Numbering(webgpuSpan)
  const shifts = options.bindingShift ?? WEBGPU_SHIFTS
  const wantedBy = ({ explicit, register }: Descriptor): number | undefined =>
    explicit ?? (register && register.index + (shifts[register.registerClass] ?? 0))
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
  for (const declaration of pushConstants) {
    const descriptor = {
      declaration,
      point: declaration.point,
      isCounter: false,
      isUsed: true,
      set: 0,
      explicit: undefined,
      register: undefined,
    }
    place(descriptor, numbering.takeFree(descriptor, PUSH_CONSTANT_BINDING))
  }
}

/** Past the four register classes, so that it is the same in every file. */
const PUSH_CONSTANT_BINDING = 400
