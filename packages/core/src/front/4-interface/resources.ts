/** Sorts all that the application supplies into resources: loose values join `$Globals`, and structs are taken apart. */
import type { BufferLayoutRules, CompileOptions, RegisterClass, Stage } from '../../api/options.ts'
import type { ResourceKind } from '../../api/reflection.ts'
import { LIMITS } from '../../diagnostics/limits.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Span } from '../../diagnostics/span.ts'
import { dialectOf } from '../../hlsl/dialect.ts'
import type { Register, Semantic } from '../../hlsl/types/annotations.ts'
import { layoutOf, type MemoryLayout, type Packing } from '../../hlsl/types/layout.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { isBlockObject, objectTraitsByName } from '../../hlsl/types/objects.ts'
import { isUniformParameter } from '../../hlsl/types/parameters.ts'
import { addField, createStruct, NONE } from '../../hlsl/types/structs.ts'
import {
  arrayOf,
  type Attribute,
  type Declared,
  dimensionsOf,
  type Field,
  findAttribute,
  holdsObjects,
  innermost,
  type ObjectType,
  sameType,
  type StructType,
  type Type,
  typeName,
} from '../../hlsl/types/types.ts'
import { type BindingPoint, createBindingPoint } from '../../ir/module.ts'
import type { BufferBlock, Program, UniformHints, Variable } from '../3-check/tree.ts'
import { byOffset, moveOverlapping, UNPLACED } from './loose-uniforms.ts'
import type { EntryPoint } from './stage/index.ts'

export type { RegisterClass }

/** The buffer of the loose uniforms. */
export const GLOBALS = '$Globals'

export interface ResourceDeclaration extends Span {
  readonly name: string
  /** Of one element. A `cbuffer` counts as a `ConstantBuffer` of its members. */
  readonly type: ObjectType
  readonly spelling: string
  readonly dimensions: readonly number[]
  readonly role: 'descriptor' | 'pushConstant' | 'shaderRecord'
  readonly modifiers: Modifier
  readonly attributes: readonly Attribute[]
  readonly registers: readonly Register[]
  /** For a member of a struct: the resources of the same variable, which take the bindings after each other's. */
  readonly siblings: readonly ResourceDeclaration[]
  /** Those of the variable or the block that it is the whole of. */
  readonly semantic?: Semantic
  readonly hints?: UniformHints
  /** A descriptor heap, as an array of one type. All the views of a heap share its binding. */
  readonly isHeapView?: boolean
  readonly point: BindingPoint
  /** For the hidden counter of a structured buffer that is written. */
  readonly counterPoint: BindingPoint | undefined
}

/** Where a uniform variable, or a part of it, ended up. */
export type UniformNode =
  | { readonly kind: 'resource'; readonly declaration: ResourceDeclaration }
  | { readonly kind: 'data'; readonly block: ResourceDeclaration; readonly field: Field }
  | { readonly kind: 'struct'; readonly slots: UniformNode[] }
  /** An array whose elements have resources of their own. */
  | { readonly kind: 'array'; readonly elements: UniformNode[] }

export interface ResourcePlan {
  /** In the order in which they take bindings. */
  readonly declarations: ResourceDeclaration[]
  readonly nodes: Map<Variable, UniformNode>
}

export function planResources(
  program: Program,
  entry: EntryPoint,
  options: CompileOptions,
  reporter: Reporter,
): ResourcePlan {
  const planner = new Planner(entry.stage, options, reporter)
  for (const variable of program.globals) {
    const { storage, block } = variable
    if (storage === 'pushConstant' || storage === 'shaderRecord') planner.addSpecialBlock(variable, storage)
    else if (storage === 'uniform') planner.addUniform(variable, block)
    else if (storage === 'heap') planner.addHeapView(variable, program.coherentTypes)
  }
  for (const parameter of suppliedParametersOf(entry)) planner.addUniform(parameter, undefined)
  return planner.finish()
}

function suppliedParametersOf({ definition, arguments: given }: EntryPoint): Variable[] {
  return given === undefined ? definition.parameters.filter(isUniformParameter) : []
}

/** Entry points of one program have the same resources wherever this is the same. */
export function resourceVariantOf({ globals, blocks }: Program, entry: EntryPoint): EntryPoint | Stage | undefined {
  if (suppliedParametersOf(entry).length > 0) return entry
  const namesStages = ({ registers }: Variable | BufferBlock): boolean =>
    registers.some(({ stage }) => stage !== undefined)
  return globals.some(namesStages) || blocks.some(namesStages) ? entry.stage : undefined
}

/**
 * `register(ps, c1)` is for that stage, ahead of a register that names none. In other stages a constant is laid out as
 * if it had no register, since theirs may be taken, while a resource keeps the number, so that it is bound once.
 */
function registersOf(stage: Stage, registers: readonly Register[]): readonly Register[] {
  if (registers.every((register) => register.stage === undefined)) return registers
  const preference = (register: Register): number =>
    register.stage === stage ? 2 : register.stage === undefined ? 1 : 0
  const isBest = (register: Register): boolean =>
    registers.every(
      (other) => other.registerClass !== register.registerClass || preference(other) <= preference(register),
    )
  return registers.filter(
    (register) => isBest(register) && (register.registerClass !== 'c' || preference(register) > 0),
  )
}

const BYTES_PER_REGISTER = 16

class Planner {
  private readonly stage: Stage
  private readonly options: CompileOptions
  private readonly reporter: Reporter
  private readonly plan: ResourcePlan = { declarations: [], nodes: new Map() }
  private readonly blocks = new Map<BufferBlock | undefined, ResourceDeclaration>()
  /** Loose values, which wait because those with a `register(c…)` go first. */
  private readonly loose: { declared: Declared; node: { field: Field } }[] = []

  constructor(stage: Stage, options: CompileOptions, reporter: Reporter) {
    this.stage = stage
    this.options = options
    this.reporter = reporter
  }

  addUniform(variable: Variable, block: BufferBlock | undefined): void {
    this.plan.nodes.set(variable, this.split(variable, variable.name, [], variable, block, []))
    const declaration = block === undefined ? undefined : this.blocks.get(block)
    // A block takes its binding after any resources that are declared within it.
    if (declaration !== undefined && variable === block!.members.at(-1)) this.plan.declarations.push(declaration)
  }

  addSpecialBlock(variable: Variable, role: ResourceDeclaration['role']): void {
    const type =
      variable.type.kind === 'object' ? variable.type : { ...blockType(variable.type, false), wrapsVariable: true }
    const declaration = declare(variable.name, type, typeName(variable.type), role, variable)
    this.plan.declarations.push(declaration)
    this.plan.nodes.set(variable, { kind: 'resource', declaration })
  }

  addHeapView(variable: Variable, coherentTypes: readonly Type[]): void {
    const type = innermost(variable.type) as ObjectType
    const declaration: ResourceDeclaration = {
      ...declare(variable.name, type, typeName(type), 'descriptor', variable),
      dimensions: [0],
      modifiers: coherentTypes.some((other) => sameType(other, type)) ? Modifier.GloballyCoherent : Modifier.None,
      isHeapView: true,
    }
    this.plan.declarations.push(declaration)
    this.plan.nodes.set(variable, { kind: 'resource', declaration })
  }

  private split(
    part: Declared,
    name: string,
    outerDimensions: number[],
    variable: Variable,
    block: BufferBlock | undefined,
    siblings: ResourceDeclaration[],
  ): UniformNode {
    if (!holdsObjects(part.type)) {
      const type = outerDimensions.reduceRight<Type>(arrayOf, part.type)
      return this.addData(part === variable ? part : { ...part, name, type }, block)
    }
    const inner = innermost(part.type) as ObjectType | StructType
    const { dxcBindings, flattenResourceArrays } = this.options
    const splitsElements = flattenResourceArrays || (dxcBindings && inner.kind === 'struct')
    if (splitsElements && part.type.kind === 'array' && part.type.length > 0 && outerDimensions.length === 0) {
      if (siblings.length + part.type.length > LIMITS.structFields) {
        this.reporter.fail('limit-exceeded', `'${variable.name}' has more than ${LIMITS.structFields} resources`, part)
      }
      // The variable's own attributes are added at the resources.
      const element = { ...part, type: part.type.element, attributes: part === variable ? NONE : part.attributes }
      const split = (_: unknown, i: number): UniformNode =>
        this.split(element, `${name}[${i}]`, [], variable, block, siblings)
      return { kind: 'array', elements: Array.from({ length: part.type.length }, split) }
    }
    const dimensions = part.type === inner ? outerDimensions : outerDimensions.concat(dimensionsOf(part.type))
    if (dimensions.lastIndexOf(0) > 0) {
      this.reporter.fail('bad-type', `only the first dimension of '${name}' can be unbounded`, part)
    }
    if (inner.kind === 'struct') {
      const slots = inner.slots.map((field) =>
        this.split(field, field.isBase ? name : `${name}.${field.name}`, dimensions, variable, block, siblings),
      )
      return { kind: 'struct', slots }
    }
    if (inner.traits.family === 'stream' || inner.traits.family === 'rayQuery') {
      this.reporter.fail('bad-type', `the application cannot supply a '${inner.name}'`, part)
    }
    const declaration: ResourceDeclaration = {
      ...declare(name, inner, typeName(inner), 'descriptor', variable),
      dimensions,
      registers: registersOf(this.stage, variable.registers),
      modifiers: variable.modifiers | part.modifiers,
      attributes: part === variable ? variable.attributes : [...part.attributes, ...variable.attributes],
      siblings,
      ...(part === variable && { semantic: variable.semantic, hints: variable.hints }),
    }
    siblings.push(declaration)
    this.plan.declarations.push(declaration)
    return { kind: 'resource', declaration }
  }

  private addData(declared: Declared, source: BufferBlock | undefined): UniformNode {
    if (declared.type.kind === 'array' && declared.type.length === 0) {
      this.reporter.fail('bad-type', `'${declared.name}' is plain data, so it cannot be unbounded`, declared)
    }
    const leaf = innermost(declared.type)
    if (leaf.kind === 'spirv' && leaf.size === 0) {
      this.reporter.fail('bad-type', `the application cannot supply a '${leaf.name}'; declare it 'static'`, declared)
    }
    const block = this.blocks.get(source) ?? this.addBlock(source, declared)
    if (source !== undefined)
      return { kind: 'data', block, field: addField(block.type.element as StructType, this.onRegister(declared)) }
    const node = { kind: 'data' as const, block, field: declared as Field }
    this.loose.push({ declared, node })
    return node
  }

  /** A struct or an array starts a register. glslang moves one that is told otherwise, and so do we. */
  private onRegister(declared: Declared): Declared {
    const { packOffset, type, name } = declared
    const isAggregate = type.kind === 'struct' || type.kind === 'array'
    if (!isAggregate || packOffset === undefined || packOffset.bytes % BYTES_PER_REGISTER === 0) return declared
    const register = Math.ceil(packOffset.bytes / BYTES_PER_REGISTER)
    this.reporter.warn('moved-offset', `'${name}' must start a register, so it is moved to c${register}`, packOffset)
    return { ...declared, packOffset: { ...packOffset, bytes: register * BYTES_PER_REGISTER } }
  }

  private addBlock(source: BufferBlock | undefined, first: Declared): ResourceDeclaration {
    const name = source?.name ?? GLOBALS
    const type = blockType(createStruct(name, source ?? first), source?.isTextureBuffer ?? false)
    const owner = source ?? {
      start: first.start,
      end: first.end,
      attributes: globalsAttributes(first),
      registers: NONE,
    }
    const role = findAttribute(owner, 'vk::push_constant') ? 'pushConstant' : shaderRecordOrDescriptor(owner)
    const declaration: ResourceDeclaration = {
      ...declare(name, type, source?.isTextureBuffer ? 'tbuffer' : 'cbuffer', role, owner),
      registers: registersOf(this.stage, owner.registers),
      hints: source?.hints,
    }
    this.blocks.set(source, declaration)
    if (source === undefined) this.plan.declarations.push(declaration)
    return declaration
  }

  finish(): ResourcePlan {
    const offsetOf = ({ registers, packOffset }: Declared): number => {
      const register = registersOf(this.stage, registers).find(({ registerClass }) => registerClass === 'c')
      return register === undefined ? (packOffset?.bytes ?? UNPLACED) : register.index * BYTES_PER_REGISTER
    }
    const { layout = 'vulkan' } = this.options
    const values = this.loose.map((value) => ({ ...value, bytes: offsetOf(value.declared) }))
    if (layout !== 'glslang') {
      if (dialectOf(this.options).movesOverlappingUniforms)
        moveOverlapping(values, PACKINGS[layout].uniform, this.reporter)
      values.sort(byOffset)
    }
    for (const { declared, node, bytes } of values) {
      const { start, end } = declared
      const placed = { ...declared, packOffset: bytes === UNPLACED ? undefined : { start, end, bytes } }
      node.field = addField(this.blocks.get(undefined)!.type.element as StructType, placed)
    }
    return this.plan
  }
}

/** glslang's way to give `$Globals` a binding. */
function globalsAttributes(first: Declared): readonly Attribute[] {
  const attribute = findAttribute(first, 'vk::global_cbuffer_binding')
  return attribute === undefined ? NONE : [{ ...attribute, name: 'vk::binding' }]
}

function shaderRecordOrDescriptor(owner: { attributes: readonly Attribute[] }): ResourceDeclaration['role'] {
  return owner.attributes.some(({ name }) => name.startsWith('vk::shader_record')) ? 'shaderRecord' : 'descriptor'
}

function blockType(element: Type, isTextureBuffer: boolean): ObjectType {
  const name = isTextureBuffer ? 'TextureBuffer' : 'ConstantBuffer'
  const traits = objectTraitsByName().get(name)!
  return { kind: 'object', name, traits, element, elementModifiers: Modifier.None, count: 0 }
}

function declare(
  name: string,
  type: ObjectType,
  spelling: string,
  role: ResourceDeclaration['role'],
  { attributes, registers, start, end }: Span & Pick<Declared, 'attributes' | 'registers'>,
): ResourceDeclaration {
  const hasCounter = type.traits.family === 'structuredBuffer' && type.traits.isWritable
  return {
    name,
    type,
    spelling,
    dimensions: NONE,
    role,
    modifiers: Modifier.None,
    attributes,
    registers,
    siblings: NONE,
    point: createBindingPoint(name),
    counterPoint: hasCounter ? createBindingPoint(`counter.var.${name}`) : undefined,
    start,
    end,
  }
}

const PACKINGS: Record<
  BufferLayoutRules,
  { uniform: Packing; globals?: Packing; texture: Packing; storage: Packing; pushed?: Packing }
> = {
  vulkan: { uniform: 'relaxed140', texture: 'relaxed430', storage: 'relaxed430' },
  gl: { uniform: 'std140', texture: 'std430', storage: 'std430' },
  directx: { uniform: 'cbuffer', texture: 'cbuffer', storage: 'packed' },
  scalar: { uniform: 'packed', texture: 'packed', storage: 'packed' },
  glslang: {
    uniform: 'glslangUniforms',
    globals: 'glslangGlobals',
    texture: 'glslangTextures',
    storage: 'glslang430',
    pushed: 'glslangPushed',
  },
}

/** A block's layout, or that of a structured buffer's array of elements. */
export function bufferLayoutOf(
  type: ObjectType,
  role: ResourceDeclaration['role'],
  options: CompileOptions,
): MemoryLayout {
  const { layout = 'vulkan' } = options
  // glslang makes no block of such a variable, so it has no offsets to follow.
  const packings = PACKINGS[layout === 'glslang' && type.wrapsVariable ? 'vulkan' : layout]
  const rowMajor = (type.elementModifiers & Modifier.RowMajor) !== 0
  if (!isBlockObject(type.traits)) return layoutOf(arrayOf(type.element, 0), packings.storage, rowMajor)
  if (role !== 'descriptor') return layoutOf(type.element, packings.pushed ?? packings.storage, rowMajor)
  if (type.traits.family === 'textureBuffer') return layoutOf(type.element, packings.texture, rowMajor)
  const isGlobals = type.element.kind === 'struct' && type.element.name === GLOBALS
  return layoutOf(type.element, (isGlobals && packings.globals) || packings.uniform, rowMajor)
}

export function resourceKindOf(declaration: ResourceDeclaration): ResourceKind {
  const { family, dimension, isWritable, isCombined } = declaration.type.traits
  if (family === 'sampler' || family === 'accelerationStructure') return family
  if (family !== 'texture') return family === 'constantBuffer' ? 'uniformBuffer' : 'storageBuffer'
  if (dimension === 'subpass') return 'inputAttachment'
  if (dimension === 'buffer') return isWritable ? 'storageTexelBuffer' : 'uniformTexelBuffer'
  if (isWritable) return 'storageImage'
  return isCombined ? 'combinedImageSampler' : 'sampledImage'
}

export function registerClassOf({ traits }: ObjectType): RegisterClass {
  if (traits.family === 'constantBuffer') return 'b'
  if (traits.family === 'sampler' || traits.isCombined) return 's'
  return traits.isWritable ? 'u' : 't'
}
