/// <reference lib="dom" />
import type { GlslSource, SamplerState } from '@unplugin-hlsl/core/api'
import { fail } from '../errors.ts'
import type { Program } from '../program.ts'
import { bytesOf, type Input } from '../values.ts'

export type Gl = WebGL2RenderingContext

/** Binds one block or texture unit, ahead of each draw. It creates no objects. */
export type Binder = () => void

/** The code for the states of effect files. It is passed in, so that only the apps that have any carry it. */
export interface StateSupport {
  passStateCalls(gl: Gl, pass: Program): (() => void)[]
  createSampler(gl: Gl, state: SamplerState, name: string): WebGLSampler
}

/** What the binders of one stage are made from. */
export interface Stage {
  gl: Gl
  program: WebGLProgram
  inputOf(source: GlslSource): Input
  /** Throws if the application did not pass it. */
  states(): StateSupport
  /** What `destroy` must do. */
  cleanUps: (() => void)[]
}

/** The value for a resource, or for one element of an array of them. */
export function valueOf(input: Input, { element }: GlslSource): unknown {
  const { name, count } = input.declaration
  const given = input.given ?? (input.bytes ? bytesOf(input) : fail(`the resource ${name} is missing`))
  if (element === undefined) return given
  return (
    ((given as unknown[]).length === count && (given as unknown[])[element]) ||
    fail(`${name} takes an array of ${count}`)
  )
}
