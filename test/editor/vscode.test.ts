import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { extname, join, posix } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { load, Project, REPOSITORY } from '../plugin/project.ts'

const { version } = load('unplugin-hlsl/package.json')

test('the .vsix holds all that its manifests name, and needs no other package', () => {
  const vsix = new Project({}).path('out.vsix')
  execFileSync('npm', ['run', 'pack:vscode', '--', vsix], { cwd: REPOSITORY })
  const files = unzipSync(readFileSync(vsix))
  const read = (name) => strFromU8(files[posix.join('extension', name)])

  const { main, contributes, capabilities, name, publisher, ...manifest } = JSON.parse(read('package.json'))
  expect(manifest.version).toBe(version)
  expect(capabilities.untrustedWorkspaces.supported).toBe(false)
  expect(contributes.languages).toEqual([{ id: 'hlsl', extensions: ['.hlsl', '.hlsli', '.fx', '.fxh'] }])
  expect(read('../extension.vsixmanifest')).toContain(`Id="${name}" Version="${version}" Publisher="${publisher}"`)
  for (const file of Object.keys(files).filter((file) => file !== '[Content_Types].xml')) {
    expect(read('../[Content_Types].xml')).toMatch(new RegExp(`Extension="${extname(file)}" ContentType="\\w+/`))
  }

  const [{ fileMatch, url }] = contributes.jsonValidation
  expect(fileMatch).toBe('hlsl.config.json')
  expect(read(url)).toBe(readFileSync(join(REPOSITORY, 'dist/config.schema.json'), 'utf8'))

  const required = [...read(main).matchAll(/\brequire\("([^"]+)"\)/g)].map(([, specifier]) => specifier)
  expect(new Set(required.filter((specifier) => !isBuiltin(specifier)))).toEqual(new Set(['vscode']))
  expect(read('ThirdPartyNotices.txt')).toContain('vscode-languageclient')
})

describe('the extension', () => {
  let editor

  beforeEach(() => {
    editor = { running: new Set(), commands: {}, warnings: [] }
  })

  /** Activates it in a stand-in for VS Code, whose workspace is the project's folder. */
  async function activateIn(project, isTrusted = true) {
    const textDocuments = []
    let onOpen
    vi.resetModules()
    vi.doMock('vscode', () => ({
      commands: { registerCommand: (name, run) => (editor.commands[name] = run) },
      window: { showWarningMessage: (message) => editor.warnings.push(message) },
      workspace: {
        isTrusted,
        textDocuments,
        onDidOpenTextDocument: (listener) => (onOpen = listener),
        getWorkspaceFolder: ({ fsPath }) => (fsPath.startsWith(project.root) ? {} : undefined),
      },
    }))
    vi.doMock('vscode-languageclient/node', () => ({
      TransportKind: { stdio: 'stdio' },
      LanguageClient: class {
        constructor(_id, _name, server) {
          this.server = server
        }
        start = async () => editor.running.add(this.server)
        dispose = async () => editor.running.delete(this.server)
        isRunning = () => editor.running.has(this.server)
      },
    }))
    const { activate } = await import('../../editors/vscode/src/extension.ts')
    activate({ subscriptions: [] })
    return (name, languageId = 'hlsl') => {
      textDocuments.push({ languageId, uri: { scheme: 'file', fsPath: project.path(name) } })
      onOpen(textDocuments.at(-1))
    }
  }

  test("starts the project's own server, once", async () => {
    const project = new Project({}).install()
    const open = await activateIn(project)
    open('main.js', 'javascript')
    expect(editor.running.size).toBe(0)
    open('src/shaders/a.hlsl')
    open('src/shaders/b.hlsl')
    const module = project.path('node_modules/unplugin-hlsl/dist/language-server.cjs')
    expect([...editor.running]).toEqual([{ module, transport: 'stdio' }])
    expect(execFileSync(process.execPath, [module, '--version'], { encoding: 'utf8' }).trim()).toBe(version)
  })

  test('runs nothing in a workspace that is not trusted', async () => {
    const open = await activateIn(new Project({}).link(), false)
    open('a.hlsl')
    expect(editor.running.size).toBe(0)
  })

  test('runs nothing that lies beside a file outside the workspace', async () => {
    const manifest = '{ "bin": { "hlsl-language-server": "server.js" } }'
    const open = await activateIn(new Project({ '../download/node_modules/unplugin-hlsl/package.json': manifest }))
    open('../download/a.hlsl')
    expect(editor.running.size).toBe(0)
  })

  test('a restart says what is missing, and finds it once it is installed', async () => {
    const project = new Project({})
    const open = await activateIn(project)
    open('a.hlsl')
    await editor.commands['hlsl.restartServer']()
    expect(editor.warnings).toEqual([expect.stringContaining('unplugin-hlsl')])
    project.link()
    await editor.commands['hlsl.restartServer']()
    await editor.commands['hlsl.restartServer']()
    expect(editor.running.size).toBe(1)
  })
})
