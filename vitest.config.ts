import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['packages/*/src/**/*.test.ts', 'test/**/*.test.ts'],
    // Many tests start a bundler, a browser or a software GPU, on a machine that runs other tests too.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
