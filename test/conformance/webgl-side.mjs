// A side for render.mjs: draws a scene's GLSL with WebGL2 in Chromium, through the built `unplugin-hlsl/webgl`.
import { fileURLToPath, pathToFileURL } from 'node:url'
import { buildSync } from 'esbuild'
import { chromium } from 'playwright-core'
import { tsImport } from 'tsx/esm/api'
import { collectingStages, feedingStages } from './webgl-stages.mjs'

/** The runner knows a verdict by its class, so these come from its own files. */
const ofRunner = (path) => import(new URL(path, pathToFileURL(process.argv[1])))
const { NotRun, Rejected } = await ofRunner('render/values.mjs')
const { channelsOf, clearValue } = await ofRunner('render/scene.mjs')
const { programPath } = await tsImport('../support/programs.ts', import.meta.url)

/** Drivers choose mip levels and derivatives differently, so WebGL2 runs on the Vulkan driver that draws the baseline. */
function launchChromium() {
  process.env.VK_ICD_FILENAMES ??= programPath('dawn')
  const args = ['--use-angle=vulkan', '--ignore-gpu-blocklist', '--enable-gpu']
  return chromium.launch({ executablePath: programPath('chromium'), args })
}

function roundOf({ vertices, pushConstants, constants, contents }, reflection) {
  const resources = [...contents]
    .filter(([{ used }]) => used)
    .map(([{ name, shape, webgpu }, elements]) => ({ name, shape, elements, isArray: webgpu?.count !== undefined }))
  if (pushConstants) resources.push({ name: reflection.pushConstants.name, elements: [{ bytes: pushConstants }] })
  const nameOf = (id) => reflection.specConstants.find((constant) => constant.id === id).name
  return { vertices, resources, constants: Object.fromEntries(constants.map(({ id, value }) => [nameOf(id), value])) }
}

export async function open() {
  const browser = await launchChromium()
  const page = await browser.newPage()
  const entryPoints = [fileURLToPath(new URL('webgl-page.mjs', import.meta.url))]
  const { outputFiles } = buildSync({ entryPoints, bundle: true, globalName: 'side', write: false })
  await page.addScriptTag({ content: outputFiles[0].text })

  async function draw(scene, { glsl, reflection }) {
    const { stage, size, attributes, draws } = scene
    const job = {
      stages: (stage === 'vertex' ? collectingStages : feedingStages)(scene, { glsl, reflection }),
      targets: scene.targets.map((target) => ({ ...target, channels: channelsOf(target), clear: clearValue(target) })),
      rounds: scene.rounds.map((round) => roundOf(round, reflection)),
      isPoints: stage === 'vertex',
      size,
      attributes,
      draws,
    }
    const { pictures, lacking, complaint } = await page.evaluate((job) => side.drawScene(job), job)
    if (lacking) throw new NotRun(`the browser lacks ${lacking}`)
    if (complaint) throw new Rejected(complaint)
    return pictures
  }

  return { needs: 'glsl', draw, close: () => browser.close() }
}
