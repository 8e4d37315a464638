/** The stage's inputs and outputs become plain variables, which a new entry function copies from and to. */
import type { EmbeddedVariable } from '../../../api/embedding.ts'
import { type Global, type Instruction, NO_OPERANDS, Space, type StageBinding } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { walkModule } from '../../../ir/rewrite.ts'
import { F32, partCount, partType, scalarOf, type Type, vectorOf, VOID, widthOf } from '../../../ir/types.ts'
import { isSplit } from '../split-variables.ts'
import { builtinSpelling } from '../support.ts'
import type { Embedder } from './embedder.ts'

/** By SPIR-V's name. The others need a directive or an attribute, which only the engine could write. */
const BUILTINS = ['Position', 'PointSize', 'VertexIndex', 'InstanceIndex', 'FragCoord', 'FrontFacing', 'FragDepth']

export function embedStageVariables(embedder: Embedder): void {
  const { module, builder } = embedder.target
  const { entry } = module
  const used = new Set<Instruction>()
  walkModule(module, ({ operands }) => {
    if (operands.at(0)?.op === Op.Global) used.add(operands[0])
  })
  const globals = module.globals.filter(({ pointer, binding }) => binding !== undefined && used.has(pointer))
  const inputs = globals.filter(({ pointer }) => pointer.space === Space.Input)
  const outputs = globals.filter(({ pointer }) => pointer.space === Space.Output)
  const copier = new Copier(embedder, outputs)

  for (const { pointer } of globals) pointer.space = Space.Private
  const body = builder.nested(() => {
    for (const input of inputs) copier.copyIn(input)
    builder.append(Op.Call, VOID, NO_OPERANDS, entry)
    for (const output of outputs) copier.copyOut(output)
  })
  for (const global of module.globals) global.binding = undefined
  module.entry = { ...entry, name: embedder.embedding.entry, parameters: [], body }
  module.functions.push(module.entry)
}

class Copier {
  private readonly embedder: Embedder
  private readonly position: Instruction | undefined
  private readonly builtinInputs = new Map<string, Instruction>()
  /** How many locations the variable at hand has taken. */
  private taken = 0

  constructor(embedder: Embedder, outputs: Global[]) {
    this.embedder = embedder
    this.position = outputs.find(({ binding }) => binding!.builtin === 'Position')?.pointer
  }

  copyIn(global: Global): void {
    const { builder } = this.embedder.target
    const { pointer, binding } = this.start(global)
    const value = binding!.builtin ? this.readBuiltin(binding!.builtin, pointer.type) : this.read(global, pointer.type)
    builder.store(pointer, value)
  }

  copyOut(global: Global): void {
    const { builder } = this.embedder.target
    const { pointer, binding } = this.start(global)
    const { builtin } = binding!
    if (builtin === undefined) this.write(global, builder.load(pointer))
    else builder.store(this.declare(Space.Output, pointer.type, { builtin, label: builtin }), builder.load(pointer))
  }

  private start(global: Global): Global {
    const { embedder } = this
    const { builtin, sample, component, perVertex, blendIndex } = global.binding!
    embedder.target.builder.at = global.pointer.at
    if (builtin !== undefined && !BUILTINS.includes(builtin)) embedder.refuse(`'${builtinSpelling(builtin)}'`)
    if (sample) embedder.refuse("inputs that are interpolated for each 'sample'")
    if (component) embedder.refuse("'vk::component'")
    if (perVertex) embedder.refuse("per-vertex inputs ('GetAttributeAtVertex')")
    if (blendIndex) embedder.refuse('dual-source blending')
    this.taken = 0
    return global
  }

  private readBuiltin(builtin: string, type: Type): Instruction {
    const variable = this.builtinInputs.get(builtin) ?? this.declare(Space.Input, type, { builtin, label: builtin })
    this.builtinInputs.set(builtin, variable)
    return this.embedder.target.builder.load(variable)
  }

  private read(global: Global, type: Type): Instruction {
    const { builder } = this.embedder.target
    if (isSplit(type)) {
      const parts = Array.from({ length: partCount(type) }, () => this.read(global, partType(type, 0)))
      return builder.construct(type, parts)
    }
    let value = builder.load(this.declareLocation(global, Space.Input, type))
    if (this.lacksPerspective(global, 'fragment')) value = this.timesW(value, this.readBuiltin('FragCoord', value.type))
    return builder.swizzle(value, [0, 1, 2, 3].slice(0, widthOf(type)))
  }

  private write(global: Global, value: Instruction): void {
    const { builder } = this.embedder.target
    const { type } = value
    if (isSplit(type)) {
      for (let i = 0; i < partCount(type); i++) this.write(global, builder.extract(value, i))
      return
    }
    const variable = this.declareLocation(global, Space.Output, type)
    const rest = [0, 0, 0, 1].slice(widthOf(type)).map((filler) => builder.constants.scalar(scalarOf(type), filler))
    const wide = rest.length === 0 ? value : builder.construct(variable.type, [value, ...rest])
    const position = this.lacksPerspective(global, 'vertex') ? this.position : undefined
    builder.store(variable, position === undefined ? wide : this.timesW(wide, builder.load(position)))
  }

  /** A value that leaves the vertex shader times w, and arrives times 1/w, is linear on the screen. */
  private timesW(value: Instruction, position: Instruction): Instruction {
    const { builder } = this.embedder.target
    return builder.emit(Op.Scale, value.type, [value, builder.extract(position, 3)])
  }

  private lacksPerspective({ pointer, binding }: Global, stage: string): boolean {
    const isSmooth = !binding!.flat && scalarOf(pointer.type) === F32
    return isSmooth && binding!.noPerspective === true && this.embedder.target.module.stage === stage
  }

  private declareLocation(global: Global, space: Space, type: Type): Instruction {
    const { pointer, binding } = global
    const { semantic, location } = binding!
    const label = pointer.name.slice(pointer.name.lastIndexOf('.') + 1)
    const facts: Partial<EmbeddedVariable> = { location: location! + this.taken, semantic }
    if (isSplit(pointer.type)) facts.part = this.taken
    const varyingStage = space === Space.Input ? 'fragment' : 'vertex'
    if (this.embedder.target.module.stage === varyingStage) facts.interpolation = interpolationOf(binding!, type)
    if (this.lacksPerspective(global, varyingStage)) facts.isNoPerspective = true
    this.taken++
    return this.declare(space, vectorOf(scalarOf(type), 4), { ...facts, label })
  }

  private declare(space: Space, type: Type, facts: Omit<EmbeddedVariable, 'name' | 'component'>): Instruction {
    const { embedder } = this
    const role = space === Space.Input ? 'input' : 'output'
    const variables = embedder.embedding[`${role}s`]
    const name = embedder.nameOf(role + variables.length)
    variables.push({ name, component: scalarOf(type).class, ...facts })
    return embedder.declare(name, type, space)
  }
}

function interpolationOf({ flat, centroid }: StageBinding, type: Type): EmbeddedVariable['interpolation'] {
  if (flat || scalarOf(type).class !== 'float') return 'flat'
  return centroid ? 'centroid' : undefined
}
