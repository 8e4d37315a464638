/** Makes the module's entry a function for a shader that someone else writes. It is the same work for WGSL and GLSL. */
import type { EmbeddedTexture } from '../../../api/embedding.ts'
import type { Position } from '../../../diagnostics/span.ts'
import { type Instruction, NO_OPERANDS } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { U32 } from '../../../ir/types.ts'
import { removeDeadCode } from '../../../passes/dead-code.ts'
import { Embedder } from '../embedded/embedder.ts'
import { embedResources } from '../embedded/index.ts'
import type { TypeSpeller, ValueWriter } from '../print/values.ts'
import { builtinSpelling } from '../support.ts'
import type { TextTarget } from '../target.ts'
import { passDown } from './pass-down.ts'

/** The facts that have no sound value unless the caller gives one. */
export const FACT_PARAMETERS = ['levels', 'length'] as const

/** A texture with one of its samplers, or a buffer. */
export interface ResourceParameter {
  readonly reflected: EmbeddedTexture
  /** Where its variable is declared. */
  readonly at: Position
  /** As the text spells it. */
  typeName: string
  /** The texture, then its sampler where the language has one, then its facts. */
  readonly parameters: Instruction[]
}

export interface WrittenFunction {
  readonly text: string
  readonly types: TypeSpeller
  readonly resources: ResourceParameter[]
}

export class FunctionEmbedder extends Embedder {
  resources: ResourceParameter[] = []
  private values: ValueWriter | undefined

  constructor(target: TextTarget, prefix: string, name: string) {
    super(target, prefix)
    this.embedding.entry = name
  }

  embed(): void {
    const { module, builder } = this.target
    const builtin = module.globals.find(({ binding }) => binding !== undefined)
    if (builtin !== undefined) this.refuse(`'${builtinSpelling(builtin.binding!.builtin!)}'`, builtin.pointer.at)
    const declaredAt = new Map(module.resources.map(({ name, at }) => [name, at]))
    embedResources(this, '')
    removeDeadCode(module, 'values')
    const [buffer] = this.embedding.buffers
    if (buffer !== undefined) {
      this.refuse('numbers in a struct with textures, or arrays of constant buffers', declaredAt.get(buffer.resource))
    }
    this.resources = this.embedding.textures.map((reflected, i) => {
      return { reflected, at: module.resources[i].at, typeName: '', parameters: [] }
    })
    const stores = builder.nested(() => this.takeFacts())
    module.entry.body = stores.concat(module.entry.body)
  }

  private takeFacts(): void {
    const { module, builder } = this.target
    const variables = new Map(Array.from(this.named, (pointer) => [pointer.name, pointer]))
    for (const { reflected, parameters } of this.resources) {
      for (const fact of FACT_PARAMETERS) {
        const name = reflected.facts[fact]
        if (name === undefined) continue
        const parameter = module.create(Op.Parameter, U32, NO_OPERANDS, undefined, module.entry.at)
        parameter.name = `${reflected.resource}_${fact}`
        parameters.push(parameter)
        builder.store(variables.get(name)!, parameter)
      }
    }
  }

  /** `handles` has the type of each global that the back end has declared for a texture or a sampler. */
  takeHandles(handles: ReadonlyMap<Instruction, string>): void {
    const { module, parameterTypes } = this.target
    const { entry } = module
    const values = entry.parameters
    const passed = passDown(module, new Set(handles.keys()))
    const byName = new Map(Array.from(handles.keys(), (global) => [global.name, global]))

    for (const resource of this.resources) {
      const { name, resource: hint } = resource.reflected
      const taken = ['', '_sampler'].flatMap((suffix) => {
        const global = byName.get(name + suffix)
        if (global === undefined) return []
        // The signature is the same in both languages, even where one has no more use for the texture.
        const own = passed.get(entry)!
        if (!own.has(global)) own.set(global, module.create(Op.Parameter, global.type, NO_OPERANDS, undefined))
        for (const parameters of passed.values()) {
          const parameter = parameters.get(global)
          if (parameter === undefined) continue
          parameter.name = hint + suffix
          parameterTypes.set(parameter, handles.get(global)!)
        }
        return own.get(global)!
      })
      resource.typeName = parameterTypes.get(taken[0])!
      resource.parameters.unshift(...taken)
    }
    entry.parameters = values
  }

  override assignNames(values: ValueWriter, handles: Iterable<Instruction>): void {
    super.assignNames(values, handles)
    values.namer.reserve(this.embedding.entry)
    this.values = values
  }

  override refuse(feature: string, at = this.target.builder.at): never {
    return this.target.fail(`an exported function cannot have ${feature}`, at)
  }

  /** `text` is what the printer gave. */
  written(text: string): WrittenFunction {
    return { text, types: this.values!.types, resources: this.resources }
  }
}

/** What a back end is asked to write. */
export interface FunctionRequest {
  /** Of every name at the top of the text. */
  readonly prefix: string
  readonly name: string
  readonly isMapped: boolean
  /** Gives all the entry's parameters, in the order of its signature. */
  arrange(resources: ResourceParameter[]): Instruction[]
}
