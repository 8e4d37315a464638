/** What takes a binding, and what its declaration says of the number. */
import type { Reporter } from '../../../diagnostics/reporter.ts'
import { findAttribute } from '../../../hlsl/types/types.ts'
import type { BindingPoint } from '../../../ir/module.ts'
import { type RegisterClass, registerClassOf, type ResourceDeclaration } from '../resources.ts'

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

export const HIGHEST_NUMBER = 2 ** 32 - 1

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

export function isSampler({ declaration }: Descriptor): boolean {
  return declaration.type.traits.family === 'sampler'
}
