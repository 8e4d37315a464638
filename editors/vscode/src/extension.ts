/** Starts the project's own language server when its first shader is opened. All features are the server's. */
import { commands, type ExtensionContext, type TextDocument, window, workspace } from 'vscode'
import { LanguageClient, TransportKind } from 'vscode-languageclient/node'
import { findServer } from './find-server.ts'

let client: LanguageClient | undefined

/** Trust covers the workspace's folders. A stray file must not get the code that lies beside it run. */
function isTrustedShader({ languageId, uri }: TextDocument): boolean {
  const isShader = languageId === 'hlsl' && uri.scheme === 'file'
  return isShader && workspace.isTrusted && workspace.getWorkspaceFolder(uri) !== undefined
}

function startFor(document: TextDocument): void {
  if (client !== undefined || !isTrustedShader(document)) return
  const server = findServer(document.uri.fsPath)
  if (server === undefined) return
  client = new LanguageClient(
    'hlsl',
    'HLSL',
    { module: server, transport: TransportKind.stdio },
    { documentSelector: [{ language: 'hlsl', scheme: 'file' }] },
  )
  // The client shows a failure to start by itself.
  client.start().catch(() => {})
}

async function stop(): Promise<void> {
  const stopped = client
  client = undefined
  if (stopped?.isRunning()) await stopped.dispose()
}

async function restart(): Promise<void> {
  await stop()
  workspace.textDocuments.forEach(startFor)
  if (client === undefined) {
    window.showWarningMessage("Open a shader of a project that has the latest 'unplugin-hlsl' installed.")
  }
}

export function activate({ subscriptions }: ExtensionContext): void {
  subscriptions.push(workspace.onDidOpenTextDocument(startFor), commands.registerCommand('hlsl.restartServer', restart))
  workspace.textDocuments.forEach(startFor)
}

export { stop as deactivate }
