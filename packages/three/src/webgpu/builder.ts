import type { Gpu } from '@unplugin-hlsl/runtime/engine-watch'
import type { BufferGeometry, Material, Node, NodeBuilder, Object3D, Renderer } from 'three/webgpu'
import type { Language } from '../shared/program.ts'
import type { Backend } from '../shared/texture-slot.ts'

export interface NodeVarying {
  needsInterpolation: boolean
}

/** The part of three's node builder that is used here. Its own types leave most of it out. */
export type Builder = NodeBuilder & {
  object: Object3D
  geometry: BufferGeometry
  material: Material
  shaderStage: string
  format(snippet: string, from: string, to: string | null): string
  getVectorType(type: string): string
  getNodeProperties(node: Node): Record<string, unknown>
  getType(type: string): string
  getTypeFromLength(length: number, component: string): string
  getTypeLength(type: string): number
  getVaryingFromNode(node: Node, name: string, type: string, interpolation?: string, sampling?: string): NodeVarying
  getPropertyName(varying: NodeVarying): string
  addLineFlowCode(code: string, node?: Node): void
  getVertexIndex(): string
  getInstanceIndex(): string
  getFrontFacing(): string
  getFragDepth(): string
  /** Only for WGSL. */
  getBuiltin(builtin: string, name: string, type: string): string
}

export function backendOf(renderer: Renderer): Backend {
  return 'isWebGPUBackend' in renderer.backend ? 'webgpu' : 'fallback'
}

export function gpuOf({ backend }: Renderer): Gpu {
  const { device, gl } = backend as { device?: GPUDevice; gl?: WebGL2RenderingContext }
  return device ?? gl!
}

export function languageOf(renderer: Renderer): Language {
  return backendOf(renderer) === 'webgpu' ? 'wgsl' : 'glsl'
}
