import { showReflection } from './reflection-panel.ts'
import type { Passes, Renderer, Shaders } from './scene.ts'
import * as firstShaders from './shaders/index.ts'
import { createWebglRenderer } from './webgl.ts'
import { createWebgpuRenderer } from './webgpu.ts'

const NO_GPU = 'This browser has neither WebGPU nor WebGL2. The shaders still compiled: see their reflection.'
const LOST = 'The GPU was lost, so reload the page.'

const canvas = document.querySelector('canvas')!
const message = document.querySelector<HTMLElement>('#message')!
const prefersStill = matchMedia('(prefers-reduced-motion: reduce)')
let passes: Passes | undefined

function say(text: string): void {
  message.textContent = text
  message.hidden = text === ''
}

async function openRenderer(): Promise<Renderer | undefined> {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice()
  if (device) {
    device.addEventListener('uncapturederror', ({ error }) => say(error.message))
    void device.lost.then(() => say(LOST))
    return createWebgpuRenderer(device, canvas)
  }
  canvas.addEventListener('webglcontextlost', () => say(LOST))
  const gl = canvas.getContext('webgl2')
  return gl ? createWebglRenderer(gl, canvas) : undefined
}

function draw(chosen: Passes | undefined): Promise<unknown> | void {
  const scale = Math.min(devicePixelRatio, 2)
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * scale) || 1)
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
  return chosen?.draw(prefersStill.matches ? 0 : performance.now() / 1000)
}

/** If the new shaders do not fit the app, the old ones stay on. */
function useShaders(shaders: Shaders): void {
  const { mesh, glaze } = shaders
  showReflection(document.querySelector('#reflection')!, [mesh.vertex, mesh.fragment, glaze.CSMain])
  if (!renderer) return say(NO_GPU)
  let next: Passes | undefined
  try {
    next = renderer.createPasses(shaders)
    void draw(next)
    passes?.destroy?.()
    passes = next
    say('')
  } catch (error) {
    next?.destroy?.()
    void draw(passes)
    say((error as Error).message)
  }
}

async function animate(): Promise<never> {
  for (;;) {
    await new Promise(requestAnimationFrame)
    if (!prefersStill.matches) await draw(passes)
  }
}

const renderer = await openRenderer()
if (renderer) document.querySelector('header p')!.textContent = `Plain HLSL, drawn by ${renderer.name}.`
useShaders(firstShaders)
addEventListener('resize', () => draw(passes))
void animate()

import.meta.hot?.accept('./shaders/index.ts', (updated) => {
  if (updated) useShaders(updated as unknown as Shaders)
})
