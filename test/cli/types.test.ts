import { spawnSync } from 'node:child_process'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { BROKEN, load, MESH, Project, REPOSITORY, sized } from '../plugin/project.ts'

const HLSLC = join(REPOSITORY, 'dist/hlslc.js')
const TSC = load.resolve('typescript/lib/tsc.js')
const VITE = join(dirname(load.resolve('vite/package.json')), 'bin/vite.js')

function run(project, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: project.root, encoding: 'utf8' })
  return { status, printed: stdout + stderr }
}

const TSCONFIG = JSON.stringify({
  compilerOptions: {
    strict: true,
    noEmit: true,
    lib: ['es2022'],
    types: [],
    module: 'preserve',
    allowArbitraryExtensions: true,
  },
  include: ['src'],
})

test('tsc and vite build pass on a fresh clone, and the build leaves the types as they are', () => {
  const project = new Project({
    'tsconfig.json': TSCONFIG,
    'vite.config.mjs': `import hlsl from 'unplugin-hlsl/vite'
      export default { plugins: [hlsl({ dts: true, wgsl: true, spirv: false, includeDirs: ['lib'], defines: { DEPTH: 2 } })] }`,
    'index.html': '<script type="module" src="/src/main.ts"></script>',
    'lib/size.hlsli': '#ifndef SIZE\n#error give a size\n#endif\n#if DEPTH != 2\n#error give a depth\n#endif\n',
    'src/mesh.hlsl': MESH,
    'src/fill.hlsl': sized(),
    'src/main.ts': `
      import { PSMain } from './mesh.hlsl'
      import wide from './fill.hlsl?define=SIZE=64'
      export const facts: ['tint', 64, string] = [PSMain.reflection.resources[0].layout.members[0].name, wide.reflection.workgroupSize[0], wide.wgsl]
      // @ts-expect-error: there is no SPIR-V
      wide.length`,
  }).link()
  expect(run(project, HLSLC, '--dts', '--wgsl', '--no-spirv', '-Ilib', '-DDEPTH=2')).toEqual({ status: 0, printed: '' })
  expect(run(project, TSC)).toEqual({ status: 0, printed: '' })
  const types = () => spawnSync('sh', ['-c', 'tail -n +1 src/*.ts'], { cwd: project.root, encoding: 'utf8' }).stdout
  const before = types()
  expect(run(project, VITE, 'build')).toMatchObject({ status: 0 })
  expect(types()).toBe(before)
})

test('an imported shader that does not compile fails it, and so does finding none', () => {
  const project = new Project({
    'tsconfig.json': TSCONFIG,
    'src/main.ts': "import './a.hlsl'",
    'src/a.hlsl': sized(BROKEN),
    'docs/notes.txt': '',
  })
  expect(run(project, HLSLC, '--dts')).toEqual({ status: 2, printed: expect.stringMatching(/^src\/a\.hlsl:2:.*oops/) })
  expect(run(project, HLSLC, '--dts', 'docs')).toEqual({ status: 1, printed: expect.stringContaining('no shader') })
})
