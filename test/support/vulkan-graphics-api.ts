// What drawing needs of Vulkan's C interface, beyond what examples/vulkan-compute declares. Load that one first.
import koffi from 'koffi'

const H = 'uint64_t'
const U = 'uint32_t'
const F = 'float'
const words = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, U]))
const floats = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, F]))

const PLAIN = {
  Attachment: words('flags format samples load store stencilLoad stencilStore initialLayout finalLayout'),
  Reference: words('attachment layout'),
  Subpass: {
    ...words('flags bindPoint inputCount'),
    inputs: 'void *',
    colorCount: U,
    colors: 'DrawReference *',
    resolves: 'void *',
    depth: 'DrawReference *',
    preserveCount: U,
    preserves: 'void *',
  },
  ImageDescriptor: { sampler: H, view: H, layout: U },
}

/** Each structure's `sType`, then its fields after `sType` and `pNext`. Fields that a caller leaves out are zero. */
const INFOS = {
  Image: [
    14,
    {
      ...words('flags type format width height depth levels layers samples tiling usage sharing familyCount'),
      families: 'void *',
      layout: U,
    },
  ],
  ImageView: [15, { flags: U, image: H, ...words('type format r g b a aspect level levels layer layers') }],
  VertexInput: [19, { ...words('flags bindingCount'), bindings: 'void *', attributeCount: U, attributes: 'void *' }],
  Assembly: [20, words('flags topology restart')],
  Viewports: [22, { ...words('flags viewportCount'), viewports: 'void *', scissorCount: U, scissors: 'void *' }],
  Raster: [
    23,
    { ...words('flags clamp discard mode cull front biases'), ...floats('bias biasClamp biasSlope lineWidth') },
  ],
  Samples: [24, { ...words('flags count shades'), least: F, mask: 'void *', ...words('alphaToCoverage alphaToOne') }],
  Depth: [
    25,
    { ...words('flags tests writes compare bounds stencil'), faces: koffi.array(U, 14), ...floats('min max') },
  ],
  Blend: [26, { ...words('flags usesLogic logic count'), attachments: 'void *', constants: koffi.array(F, 4) }],
  Pipeline: [
    28,
    {
      ...words('flags stageCount'),
      stages: 'VkStage *',
      vertexInput: 'DrawVertexInput *',
      assembly: 'DrawAssembly *',
      tessellation: 'void *',
      viewports: 'DrawViewports *',
      raster: 'DrawRaster *',
      samples: 'DrawSamples *',
      depth: 'DrawDepth *',
      blend: 'DrawBlend *',
      dynamic: 'void *',
      layout: H,
      renderPass: H,
      subpass: U,
      base: H,
      baseIndex: U,
    },
  ],
  Sampler: [
    31,
    {
      ...words(
        'flags mag min mip u v w bias anisotropic anisotropy compares compare minLod maxLod border unnormalized',
      ),
    },
  ],
  Framebuffer: [37, { flags: U, renderPass: H, count: U, views: 'uint64_t *', ...words('width height layers') }],
  RenderPass: [
    38,
    {
      ...words('flags count'),
      attachments: 'DrawAttachment *',
      subpassCount: U,
      subpasses: 'DrawSubpass *',
      dependencyCount: U,
      dependencies: 'void *',
    },
  ],
  Begin: [43, { renderPass: H, framebuffer: H, ...words('x y width height clearCount'), clears: 'void *' }],
  Write: [
    35,
    {
      set: H,
      ...words('binding element count descriptorType'),
      images: 'DrawImageDescriptor *',
      buffers: 'VkBufferRange *',
      views: 'void *',
    },
  ],
}

const OBJECTS = ['Image', 'ImageView', 'Sampler', 'Framebuffer', 'RenderPass']

const FUNCTIONS = [
  'void vkGetImageMemoryRequirements(H, H, _Out_ VkMemoryRequirements *)',
  'int vkBindImageMemory(H, H, H, uint64_t)',
  'int vkCreateGraphicsPipelines(H, H, uint32_t, DrawPipeline *, void *, _Out_ H *)',
  'void vkUpdateDescriptorSets(H, uint32_t, DrawWrite *, uint32_t, void *)',
  'void vkCmdBeginRenderPass(H, DrawBegin *, uint32_t)',
  'void vkCmdEndRenderPass(H)',
  'void vkCmdDraw(H, uint32_t, uint32_t, uint32_t, uint32_t)',
  'void vkCmdCopyImageToBuffer(H, H, uint32_t, H, uint32_t, void *)',
  'int vkQueueWaitIdle(H)',
  ...OBJECTS.flatMap((kind) => [
    `int vkCreate${kind}(H, Draw${kind} *, void *, _Out_ H *)`,
    `void vkDestroy${kind}(H, H, void *)`,
  ]),
]

let api

export function graphicsApi() {
  if (api) return api
  for (const [name, fields] of Object.entries(PLAIN)) koffi.struct(`Draw${name}`, fields)
  for (const [name, [, fields]] of Object.entries(INFOS))
    koffi.struct(`Draw${name}`, { sType: U, next: 'void *', ...fields })
  const library = koffi.load('libvulkan.so.1')
  api = {}
  for (const prototype of FUNCTIONS) {
    const [name] = /vk\w+/.exec(prototype)
    const call = library.func(prototype.replaceAll(/\bH\b/g, H))
    api[name] = (...values) => {
      const result = call(...values)
      if (result) throw new Error(`${name} failed with VkResult ${result}`)
    }
  }
  return api
}

export function drawInfo(name: keyof typeof INFOS, fields = {}) {
  return { sType: INFOS[name][0], ...fields }
}
