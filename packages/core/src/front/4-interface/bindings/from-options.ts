/** What the options say of a resource's binding. */
import type { BindingOptions, BindingShift, DescriptorAddress, RegisterClass } from '../../../api/binding-options.ts'
import type { Reporter } from '../../../diagnostics/reporter.ts'
import type { Register } from '../../../hlsl/types/annotations.ts'
import { SAMPLER_HEAP } from '../../../hlsl/types/heaps.ts'
import { GLOBALS, type ResourceDeclaration } from '../resources.ts'

export function shiftOf(shifts: BindingShift | undefined, registerClass: RegisterClass, set: number): number {
  const shift = shifts?.[registerClass] ?? 0
  return typeof shift === 'number' ? shift : (shift[set] ?? 0)
}

/** The addresses that overrule what a declaration says. */
export class GivenAddresses {
  private readonly options: BindingOptions
  private readonly byRegister: Map<string, DescriptorAddress> | undefined

  constructor(options: BindingOptions) {
    this.options = options
    this.byRegister =
      options.registerBindings &&
      new Map(options.registerBindings.map((each) => [`${each.register}, space${each.space ?? 0}`, each]))
  }

  of(
    declaration: ResourceDeclaration,
    register: Register | undefined,
    reporter: Reporter,
  ): DescriptorAddress | undefined {
    const { byRegister, options } = this
    const isGlobals = declaration.name === GLOBALS
    if (isGlobals && options.globalsBinding !== undefined) return options.globalsBinding
    if (byRegister === undefined) return undefined
    if (declaration.isHeapView) {
      const kind = declaration.name === SAMPLER_HEAP ? 'sampler' : 'resource'
      if (options.heapBindings?.[kind] !== undefined) return undefined
      return refuseUnplaced(declaration, `'heapBindings' (-fvk-bind-${kind}-heap)`, reporter)
    }
    const key =
      register && `${register.registerClass}${register.index}, space${register.space ?? options.defaultSpace ?? 0}`
    const address = key === undefined ? undefined : byRegister.get(key)
    if (address !== undefined) return address
    const lack = isGlobals ? "'globalsBinding' (-fvk-bind-globals)" : key ? `an entry for ${key}` : 'a register'
    return refuseUnplaced(declaration, lack, reporter)
  }
}

function refuseUnplaced(declaration: ResourceDeclaration, lack: string, reporter: Reporter): never {
  const message = `'registerBindings' (-fvk-bind-register) must place every resource, so '${declaration.name}' needs ${lack}`
  return reporter.fail('bad-binding', message, declaration)
}
