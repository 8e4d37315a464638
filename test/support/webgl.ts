// WebGL2 in Chromium. Everything is bound from the reflection alone, so a wrong name there shows as a wrong value.
import { chromium } from 'playwright-core'
import { programPath } from './programs.ts'
import { drawInPage, complaintInPage } from './webgl-page.ts'

const DRIVERS = {
  swiftshader: () => ({ args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] }),
  lavapipe: () => ({
    args: ['--use-angle=vulkan', '--ignore-gpu-blocklist', '--enable-gpu'],
    env: { ...process.env, VK_ICD_FILENAMES: programPath('dawn') },
  }),
}

export type Driver = keyof typeof DRIVERS
export const DRIVER_NAMES = Object.keys(DRIVERS) as Driver[]

const pages = new Map()

function pageOn(driver: Driver) {
  if (!pages.has(driver)) {
    const browser = chromium.launch({ executablePath: programPath('chromium'), ...DRIVERS[driver]() })
    pages.set(
      driver,
      browser.then((opened) => opened.newPage()),
    )
  }
  return pages.get(driver)
}

/** For `afterAll`. */
export async function closeWebgl() {
  for (const page of pages.values()) await (await page).context().browser().close()
  pages.clear()
}

export async function validateGlsl({ glsl, reflection }) {
  const page = await pageOn('swiftshader')
  const complaint = await page.evaluate(complaintInPage, { glsl, stage: reflection.stage, ...reflection.glsl })
  if (complaint !== undefined) throw new Error(`WebGL2 refuses the GLSL: ${complaint}\n${glsl}`)
}

export interface Scene {
  /** Else one triangle covers the target. */
  vertex?: { glsl?: string; reflection }
  fragment: { glsl?: string; reflection }
  size?: [number, number]
  /** Four floats for each of three vertices, by location. */
  attributes?: Record<number, number[]>
  /** By the names of the HLSL. */
  buffers?: Record<string, ArrayBufferView>
  /** Each level has four floats for each texel, or one for a depth texture. A cube has six layers. */
  textures?: Record<string, { size: number[]; levels: number[][] }>
  samplers?: Record<string, { filter?: 'NEAREST' | 'LINEAR'; wrap?: 'REPEAT' | 'CLAMP_TO_EDGE' }>
  /** Draws as to a canvas. The result still has the top row first. */
  isCanvas?: boolean
  /** Blends the two sources of a dual-source shader into their product. */
  multipliesSources?: boolean
}

/** Gives four numbers for each pixel of the first target, top row first. Where nothing is drawn they are zero. */
export async function draw(scene: Scene, driver: Driver = 'swiftshader'): Promise<number[]> {
  const stage = (shader) => shader && { glsl: shader.glsl, ...shader.reflection.glsl }
  const words = ({ buffer, byteOffset, byteLength }) => [...new Uint32Array(buffer, byteOffset, byteLength / 4)]
  const buffers = Object.fromEntries(Object.entries(scene.buffers ?? {}).map(([name, view]) => [name, words(view)]))
  const page = await pageOn(driver)
  return page.evaluate(drawInPage, { ...scene, vertex: stage(scene.vertex), fragment: stage(scene.fragment), buffers })
}
