import { expect, test } from 'vitest'
import { compile, compileAll, CompileError } from '../../packages/core/src/compiler.ts'

const SHADERS = `float4 VS() : SV_Position { return 0; }
  float4 PS(uniform float gain = 1) : SV_Target { return gain; }\n`

const stateOf = (states, objects = '') =>
  compileAll(`${SHADERS} ${objects} technique T { pass { ${states} } }`).techniques[0].passes[0].state

const resourcesOf = (declarations) =>
  compile(`${declarations} ${SHADERS}`, { entryPoint: 'VS', dx9: true }).reflection.resources

function said(text) {
  let diagnostics
  try {
    diagnostics = compileAll(SHADERS + text).warnings
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    diagnostics = error.diagnostics
  }
  return diagnostics.map(({ line, code, message }) => `${line} ${code}: ${message}`).join('\n')
}

test('semantics and annotations of uniforms, resources, buffers, techniques and passes', () => {
  const { entryPoints, techniques } = compileAll(`static const float MOST = 4;
    float gain : Exposure < string UIName = "Ga" "in"; float UIMin = -0.1; float UIMax = MOST * 2; bool Shown = true; > = 2;
    Texture2D paint : Diffuse < string File = "a\\"b.png"; int2 Size = { 4, 8 }; string Tags[2] = { "x", "y" }; >;
    cbuffer Frame < int Slot = 12 >> 2; > { float4x4 wvp : WorldViewProjection; }
    ${SHADERS}
    fxgroup Water { technique11 Deep < string Script = "Pass=p0;"; > { pass p0 < int Order = 1; > { } pass { } } }
    technique { }`)
  const [globals, paint, frame] = entryPoints[0].reflection.resources
  expect(globals.layout.members[0]).toMatchObject({
    semantic: 'Exposure',
    default: 2,
    annotations: { UIName: 'Gain', UIMin: -0.1, UIMax: 8, Shown: true },
  })
  expect(paint).toMatchObject({ semantic: 'Diffuse', annotations: { File: 'a"b.png', Size: [4, 8], Tags: ['x', 'y'] } })
  expect(frame).toMatchObject({ annotations: { Slot: 3 }, layout: { members: [{ semantic: 'WorldViewProjection' }] } })
  expect(techniques).toEqual([
    {
      name: 'Water.Deep',
      annotations: { Script: 'Pass=p0;' },
      passes: [
        { name: 'p0', annotations: { Order: 1 }, state: {} },
        { name: '', state: {} },
      ],
    },
    { name: '1', passes: [] },
  ])
})

const filters = (minFilter, magFilter, mipmapFilter) => ({ minFilter, magFilter, mipmapFilter })
const addresses = (addressModeU, addressModeV, addressModeW) => ({ addressModeU, addressModeV, addressModeW })
const CLAMPED = addresses('clamp-to-edge', 'clamp-to-edge', 'clamp-to-edge')

test.each([
  [
    'sampler2D s = sampler_state { };',
    { ...filters('nearest', 'nearest', 'nearest'), ...addresses('repeat', 'repeat', 'repeat'), lodMaxClamp: 0 },
  ],
  [
    'sampler2D s = sampler_state { texture = (t); minfilter = linear; MipFilter = 2; AddressU = Mirror; AddressV = BORDER; BorderColor = 0xFF0000FF };',
    {
      texture: 't',
      ...filters('linear', 'nearest', 'linear'),
      ...addresses('mirror-repeat', 'border', 'repeat'),
      borderColor: [0, 0, 1, 1],
    },
  ],
  ['SamplerState s { };', { ...filters('linear', 'linear', 'linear'), ...CLAMPED }],
  [
    'SamplerState s { Filter = MIN_POINT_MAG_MIP_LINEAR; MaxLOD = 2; };',
    { ...filters('nearest', 'linear', 'linear'), ...CLAMPED, lodMaxClamp: 2 },
  ],
  [
    'SamplerState s { Filter = MIN_LINEAR_MAG_POINT_MIP_LINEAR; };',
    { ...filters('linear', 'nearest', 'linear'), ...CLAMPED },
  ],
  [
    'static const int N = 4; SamplerState s { Filter = ANISOTROPIC; MaxAnisotropy = N; };',
    { ...filters('linear', 'linear', 'linear'), ...CLAMPED, maxAnisotropy: 4 },
  ],
  [
    'SamplerComparisonState s { Filter = COMPARISON_MIN_MAG_LINEAR_MIP_POINT; ComparisonFunc = LESS_EQUAL; };',
    { ...filters('linear', 'linear', 'nearest'), ...CLAMPED, compare: 'less-equal' },
  ],
])('%s', (declaration, state) => {
  expect(resourcesOf(declaration)[0].samplerState).toStrictEqual(state)
})

const blending = (srcFactor, dstFactor, operation = 'add') => ({ srcFactor, dstFactor, operation })
const face = (compare, passOp) => ({ compare, failOp: 'keep', depthFailOp: 'keep', passOp })

test.each([
  ['ZWriteEnable = FALSE;', { depthStencil: { depthWriteEnabled: false, depthCompare: 'less-equal' } }],
  [
    'ZEnable = 0; CullMode = CW;',
    {
      depthStencil: { depthWriteEnabled: false, depthCompare: 'always' },
      primitive: { cullMode: 'front', frontFace: 'cw' },
    },
  ],
  ['SrcBlend = DestColor;', { targets: [{}] }],
  ['ColorWriteEnable = true;', { targets: [{ writeMask: 15 }, {}] }],
  ['ColorWriteEnable = RED | ALPHA;', { targets: [{ writeMask: 9 }, {}] }],
  [
    'AlphaBlendEnable = true; SrcBlend = One; DestBlend = InvSrcAlpha; SeparateAlphaBlendEnable = true; BlendOpAlpha = Max;',
    { targets: [{ blend: { color: blending('one', 'one-minus-src-alpha'), alpha: blending('one', 'one', 'max') } }] },
  ],
  [
    'StencilEnable = true; StencilFunc = Equal; StencilPass = Incr; StencilRef = 3; DepthBias = 0.5;',
    {
      depthStencil: {
        stencilFront: face('equal', 'increment-wrap'),
        stencilBack: face('equal', 'increment-wrap'),
        depthBias: 2 ** 23,
      },
      stencilReference: 3,
    },
  ],
  ['FillMode = Solid; AlphaRef = 0;', { other: { FillMode: 'Solid', AlphaRef: 0 } }],
])("Direct3D 9's %s", (states, expected) => {
  expect(stateOf(states)).toStrictEqual(expected)
})

test('a state object sets all its states, and NULL sets their defaults', () => {
  const objects = `BlendState Add { BlendEnable[1] = TRUE; DestBlend = ONE; AlphaToCoverageEnable = TRUE; };
    DepthStencilState Mark { DepthWriteMask = ZERO; StencilEnable = TRUE; BackFaceStencilPass = REPLACE; };
    RasterizerState Open { CullMode = NONE; DepthClipEnable = FALSE; DepthBias = 100; };`
  const set = 'SetBlendState(Add, float4(1, 0, 0, 1), -1); SetDepthStencilState(Mark, 7); RasterizerState = Open;'
  expect(stateOf(set, objects)).toStrictEqual({
    targets: [{}, { blend: { color: blending('one', 'one'), alpha: blending('one', 'zero') } }],
    blendConstant: [1, 0, 0, 1],
    alphaToCoverageEnabled: true,
    sampleMask: 0xffffffff,
    depthStencil: {
      depthWriteEnabled: false,
      depthCompare: 'less',
      stencilFront: face('always', 'keep'),
      stencilBack: face('always', 'replace'),
      depthBias: 100,
    },
    stencilReference: 7,
    primitive: { cullMode: 'none', frontFace: 'cw', unclippedDepth: true },
  })
  expect(stateOf('SetRasterizerState(Open); SetRasterizerState(NULL);', objects)).toStrictEqual({
    primitive: { cullMode: 'back', frontFace: 'cw' },
  })
})

test("a pass's arguments are no uniforms, and its function is still an entry point that has them", () => {
  const { entryPoints, techniques } = compileAll(
    `${SHADERS}
    PixelShader shaders[2] = { compile ps_2_0 PS(), compile ps_2_0 PS(3) };
    technique T { pass { PixelShader = (shaders[1]); } }`,
    { wgsl: true },
  )
  const { fragment, vertex } = techniques[0].passes[0]
  expect([vertex, fragment.reflection.resources]).toEqual([undefined, []])
  expect(fragment.wgsl).toContain('vec4f(3.0)')
  expect(entryPoints[1].reflection.resources[0].layout.members).toMatchObject([{ name: 'gain' }])
})

test.each([
  ['technique T { pass { CullMode = Cww; } }', "3 bad-state: 'CullMode' cannot be 'Cww'"],
  ['technique T { pass { SrcBlend = 40; } }', "3 bad-state: 'SrcBlend' cannot be 40"],
  [
    'technique T { pass { PixelShader = compile vs_3_0 PS(); } }',
    "3 bad-state: 'vs_3_0' is no profile of the fragment stage",
  ],
  [
    'technique T { pass { PixelShader = compile ps_3_0 Ps(); } }',
    "3 unknown-function: unknown function 'Ps'; did you mean 'PS'?",
  ],
  [
    'technique T { pass { PixelShader = compile ps_3_0 PS(1, 2); } }',
    "3 no-matching-overload: 'PS' takes one argument here",
  ],
  ['technique11 T { pass { SetBlendState(Missing); } }', "3 undeclared-name: undeclared name 'Missing'"],
  ['RasterizerState R { }; technique11 T { pass { SetBlendState(R); } }', "3 bad-state: 'R' is a RasterizerState"],
  ['technique T { } technique T { }', "3 redefinition: the technique 'T' is already defined"],
  ['technique T { pass { PixelShader = asm { ps_1_1 }; } }', '3 unsupported: shader assembly is not supported'],
  ['bool tests; technique T { pass { ZEnable = (tests); } }', "3 unsupported: 'ZEnable' must be a constant"],
  ['technique T { pass { AlphaTestEnable = true; } }', "3 ignored-state: no target has the state 'AlphaTestEnable'"],
  [
    'SamplerState s { AdressU = Wrap; };',
    "3 ignored-state: no target has the state 'AdressU'; did you mean 'AddressU'?",
  ],
  ['float a < float UIMin = Nothing; >;', "3 ignored-state: the annotation 'UIMin' is left out"],
  [
    'float4 Lit(float3 n : NORMAL) : COLOR { return n.x; }\ntechnique T { pass { VertexShader = compile vs_3_0 VS(); PixelShader = compile ps_3_0 Lit(); } }',
    "3 unmatched-varying: the fragment shader 'Lit' reads NORMAL, which the vertex shader 'VS' does not write",
  ],
])('%s', (text, message) => {
  expect(said(text)).toContain(message)
})

test('a technique that cannot be built keeps no entry point from being compiled by name', () => {
  const source = `${SHADERS} technique T { pass { PixelShader = asm { ps_1_1 }; } }`
  expect(compileAll(source, { entryPoint: 'VS' })).toMatchObject({ entryPoints: [{ name: 'VS' }], techniques: [] })
})

test.each([
  ['vs_3_0', {}, ['Position']],
  ['vs_4_0', {}, ['Position']],
  ['vs_3_0', { dx9: false }, []],
])('with the profile %s, and %o, POSITION is the builtin %o', (profile, options, expected) => {
  const source = `float4 VS() : POSITION { return 0; } technique T { pass { VertexShader = compile ${profile} VS(); } }`
  const { builtins } = compileAll(source, options).techniques[0].passes[0].vertex.reflection
  expect(builtins.map(({ builtin }) => builtin)).toEqual(expected)
})
