import { expect, test } from 'vitest'
import { RecentSources } from './scanned-sources.ts'

const file = (length) => ({ source: ' '.repeat(length), tokenCount: 1 })

test('drops the file that was used longest ago, and keeps none that is too large', () => {
  const sources = new RecentSources(50_000)
  const kept = () => ['a', 'b', 'c', 'huge'].filter((name) => sources.get(name) !== undefined)
  for (const name of ['a', 'a', 'a', 'b']) sources.set(name, file(10_000))
  sources.get('a')
  sources.set('c', file(10_000))
  sources.set('huge', file(30_000))
  expect(kept()).toEqual(['a', 'c'])
})
