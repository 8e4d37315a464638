/** Attributes, varyings and colour targets. Varyings link by name, so each is named after its semantic. */
import type { GlslVariable } from '../../../api/glsl.ts'
import { type Global, type Instruction, Space, type StageBinding } from '../../../ir/module.ts'
import { partCount, partType, scalarOf, type Type, vectorOf, widthOf } from '../../../ir/types.ts'
import { numericName } from '../print/type-names.ts'
import type { Target } from '../target.ts'
import type { Port } from './stage-builtins.ts'

type Role = 'attribute' | 'varying' | 'target'

const PREFIXES: Record<Role, string> = { attribute: 'a_', varying: 'v_', target: 'o_' }
const MOST_ATTRIBUTES = 16

export function locatedPort(target: Target, global: Global): Port {
  const { pointer, binding } = global
  if (binding!.component) target.refuse("'vk::component'", pointer.at)
  if (binding!.perVertex) target.refuse("per-vertex inputs ('GetAttributeAtVertex')", pointer.at)
  return new LocatedVariable(target, global).portOf(pointer.type)
}

/** `TEXCOORD` and `texcoord0` are one semantic. `step` leads to a later index. */
function canonicalSemantic(semantic: string, step = 0): string {
  const digits = /\d*$/.exec(semantic)![0]
  return semantic.slice(0, semantic.length - digits.length).toUpperCase() + (Number(digits) + step)
}

class LocatedVariable {
  private readonly target: Target
  private readonly pointer: Instruction
  private readonly binding: StageBinding
  private readonly role: Role
  /** The locations that its parts have taken so far. */
  private taken = 0

  constructor(target: Target, { pointer, binding }: Global) {
    const isInput = pointer.space === Space.Input
    this.target = target
    this.pointer = pointer
    this.binding = binding!
    if (target.module.stage === 'vertex') this.role = isInput ? 'attribute' : 'varying'
    else this.role = isInput ? 'varying' : 'target'
  }

  portOf(type: Type): Port {
    const { builder } = this.target
    const isSplit = type.kind === 'array' || (type.kind === 'matrix' && this.role !== 'attribute')
    if (!isSplit) return this.leafPort(type)
    const parts = Array.from({ length: partCount(type) }, () => this.portOf(partType(type, 0)))
    return {
      read: () =>
        builder.construct(
          type,
          parts.map((part) => part.read()),
        ),
      write: (value) => parts.forEach((part, i) => part.write(builder.extract(value, i))),
    }
  }

  private leafPort(type: Type): Port {
    const { builder } = this.target
    const variable = this.declare(type)
    if (variable.type === type) {
      return { read: () => builder.load(variable), write: (value) => builder.store(variable, value) }
    }
    const width = widthOf(type)
    const rest = [0, 0, 0, 1].slice(width).map((value) => builder.constants.scalar(scalarOf(type), value))
    return {
      read: () => builder.swizzle(builder.load(variable), [0, 1, 2].slice(0, width)),
      write: (value) => builder.store(variable, builder.construct(variable.type, [value, ...rest])),
    }
  }

  private declare(type: Type): Instruction {
    const { target, pointer, role } = this
    const location = this.binding.location! + this.taken
    const [semantic, linkName] = [this.binding.semantic, this.binding.linkName].map(
      (name) => name && canonicalSemantic(name, this.taken),
    )
    this.taken += type.kind === 'matrix' ? type.length : 1
    if (role === 'attribute' && this.binding.location! + this.taken > MOST_ATTRIBUTES) {
      target.refuse(`vertex attributes past location ${MOST_ATTRIBUTES - 1}`, pointer.at)
    }

    const given = semantic && this.givenName(semantic)
    const name = given ?? target.namer.global(PREFIXES[role] + this.hint(linkName ?? semantic, location))
    // A varying must have one type in both stages, though Direct3D lets a pixel shader read fewer components.
    const ownType = role === 'attribute' || given !== undefined ? type : vectorOf(scalarOf(type), 4)
    const reflected: GlslVariable = { name, type: numericName(ownType), location }
    if (semantic !== undefined) reflected.semantic = semantic
    const interpolation = role === 'varying' ? this.interpolation(type) : ''
    if (interpolation !== '') reflected.interpolation = interpolation

    const isInput = pointer.space === Space.Input
    target.reflection[isInput ? 'inputs' : 'outputs'].push(reflected)
    const placement = role === 'varying' ? interpolation : this.layout(location)
    const qualifiers = `${placement} ${isInput ? 'in' : 'out'}`.trimStart()
    return target.declare(name, ownType, pointer.space, { kind: 'value', qualifiers }, pointer.at)
  }

  private givenName(semantic: string): string | undefined {
    const { target, role } = this
    if (role === 'target') return undefined
    const names = role === 'attribute' ? target.options.attributeNames : target.options.varyingNames
    const key = Object.keys(names ?? {}).find((each) => canonicalSemantic(each) === semantic)
    return key && target.givenName(names, key)
  }

  private hint(semantic: string | undefined, location: number): string {
    if (this.role === 'target') return `color${location + (this.binding.blendIndex ?? 0)}`
    return semantic ?? `location${location}`
  }

  private layout(location: number): string {
    if (!this.binding.blendIndex) return `layout(location = ${location})`
    this.target.enable('WEBGL_blend_func_extended')
    return `layout(location = ${location}, index = 1)`
  }

  private interpolation(type: Type): string {
    const { target } = this
    const { flat, noPerspective, centroid, sample } = this.binding
    if (flat || scalarOf(type).class !== 'float') return 'flat'
    const words: string[] = []
    if (noPerspective) {
      target.enable('NV_shader_noperspective_interpolation')
      words.push('noperspective')
    }
    if (sample) target.enable('OES_shader_multisample_interpolation')
    if (sample || centroid) words.push(sample ? 'sample' : 'centroid')
    return words.join(' ')
  }
}
