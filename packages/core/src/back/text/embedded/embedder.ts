import type { Embedding } from '../../../api/embedding.ts'
import { type Global, type Instruction, Space } from '../../../ir/module.ts'
import type { Type } from '../../../ir/types.ts'
import type { ValueWriter } from '../print/values.ts'
import type { TextTarget } from '../target.ts'

/** What the steps that embed a stage share. */
export class Embedder {
  readonly target: TextTarget
  /** An engine gives both stages one set of names for their resources, so ours tell the stages apart. */
  private readonly prefix: string
  readonly embedding: Embedding
  /** The globals whose names the engine knows. */
  readonly named = new Set<Instruction>()

  constructor(target: TextTarget, prefix = target.module.stage === 'vertex' ? 'vs_' : 'fs_') {
    this.target = target
    this.prefix = prefix
    const products = { matrixFirst: [], vectorFirst: [] }
    this.embedding = { entry: this.nameOf('main'), inputs: [], outputs: [], buffers: [], textures: [], products }
  }

  nameOf(hint: string): string {
    return `hlsl_${this.prefix}${hint}`
  }

  declare(name: string, type: Type, space: Space): Instruction {
    const { module, builder, readOnlyGlobals } = this.target
    const { pointer } = module.addGlobal(name, type, space, builder.at)
    this.named.add(pointer)
    if (space !== Space.Output) readOnlyGlobals.add(pointer)
    return pointer
  }

  /** Gives the names that the engine knows, and a prefix to all that follow. The engine declares its resources itself. */
  assignNames(values: ValueWriter, handles: Iterable<Instruction>): void {
    const { namer } = values
    namer.prefix = this.prefix
    for (const pointer of [...this.named, ...handles]) {
      namer.reserve(pointer.name)
      values.setName(pointer, pointer.name)
    }
  }

  /** The globals that the text declares, out of those that it uses. The engine may assign to an input that is not. */
  variablesAmong(used: Global[]): Global[] {
    const ports = this.target.module.globals.filter(({ pointer }) => this.named.has(pointer))
    const own = used.filter(({ pointer }) => !this.named.has(pointer))
    return [...ports, ...own].filter(({ pointer }) => pointer.space !== Space.Buffer && pointer.space !== Space.None)
  }

  refuse(feature: string, at = this.target.builder.at): never {
    return this.target.fail(`a shader within an engine's own cannot have ${feature}`, at)
  }
}
