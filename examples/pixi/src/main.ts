import { Application, Color } from 'pixi.js'
import { createFilter } from 'unplugin-hlsl/pixi'
import lakeShader from './lake.hlsl'
import { drawLandscape, SHORE, SUN } from './landscape.ts'
import lensShader from './lens.hlsl'

async function start(): Promise<void> {
  const app = new Application()
  const preference = location.search.includes('webgpu') ? 'webgpu' : 'webgl'
  await app.init({ preference, resizeTo: window })
  document.body.append(app.canvas)

  const lake = createFilter(lakeShader, { deepWater: new Color('#0d1638'), shore: SHORE }, { antialias: 'on' })
  const lens = createFilter(lensShader, { sun: [SUN.x, SUN.y] }, { antialias: 'on' })
  const landscape = app.stage.addChild(drawLandscape())
  landscape.filters = [lake, lens]

  app.ticker.add(({ lastTime }) => {
    landscape.setSize(app.screen.width, app.screen.height)
    lake.values.time = lastTime / 1000
  })
}

void start()
