import { createPacker, vulkanLayout } from 'unplugin-hlsl/runtime'
import mandelbrot from './mandelbrot.hlsl'
import { runCompute } from './vulkan/compute.ts'
import { openDevice } from './vulkan/device.ts'

const WIDTH = 88
const HEIGHT = 33
const MAX_STEPS = 36
const SHADES = ' .:-=+*#%@'

const { entryPoint, workgroupSize } = mandelbrot.reflection
const view = { size: [WIDTH, HEIGHT], corner: [-2.125, -1], pixelSize: [1 / 32, 1 / 16] }
const steps = new Uint32Array(WIDTH * HEIGHT)

// No set, binding, offset or size is written here: they all come from the shader.
const layout = vulkanLayout([mandelbrot])
const device = openDevice()
runCompute(device, {
  spirv: mandelbrot,
  entryPoint,
  layout,
  buffers: { View: createPacker(mandelbrot, 'View').set(view), steps },
  pushConstants: createPacker(mandelbrot, 'quality').set({ maxSteps: MAX_STEPS }),
  groups: [Math.ceil(WIDTH / workgroupSize[0]), Math.ceil(HEIGHT / workgroupSize[1]), 1],
})
device.close()

const shades = Array.from(steps, (count) => SHADES[Math.floor((count * (SHADES.length - 1)) / MAX_STEPS)])
for (let y = 0; y < HEIGHT; y++) console.log(shades.slice(y * WIDTH, (y + 1) * WIDTH).join(''))
console.log(`\nComputed by ${device.name}, with this layout:`)
console.dir(layout, { depth: null, breakLength: 120 })
