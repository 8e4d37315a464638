/** An editor for tests: it starts the built server on a folder of files, and speaks the protocol to it. */
import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { createMessageConnection } from 'vscode-languageserver/node'
import { TextDocument } from 'vscode-languageserver-textdocument'

export const SERVER = join(import.meta.dirname, '../../dist/language-server.cjs')

/** Stands in a text where the cursor is. */
export const CURSOR = '‸'

export async function startEditor(files: Record<string, string> = {}, capabilities = {}, hasWorkspace = true) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hlsl editor ')))
  const uriOf = (name) => pathToFileURL(join(root, name)).href
  const nameOf = (uri) => relative(root, fileURLToPath(uri)).replaceAll('\\', '/')
  function write(name, text) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), text)
  }
  for (const [name, text] of Object.entries(files)) write(name, text)

  const server = spawn(process.execPath, [SERVER, '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] })
  const connection = createMessageConnection(server.stdout, server.stdin)
  const open = new Map<string, TextDocument>()
  const listeners = new Set<(published) => void>()
  const logged: string[] = []
  connection.onNotification('textDocument/publishDiagnostics', (published) =>
    listeners.forEach((each) => each(published)),
  )
  connection.onNotification('window/logMessage', ({ message }) => void logged.push(message))
  connection.listen()
  const initialized = await connection.sendRequest('initialize', {
    processId: null,
    rootUri: hasWorkspace ? uriOf('') : null,
    capabilities,
  })
  await connection.sendNotification('initialized', {})

  const textOf = (name) => open.get(name)?.getText() ?? readFileSync(join(root, name), 'utf8')
  const documentOf = (name) => TextDocument.create(uriOf(name), 'hlsl', 0, textOf(name))

  /** The next that are published for the version that is open. */
  function nextDiagnostics(name) {
    return new Promise((resolve) => {
      listeners.add(function listener({ uri, version, diagnostics }) {
        if (uri !== uriOf(name) || version !== open.get(name)?.version) return
        listeners.delete(listener)
        resolve(diagnostics)
      })
    })
  }

  /** Opens the file, or changes it. Gives the place of the cursor. */
  function type(name, marked = textOf(name)) {
    const [uri, text] = [uriOf(name), marked.replace(CURSOR, '')]
    const version = (open.get(name)?.version ?? 0) + 1
    const document = TextDocument.create(uri, 'hlsl', version, text)
    open.set(name, document)
    if (version === 1) {
      void connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri, languageId: 'hlsl', version, text },
      })
    } else {
      void connection.sendNotification('textDocument/didChange', {
        textDocument: { uri, version },
        contentChanges: [{ text }],
      })
    }
    return document.positionAt(Math.max(0, marked.indexOf(CURSOR)))
  }

  return {
    root,
    initialized,
    logged,
    connection,
    uriOf,
    nameOf,
    write,
    textOf,
    type,
    nextDiagnostics,
    diagnose(name, text?) {
      type(name, text)
      return nextDiagnostics(name)
    },
    ask(method, name, text?, params = {}) {
      const position = type(name, text)
      return connection.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uriOf(name) },
        position,
        ...params,
      })
    },
    textIn: (name, range) => documentOf(name).getText(range),
    /** The new text of each file that an edit changes. */
    applied({ changes }) {
      const entries = Object.entries(changes).map(([uri, edits]) => [nameOf(uri), edits])
      return Object.fromEntries(
        entries.map(([name, edits]) => [name, TextDocument.applyEdits(documentOf(name), edits)]),
      )
    },
    close(name) {
      open.delete(name)
      return connection.sendNotification('textDocument/didClose', { textDocument: { uri: uriOf(name) } })
    },
    async stop() {
      await connection.sendRequest('shutdown')
      const exited = new Promise((resolve) => server.once('exit', resolve))
      await connection.sendNotification('exit')
      const code = await exited
      connection.dispose()
      rmSync(root, { recursive: true })
      return code
    },
  }
}
