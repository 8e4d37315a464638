import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { openBrowser, PATHS, program } from './support.ts'

const [BLACK, RED, GREEN, BLUE, WHITE] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
]
const UPRIGHT = [RED, GREEN, BLUE, WHITE]
const everywhere = (color) => [color, color, color, color]
const near = (colors) => colors.map((color) => color.map((byte) => expect.closeTo(byte, -0.6)))

const MATRICES = 'float4x4 projectionMatrix, modelViewMatrix;'
const PLACE = 'mul(projectionMatrix, mul(modelViewMatrix, position))'

const surface = (declarations, body, inputs = '') =>
  program(`${MATRICES} ${declarations}
    struct V { float4 position : SV_Position; float2 uv : TEXCOORD0; };
    V VS(float4 position : POSITION, float2 uv : TEXCOORD0) { V v = { ${PLACE}, uv }; return v; }
    float4 PS(V v ${inputs}) : SV_Target { ${body} }`)

/** The vertex shader decides the colour. */
const colored = (declarations, inputs, color, place = PLACE) =>
  program(`${MATRICES} ${declarations}
    struct V { float4 position : SV_Position; float3 color : COLOR; };
    V VS(float4 position : POSITION ${inputs}) { V v = { ${place}, ${color} }; return v; }
    float4 PS(V v) : SV_Target { return float4(v.color, 1); }`)

const pass = (body, declarations = '') =>
  program(`Texture2D scene; SamplerState smp; ${declarations}
    float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target { ${body} }`)

const TEXTURED = surface('Texture2D map; SamplerState smp;', 'return map.Sample(smp, v.uv);')
const TINTED = surface('float gain = 1; float3 tint = float3(0, 0, 1);', 'return float4(gain * tint, 1);')

describeWith(['chromium'], 'a three.js material', () => {
  let browser
  beforeAll(async () => void (browser = await openBrowser()), 120_000)
  afterAll(() => browser?.close())
  afterEach(() => expect(browser.complaints.splice(0)).toEqual([]))

  describe.each(PATHS)('on %s', (path) => {
    const run = (work, data) => browser.run(path, work, data)
    const drawn = (shader, values = {}) =>
      run(
        ({ createMaterial, draw, plane }, [shader, values]) => draw(plane(createMaterial(shader, values))),
        [shader, values],
      )

    test('shows a picture upright, and takes another', async () => {
      const result = await run(({ THREE, createMaterial, draw, plane, picture }, shader) => {
        const mesh = plane(createMaterial(shader, { map: picture() }))
        const first = draw(mesh)
        mesh.material.values.map = new THREE.DataTexture(
          new Float32Array([0, 1, 0, 1]),
          1,
          1,
          THREE.RGBAFormat,
          THREE.FloatType,
        )
        mesh.material.values.map.needsUpdate = true
        return [first, draw(mesh)]
      }, TEXTURED)
      expect(result).toEqual([UPRIGHT, everywhere(GREEN)])
    })

    test("counts SV_Position from the top, and has Direct3D's ddy", async () => {
      const shader = surface('', 'return float4(v.position.xy / 8, ddy(v.uv.y) < 0, 1);')
      expect(await drawn(shader)).toEqual(
        near([
          [48, 48, 255],
          [207, 48, 255],
          [48, 207, 255],
          [207, 207, 255],
        ]),
      )
    })

    test('gives each object its own matrices, and hides the farther one', async () => {
      const shader = colored(
        'float4x4 modelMatrix; float3 cameraPosition;',
        '',
        'float3(modelMatrix._m03 > 0, modelMatrix._m23 > 0, cameraPosition.z == 5)',
      )
      const result = await run(({ createMaterial, draw, plane }, shader) => {
        const material = createMaterial(shader)
        const meshes = [
          [0.5, 0.5, 1],
          [0.5, 0.5, -1],
          [-0.5, -0.5, 0],
        ].map((place, order) => {
          const mesh = Object.assign(plane(material, 1), { renderOrder: order })
          mesh.position.set(...place)
          return mesh
        })
        return draw(...meshes)
      }, shader)
      expect(result).toEqual([BLACK, WHITE, BLUE, BLACK])
    })

    test.each([
      ['float4x4 wvp : WorldViewProjection;', 'mul(position, wvp)', {}],
      ['row_major float4x4 wvp : WORLDVIEWPROJECTION;', 'mul(wvp, position)', {}],
      ['float4x4 WVP;', 'mul(position, WVP)', { WVP: 'modelViewProjectionMatrix' }],
      ['float4x3 W; float4x4 VP;', 'mul(float4(mul(position, W), 1), VP)', { W: 'World', VP: 'ViewProjection' }],
      ['struct C { float4x4 m; }; ConstantBuffer<C> c;', 'mul(c.m, position)', { m: 'WorldViewProjection' }],
    ])('supplies %s for %s', async (declaration, place, uniforms) => {
      const result = await run(
        ({ createMaterial, draw, plane }, [shader, uniforms]) => {
          const mesh = plane(createMaterial(shader, {}, { uniforms }), 1)
          mesh.position.set(0.5, 0.5, 0)
          return draw(mesh)
        },
        [colored(declaration, '', '1, 0, 0', place), uniforms],
      )
      expect(result).toEqual([BLACK, RED, BLACK, BLACK])
    })

    test('starts from the defaults, and follows what is set or changed in place', async () => {
      const result = await run(({ THREE, createMaterial, draw, plane }, shader) => {
        const mesh = plane(createMaterial(shader))
        const { values } = mesh.material
        const seen = [structuredClone({ ...values }), draw(mesh)[0]]
        values.tint[1] = 1
        seen.push(draw(mesh)[0])
        values.tint = new THREE.Color(1, 0, 0)
        const copy = plane(mesh.material.clone())
        values.gain *= 0.2
        values.tint.g = 1
        return [...seen, draw(mesh)[0], draw(copy)[0]]
      }, TINTED)
      expect(result).toEqual([{ gain: 1, tint: [0, 0, 1] }, BLUE, [0, 255, 255], [51, 51, 0], RED])
    })

    test("takes three's types in arrays, structs and buffers", async () => {
      const shader = surface(
        `struct Light { float power; float3 color; }; Light lights[2]; float4x4 turn; int pick; bool isOn;
         StructuredBuffer<Light> more; Buffer<float2> pairs; ByteAddressBuffer raw;`,
        `float3 sum = lights[pick].power * lights[pick].color + mul(turn, float4(0, 0, 0, 1)).xyz;
         return float4(isOn ? sum + more[1].color + more[2].color + float3(0, 0, pairs[1].y + raw.Load(20) / 10.0) : 0, 1);`,
      )
      const result = await run(({ THREE, createMaterial, draw, plane }, shader) => {
        const light = (power, ...color) => ({ power, color: new THREE.Vector3(...color) })
        const mesh = plane(
          createMaterial(shader, {
            lights: [light(1, 1, 1, 1), light(0.4, 1, 0, 0)],
            turn: new THREE.Matrix4().makeTranslation(0, 0.2, 0),
            pick: 1,
            isOn: true,
            more: [light(0, 1, 1, 1), light(0, 0, 0.4, 0)],
            pairs: new Float32Array([1, 1, 1, 0.2]),
            raw: new Uint32Array([9, 9, 9, 9, 9, 2]),
          }),
        )
        const first = draw(mesh)[0]
        mesh.material.values.raw = new Uint32Array([9, 9, 9, 9, 9, 6, 9, 9, 9])
        return [first, draw(mesh)[0]]
      }, shader)
      expect(result).toEqual(
        near([
          [102, 153, 102],
          [102, 153, 204],
        ]),
      )
    })

    test('reads attributes by semantic, by name and by the option, and asks for none that is not read', async () => {
      const shader = program(`${MATRICES}
        struct In { float4 position : POSITION; float3 n : NORMAL; float4 t : TANGENT; float4 second : TEXCOORD1; uint id : ID; float b : TEXCOORD5; };
        struct V { float4 position : SV_Position; noperspective float2 color : COLOR; uint id : ID; };
        V VS(In i) { float4 position = i.position; V v = { ${PLACE}, i.n.z * i.second.w * i.second.x + i.second.y, i.b, i.id }; return v; }
        float4 PS(V v) : SV_Target { return float4(v.color, v.id / 10.0, 1); }`)
      const result = await run(({ THREE, createMaterial, draw, plane }, shader) => {
        const mesh = plane(createMaterial(shader, {}, { attributes: { texcoord5: 'heat' } }))
        const add = (name, array) => mesh.geometry.setAttribute(name, new THREE.BufferAttribute(array, 1))
        add('uv1', new Float32Array(4).fill(0.2))
        add('heat', new Float32Array(4).fill(0.4))
        add('id', new Uint32Array(4).fill(6))
        return draw(mesh)
      }, shader)
      expect(result).toEqual(near(everywhere([51, 102, 153])))
    })

    test.each([
      ['by itself', colored('', ', float3 color : COLOR, float3 normal : NORMAL', 'color * normal.z')],
      [
        'through INSTANCEMATRIX',
        colored(
          '',
          ', float3 color : COLOR, float4x4 m : INSTANCEMATRIX',
          'color',
          PLACE.replace('position', 'mul(m, position)'),
        ),
      ],
    ])('draws an InstancedMesh %s', async (_, shader) => {
      const result = await run(({ THREE, createMaterial, draw }, shader) => {
        const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(1, 1), createMaterial(shader), 2)
        mesh.setMatrixAt(0, new THREE.Matrix4().makeTranslation(-0.5, 1, 0))
        mesh.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0.5, 0, 0))
        mesh.setColorAt(0, new THREE.Color(1, 0, 0))
        mesh.setColorAt(1, new THREE.Color(0, 1, 0))
        mesh.position.y = -0.5
        return draw(mesh)
      }, shader)
      expect(result).toEqual([RED, BLACK, BLACK, GREEN])
    })

    test('moves with bones and morph targets', async () => {
      const result = await run(({ THREE, createMaterial, draw }, shader) => {
        const geometry = new THREE.PlaneGeometry(1, 1)
        geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(16), 4))
        geometry.setAttribute(
          'skinWeight',
          new THREE.Float32BufferAttribute(
            Array.from({ length: 16 }, (_, i) => (i % 4 ? 0 : 1)),
            4,
          ),
        )
        geometry.morphAttributes.position = [new THREE.PlaneGeometry(1, 1).translate(0, 0.5, 0).attributes.position]
        const [mesh, bone] = [new THREE.SkinnedMesh(geometry, createMaterial(shader)), new THREE.Bone()]
        mesh.add(bone).bind(new THREE.Skeleton([bone]))
        bone.position.x = 0.5
        mesh.morphTargetInfluences[0] = 1
        return draw(mesh)
      }, TINTED)
      expect(result).toEqual([BLACK, BLUE, BLACK, BLACK])
    })

    test('tells the front from the back, on any side', async () => {
      const result = await run(
        ({ THREE, createMaterial, draw, plane }, shader) => {
          return [
            [THREE.FrontSide, 0],
            [THREE.DoubleSide, Math.PI],
            [THREE.BackSide, Math.PI],
          ].map(([side, angle]) => {
            return draw(plane(Object.assign(createMaterial(shader), { side })).rotateY(angle))[0]
          })
        },
        surface('', 'return isFront ? float4(1, 0, 0, 1) : float4(0, 1, 0, 1);', ', bool isFront : SV_IsFrontFace'),
      )
      expect(result).toEqual([RED, GREEN, GREEN])
    })

    test('samples cubes, volumes and arrays, in the vertex shader too', async () => {
      const shader = colored(
        'TextureCube sky; Texture3D fog; Texture2DArray layers; Texture2D<uint> ids[2]; SamplerState smp;',
        '',
        `float3(sky.SampleLevel(smp, float3(0, 1, 0), 0).r, fog.SampleLevel(smp, 0.9, 0).r, layers.SampleLevel(smp, 1, 0).r * ids[1][uint2(0, 0)])`,
      )
      const result = await run(({ THREE, createMaterial, draw, plane }, shader) => {
        const reds = (...bytes) => new Uint8Array(bytes.flatMap((red) => [red, 0, 0, 255]))
        const ready = (texture) => Object.assign(texture, { needsUpdate: true })
        const id = (value) =>
          ready(new THREE.DataTexture(new Uint32Array([value]), 1, 1, THREE.RedIntegerFormat, THREE.UnsignedIntType))
        return draw(
          plane(
            createMaterial(shader, {
              sky: ready(
                new THREE.CubeTexture([1, 2, 30, 4, 5, 6].map((red) => new THREE.DataTexture(reds(red), 1, 1))),
              ),
              fog: ready(new THREE.Data3DTexture(reds(1, 60), 1, 1, 2)),
              layers: ready(new THREE.DataArrayTexture(reds(1, 45), 1, 1, 2)),
              ids: [id(7), id(2)],
            }),
          ),
        )[0]
      }, shader)
      expect([result]).toEqual(near([[30, 60, 90]]))
    })

    test('samples one texture through two samplers', async () => {
      const shader = surface(
        'Texture2D map; SamplerState own, tiled;',
        'return float4(map.Sample(own, v.uv + 1).r, map.Sample(tiled, v.uv + 1).gb, 1);',
      )
      const result = await run(({ THREE, createMaterial, draw, plane, picture }, shader) => {
        const tiled = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping }
        return draw(plane(createMaterial(shader, { map: picture(), tiled })))
      }, shader)
      expect(result).toEqual([BLACK, GREEN, BLUE, [0, 255, 255]])
    })

    test('interpolates noperspective on the screen', async () => {
      const shader = program(`struct V { float4 at : SV_Position; noperspective float flat : A; float deep : B; };
        V VS(float4 p : POSITION) { float x = p.x * 0.5 + 0.5; V v = { float4(p.xy, 0.5, 1) * (1 + 3 * x), x, x }; return v; }
        float4 PS(V v) : SV_Target { return float4(v.flat, v.deep, 0, 1); }`)
      expect((await drawn(shader)).slice(0, 2)).toEqual(
        near([
          [48, 14, 0],
          [207, 133, 0],
        ]),
      )
    })

    test("obeys an effect's sampler and blend states", async () => {
      const effect = program(`float4x4 wvp : WorldViewProjection; texture map;
        sampler2D tiled = sampler_state { Texture = <map>; AddressU = Wrap; AddressV = Wrap; };
        void VS(inout float4 position : POSITION, inout float2 uv : TEXCOORD0) { position = mul(position, wvp); }
        float4 PS(float2 uv : TEXCOORD0) : COLOR { return tex2D(tiled, uv + float2(1, 0)); }
        technique T { pass { VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 PS();
          AlphaBlendEnable = true; SrcBlend = DestColor; DestBlend = Zero; } }`)
      const result = await run(({ THREE, createMaterial, draw, plane, picture }, effect) => {
        const yellow = plane(new THREE.MeshBasicMaterial({ color: 0xffff00 })).translateZ(-1)
        return draw(yellow, plane(createMaterial(effect, { map: picture() })))
      }, effect)
      expect(result).toEqual([RED, GREEN, BLACK, [255, 255, 0]])
    })

    test("encodes its colour as three's own materials do", async () => {
      const [ours, threes] = await run(({ THREE, createMaterial, draw, plane, renderer }, shader) => {
        const color = new THREE.Color('teal')
        Object.assign(renderer, { outputColorSpace: THREE.SRGBColorSpace, toneMapping: THREE.ReinhardToneMapping })
        const colors = [createMaterial(shader, { tint: color }), new THREE.MeshBasicMaterial({ color })].map((each) =>
          draw(plane(each)),
        )
        Object.assign(renderer, { outputColorSpace: THREE.LinearSRGBColorSpace, toneMapping: THREE.NoToneMapping })
        return colors
      }, TINTED)
      expect(ours).toEqual(threes)
      expect(ours[0][1]).toBeGreaterThan(100)
    })

    test('writes depth and several targets, and reads a target with its top row first', async () => {
      const writer = program(`${MATRICES}
        float4 VS(float4 position : POSITION) : SV_Position { return ${PLACE}; }
        void PS(float4 at : SV_Position, out float4 a : SV_Target0, out float4 b : SV_Target1, out float depth : SV_Depth) {
          a = float4(at.y < 4, 0, 0, 1); b = float4(0, at.x < 4, 0, 1); depth = at.y / 8; }`)
      const reader = surface(
        'Texture2D a, b, depth; SamplerComparisonState less;',
        'return a[v.position.xy] + b[v.position.xy] + float4(0, 0, depth.SampleCmpLevelZero(less, v.position.xy / 8, 0.5), 0);',
      )
      const result = await run(
        ({ THREE, createMaterial, draw, plane, renderer, camera, sceneOf }, [writer, reader]) => {
          const depthTexture = Object.assign(new THREE.DepthTexture(8, 8), { compareFunction: THREE.LessCompare })
          const target = new (THREE.WebGLRenderTarget ?? THREE.RenderTarget)(8, 8, { count: 2, depthTexture })
          renderer.setRenderTarget(target)
          renderer.render(sceneOf(plane(createMaterial(writer))), camera)
          renderer.setRenderTarget(null)
          return draw(
            plane(createMaterial(reader, { a: target.textures[0], b: target.textures[1], depth: depthTexture })),
          )
        },
        [writer, reader],
      )
      expect(result).toEqual([[255, 255, 0], RED, [0, 255, 255], BLUE])
    })

    test.each([
      ['samples', [pass('return scene.Sample(smp, uv);')], UPRIGHT],
      ['loads', [pass('return scene.Load(int3(position.xy, 0));')], UPRIGHT],
      [
        'counts v from the top',
        [pass('return uv.y < 0.5 && ddy(uv.y) > 0 ? scene.Sample(smp, uv) : float4(0, 0, 0, 1);')],
        [RED, GREEN, BLACK, BLACK],
      ],
      ['offsets downwards', [pass('return scene.SampleLevel(smp, uv, 0, int2(0, 5));')], [BLUE, WHITE, BLUE, WHITE]],
      [
        'gathers',
        [pass('return float4(scene.GatherGreen(smp, 0.5).xzw, 1) * float4(1, scene.GatherBlue(smp, 0.5).x, 1, 1);')],
        everywhere(GREEN),
      ],
      [
        'chains',
        [pass('return scene.Sample(smp, float2(uv.x, 1 - uv.y));'), pass('return scene.Sample(smp, uv).bgra;')],
        [RED, WHITE, BLUE, GREEN],
      ],
    ])('a full-screen pass %s', async (_, passes, expected) => {
      const result = await run(({ THREE, createMaterial, postProcess, sceneOf, plane, picture }, passes) => {
        const scene = sceneOf(plane(new THREE.MeshBasicMaterial({ map: picture() })))
        return postProcess(
          scene,
          passes.map((each) => createMaterial(each)),
        )
      }, passes)
      expect(result).toEqual(expected)
    })

    test("a full-screen pass reads the scene's depth, and a picture upright", async () => {
      const shader = pass(
        'return depth.Sample(smp, uv) < 0.9 && depth.SampleLevel(smp, uv, 0) == depth[position.xy] ? scene.Sample(smp, uv) : logo.Sample(smp, uv);',
        'Texture2D<float> depth; Texture2D logo;',
      )
      const result = await run(({ THREE, createMaterial, postProcess, sceneOf, plane, picture }, shader) => {
        const material = createMaterial(shader, { logo: picture() })
        const corner = plane(new THREE.MeshBasicMaterial({ color: 0xffff00 }), 1)
          .translateX(-0.5)
          .translateY(0.5)
        return postProcess(sceneOf(corner), [material], (depth) => (material.values.depth = depth))
      }, shader)
      expect(result).toEqual([[255, 255, 0], GREEN, BLUE, WHITE])
    })

    test('a full-screen pass loads an antialiased depth', async () => {
      const shader = pass(
        'return depth[position.xy] < 0.9 ? scene.Sample(smp, uv) : float4(0, 0, 1, 1);',
        'Texture2D<float> depth;',
      )
      const result = await run(({ THREE, createMaterial, postProcess, sceneOf, plane }, shader) => {
        const material = createMaterial(shader)
        const corner = plane(new THREE.MeshBasicMaterial({ color: 0xff0000 }), 1)
          .translateX(-0.5)
          .translateY(0.5)
        return postProcess(sceneOf(corner), [material], (depth) => (material.values.depth = depth), 4)
      }, shader)
      expect(result).toEqual([RED, BLUE, BLUE, BLUE])
    })

    test('is a primitive in React Three Fiber', async () => {
      const result = await run(async ({ THREE, createMaterial, renderer, camera, quarters, react }, shader) => {
        const { createRoot, createElement: h } = react
        const [material, geometry] = [createMaterial(shader), new THREE.PlaneGeometry(2, 2)]
        const root = createRoot(document.createElement('canvas'))
        const gl = { render: (scene) => renderer.render(scene, camera), setSize() {}, setPixelRatio() {} }
        await root.configure({ gl, frameloop: 'never', size: { width: 8, height: 8, top: 0, left: 0 } })
        const seen = []
        for (const props of [{ 'values-gain': 0.2 }, { 'values-gain': 1, values: { tint: [1, 0, 0] } }]) {
          const store = root.render(
            h(
              'primitive',
              { object: (seen.mesh ??= new THREE.Mesh(geometry)) },
              h('primitive', { object: material, ...props }),
            ),
          )
          while (seen.mesh.material !== material || material.values.gain !== props['values-gain'])
            await new Promise(requestAnimationFrame)
          gl.render(store.getState().scene)
          seen.push(quarters()[0])
        }
        return [...seen]
      }, TINTED)
      expect(result).toEqual([[0, 0, 51], RED])
    })

    test('draws once it has what it lacked', async () => {
      const result = await run(async ({ THREE, createMaterial, draw, plane, picture, renderer }, shader) => {
        renderer.outputColorSpace = THREE.SRGBColorSpace
        const mesh = plane(createMaterial(shader))
        const { uv } = mesh.geometry.attributes
        mesh.geometry.deleteAttribute('uv')
        const mends = [() => (mesh.material.values.map = picture()), () => mesh.geometry.setAttribute('uv', uv)]
        for (const mend of mends) {
          await Promise.resolve()
            .then(() => draw(mesh))
            .catch(mend)
        }
        draw(mesh)
        const colors = draw(mesh)
        renderer.outputColorSpace = THREE.LinearSRGBColorSpace
        return colors
      }, TEXTURED)
      expect(result).toEqual(UPRIGHT)
    })

    test.each([
      [TEXTURED, 'the shader reads map, and no value was given; set material.values.map'],
      [
        colored('', ', float4 t : TANGENT', 't.xyz'),
        "no attribute 'tangent', only position, normal, uv; call geometry.computeTangents()",
      ],
      [
        colored('float4x4 WVP;', '', '1, 1, 1', 'mul(position, WVP)'),
        "the option uniforms: { WVP: 'WorldViewProjection' }",
      ],
    ])('throws instead of drawing black (%#)', async (shader, message) => {
      await expect(drawn(shader)).rejects.toThrow(message)
    })
  })
})
