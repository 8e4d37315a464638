// Next.js is large, and would be installed with every copy that is made from a git URL. So it is no dependency.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { BROKEN, Project, size, sized } from '../plugin/project.ts'
import { env, install, INSTALL_TIMEOUT, packInto } from './npm.ts'

const NEXT = ['next@16.5.3', 'react@19', 'react-dom@19']

const APP = {
  'next.config.js': `
    const use = { loader: 'unplugin-hlsl/loader', options: { wgsl: true } }
    export default {
      turbopack: {
        rules: { '*.{hlsl,fx}': { loaders: [use], as: '*.js' } },
        resolveAlias: { '@lib/*': './lib/*' },
      },
      webpack(config) {
        config.module.rules.push({ test: /\\.(hlsl|fx)$/, use })
        config.resolve.alias['@lib'] = import.meta.dirname + '/lib'
        return config
      },
    }`,
  'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>',
  'app/page.js': `
    'use client'
    import a from './a.hlsl'
    import open from './open.hlsl?define=SIZE=7'
    const sizes = [a, open].map((shader) => shader.reflection.workgroupSize[0])
    export default () => <p>{\`sizes \${sizes} \${typeof a.wgsl}\`}</p>`,
  'app/a.hlsl': sized('#include "@lib/size.hlsli"'),
  'app/open.hlsl': sized(''),
}

test('the loader works in Next.js, under Turbopack and webpack', { timeout: INSTALL_TIMEOUT }, () => {
  const project = new Project(APP)
  install(project.root, join(project.parent, packInto(project.parent).filename), ...NEXT)
  const build = (bundler: string) =>
    spawnSync(process.execPath, ['node_modules/next/dist/bin/next', 'build', bundler], {
      cwd: project.root,
      env: { ...env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
      encoding: 'utf8',
    })

  for (const bundler of ['--turbopack', '--webpack']) {
    // The second build has the cache of the first.
    for (const value of [2, 3]) {
      project.write({ 'lib/size.hlsli': size(value) })
      const { status, stdout, stderr } = build(bundler)
      expect(status, stdout + stderr).toBe(0)
      expect(project.read('.next/server/app/index.html')).toContain(`sizes ${value},7 string`)
    }
  }
  project.write({ 'lib/size.hlsli': BROKEN })
  expect(build('--turbopack').stderr).toContain('size.hlsli:2:28: error')
})
