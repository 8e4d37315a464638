import { symlinkSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { load, Project, size, sized } from './project.ts'

const SECRET = 'static const float hidden_value = oops;\n'

/** Gives all that a browser could learn from a request: the answer, and the errors that are sent to its overlay. */
async function serve(vite: string, fs: object = {}) {
  const project = new Project({
    'main.js': "import '../outside/imported.hlsl'",
    'computed.hlsl': sized('#include HEADER'),
    'literal.hlsl': sized('#include "../outside/size.hlsli"'),
    'pixel.hlsl': 'float4 main() : SV_Target { return 1; }',
    'reads-denied.hlsl': sized('#include ".env"'),
    'private.hlsl': sized(size(1)),
    'size.hlsli': size(4),
    '.env': SECRET,
    '../outside/sound.hlsl': sized(size(2)),
    '../outside/imported.hlsl': sized(size(5)),
    '../outside/broken.hlsl': SECRET,
    '../outside/size.hlsli': size(3),
  })
  symlinkSync(project.path('../outside'), project.path('linked'), 'junction')
  const server = await load(vite).createServer({
    root: project.root,
    configFile: false,
    logLevel: 'silent',
    plugins: [load('unplugin-hlsl/vite')()],
    server: { host: '127.0.0.1', port: 0, fs: { allow: [project.root], deny: ['.env', 'private.*'], ...fs } },
  })
  onTestFinished(() => server.close())
  await server.listen()
  const send = vi.spyOn(server.environments.client.hot, 'send')
  async function request(path: string) {
    const response = await fetch(
      new URL(path.replace('OUTSIDE', project.path('../outside')), server.resolvedUrls.local[0]),
    )
    return `${response.status} ${await response.text()} ${JSON.stringify(send.mock.calls.splice(0))}`
  }
  return { server, project, request }
}

describe.each(['vite', 'vite7'])("%s's dev server", (vite) => {
  test('gives nothing of a file that server.fs forbids', async () => {
    const { request } = await serve(vite)
    const paths = [
      '/@fsOUTSIDE/sound.hlsl?import',
      '/@fsOUTSIDE/sound.hlsl?import&entry=main',
      '/@fsOUTSIDE/broken.hlsl?import',
      '/@fsOUTSIDE/broken.hlsl?import&inline',
      '/linked/sound.hlsl?import',
      '/private.hlsl?import',
      '/reads-denied.hlsl?import',
      '/computed.hlsl?import&define=HEADER="../outside/size.hlsli"',
      '/computed.hlsl?import&define=HEADER="OUTSIDE/broken.hlsl"',
      '/computed.hlsl?import&define=HEADER="linked/broken.hlsl"',
      '/computed.hlsl?import&define%3DHEADER="../OUTside/BROKEN.hlsl"',
      '/computed.hlsl?import&define=HEADER=".env"',
      '/computed.hlsl?import&vary=HEADER="size.hlsli","../outside/broken.hlsl"',
      '/literal.hlsl?import&define=X=1%0A%23include%20"../outside/broken.hlsl"',
      '/pixel.hlsl?import&vertex=../outside/broken.hlsl',
    ]
    for (const path of paths) expect(await request(path), path).not.toMatch(/hidden_value|oops|workgroupSize":\[[^3]/)
    expect(await request(paths[0])).toMatch(/^403/)
    expect(await request(paths[7])).toMatch(/^500.*server\.fs\.allow/s)
  })

  test('serves what a served file names, and what a query names within the rules', async () => {
    const { request } = await serve(vite)
    expect(await request('/literal.hlsl?import&define=X')).toContain('"workgroupSize":[3,')
    expect(await request('/computed.hlsl?import&define=HEADER="size.hlsli"')).toContain('"workgroupSize":[4,')
    await request('/main.js')
    expect(await request('/@fsOUTSIDE/imported.hlsl?import')).toContain('"workgroupSize":[5,')
  })

  test('holds neither the server itself nor a server that is not strict to the rules', async () => {
    const { server, project } = await serve(vite)
    const loaded = await server.ssrLoadModule(project.path('../outside/sound.hlsl'))
    expect(loaded.reflection.workgroupSize).toEqual([2, 1, 1])
    const { request } = await serve(vite, { strict: false })
    expect(await request('/@fsOUTSIDE/sound.hlsl?import')).toContain('"workgroupSize":[2,')
  })
})
