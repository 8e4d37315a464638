import type { GlslOptions, GlslReflection, GlslSource } from '../../api/glsl.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Position } from '../../diagnostics/span.ts'
import { type Instruction, type Module, Space } from '../../ir/module.ts'
import type { Type } from '../../ir/types.ts'
import { Namer } from '../text/names.ts'
import { TextTarget } from '../text/target.ts'
import { GLSL_VOCABULARY } from './print/reserved.ts'

/** A variable that the application, the driver or the other stage sees. Its name is its pointer's. */
export type InterfaceVariable =
  | { readonly kind: 'builtin' }
  /** `qualifiers` end in `in`, `out` or `uniform`. */
  | { readonly kind: 'value'; readonly qualifiers: string }
  | { readonly kind: 'sampler'; readonly typeName: string }
  | { readonly kind: 'block'; readonly blockName: string }

/** WebGL's names, with those of `#extension`. */
const EXTENSIONS = {
  NV_shader_noperspective_interpolation: 'GL_NV_shader_noperspective_interpolation',
  OES_sample_variables: 'GL_OES_sample_variables',
  OES_shader_multisample_interpolation: 'GL_OES_shader_multisample_interpolation',
  WEBGL_blend_func_extended: 'GL_EXT_blend_func_extended',
  WEBGL_clip_cull_distance: 'GL_ANGLE_clip_cull_distance',
  WEBGL_multi_draw: 'GL_ANGLE_multi_draw',
} as const

export type Extension = keyof typeof EXTENSIONS

/** A module on its way to GLSL. */
export class Target extends TextTarget {
  readonly platform = 'WebGL2'
  readonly selectsLazily = true
  readonly readsBuffersWhole = false
  readonly options: GlslOptions
  readonly namer = new Namer(GLSL_VOCABULARY)
  readonly interface = new Map<Instruction, InterfaceVariable>()
  readonly directives = new Set<string>()
  /** The text of each helper function in use, by its name and the type that it is for. Callees come first. */
  readonly helpers = new Map<string, string>()
  readonly reflection: Omit<GlslReflection, 'parts'> = {
    extensions: [],
    inputs: [],
    outputs: [],
    blocks: [],
    uniforms: [],
    samplers: [],
    dataTextures: [],
    constants: [],
  }
  private readonly givenNames = new Set<string>()

  constructor(module: Module, options: GlslOptions, reporter: Reporter) {
    super(module, reporter)
    this.options = options
    const { reservedNames = [], attributeNames, varyingNames, uniformNames } = options
    const chosen = [attributeNames, varyingNames, uniformNames].flatMap((names) => Object.values(names ?? {}))
    for (const name of [...reservedNames, ...chosen]) this.namer.reserve(name)
  }

  declare(name: string, type: Type, space: Space, variable: InterfaceVariable, at = this.builder.at): Instruction {
    const { pointer } = this.module.addGlobal(name, type, space, at)
    this.interface.set(pointer, variable)
    if (space !== Space.Output) this.readOnlyGlobals.add(pointer)
    return pointer
  }

  declareUniform(name: string, type: Type): Instruction {
    return this.declare(name, type, Space.Buffer, { kind: 'value', qualifiers: 'uniform' })
  }

  /** The name that the options give to `key`, the first time that it is asked for. */
  givenName(names: Record<string, string> | undefined, key: string): string | undefined {
    if (names === undefined || !Object.hasOwn(names, key) || this.givenNames.has(names[key])) return undefined
    this.givenNames.add(names[key])
    return names[key]
  }

  /** Both stages of a program share the uniforms of one name, which two textures must never do by accident. */
  textureName({ resource, element }: GlslSource, hint: string): string {
    if (this.embedder !== undefined) return resource
    const given = element === undefined ? this.givenName(this.options.uniformNames, resource) : undefined
    return given ?? this.namer.global(this.module.stage === 'vertex' ? `${hint}_vs` : hint)
  }

  enable(extension: Extension): void {
    if (this.directives.has(EXTENSIONS[extension])) return
    this.directives.add(EXTENSIONS[extension])
    this.reflection.extensions.push(extension)
  }

  fail(message: string, at: Position): never {
    return this.reporter.fail('glsl-unsupported', message, at)
  }
}

export function hintOf({ resource, element }: GlslSource): string {
  return element === undefined ? resource : `${resource}_${element}`
}
