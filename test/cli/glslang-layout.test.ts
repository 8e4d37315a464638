import { expect, test } from 'vitest'
import { assemblyText } from '../../packages/core/src/inspect.ts'
import { runGlslang } from '../support/glslang.ts'
import { describeWith } from '../support/programs.ts'
import { seededRandom } from '../support/random.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { dispatch } from '../support/vulkan.ts'
import { dispatch as dispatchWgsl } from '../support/webgpu.ts'
import { hlslc, inFreshFolder, reflect, succeed, wordsOf } from './hlslc.ts'

inFreshFolder()

const SEEDS = Number(process.env.LAYOUT_SEEDS ?? 48)
const SCALARS = ['float', 'float', 'float', 'int', 'uint', 'bool', 'half', 'double']

/** Each declares a buffer of the members, and says how to name one of them. */
const BUFFERS = [
  (members) => [`cbuffer Data { ${members} };`, ''],
  (members) => [`tbuffer Data { ${members} };`, ''],
  (members) => [members, ''],
  (members) => [`[[vk::push_constant]] cbuffer Data { ${members} };`, ''],
  (members) => [`struct Item { ${members} }; ConstantBuffer<Item> data;`, 'data.'],
  (members) => [`struct Item { ${members} }; StructuredBuffer<Item> data;`, 'data[1].'],
]

/** Every member has a name of its own. */
function randomShader(seed) {
  const random = seededRandom(seed)
  const structs = []
  let count = 0
  const type = (depth) => {
    const kind = random(depth < 2 ? 8 : 7)
    if (kind < 5) return SCALARS[random(SCALARS.length)] + ['', 2, 3, 4][random(4)]
    const matrix = `${random(5) ? 'float' : 'double'}${2 + random(3)}x${2 + random(3)}`
    if (kind < 7) return `${['', '', 'row_major '][random(3)]}${matrix}`
    const body = members(depth + 1)
    return `${random(4) ? '' : 'row_major '}S${structs.push(`struct S${structs.length + 1} { ${body} };`)}`
  }
  const member = (depth) => `${type(depth)} m${count++}${random(6) ? '' : `[${1 + random(3)}]`};`
  const members = (depth) => Array.from({ length: 1 + random(5) }, () => member(depth)).join(' ')
  const [buffer, prefix] = BUFFERS[seed % BUFFERS.length](`${members(0)} float last;`)
  const pragma = () => ['', '', '#pragma pack_matrix(row_major)', '#pragma pack_matrix(column_major)'][random(4)]
  return `${pragma()}\n${structs.join('\n')}\n${pragma()}\n${buffer}\nfloat4 main() : SV_Target { return ${prefix}last; }`
}

/** By each member's name: its offset, matrix stride and array stride. */
function layoutIn(spirv) {
  const text = assemblyText(spirv)
  const number = (start) => new RegExp(`${start} (\\d+)`).exec(text)?.[1]
  const layout = { stride: number(`OpDecorate ${/(%\w+) = OpTypeRuntimeArray/.exec(text)?.[1]} ArrayStride`) }
  for (const [, struct, index, name] of text.matchAll(/OpMemberName (%\w+) (\d+) "(m\d+|last)"/g)) {
    const offset = number(`OpMemberDecorate ${struct} ${index} Offset`)
    if (offset === undefined) continue
    const type = new RegExp(`${struct} = OpTypeStruct (.*)`).exec(text)[1].split(' ')[index]
    const matrixStride = number(`OpMemberDecorate ${struct} ${index} MatrixStride`)
    const isRowMajor = text.includes(`OpMemberDecorate ${struct} ${index} RowMajor`)
    layout[name] = [offset, matrixStride, isRowMajor, number(`OpDecorate ${type} ArrayStride`)].join()
  }
  return layout
}

function isValid(spirv) {
  try {
    validateSpirv(spirv)
    return true
  } catch {
    return false
  }
}

describeWith(['glslangValidator', 'spirv-val'], 'the offsets and strides of -D', () => {
  test("are glslang's wherever its module is valid, and otherwise come with a warning", async () => {
    let validCount = 0
    for (let seed = 0; seed < SEEDS; seed++) {
      const source = randomShader(seed)
      const flags = '-D -S frag -e main -Od'
      const theirs = runGlslang(source, flags.split(' ')).spirv
      const { status, errors } = await hlslc(`${flags} -o out.spv -`, source)
      expect(status, errors).toBe(0)
      validateSpirv(wordsOf('out.spv'))
      const hasWarned = errors.includes('glslang puts it at')
      if (isValid(theirs)) validCount++
      else if (hasWarned) continue
      expect({ hasWarned, ...layoutIn(wordsOf('out.spv')) }, source).toEqual({ hasWarned: false, ...layoutIn(theirs) })
    }
    expect(validCount).toBeGreaterThan(SEEDS / 2)
  })
})

const offsetsOf = async (declarations) => {
  const { resources, pushConstants } = await reflect('-D -', `${declarations} float main() : SV_Target { return b; }`)
  return (pushConstants ?? resources[0]).layout.members.map(({ offset }) => offset)
}

test.each([
  ['cbuffer Data { float3x3 a; float b; };', [0, 44]],
  ['cbuffer Data { float3x3 a : packoffset(c0); float b : packoffset(c2.w); };', [0, 44]],
  ['cbuffer Data { float a[2]; float b; };', [0, 32]],
  ['[[vk::push_constant]] cbuffer Data { float b; float2 a; };', [0, 8]],
  ['struct Empty {}; cbuffer Data { float a; Empty e; float b; };', [0, 16, 16]],
  ['struct Data { float a; float2 c; }; [[vk::push_constant]] Data data; static float b = data.a;', [0, 4]],
  ['float b; float3 a;', [0, 16]],
  ['float b; float a : register(c2);', [0, 32]],
])('%s', async (declarations, offsets) => {
  expect(await offsetsOf(declarations)).toEqual(offsets)
})

test('the row_major that glslang loses in a ConstantBuffer gets a warning', async () => {
  const source =
    'struct Item { row_major float2x3 m; }; ConstantBuffer<Item> data; float main() : SV_Target { return data.m[0].x; }'
  expect((await hlslc('-D -', source)).errors).toContain("the matrix order of 'm' is ignored")
})

describeWith(['lavapipe', 'dawn'], 'a shader reads the bytes of that layout', () => {
  test('past a padded element, and in the last column of a matrix', async () => {
    const source = `
      struct Item { float a; float3 b; float2 c; float2x2 d; };
      StructuredBuffer<Item> items : register(t0);
      cbuffer Data : register(b1) { float3x3 turn; float after; };
      RWStructuredBuffer<float4> result : register(u2);
      [numthreads(1, 1, 1)] void main() { result[0] = float4(items[1].b.x, items[1].d[1][1], turn[2][2], after); }`
    const reflection = await reflect('-D -o out.spv -', source)
    const counting = Float32Array.from({ length: 32 }, (_, i) => i)
    const input = { buffers: { items: counting, Data: counting, result: 16 } }
    const wgsl = await succeed('-D --wgsl -', source)
    const onWebgpu = await dispatchWgsl(wgsl, await reflect('-D --wgsl -o /dev/null -', source), input)
    for (const { result } of [dispatch(wordsOf('out.spv'), reflection, input), onWebgpu]) {
      expect([...new Float32Array(result.buffer)]).toEqual([17, 25, 10, 11])
    }
  })
})
