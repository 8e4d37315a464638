import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { testProgram } from './program.ts'

const SOURCE = `
  StructuredBuffer<float> near;
  struct Source {
    int kind; StructuredBuffer<float> first; ByteAddressBuffer second;
    bool isFirst() { return kind == 1; }
    float at(uint i) { if (isFirst()) return first[i]; return asfloat(second.Load(i)); }
    float switched(uint i) { switch (kind) { case 1: return first[i]; default: return asfloat(second.Load(i)); } }
  };
  Source sourceOf(int kind) { Source made; made.kind = kind; if (kind == 1) made.first = near; return made; }`

testProgram('a resource may be unassigned in a branch that constants rule out', {
  before: SOURCE,
  body: 'Source source = sourceOf(1); for (int i = 0; i < n(2); i++) put(source.at(i + 3)); put(source.switched(7));',
  counting: ['near'],
  values: [3, 4, 7],
})

test('in a branch that may be taken, it is an error', () => {
  const source = `${SOURCE} float4 main(int kind : KIND) : SV_Target { return sourceOf(kind).at(0); }`
  expect(() => compile(source)).toThrow(/never assigned/)
})

test.each([
  ['[[vk::builtin("PointSize")]]', {}],
  ['[[vk::builtin("PointSize")]]', { hlslVersion: 2016 }],
  ['', { dx9: true }],
])('a pixel shader may declare the point size, and not read it: %s %j', (attribute, options) => {
  const shader = (value) => `
    struct Sprite { float4 position : SV_Position; ${attribute} float size : PSIZE; float4 tint : COLOR0; };
    Sprite grown(Sprite sprite) { sprite.size *= 2; return sprite; }
    float4 main(Sprite sprite) : SV_Target {
      return ${value};
    }`
  const { reflection } = compile(shader('grown(sprite).tint'), { ...options, wgsl: true, glsl: true })
  expect(reflection.inputs.map(({ name, location }) => [name, location])).toEqual([['tint', 0]])
  expect(() => compile(shader('grown(sprite).size'), options)).toThrow(/cannot read the point size 'size'/)
})
