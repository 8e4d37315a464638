import type { FilterSystem, RenderSurface, Texture, BLEND_MODES } from 'pixi.js'

export interface Draw {
  readonly input: Texture
  readonly output: RenderSurface
  readonly clears: boolean
  readonly blendMode: BLEND_MODES
}

/** The shader, made ready for one renderer. */
export interface Pass {
  draw(system: FilterSystem, draw: Draw): void
  destroy(): void
}
