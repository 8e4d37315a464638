import { requiredFeatures } from 'unplugin-hlsl/runtime'
import { createPasses, type Passes, type Shaders } from './passes.ts'
import { showReflection } from './reflection-panel.ts'
import { createScreen, type Screen } from './screen.ts'
import * as firstShaders from './shaders/index.ts'

const NO_WEBGPU =
  'This browser has no WebGPU, so there is no picture. The shaders still compiled: see their reflection.'

const message = document.querySelector<HTMLElement>('#message')!
const prefersStill = matchMedia('(prefers-reduced-motion: reduce)')
let passes: Passes | undefined
let pictureIsStale = true

function say(text: string): void {
  message.textContent = text
  message.hidden = text === ''
}

async function openScreen(): Promise<Screen | undefined> {
  const adapter = await navigator.gpu?.requestAdapter()
  if (!adapter) return undefined
  const device = await adapter.requestDevice({ requiredFeatures: requiredFeatures(Object.values(firstShaders)) })
  device.addEventListener('uncapturederror', ({ error }) => say(error.message))
  void device.lost.then((reason) => say(`The GPU was lost, so reload the page. ${reason.message}`))
  return createScreen(device, document.querySelector('canvas')!)
}

/** If the new shaders do not fit the app, the old ones stay on. */
function useShaders(screen: Screen | undefined, shaders: Shaders): void {
  showReflection(document.querySelector('#reflection')!, [shaders.meshVertex, shaders.meshPixel, shaders.glazeCompute])
  if (!screen) return say(NO_WEBGPU)
  try {
    const next = createPasses(screen, shaders)
    passes?.destroy()
    passes = next
    pictureIsStale = true
    say('')
  } catch (error) {
    say((error as Error).message)
  }
}

async function animate(device: GPUDevice): Promise<never> {
  for (;;) {
    const milliseconds = await new Promise<number>(requestAnimationFrame)
    if (prefersStill.matches && !pictureIsStale) continue
    pictureIsStale = false
    passes?.draw(prefersStill.matches ? 0 : milliseconds / 1000)
    // A slow GPU would otherwise fall ever further behind.
    await device.queue.onSubmittedWorkDone()
  }
}

const screen = await openScreen()
useShaders(screen, firstShaders)
addEventListener('resize', () => (pictureIsStale = true))
if (screen) void animate(screen.device)

import.meta.hot?.accept('./shaders/index.ts', (updated) => {
  if (updated) useShaders(screen, updated as unknown as Shaders)
})
