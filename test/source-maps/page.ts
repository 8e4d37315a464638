// Runs in Chromium: hands a shader to each runtime and engine.
import * as PIXI from 'pixi.js'
import * as classic from 'three'
import * as nodes from 'three/webgpu'
import { createFilter } from '../../packages/pixi/src/index.ts'
import { createProgram } from '../../packages/runtime/src/webgl/index.ts'
import * as forWebgl from '../../packages/three/src/index.ts'
import * as forNodes from '../../packages/three/src/webgpu/index.ts'

async function filter(preference, { fragment }) {
  const renderer = await PIXI.autoDetectRenderer({ preference, width: 8, height: 8 })
  if (renderer.name !== preference) throw new Error(`PixiJS fell back to ${renderer.name}`)
  const sprite = new PIXI.Sprite({ texture: PIXI.Texture.WHITE, filters: [createFilter(fragment)] })
  renderer.render(new PIXI.Container({ children: [sprite] }))
}

function sceneOf(THREE, material) {
  const mesh = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(), material), { frustumCulled: false })
  return [new THREE.Scene().add(mesh), new THREE.OrthographicCamera()]
}

async function nodeRenderer(forceWebGL) {
  const renderer = await new nodes.WebGPURenderer({ forceWebGL }).init()
  if (Boolean(renderer.backend.isWebGPUBackend) === forceWebGL) throw new Error('three is on the other backend')
  return renderer
}

const nodeScene = (program) => sceneOf(nodes, forNodes.createMaterial(program))

function functionScene({ wave }) {
  return sceneOf(nodes, new nodes.MeshBasicNodeMaterial({ colorNode: forNodes.toNode(wave)(1) }))
}

globalThis.users = {
  runtime: ({ constants, ...program }) =>
    void createProgram(new OffscreenCanvas(1, 1).getContext('webgl2'), program, { constants }),
  'PixiJS on WebGL': (program) => filter('webgl', program),
  'PixiJS on WebGPU': (program) => filter('webgpu', program),
  'three on WebGL': (program) =>
    new classic.WebGLRenderer().render(...sceneOf(classic, forWebgl.createMaterial(program))),
  'three on WebGPU': async (program) => (await nodeRenderer(false)).render(...nodeScene(program)),
  'three on WebGPU, ahead of time': async (program) => (await nodeRenderer(false)).compileAsync(...nodeScene(program)),
  'three on its fallback': async (program) => (await nodeRenderer(true)).render(...nodeScene(program)),
  'toNode on WebGPU': async (functions) => (await nodeRenderer(false)).render(...functionScene(functions)),
  'toNode on the fallback': async (functions) => (await nodeRenderer(true)).render(...functionScene(functions)),
}
