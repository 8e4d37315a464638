// Runs in the browser: draws a sprite through filters, and gives the canvas's pixels.
import * as PIXI from 'pixi.js'
import { createFilter } from '../../packages/pixi/src/index.ts'

const CANVAS = 32

/** Red is 10 times the column, and green 10 times the row. */
function gradient(width: number, height: number, options = {}) {
  const resource = new Uint8Array(width * height * 4)
  for (let i = 0; i < width * height; i++) resource.set([(i % width) * 10, Math.floor(i / width) * 10, 0, 255], i * 4)
  const source = new PIXI.BufferImageSource({
    resource,
    width,
    height,
    format: 'rgba8unorm',
    scaleMode: 'nearest',
    ...options,
  })
  return new PIXI.Texture({ source })
}

let opened

async function stageOn(preference) {
  opened ??= PIXI.autoDetectRenderer({ preference, width: CANVAS, height: CANVAS, background: 0 })
  const renderer = await opened
  if (renderer.name !== preference) throw new Error(`PixiJS fell back to ${renderer.name}`)
  const stage = new PIXI.Container()
  return {
    sprite(filters, { x = 5, y = 3, width = 20, height = 12 } = {}) {
      return stage.addChild(new PIXI.Sprite({ texture: gradient(width, height), x, y, filters }))
    },
    draw() {
      renderer.render(stage)
      const context = new OffscreenCanvas(CANVAS, CANVAS).getContext('2d')
      context.drawImage(renderer.canvas, 0, 0)
      return [...context.getImageData(0, 0, CANVAS, CANVAS).data]
    },
  }
}

Object.assign(globalThis, { kit: { PIXI, createFilter, gradient, stageOn } })
