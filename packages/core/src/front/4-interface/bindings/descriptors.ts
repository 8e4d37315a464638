/** What takes a binding, and what its declaration says of the number. */
import type { CompileOptions } from '../../../api/options.ts'
import { LIMITS } from '../../../diagnostics/limits.ts'
import type { Reporter } from '../../../diagnostics/reporter.ts'
import { findAttribute } from '../../../hlsl/types/types.ts'
import type { BindingPoint } from '../../../ir/module.ts'
import { GLOBALS, type RegisterClass, registerClassOf, type ResourceDeclaration } from '../resources.ts'
import { GivenAddresses } from './from-options.ts'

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
  /** How many numbers it takes in SPIR-V. The first resource of a variable may take them for all its siblings. */
  readonly span: number
  /** For one of those siblings. */
  readonly follows?: { readonly first: Descriptor; readonly distance: number }
}

export const HIGHEST_NUMBER = 2 ** 32 - 1

/**
 * In the order in which they take free numbers. The counter of a plain `RWStructuredBuffer` exists only if used, here
 * or by an earlier entry point of the same library, and this adds its name to `countersOfLibrary`.
 */
export function listDescriptors(
  declarations: readonly ResourceDeclaration[],
  used: ReadonlySet<BindingPoint>,
  options: CompileOptions,
  reporter: Reporter,
  countersOfLibrary?: Set<string>,
): Descriptor[] {
  const descriptors: Descriptor[] = []
  const lateCounters: Descriptor[] = []
  const describer = new Describer(declarations, used, options, reporter)
  for (const declaration of declarations) {
    if (declaration.role !== 'descriptor' || (declaration.isHeapView && !used.has(declaration.point))) continue
    const descriptor = describer.describe(declaration)
    descriptors.push(descriptor)
    const point = declaration.counterPoint
    if (point === undefined) continue
    const [explicit] = numbersOf(declaration, 'vk::counter_binding', reporter)
    const isUsed = used.has(point)
    const counter = {
      declaration,
      point,
      isCounter: true,
      isUsed,
      set: descriptor.set,
      explicit,
      register: undefined,
      span: 1,
    }
    // DXC leaves the binding of an unused counter free, unless another entry point of the library may use it.
    const isPinned = explicit !== undefined && (isUsed || !options.dxcBindings || countersOfLibrary !== undefined)
    if (declaration.type.traits.queue !== undefined || isPinned) descriptors.push(counter)
    else if (isUsed || countersOfLibrary?.has(point.name)) lateCounters.push(counter)
  }
  if (lateCounters.length === 0 || !(options.dxcBindings || countersOfLibrary)) return descriptors.concat(lateCounters)
  return descriptors.concat(inOrderOfUse(lateCounters, used, countersOfLibrary))
}

/** DXC makes a counter where it meets the first use. */
function inOrderOfUse(
  counters: Descriptor[],
  used: ReadonlySet<BindingPoint>,
  order = new Set<string>(),
): Descriptor[] {
  const byName = new Map(counters.map((counter) => [counter.point.name, counter]))
  for (const { name } of used) if (byName.has(name)) order.add(name)
  return [...order].flatMap((name) => byName.get(name) ?? [])
}

/** How many numbers the earlier resources of one variable have taken: of each register class, and of all. */
type Taken = Record<RegisterClass | 'all', number> & { first?: Descriptor }

class Describer {
  private readonly used: ReadonlySet<BindingPoint>
  private readonly options: CompileOptions
  private readonly reporter: Reporter
  private readonly addresses: GivenAddresses
  private readonly taken = new Map<readonly ResourceDeclaration[], Taken>()
  /** Once DXC takes anything apart, each variable takes one run of numbers, with one for every element of an array. */
  private readonly takesRuns: boolean

  constructor(
    declarations: readonly ResourceDeclaration[],
    used: ReadonlySet<BindingPoint>,
    options: CompileOptions,
    reporter: Reporter,
  ) {
    this.used = used
    this.options = options
    this.reporter = reporter
    this.addresses = new GivenAddresses(options)
    const { flattenResourceArrays = false, dxcBindings = false } = options
    this.takesRuns = flattenResourceArrays || (dxcBindings && declarations.some(({ name }) => name.includes('.')))
  }

  describe(declaration: ResourceDeclaration): Descriptor {
    const { options, reporter, takesRuns } = this
    const { point, siblings } = declaration
    const ownClass = registerClassOf(declaration.type)
    const before = this.taken.get(siblings) ?? { b: 0, t: 0, s: 0, u: 0, all: 0 }
    const register = chooseRegister(declaration, ownClass, takesRuns)
    const registerClass = isRegisterClass(register?.registerClass) ? register.registerClass : ownClass
    const given = this.addresses.of(declaration, register, reporter)
    const [binding, explicitSet] = given ? [given.binding, given.set] : numbersOf(declaration, 'vk::binding', reporter)
    const space = binding === undefined ? (register?.space ?? declaration.registers.at(-1)?.space) : undefined
    const descriptor: Descriptor = {
      declaration,
      point,
      isCounter: false,
      isUsed: this.used.has(point),
      set: explicitSet ?? numbersOf(declaration, 'vk::set', reporter)[0] ?? space ?? options.defaultSpace ?? 0,
      explicit: binding === undefined ? undefined : binding + before.all,
      register: register && { registerClass, index: register.index + before[takesRuns ? 'all' : ownClass] },
      span: takesRuns && before.first ? 0 : this.spanOf(declaration),
      follows: takesRuns && before.first ? { first: before.first, distance: before.all } : undefined,
    }
    if (siblings.length > 1) {
      before[ownClass] += elementCount(declaration)
      before.all += takesRuns ? elementCount(declaration) : 1
      before.first ??= descriptor
      this.taken.set(siblings, before)
    }
    return descriptor
  }

  private spanOf(declaration: ResourceDeclaration): number {
    const { name, siblings } = declaration
    // DXC does not keep other resources off the binding that it is given for this buffer.
    if (name === GLOBALS && this.options.dxcBindings && this.options.globalsBinding) return 0
    if (!this.takesRuns || siblings.length === 0) return 1
    const span = siblings.reduce((sum, sibling) => sum + elementCount(sibling), 0)
    if (span <= LIMITS.flattenedSize) return span
    return this.reporter.fail(
      'limit-exceeded',
      `'${name}' takes more than ${LIMITS.flattenedSize} bindings`,
      declaration,
    )
  }
}

function elementCount({ dimensions }: ResourceDeclaration): number {
  return dimensions.reduce((product, length) => product * Math.max(length, 1), 1)
}

function isRegisterClass(letter: string | undefined): letter is RegisterClass {
  return letter === 'b' || letter === 't' || letter === 's' || letter === 'u'
}

function chooseRegister(
  { registers, siblings }: ResourceDeclaration,
  ownClass: RegisterClass,
  takesRuns: boolean,
): ResourceDeclaration['registers'][number] | undefined {
  const first = registers.find(({ registerClass }) => isRegisterClass(registerClass))
  if (takesRuns && siblings.length > 1) return first
  const own = registers.findLast(({ registerClass }) => registerClass === ownClass)
  return own ?? (siblings.length > 1 ? undefined : first)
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
