import { spawn } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { CompletionItem, PublishDiagnosticsParams } from 'vscode-languageserver'
import { INCLUDE_FOLDER, shaderText } from '../app/shaders.ts'
import { timed } from '../timing.ts'
import { nodeEntry } from './built-package.ts'

const SERVER = 'node_modules/unplugin-hlsl/dist/language-server.cjs'
const SHADER = resolve(INCLUDE_FOLDER, 'edited.hlsl')
const LEAST_TOKENS = 35_000
const ROUNDS = 40

/** What is typed on an empty line, with the cursor after the dot. Only the first compiles. */
const EDITS = { whole: 'value.x += 1;', broken: 'value.' }

type Edit = keyof typeof EDITS

/** All of its tokens are its own and are compiled, so the server can skip none. */
function longShader(): string {
  for (let steps = 1_000; ; steps += 10) {
    const text = shaderText(1, steps)
    if (text.match(/\d[\d.]*|\w+|[-+*<>=]=|\+\+|>>|\S/g)!.length >= LEAST_TOKENS) return text
  }
}

/** Milliseconds from sending an edit until both completion and diagnostics have come, and those of one compile. */
export async function timeEdits(): Promise<Record<Edit | 'compile', number>> {
  const { createMessageConnection } = await import('vscode-languageserver/node')
  const lines = longShader().split('\n')
  const line = Math.floor(lines.length / 2)
  const text = lines.toSpliced(line, 0, '').join('\n')
  const uri = pathToFileURL(SHADER).href
  writeFileSync(SHADER, text)

  const server = spawn(process.execPath, [SERVER, '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] })
  const connection = createMessageConnection(server.stdout, server.stdin)
  const nextDiagnostics = (): Promise<PublishDiagnosticsParams> =>
    new Promise((resolve) => connection.onNotification('textDocument/publishDiagnostics', resolve))
  let version = 1

  async function timeEdit(edit: Edit): Promise<number> {
    const start = performance.now()
    const range = { start: { line, character: 0 }, end: { line: line + 1, character: 0 } }
    const [{ diagnostics }, , items] = await Promise.all([
      nextDiagnostics(),
      connection.sendNotification('textDocument/didChange', {
        textDocument: { uri, version: ++version },
        contentChanges: [{ range, text: `${EDITS[edit]}\n` }],
      }),
      connection.sendRequest<CompletionItem[]>('textDocument/completion', {
        textDocument: { uri },
        position: { line, character: EDITS.broken.length },
      }),
    ])
    const isRight = items.some(({ label }) => label === 'xyz') && diagnostics.length > 0 === (edit === 'broken')
    if (!isRight) throw new Error(`the server gave a wrong answer after the edit '${EDITS[edit]}'`)
    return performance.now() - start
  }

  try {
    connection.listen()
    await connection.sendRequest('initialize', { processId: process.pid, rootUri: null, capabilities: {} })
    const textDocument = { uri, languageId: 'hlsl', version, text }
    await Promise.all([nextDiagnostics(), connection.sendNotification('textDocument/didOpen', { textDocument })])
    const least = { whole: Infinity, broken: Infinity, compile: Infinity }
    for (let round = 0; round < ROUNDS; round++) {
      least.whole = Math.min(least.whole, await timeEdit('whole'))
      least.broken = Math.min(least.broken, await timeEdit('broken'))
      // The text is new each time, as it is for the server, so its tokens are not kept from the round before.
      writeFileSync(SHADER, `${text}// ${round}`)
      least.compile = Math.min(
        least.compile,
        timed(() => nodeEntry().compileFile(SHADER)),
      )
    }
    return least
  } finally {
    connection.dispose()
    server.kill()
  }
}
