/** Ties the reflection of a build to the declarations that it came from: offsets, bindings and locations. */
import type { Layout, Member, Reflection, Resource, Varying } from '../api/reflection.ts'
import type { CompiledEntryPoint } from '../api/result.ts'
import type { Position, Span } from '../diagnostics/span.ts'
import { Modifier } from '../hlsl/types/modifiers.ts'
import { type Declared, innermost, isStream, type Type } from '../hlsl/types/types.ts'
import type { Definition } from './names/regions.ts'
import type { Unit } from './unit.ts'

export interface Fact {
  /** A few words, for an inlay hint. */
  readonly label: string
  readonly detail: string
  /** The buffers or entry points of which it holds. */
  readonly holders: Set<string>
  /** The token that the hint follows. */
  readonly after: Position
}

export type Facts = Map<Definition, Fact[]>

export function interfaceFacts(unit: Unit, entryPoints: readonly CompiledEntryPoint[]): Facts {
  const collector = new FactCollector(unit)
  for (const entryPoint of entryPoints) collector.addEntryPoint(entryPoint)
  return collector.facts
}

class FactCollector {
  readonly facts: Facts = new Map()
  private readonly unit: Unit
  /** By name. Namespaces can give two uniforms one name, and the reflection does not tell those apart. */
  private readonly uniforms = new Map<string, Declared | undefined>()

  constructor(unit: Unit) {
    this.unit = unit
    for (const variable of unit.program.globals) {
      if (variable.storage === 'static' || variable.storage === 'groupshared') continue
      this.uniforms.set(variable.name, this.uniforms.has(variable.name) ? undefined : variable)
    }
  }

  addEntryPoint({ name, reflection }: CompiledEntryPoint): void {
    for (const resource of reflection.resources) this.addResource(resource, name, reflection)
    const { pushConstants } = reflection
    if (pushConstants !== undefined) {
      const subject = this.addBuffer(pushConstants.name, pushConstants.layout)
      const { webgpu } = pushConstants
      const detail = webgpu && `; WebGPU: group ${webgpu.group}, binding ${webgpu.binding}`
      this.add(subject, name, 'push constants', `Vulkan: push constants${detail ?? ''}`)
    }
    const definition = this.unit.program.functions.find(({ qualifiedName }) => qualifiedName === name)
    if (definition === undefined) return
    this.addVaryings(definition.result, reflection.outputs, 'output', name)
    for (const parameter of definition.parameters) {
      const isOutput = (parameter.modifiers & Modifier.Out) !== 0
      const isInput = !isStream(parameter.type) && (!isOutput || (parameter.modifiers & Modifier.In) !== 0)
      if (isInput) this.addVaryings(parameter, reflection.inputs, 'input', name)
      if (isOutput) this.addVaryings(parameter, reflection.outputs, 'output', name)
    }
  }

  private addResource(resource: Resource, entryPoint: string, reflection: Reflection): void {
    const { name, set, binding, webgpu, layout } = resource
    const subject = layout === undefined ? this.uniforms.get(name) : this.addBuffer(name, layout)
    const details = [`Vulkan: set ${set}, binding ${binding}`]
    let label = `set ${set}, binding ${binding}`
    if (webgpu !== undefined) {
      const sampler = webgpu.samplerBinding === undefined ? '' : ` (its sampler: ${webgpu.samplerBinding})`
      details.push(`WebGPU: group ${webgpu.group}, binding ${webgpu.binding}${sampler}`)
      if (webgpu.group !== set || webgpu.binding !== binding) label += ` · ${details[1]}`
    }
    const glslNames = glslNamesOf(reflection, name)
    if (glslNames.length > 0) details.push(`WebGL: ${glslNames.join(', ')}`)
    if (layout !== undefined) {
      details.push(`${layout.size} bytes${resource.kind === 'storageBuffer' ? ' for each element' : ''}`)
    }
    this.add(subject, entryPoint, label, details.join('; '))
  }

  /** Gives the declaration of the buffer itself, which loose uniforms do not have. */
  private addBuffer(name: string, layout: Layout): Span | undefined {
    const blocks = this.unit.program.blocks.filter((block) => block.name === name)
    const variable = this.uniforms.get(name)
    if (blocks.length === 1 && layout.type === name) {
      this.addMembers(blocks[0].members, layout, name)
      return blocks[0]
    }
    if (variable !== undefined) this.addMembers(fieldsOf(variable.type), layout, name)
    else if (name === '$Globals') {
      const loose = (layout.members ?? []).flatMap((member) => this.uniforms.get(member.name) ?? [])
      this.addMembers(loose, layout, name)
    }
    return variable
  }

  private addMembers(declared: readonly Declared[], layout: Layout, buffer: string): void {
    const byName = new Map(declared.map((each) => [each.name, each]))
    const members = (layout.members ?? []).toSorted((a, b) => a.offset - b.offset)
    members.forEach((member, index) => {
      const own = byName.get(member.name)
      if (own === undefined) return
      // The size of an array of structs does not tell where one element ends.
      const next = members[index + 1]?.offset ?? (layout.arrayStride === undefined ? layout.size : 0)
      const padding = Math.max(0, next - member.offset - member.size)
      const label = `offset ${member.offset}${padding > 0 ? `, then ${padding} unused` : ''}`
      this.add(own, buffer, label, describeMember(member, padding))
      this.addMembers(fieldsOf(own.type), member, buffer)
    })
  }

  private addVaryings(declared: Declared, varyings: Varying[], direction: string, entryPoint: string): void {
    const { semantic, type, name } = declared
    const fields = fieldsOf(type)
    if (fields.length > 0 && semantic === undefined) {
      return fields.forEach((field) => this.addVaryings(field, varyings, direction, entryPoint))
    }
    const wanted = semantic && `${semantic.name}${semantic.index}`
    for (const varying of varyings) {
      const spelling = varying.semantic?.toUpperCase().replace(/(?<!\d)$/, '0')
      if (spelling !== wanted || (wanted === undefined && varying.name !== name)) continue
      const { location, locationCount } = varying
      const label = locationCount > 1 ? `locations ${location}-${location + locationCount - 1}` : `location ${location}`
      this.add(declared, entryPoint, label, `${direction} at ${label}`, semantic?.end)
    }
  }

  private add(subject: Span | undefined, holder: string, label: string, detail: string, after?: Position): void {
    const definition = subject && this.unit.definitions.byStart.get(subject.start)
    if (definition === undefined) return
    const facts = this.facts.get(definition) ?? []
    this.facts.set(definition, facts)
    const known = facts.find((fact) => fact.detail === detail)
    if (known !== undefined) known.holders.add(holder)
    else facts.push({ label, detail, holders: new Set([holder]), after: after ?? definition.heading.at(-1)!.end })
  }
}

function fieldsOf(type: Type): readonly Declared[] {
  const inner = innermost(type)
  if (inner.kind === 'object') return fieldsOf(inner.element)
  return inner.kind === 'struct' ? inner.fields : []
}

function describeMember({ offset, size, arrayStride, matrixStride, rowMajor }: Member, padding: number): string {
  const parts = [`offset ${offset}`, `${size} bytes`]
  if (arrayStride !== undefined) parts.push(`elements ${arrayStride} apart`)
  if (matrixStride !== undefined) parts.push(`${rowMajor ? 'rows' : 'columns'} ${matrixStride} apart`)
  if (padding > 0) parts.push(`then ${padding} bytes of padding`)
  return parts.join(', ')
}

function glslNamesOf({ glsl }: Reflection, resource: string): string[] {
  if (glsl === undefined) return []
  const own = [...glsl.blocks, ...glsl.samplers, ...glsl.dataTextures].filter((each) => each.resource === resource)
  return [...own, ...glsl.samplers.filter(({ sampler }) => sampler?.resource === resource)].map(({ name }) => name)
}
