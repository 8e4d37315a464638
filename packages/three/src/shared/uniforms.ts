import type { Layout, Member } from '@unplugin-hlsl/core/api'
import { type Declaration, declarationsOf, shapeOf } from '@unplugin-hlsl/runtime/agreement'
import { checkKeys, fail } from '@unplugin-hlsl/runtime/errors'
import { layoutWriter } from '@unplugin-hlsl/runtime/pack'
import type { Shader } from '@unplugin-hlsl/runtime/shader-types'
import { createValueStore, type Input, type ValueStore } from '@unplugin-hlsl/runtime/values'
import { plainValue } from './plain-values.ts'
import { checkSamplerSettings } from './sampler-state.ts'
import { type Draw, supplierOf } from './supplied.ts'
import type { SamplerSettings } from './types.ts'

interface Supply {
  input: Input
  member: string
  write(draw: Draw): void
}

/** The bytes of one version of a program's constant buffers, and the resources that it was given. */
export class Uniforms {
  /** The HLSL's initialisers, by name. They are copies, so the app may change them in place. */
  readonly defaults = new Map<string, unknown>()
  readonly names = new Set<string>()
  readonly samplers = new Map<string, SamplerSettings>()
  private readonly store: ValueStore
  private readonly declarations: Declaration[]
  private readonly layouts = new Map<string, Layout>()
  private supplies: Supply[] = []

  constructor(shaders: Shader[], chosen: Record<string, string> = {}) {
    this.declarations = shaders.flatMap(declarationsOf)
    this.store = createValueStore(shaders, {
      placeOf: (declaration) => (declaration.kind === 'sampler' ? undefined : shapeOf(declaration)),
      isBuffer: () => false,
    })
    for (const declaration of this.declarations) this.noteNames(declaration)
    const members = this.declarations.flatMap(({ layout }) => layout?.members?.map(({ name }) => name) ?? [])
    checkKeys('uniform', chosen, members)
    for (const input of this.store.inputs) this.addSupplies(input, chosen, shaders)
  }

  /** Gives whether the value is packed, so that it has to be set again if it changes in place. */
  set(name: string, value: unknown): boolean {
    if (this.declarations.some((each) => each.name === name && each.kind === 'sampler')) {
      this.samplers.set(name, checkSamplerSettings(name, value))
      return false
    }
    this.repack(name, value)
    this.supplies = this.supplies.filter(({ input, member }) => {
      return member !== name && !(input.declaration.name === name && member in Object(value))
    })
    return this.layouts.has(name)
  }

  repack(name: string, value: unknown): void {
    const layout = this.layouts.get(name)
    this.store.set({ [name]: layout === undefined ? value : plainValue(value, layout) })
  }

  isDefault(name: string, value: unknown): boolean {
    return JSON.stringify(value) === JSON.stringify((this.layouts.get(name) as Member | undefined)?.default)
  }

  supply(draw: Draw): void {
    for (const supply of this.supplies) supply.write(draw)
  }

  inputOf(shader: Shader, resource: string): Input {
    const shape = shapeOf(declarationsOf(shader).find(({ name }) => name === resource)!)
    return this.store.inputs.find(({ declaration }) => shapeOf(declaration) === shape)!
  }

  /** The uniforms that the shader reads, and that have no value. */
  unset(): string[] {
    return this.store.inputs.flatMap(({ unset }) => [...unset])
  }

  private noteNames({ name, kind = 'uniformBuffer', count = 1, used, layout, samplerState }: Declaration): void {
    this.names.add(name)
    if (samplerState?.texture) this.names.add(samplerState.texture)
    const hasLooseMembers = layout?.type === name
    if (kind !== 'uniformBuffer' && !hasLooseMembers) return
    if (used && count !== 1)
      fail(`a material cannot fill the array of constant buffers ${name}; put the array in one buffer`)
    this.layouts.set(name, layout!)
    for (const member of hasLooseMembers ? (layout.members ?? []) : []) {
      this.names.add(member.name)
      this.layouts.set(member.name, member)
      if (member.default !== undefined) this.defaults.set(member.name, structuredClone(member.default))
    }
  }

  private addSupplies(input: Input, chosen: Record<string, string>, shaders: Shader[]): void {
    if (input.bytes === undefined) return
    const view = new DataView(input.bytes.buffer)
    const stages = shaders.map(({ reflection }) => reflection.glsl!.embedding!)
    const chosenFor = ({ name }: Member): string | undefined => (Object.hasOwn(chosen, name) ? chosen[name] : undefined)
    for (const member of input.declaration.layout!.members ?? []) {
      const supplier = supplierOf(member, chosenFor(member), stages)
      if (supplier === undefined) continue
      const pack = layoutWriter(member, member.name)
      this.supplies.push({
        input,
        member: member.name,
        write: (draw) => pack(view, member.offset, supplier(draw), false),
      })
      this.defaults.delete(member.name)
      input.unset.delete(member.name)
    }
  }
}
