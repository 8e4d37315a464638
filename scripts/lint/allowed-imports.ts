/**
 * What each folder of `packages` may import, besides its own files. A row covers its subfolders, unless they have rows
 * of their own. It may name only rows above it, so no folder can be part of a circle.
 */
export interface Rights {
  /** Folders and files of the same package, by their rows. */
  readonly folders: readonly string[]
  /** Packages, by name, with their subpaths. `node:` stands for all of Node's modules. */
  readonly packages?: readonly string[]
  /** Packages from which only types may come, so that none of their code is shipped. */
  readonly types?: readonly string[]
}

const BASICS = ['core/api', 'core/diagnostics', 'core/lists.ts', 'core/rounding.ts']
const BELOW_BUILTINS = [...BASICS, 'core/ir', 'core/hlsl/dialect.ts', 'core/hlsl/types', 'core/hlsl/emit']
const HLSL = [...BELOW_BUILTINS, 'core/hlsl/builtins']
const FRONT = ['1-preprocess', '2-parse', '3-check', '4-interface', '5-lower'].map((step) => `core/front/${step}`)
const BACK = ['core/back/spirv', 'core/back/text', 'core/back/wgsl', 'core/back/glsl']
const STEPS = [...HLSL, ...FRONT, 'core/passes', ...BACK]

const CORE = '@unplugin-hlsl/core'
const BUNDLERS = ['vite', 'rollup', 'rolldown', 'esbuild', 'webpack', '@rspack/core']
const ON_THE_HOST = ['node:', CORE, '@unplugin-hlsl/host']
const IN_THREE = { packages: ['@unplugin-hlsl/runtime', 'three'], types: [CORE] }

export const ALLOWED_IMPORTS: Record<string, Rights> = {
  'package.json': { folders: [] },

  'core/lists.ts': { folders: [] },
  'core/rounding.ts': { folders: [] },
  'core/api': { folders: [] },
  'core/diagnostics': { folders: ['core/api', 'core/lists.ts'] },
  'core/validate-options.ts': { folders: BASICS },
  'core/ir': { folders: BASICS },

  'core/hlsl/dialect.ts': { folders: BASICS },
  'core/hlsl/types': { folders: BASICS },
  'core/hlsl/emit': { folders: [...BASICS, 'core/ir', 'core/hlsl/types'] },
  'core/hlsl/builtins': { folders: BELOW_BUILTINS },

  'core/front/1-preprocess': { folders: HLSL },
  'core/front/2-parse': { folders: [...HLSL, 'core/front/1-preprocess'] },
  'core/front/3-check': { folders: [...HLSL, 'core/front/2-parse'] },
  'core/front/4-interface': { folders: [...HLSL, 'core/front/3-check'] },
  'core/front/5-lower': { folders: [...HLSL, 'core/front/3-check', 'core/front/4-interface'] },

  'core/passes': { folders: [...BASICS, 'core/ir'] },
  'core/back/spirv': { folders: [...BASICS, 'core/ir', 'core/passes'] },
  'core/back/text': { folders: [...BASICS, 'core/ir', 'core/passes'] },
  'core/back/wgsl': { folders: [...BASICS, 'core/ir', 'core/passes', 'core/back/text'] },
  'core/back/glsl': { folders: [...BASICS, 'core/ir', 'core/passes', 'core/back/text'] },

  'core/pipeline.ts': { folders: STEPS },
  'core/assumed-stages.ts': { folders: [...STEPS, 'core/pipeline.ts'] },
  'core/programs': { folders: [...STEPS, 'core/pipeline.ts', 'core/assumed-stages.ts'] },
  'core/compiler.ts': {
    folders: [...STEPS, 'core/programs', 'core/validate-options.ts', 'core/pipeline.ts', 'core/assumed-stages.ts'],
  },
  'core/analysis': { folders: [...STEPS, 'core/programs'] },
  'core/inspect': { folders: [...STEPS, 'core/validate-options.ts', 'core/pipeline.ts', 'core/assumed-stages.ts'] },
  'core/inspect.ts': { folders: ['core/inspect'] },

  'host/files': { folders: [], packages: ['node:', CORE, '@exodus/bytes', 'resolve.exports'] },
  'host/cache': { folders: ['host/files'], packages: ['node:', CORE] },
  'host/text': { folders: [], types: [CORE] },
  'host/module': {
    folders: ['host/files', 'host/cache', 'host/text'],
    packages: ['node:', CORE, 'picomatch', 'get-tsconfig'],
  },
  // These import their own package by name, so that the built files share one copy of it.
  'host/register-hooks.ts': { folders: [], packages: ON_THE_HOST },
  'host/register.ts': { folders: ['host/register-hooks.ts'], packages: ON_THE_HOST },
  'host/jest.ts': { folders: [], packages: ON_THE_HOST },
  'host/node.ts': { folders: ['host/files'], packages: [CORE] },
  'host/index.ts': { folders: ['host/files', 'host/cache', 'host/text', 'host/module'] },

  cli: { folders: ['package.json'], packages: ON_THE_HOST },
  'language-server': {
    folders: ['package.json'],
    packages: [...ON_THE_HOST, 'vscode-languageserver', 'vscode-languageserver-textdocument'],
  },
  unplugin: { folders: [], packages: [...ON_THE_HOST, 'unplugin'], types: BUNDLERS },
  'vite-plugin': {
    folders: [],
    packages: [...ON_THE_HOST, '@unplugin-hlsl/unplugin', 'vite', 'vitefu'],
    types: BUNDLERS,
  },
  'webpack-loader': { folders: [], packages: ON_THE_HOST, types: BUNDLERS },
  'index.ts': { folders: [], packages: ['@unplugin-hlsl/unplugin', '@unplugin-hlsl/vite-plugin'], types: ON_THE_HOST },

  // It runs in the app, so of the compiler's code it takes only what makes its 16-bit floats equal the compiler's.
  runtime: { folders: [], packages: [`${CORE}/rounding`], types: [CORE] },
  pixi: { folders: [], packages: ['@unplugin-hlsl/runtime', 'pixi.js'], types: [CORE] },
  'three/shared': { folders: [], ...IN_THREE },
  'three/webgl': { folders: ['three/shared'], ...IN_THREE },
  'three/webgpu': { folders: ['three/shared'], ...IN_THREE },
  'three/index.ts': { folders: ['three/shared', 'three/webgl'] },
}
