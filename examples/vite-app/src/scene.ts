// What both renderers share.
import { EYE, spin, viewProjection } from './camera.ts'

export type Shaders = typeof import('./shaders/index.ts')

/** Everything that depends on the shaders, so that it can be built again when one changes. */
export interface Passes {
  draw(time: number): Promise<unknown> | void
  destroy?(): void
}

export interface Renderer {
  name: string
  createPasses(shaders: Shaders): Passes
}

export const GLAZE_WIDTH = 768
export const GLAZE_HEIGHT = 256

export const REPEATING = {
  addressModeU: 'repeat',
  addressModeV: 'repeat',
  minFilter: 'linear',
  magFilter: 'linear',
} as const

/** The members of `cbuffer Frame`, in common.hlsli. */
interface Frame {
  viewProjection: number[][]
  spin: number[][]
  eye: number[]
  time: number
}

export function frameAt(time: number, { width, height }: HTMLCanvasElement): Frame {
  return { viewProjection: viewProjection(width, height), spin: spin(time), eye: EYE, time }
}
