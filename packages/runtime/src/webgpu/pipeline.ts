/// <reference lib="dom" />
/// <reference types="@webgpu/types" />
/** One call from shaders to a WebGPU pipeline that takes its values by name. */
import { stagedName } from '../agreement.ts'
import { fail } from '../errors.ts'
import { checkConstants, labelOf, stagesOf, type Constants, type Program } from '../program.ts'
import { rehearse } from '../rehearsal.ts'
import type { Shader, Values } from '../shader-types.ts'
import { samplerDescriptor } from '../sampler-state.ts'
import { bytesOf, createValueStore, type Api, type Input } from '../values.ts'
import { vertexBuffers, type VertexOptions } from '../vertex.ts'
import type { LayoutOverrides } from './layout-entries.ts'
import { createLayout, type BoundResource, type ShaderLayout } from './layout.ts'
import { createUploader } from './uniform-uploads.ts'

export interface PipelineOptions<S extends Shader> {
  constants?: Constants<S>
  overrides?: LayoutOverrides<S>
}

export interface RenderOptions<Vertex extends Shader, Fragment extends Shader>
  extends PipelineOptions<Vertex | Fragment>, VertexOptions<Vertex> {
  /** By default, one with the format that the browser prefers for a canvas. */
  targets?: readonly (GPUColorTargetState | null)[]
  /** A format is enough: the test is then `less`, and depth is written. */
  depthStencil?: GPUDepthStencilState
  primitive?: GPUPrimitiveState
  multisample?: GPUMultisampleState
}

export interface Pipeline<S extends Shader, Native, Pass> {
  pipeline: Native
  layout: ShaderLayout<S>
  /** Sets uniforms and resources for the next `bind`. The others keep their values. */
  set(values: Values<S, BoundResource>): void
  /** Makes this the pass's pipeline, with the values as they are now. */
  bind(pass: Pass): void
}

type Pass = GPUBindingCommandsMixin & { setPipeline(pipeline: never): void }

const WEBGPU: Api = {
  placeOf: ({ webgpu }) => webgpu && `${webgpu.group} ${webgpu.binding}`,
  isBuffer: (value) => !!(((value as GPUBufferBinding)?.buffer ?? value) as GPUBuffer)?.mapState,
}

/** What to bind for an input: the application's resource, or one made from the uniforms or from a sampler's state. */
function createSupplier(device: GPUDevice, input: Input): () => unknown {
  const { name, kind, samplerState } = input.declaration
  const upload = createUploader(device, name)
  let sampler: GPUSampler | undefined
  return () => {
    const { given } = input
    if (input.bytes) return given ?? upload(bytesOf(input))
    const lacksSampler = kind === 'sampler' ? !given : given && !Array.isArray(given)
    if (!samplerState || !lacksSampler) return given ?? fail(`the resource ${samplerState?.texture ?? name} is missing`)
    sampler ??= device.createSampler(samplerDescriptor(samplerState, name))
    return given ? [given, sampler] : sampler
  }
}

function createPipeline<S extends Shader, Native>(
  device: GPUDevice,
  shaders: S[],
  { constants = {}, overrides }: PipelineOptions<S>,
  create: (base: GPUPipelineDescriptorBase, stages: GPUProgrammableStage[]) => Native,
): Pipeline<S, Native, Pass> {
  const layout = createLayout(device, shaders, overrides)
  checkConstants(shaders, constants)
  const stageOf = (shader: S): GPUProgrammableStage => {
    const values: Record<string, number> = {}
    for (const { name, id } of shader.reflection.specConstants) {
      const value = (constants as Constants<Shader>)[name]
      if (value !== undefined) values[id] = +value
    }
    return { module: device.createShaderModule({ label: labelOf([shader]), code: shader.wgsl! }), constants: values }
  }
  const make = (): Native => create({ label: labelOf(shaders), layout: layout.pipelineLayout }, shaders.map(stageOf))
  const pipeline = make()
  const texts = shaders.map(({ wgsl, sourceMaps }) => ({ code: wgsl, places: sourceMaps?.wgsl!.x_places }))
  if (texts.some(({ places }) => places)) rehearse(device, texts, make)

  const { inputs, set } = createValueStore(shaders, WEBGPU)
  const suppliers = inputs.map((input) => createSupplier(device, input))
  const resources: Record<string, unknown> = {}
  const groups: (GPUBindGroup | undefined)[] = []

  function bind(pass: Pass): void {
    inputs.forEach((input, index) => {
      if (!input.isChanged) return
      resources[stagedName(input.declaration)] = suppliers[index]()
      groups[input.declaration.webgpu!.group] = undefined
      input.isChanged = false
    })
    pass.setPipeline(pipeline as never)
    for (let group = 0; group < layout.bindGroupLayouts.length; group++) {
      pass.setBindGroup(group, (groups[group] ??= layout.createBindGroup(group, resources as never)))
    }
  }

  return { pipeline, layout, set, bind }
}

export function createComputePipeline<S extends Shader>(
  device: GPUDevice,
  shader: S,
  options: PipelineOptions<S> = {},
): Pipeline<S, GPUComputePipeline, GPUComputePassEncoder> {
  return createPipeline(device, [shader], options, (base, [compute]) =>
    device.createComputePipeline({ ...base, compute }),
  )
}

/** The options win over the states of an effect's pass. */
export function createRenderPipeline<Vertex extends Shader, Fragment extends Shader = never>(
  device: GPUDevice,
  program: Program<Vertex, Fragment>,
  options: RenderOptions<Vertex, Fragment> = {},
): Pipeline<Vertex | Fragment, GPURenderPipeline, GPURenderPassEncoder> {
  const { vertex, fragment, state = {} } = program
  const { targets: blends = [], blendConstant, stencilReference } = state
  const { depthStencil } = options
  const depth = depthStencil?.format.includes('depth') && ({ depthWriteEnabled: true, depthCompare: 'less' } as const)
  const made = createPipeline(device, stagesOf(program), options, (base, stages) =>
    device.createRenderPipeline({
      ...base,
      vertex: { ...stages[0], buffers: vertexBuffers(vertex, options) },
      fragment: fragment && {
        ...stages[1],
        targets: (options.targets ?? [{ format: navigator.gpu.getPreferredCanvasFormat() }]).map(
          (target, index) => target && ({ ...blends[blends.length > 1 ? index : 0], ...target } as GPUColorTargetState),
        ),
      },
      primitive: { ...state.primitive, ...options.primitive },
      depthStencil: depthStencil && { ...depth, ...state.depthStencil, ...depthStencil },
      multisample: {
        mask: state.sampleMask,
        alphaToCoverageEnabled: state.alphaToCoverageEnabled,
        ...options.multisample,
      },
    }),
  )
  return {
    ...made,
    bind(pass) {
      made.bind(pass)
      if (blendConstant) pass.setBlendConstant(blendConstant)
      if (stencilReference !== undefined) pass.setStencilReference(stencilReference)
    },
  }
}
