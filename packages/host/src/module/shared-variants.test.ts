import { compile } from '@unplugin-hlsl/core'
import { expect, test } from 'vitest'
import { SharedVariants } from './shared-variants.ts'

const SOURCE = `#define JOIN(a, b) a##b
#ifdef SHADOWS
#define X JOIN(QUAL, ITY)
#else
#define X 1
#endif
static const int WIDE = 1;
[numthreads(X, SCALE(1), 1)] void main() {}`

test('a variant is compiled again only if it differs in a macro that the shader asks about', () => {
  const shared = new SharedVariants(['SHADOWS', 'QUALITY', 'UNUSED', 'SCALE(n)'])
  let compiles = 0
  const sizeOf = (given) => {
    const defines = { 'SCALE(n)': 'n', ...given }
    return shared.resultFor(defines, (watchedMacros) => {
      compiles++
      return compile(SOURCE, { defines, watchedMacros }).reflection.workgroupSize.join()
    })
  }
  expect([2, 3].map((QUALITY) => sizeOf({ QUALITY, UNUSED: QUALITY }))).toEqual(['1,1,1', '1,1,1'])
  expect(compiles).toBe(1)
  expect([2, 3, 2].map((QUALITY, UNUSED) => sizeOf({ SHADOWS: true, QUALITY, UNUSED }))).toEqual([
    '2,1,1',
    '3,1,1',
    '2,1,1',
  ])
  expect(compiles).toBe(3)
  expect(sizeOf({ 'SCALE(n)': 'n * 4' })).toBe('1,4,1')
})

test('a word of the code counts as asked about where no macro has its name', () => {
  const watchedMacros = new Map([
    ['WIDE', false],
    ['UNUSED', false],
  ])
  compile(SOURCE, { defines: { 'SCALE(n)': 'n' }, watchedMacros })
  expect(Object.fromEntries(watchedMacros)).toEqual({ WIDE: true, UNUSED: false })
})
