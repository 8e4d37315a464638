import type { Varying } from '@unplugin-hlsl/core/api'
import { watchComplaints } from '@unplugin-hlsl/runtime/engine-watch'
import { mergeSlots, type Slot } from '@unplugin-hlsl/runtime/layout-entries'
import type { Shader } from '@unplugin-hlsl/runtime/shader-types'
import { type BindResource, Filter, GpuProgram, type WebGPURenderer } from 'pixi.js'
import type { FilterInputs } from './inputs.ts'
import type { Pass } from './pass.ts'
import { suppliedFor } from './support.ts'

/** PixiJS fills group 0 itself, and of that the vertex shader reads only the frame. */
const FRAME_ENTRY: GPUBindGroupLayoutEntry = { binding: 0, visibility: 1, buffer: { type: 'uniform' } }

const VARYING_VALUES = { coordinate: 'vec4f(aPosition, 0, 1)', white: 'vec4f(1)' }

function interpolationOf({ interpolation = '' }: Varying): string {
  if (interpolation.includes('nointerpolation')) return 'flat'
  const kind = interpolation.includes('noperspective') ? 'linear' : 'perspective'
  return `${kind}, ${/centroid|sample/.exec(interpolation) ?? 'center'}`
}

function vertexText(varyings: readonly Varying[]): string {
  const members: string[] = []
  const values: string[] = []
  for (const varying of varyings) {
    const { location, type } = varying
    const width = Number(/[2-4]$/.exec(type) ?? 1)
    const attributes = `@location(${location}) @interpolate(${interpolationOf(varying)})`
    members.push(`${attributes} varying${location}: ${width === 1 ? 'f32' : `vec${width}f`},`)
    values.push(`${VARYING_VALUES[suppliedFor(varying)!]}.${'xyzw'.slice(0, width)}`)
  }
  return `
struct Frame { inputSize: vec4f, inputPixel: vec4f, inputClamp: vec4f, area: vec4f, globalFrame: vec4f, surface: vec4f }
struct Corner { @builtin(position) position: vec4f, ${members.join(' ')} }

@group(0) @binding(0) var<uniform> frame: Frame;

@vertex fn main(@location(0) aPosition: vec2f) -> Corner {
  let position = (aPosition * frame.area.zw + frame.area.xy) / frame.surface.xy * 2 - 1;
  return Corner(vec4f(position.x, position.y * frame.surface.z, 0, 1), ${values.join(', ')});
}`
}

/** The shader's groups follow PixiJS's own, with no gap between them. */
function createProgram({ wgsl, reflection }: Shader, groups: readonly Slot[][]): GpuProgram {
  const ownGroups = groups.map(([{ declaration }]) => declaration.webgpu!.group)
  const source = wgsl!.replace(/@group\((\d+)\)/g, (_, group) => `@group(${ownGroups.indexOf(Number(group)) + 1})`)
  const gpuLayout = [[FRAME_ENTRY], ...groups.map((slots) => slots.map(({ entry }) => entry))]
  return new GpuProgram({
    name: reflection.entryPoint,
    vertex: { source: vertexText(reflection.inputs), entryPoint: 'main' },
    fragment: { source, entryPoint: /@fragment\s+fn (\w+)/.exec(source)![1] },
    layout: gpuLayout.map((entries) => Object.fromEntries(entries.map(({ binding }) => [`at${binding}`, binding]))),
    gpuLayout,
  })
}

export function createWebgpuPass(shader: Shader, inputs: FilterInputs, renderer: WebGPURenderer): Pass {
  const groups = mergeSlots([shader], {}).filter((slots) => slots.length > 0)
  const gpuProgram = createProgram(shader, groups)
  watchComplaints(renderer.gpu.device, shader, gpuProgram.fragment!.source)
  const filter = new Filter({ gpuProgram })
  groups.forEach((slots, index) => {
    for (const { declaration, entry } of slots) filter.addResource(declaration.name, index + 1, entry.binding)
  })

  function resourceOf({ declaration, entry }: Slot): BindResource {
    const input = inputs.named(declaration.name)
    if (entry.buffer !== undefined) return inputs.bufferOf(input)
    return entry.sampler === undefined ? inputs.textureOf(input) : inputs.styleOf(input)
  }

  return {
    draw(system, { input, output, clears, blendMode }) {
      groups.forEach((slots, index) => {
        for (const slot of slots) filter.groups[index + 1].setResourceUnwatched(resourceOf(slot), slot.entry.binding)
      })
      filter.blendMode = blendMode
      filter.apply(system, input, output, clears)
    },
    destroy: () => filter.destroy(),
  }
}
