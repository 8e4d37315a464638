import { RenderTexture, type Texture } from 'pixi.js'

/** Enough for one filter on several objects, without hoarding the sizes of one that grows. */
const MOST_KEPT = 8

/** Textures of exactly the filtered area's size. Those of PixiJS's pool are larger, with the area in one corner. */
export class ExactTextures {
  /** The one that was used longest ago comes first. */
  private readonly bySize = new Map<string, { texture: RenderTexture; usedAt: number }>()

  /** `tick` is the renderer's. A texture that was used in this one may still be in a queued command. */
  like({ frame: { width, height }, source: { resolution, format } }: Texture, tick: number): RenderTexture {
    const key = `${width} ${height} ${resolution} ${format}`
    const texture = this.bySize.get(key)?.texture ?? RenderTexture.create({ width, height, resolution, format })
    this.bySize.delete(key)
    this.bySize.set(key, { texture, usedAt: tick })
    for (const [oldKey, old] of this.bySize) {
      if (this.bySize.size <= MOST_KEPT || old.usedAt === tick) break
      old.texture.destroy(true)
      this.bySize.delete(oldKey)
    }
    return texture
  }

  destroy(): void {
    for (const { texture } of this.bySize.values()) texture.destroy(true)
    this.bySize.clear()
  }
}
