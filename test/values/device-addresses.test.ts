import { describe, expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { disassemble } from '../../packages/core/src/inspect.ts'
import { withAddressedMemory } from '../support/device-address.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { dispatch } from '../support/vulkan.ts'

const WORDS = 64

function shader(before, body, threads = 1) {
  return `
    struct Pushed { uint64_t base; }; [[vk::push_constant]] Pushed pushed;
    ${before}
    [numthreads(${threads}, 1, 1)] void main(uint id : SV_GroupIndex) { uint64_t base = pushed.base; ${body} }`
}

describeWith(['spirv-val', 'lavapipe'], 'memory at a device address', () => {
  describe.each([true, false])('with optimize: %s', (optimize) => {
    /** Each word starts as its own index, or as `prepare` leaves it. Gives the words that the shader changed. */
    function changes({ before = '', body, threads = 1, options = {}, prepare = (_words, _address) => {} }) {
      const { spirv, reflection } = compile(shader(before, body, threads), { ...options, optimize })
      validateSpirv(spirv, options)
      expect(reflection.vulkan.features).toContain('bufferDeviceAddress')
      return withAddressedMemory(WORDS * 4, (address, bytes) => {
        const words = new Uint32Array(bytes.buffer)
        words.set(words.map((_, i) => i))
        prepare(words, address)
        const first = words.slice()
        dispatch(spirv, reflection, { pushConstants: BigUint64Array.of(address) })
        return Object.fromEntries([...words.entries()].filter(([i, word]) => word !== first[i]))
      })
    }

    test('raw loads and stores take scalars, vectors and bools', () => {
      const body = `
        vk::RawBufferStore(base, vk::RawBufferLoad(base + 20) + 100);
        vk::RawBufferStore<uint2>(base + 8, vk::RawBufferLoad<uint3>(base + 36).zx, 8);
        vk::RawBufferStore<bool>(base + 16, vk::RawBufferLoad<bool>(base + 28));
        vk::RawBufferStore(base + 24, vk::RawBufferLoad<uint64_t>(base + 48, 8) >> 32);`
      expect(changes({ body })).toEqual({ 0: 105, 2: 11, 3: 9, 4: 1, 6: 13, 7: 0 })
    })

    test('each template argument of one intrinsic gives its own type', () => {
      const body = `
        vk::RawBufferStore<float>(base, 1); vk::RawBufferStore<uint>(base + 8, 1);
        vk::RawBufferStore<uint>(base + 12, vk::RawBufferLoad<float>(base) + vk::RawBufferLoad<uint>(base + 40));`
      expect(changes({ body })).toEqual({ 0: 0x3f800000, 2: 1, 3: 11 })
    })

    test.each([
      ['vulkan', 12, 9],
      ['scalar', 8, 6],
    ])('a struct has the layout of a structured buffer, in %s', (layout, last, cell) => {
      const before = 'struct Item { uint a; uint3 b[1]; row_major uint2x2 m; uint last; };'
      const body = `
        Item item = vk::RawBufferLoad<Item>(base);
        vk::RawBufferStore(base + 200, uint2(item.last, layout ? item.m[1][0] : item.m[0][1]));`
      const options = { layout, defines: { layout: layout === 'scalar' } }
      expect(changes({ before, body, options })).toEqual({ 50: last, 51: cell })
    })

    test('a matrix follows the packing of its argument', () => {
      const body = `
        vk::RawBufferStore(base + 200, asuint(vk::RawBufferLoad<float2x2>(base + 16)[0][1]));
        vk::RawBufferStore(base + 204, asuint(vk::RawBufferLoad<row_major float2x2>(base + 16)[0][1]));`
      const prepare = (words) => words.set([0x40000004, 0x40000005, 0x40000006, 0x40000007], 4)
      expect(changes({ body, prepare })).toEqual({ 50: 0x40000006, 51: 0x40000005 })
    })

    test('a loaded value is a copy', () => {
      const before = 'struct Cell { uint n; uint bump() { return ++n; } };'
      const body = 'vk::RawBufferStore(base, vk::RawBufferLoad<Cell>(base + 20).bump());'
      expect(changes({ before, body })).toEqual({ 0: 6 })
    })

    test('pointers make a linked list', () => {
      const before = `
        typedef struct Link Node; typedef vk::BufferPointer<Node, 16> NodePointer;
        struct Link { uint value; NodePointer next; };`
      const body = `
        uint sum = 0;
        for (NodePointer at = NodePointer(base); (uint64_t)at != base + 128; at = at.Get().next) at.Get().value = sum += at.Get().value;
        vk::RawBufferStore(base + 200, sizeof(Link));`
      function prepare(words, address) {
        const addresses = new BigUint64Array(words.buffer)
        addresses[1] = address + 96n
        addresses[13] = address + 32n
        // Lavapipe loads for lanes that have left the loop too, so the list cannot end with a null pointer.
        addresses[5] = address + 128n
        addresses[17] = address + 128n
      }
      expect(changes({ before, body, prepare })).toEqual({ 8: 32, 50: 16 })
    })

    test('two pointers may alias', () => {
      const body = `
        [[vk::aliased_pointer]] vk::BufferPointer<uint> a = vk::BufferPointer<uint>(base + 4);
        vk::BufferPointer<uint> b = vk::BufferPointer<uint>(base + 4 * vk::RawBufferLoad(base + 4));
        uint was = b.Get(); a.Get() = 40; vk::RawBufferStore(base, was + b.Get());`
      expect(changes({ body })).toEqual({ 0: 41, 1: 40 })
    })

    test('atomic operations reach the memory itself, through methods and parameters', () => {
      const before = `
        struct Tally { uint count; uint each[4]; void add() { InterlockedAdd(count, 2); } };
        void raise(inout uint most, uint to) { InterlockedMax(most, to); }`
      const body = `
        vk::BufferPointer<Tally> tally = vk::BufferPointer<Tally>(base);
        tally.Get().add(); raise(tally.Get().each[id % 2], id * 10);`
      expect(changes({ before, body, threads: 8 })).toEqual({ 0: 16, 1: 60, 2: 70 })
    })

    test('casts keep the address, and templates see through a pointer', () => {
      const before = `
        struct Base { uint a; }; struct Derived : Base { uint b; }; struct Open { uint items[1]; };
        template <typename T, int A> T read(vk::BufferPointer<T, A> from) { return from.Get(); }`
      const body = `
        vk::BufferPointer<Derived, 8> whole = vk::BufferPointer<Derived, 8>(base + 8);
        vk::static_pointer_cast<Base, 4>(whole).Get().a = read(vk::reinterpret_pointer_cast<uint2>(whole)).y * 7;
        vk::reinterpret_pointer_cast<Open>(whole).Get().items[5] = 99;`
      expect(changes({ before, body })).toEqual({ 2: 21, 7: 99 })
    })
  })
})

test('an access has the alignment that its offset leaves', () => {
  const before = 'struct S { float4 a; float2 b; float c; float d; };'
  const body = 'vk::BufferPointer<S, 32> p = vk::BufferPointer<S, 32>(base); p.Get() = (S)id;'
  const listing = disassemble(compile(shader(before, body)).spirv)
  expect([...listing.matchAll(/Aligned +(\d+)/g)].map(([, bytes]) => Number(bytes))).toEqual([32, 16, 8, 4])
})

test('a pointer in a buffer is reflected as its address', () => {
  const source = 'cbuffer C { float pad; vk::BufferPointer<float> p; }; float4 main() : SV_Target { return p.Get(); }'
  const [, pointer] = compile(source).reflection.resources[0].layout.members
  expect(pointer).toMatchObject({ type: 'uint64_t', offset: 8, size: 8 })
})

test.each([
  ['vk::BufferPointer<int> p = base;', /without a cast/],
  ['vk::BufferPointer<int>(base) + 4;', /cast a pointer to 'uint64_t'/],
  ['vk::RawBufferLoad(base, 3);', /power of two/],
  ['vk::RawBufferLoad(base, id);', /must be a constant/],
  ['vk::RawBufferLoad(base) = 1;', /cannot be assigned/],
  ['vk::RawBufferLoad<Texture2D>(base);', /holds plain data/],
  ['vk::static_pointer_cast<float>(vk::BufferPointer<int>(base));', /reinterpret_pointer_cast/],
  ['vk::reinterpret_pointer_cast<int, 16>(vk::BufferPointer<int, 4>(base));', /cannot raise the alignment/],
])('%s is refused', (body, message) => {
  expect(() => compile(shader('', body))).toThrow(message)
})

test.each(['wgsl', 'glsl'])('%s has no device addresses', (target) => {
  const source = 'float4 main() : SV_Target {\n  return vk::RawBufferLoad<float4>(64);\n}'
  expect(() => compile(source, { [target]: true })).toThrow(
    expect.objectContaining({ diagnostics: [expect.objectContaining({ code: `${target}-unsupported`, line: 2 })] }),
  )
})

test('__has_feature tells of pointers', () => {
  const source = `
    #if !__has_feature(hlsl_vk_buffer_pointer) || __has_feature(other)
    #error wrong
    #endif
    [numthreads(__has_feature(hlsl_vk_buffer_pointer) + 1, 1, 1)] void main() {}`
  expect(compile(source).reflection.workgroupSize).toEqual([2, 1, 1])
})
