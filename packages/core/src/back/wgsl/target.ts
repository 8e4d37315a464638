import type { WebgpuBinding } from '../../api/reflection.ts'
import type { Position } from '../../diagnostics/span.ts'
import { type Instruction, type Resource, Space } from '../../ir/module.ts'
import type { StructMember, StructType, Type } from '../../ir/types.ts'
import { elementCount } from '../text/resource-arrays.ts'
import { TextTarget } from '../text/target.ts'

/** A module-scope variable with a group and a binding. */
export interface BoundVariable {
  readonly group: number
  readonly binding: number
  /** What follows `var`, such as `<uniform>`; nothing for a texture or a sampler. */
  readonly addressSpace: string
  /** For a texture or a sampler, whose IR type does not say enough. */
  readonly typeName: string | undefined
  readonly isWritable: boolean
}

/** An array of resources is `count` entries alike, at consecutive bindings. */
export type BindingEntry = WebgpuBinding & { count?: number }

const EXTENSION_FEATURES = {
  f16: 'shader-f16',
  subgroups: 'subgroups',
  clip_distances: 'clip-distances',
  dual_source_blending: 'dual-source-blending',
  primitive_index: 'primitive-index',
} as const

export type Extension = keyof typeof EXTENSION_FEATURES

/** WGSL reads the number as an `i32`. */
const HIGHEST_BINDING = 2 ** 31 - 1

/** A module on its way to WGSL, with what the passes have decided that the IR has no place for. */
export class Target extends TextTarget {
  readonly platform = 'WebGPU'
  readonly selectsLazily = false
  readonly readsBuffersWhole = true
  readonly boundVariables = new Map<Instruction, BoundVariable>()
  /** For parameters and members, each with a space after it. */
  readonly attributes = new Map<Instruction | StructMember, string>()
  resultAttributes = ''
  /** Structs that stand for a type of WGSL's own, such as `atomic<u32>`. */
  readonly predeclaredTypes = new Map<Type, string>()
  readonly extensions = new Set<Extension>()
  /** Where each extension is first needed. */
  readonly extensionUses = new Map<Extension, Position>()
  readonly languageFeatures = new Set<string>()
  readonly silencedDiagnostics = new Set<string>()
  readonly deviceFeatures = new Set<string>()
  readonly bindings = new Map<Resource, BindingEntry>()
  private readonly bindingOwners = new Map<string, string>()

  predeclare(name: string, members: readonly StructMember[] = []): StructType {
    const type = this.module.types.struct(name, members)
    this.predeclaredTypes.set(type, name)
    return type
  }

  bind(name: string, type: Type, at: Position, variable: BoundVariable): Instruction {
    const slot = `binding ${variable.binding} of group ${variable.group}`
    if (Math.max(variable.binding, variable.group) > HIGHEST_BINDING) {
      this.refuse(`${slot}, which '${name}' takes`, at, 'use a lower number')
    }
    const owner = this.bindingOwners.get(slot)
    if (owner !== undefined)
      this.fail(`'${name}' and '${owner}' both take ${slot} in WebGPU; give one of them another register`, at)
    this.bindingOwners.set(slot, name)
    const space = variable.typeName === undefined ? Space.Buffer : Space.None
    const { pointer } = this.module.addGlobal(name, type, space, at)
    this.boundVariables.set(pointer, variable)
    if (!variable.isWritable) this.readOnlyGlobals.add(pointer)
    return pointer
  }

  describe(resource: Resource, entry: WebgpuBinding): void {
    this.bindings.set(resource, resource.dimensions.length === 0 ? entry : { ...entry, count: elementCount(resource) })
  }

  enable(extension: Extension): void {
    if (!this.extensions.has(extension)) this.extensionUses.set(extension, this.builder.at)
    this.extensions.add(extension)
    this.deviceFeatures.add(EXTENSION_FEATURES[extension])
  }

  fail(message: string, at: Position): never {
    return this.reporter.fail('wgsl-unsupported', message, at)
  }
}
