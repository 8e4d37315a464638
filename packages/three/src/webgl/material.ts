import {
  type BufferAttribute,
  type BufferGeometry,
  type Camera,
  GLSL3,
  IntType,
  Material,
  type Object3D,
  type Scene,
  ShaderMaterial,
  Vector2,
  type WebGLRenderer,
} from 'three'
import { movesVerticesItself } from '../shared/attributes.ts'
import type { LinkedProgram, Pipeline } from '../shared/linked-program.ts'
import { applyState } from '../shared/pass-state.ts'
import { type Recipe, Shading } from '../shared/shading.ts'
import { definesOf, fragmentText, type Shape, vertexText } from './shader-text.ts'

const size = /*#__PURE__*/ new Vector2()

export class HlslMaterial<Values = Record<string, unknown>> extends ShaderMaterial {
  readonly #shading: Shading
  #shapeKey = ''

  constructor(recipe: Recipe) {
    super({ glslVersion: GLSL3 })
    this.#shading = new Shading(recipe, ['glsl'], (before) => this.#load(before))
    // A `ShaderPass` puts the picture so far in the uniform of this name.
    this.uniforms.tDiffuse = { value: null }
    this.#load()
  }

  /** Uniforms and resources, by their names in the HLSL. Assigning an object sets those that it has. */
  get values(): Values {
    return this.#shading.values as Values
  }

  set values(values: Partial<Values>) {
    Object.assign(this.#shading.values, values)
  }

  override onBeforeCompile(_parameters: unknown, renderer: WebGLRenderer): void {
    this.#shading.linked.watch(renderer.getContext() as WebGL2RenderingContext, 'glsl')
  }

  override onBeforeRender(
    renderer: WebGLRenderer,
    _scene: Scene,
    camera: Camera,
    geometry: BufferGeometry,
    object: Object3D,
  ): void {
    const shading = this.#shading
    const { linked } = shading
    const pipeline = linked.pipelines.glsl!
    shading.picture = this.uniforms.tDiffuse.value
    shading.refresh()
    linked.check('glsl', object, geometry)
    this.#fit(pipeline, shapeOf(pipeline, object, geometry))

    const target = renderer.getRenderTarget()
    if (target === null) renderer.getDrawingBufferSize(size)
    else size.set(target.width, target.height)
    linked.update({ object, camera, size }, 'webgl')
    for (const { entry, texture } of pipeline.slots) this.uniforms[entry.name].value = texture
    // Else three sends a material's uniforms only for the first of several objects.
    this.uniformsNeedUpdate = true
  }

  override clone(): this {
    return Material.prototype.copy.call(new HlslMaterial(this.#shading.recipe()), this) as this
  }

  override dispose(): void {
    this.#shading.linked.dispose()
    super.dispose()
  }

  #load(before?: LinkedProgram): void {
    const { linked } = this.#shading
    const pipeline = linked.pipelines.glsl!
    const { vertex, fragment, slots, attributes } = pipeline
    // The renderer and a `ShaderPass` hold on to this object, so it is filled and never replaced.
    for (const { name, words } of [...vertex.arrays, ...fragment.arrays]) this.uniforms[name] = { value: words }
    for (const { entry, texture } of slots) this.uniforms[entry.name] = { value: texture ?? null }
    if (before === undefined) this.name = linked.name
    applyState(this, linked, before)
    this.defines = definesOf(pipeline)
    this.fragmentShader = fragmentText(pipeline)
    this.#shapeKey = ''
    this.#fit(pipeline, { components: attributes.map(() => 'float'), movesVerticesItself: false })
  }

  #fit(pipeline: Pipeline, shape: Shape): void {
    const key = `${shape.movesVerticesItself} ${shape.components}`
    if (key === this.#shapeKey) return
    this.#shapeKey = key
    this.vertexShader = vertexText(pipeline, shape)
    this.needsUpdate = true
  }
}

function shapeOf({ attributes }: Pipeline, object: Object3D, geometry: BufferGeometry): Shape {
  return {
    components: attributes.map(({ name }) => componentOf(geometry.getAttribute(name) as BufferAttribute | undefined)),
    movesVerticesItself: movesVerticesItself(attributes, object),
  }
}

/** How the renderer hands the attribute over: small integers become floats unless it says otherwise. */
function componentOf(attribute: BufferAttribute | undefined): string {
  const array = attribute?.array
  if (!(array instanceof Int32Array || array instanceof Uint32Array || attribute?.gpuType === IntType)) return 'float'
  return array instanceof Int32Array || array instanceof Int16Array || array instanceof Int8Array ? 'int' : 'uint'
}
