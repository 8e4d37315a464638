import { checkKeys, fail } from '@unplugin-hlsl/runtime/errors'
import { followEdits, type Follower } from '@unplugin-hlsl/runtime/hot-update'
import { LinkedProgram, missingMessage } from './linked-program.ts'
import { type Language, type Stages, stagesOf } from './program.ts'
import type { MaterialOptions, Program } from './types.ts'

export interface Recipe {
  program: Program
  values: object
  options: MaterialOptions
}

/** What the materials of both renderers share: a program, its values, and the edits to it. */
export class Shading implements Follower {
  readonly values: Record<string, unknown>
  linked: LinkedProgram
  /** What a pass works on. */
  picture: unknown
  /** Called when a texture is set, or a value for the first time. */
  onNewInput: (() => void) | undefined
  private readonly program: Program
  private readonly options: MaterialOptions
  private readonly languages: Language[]
  private readonly onEdit: (before: LinkedProgram) => void
  private readonly given = new Map<string, unknown>()
  /** The vectors, colours and the like, which the app may change in place. */
  private mutable = new Map<string, unknown>()
  /** An app goes on setting what an edit has removed. */
  private readonly formerNames = new Set<string>()
  private readonly asFollower = new WeakRef<Follower>(this)

  constructor({ program, values, options }: Recipe, languages: Language[], onEdit: (before: LinkedProgram) => void) {
    checkKeys('option', options, ['uniforms', 'attributes'])
    this.program = program
    this.options = options
    this.languages = languages
    this.onEdit = onEdit
    this.linked = new LinkedProgram(this.follow(), options, languages)
    this.values = new Proxy<Record<string, unknown>>(
      {},
      {
        get: (_, name) => this.get(name as string),
        set: (_, name, value) => (this.set(name as string, value), true),
        has: (_, name) => this.linked.uniforms.names.has(name as string),
        ownKeys: () => [...new Set([...this.linked.uniforms.defaults.keys(), ...this.given.keys()])],
        getOwnPropertyDescriptor: (_, name) => {
          const value = this.get(name as string)
          return value === undefined ? undefined : { value, enumerable: true, configurable: true, writable: true }
        },
      },
    )
    Object.assign(this.values, values)
  }

  /** For a second material like this one. As in three's own, a clone has its own vectors, and shares the textures. */
  recipe(): Recipe {
    const entries = [...this.mutable].map(([name, value]) => [name, copyOf(value)])
    const known = [...this.given].filter(([name]) => this.linked.uniforms.names.has(name))
    return { program: this.program, values: Object.fromEntries([...known, ...entries]), options: this.options }
  }

  /** Before each draw. */
  refresh(): void {
    for (const [name, value] of this.mutable) this.linked.uniforms.repack(name, value)
    this.linked.resolveTextures(this.picture)
  }

  /** An edit that the values do not suit leaves the picture as it was, as one that does not compile does. */
  followEdit(): void {
    const { linked: before, mutable } = this
    const changed = [...mutable].filter(
      ([name, value]) => !this.given.has(name) && !before.uniforms.isDefault(name, value),
    )
    for (const [name, value] of changed) this.given.set(name, value)
    for (const name of before.uniforms.names) this.formerNames.add(name)
    try {
      this.linked = new LinkedProgram(this.follow(), this.options, this.languages)
      this.mutable = new Map()
      for (const [name, value] of this.given) this.set(name, value)
      this.linked.resolveTextures(this.picture)
      const missing = this.linked.missing().filter((name) => !before.missing().includes(name))
      if (missing.length > 0) fail(missingMessage(missing))
    } catch (error) {
      console.error(`${before.name} stays as it was before the edit: ${(error as Error).message}`)
      this.linked = before
      this.mutable = mutable
      return
    }
    before.dispose()
    this.onEdit(before)
  }

  private follow(): Stages {
    const stages = stagesOf(this.program)
    followEdits([this.program, stages.fragment, stages.vertex ?? {}], this.asFollower)
    return stages
  }

  private get(name: string): unknown {
    if (this.given.has(name)) return this.given.get(name)
    const value = this.linked.uniforms.defaults.get(name)
    if (typeof value === 'object') this.mutable.set(name, value)
    return value
  }

  private set(name: string, value: unknown): void {
    if (value === undefined) return
    const { linked } = this
    let isNew = !this.given.has(name)
    if (linked.uniforms.names.has(name) || !this.formerNames.has(name)) {
      const isPacked = linked.uniforms.set(name, value)
      if (isPacked && typeof value === 'object') this.mutable.set(name, value)
      if (!isPacked) this.resolveOrUndo(name)
      isNew ||= !isPacked
    }
    this.given.set(name, value)
    if (isNew) this.onNewInput?.()
  }

  /** A texture of the wrong kind is an error where it is set, and leaves the one before it in place. */
  private resolveOrUndo(name: string): void {
    try {
      this.linked.resolveTextures(this.picture)
    } catch (error) {
      this.linked.uniforms.set(name, this.given.get(name) ?? null)
      throw error
    }
  }
}

function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value
  if ('clone' in value) return (value as { clone(): unknown }).clone()
  if (ArrayBuffer.isView(value)) return structuredClone(value)
  if (Array.isArray(value)) return value.map(copyOf)
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, copyOf(part)]))
}
