/** Connects the protocol's messages to the features. */
import {
  type ClientCapabilities,
  CodeActionKind,
  type Connection,
  DiagnosticTag,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocuments,
  TextDocumentSyncKind,
} from 'vscode-languageserver'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { Completer } from './features/completion.ts'
import { diagnosticsOf, inactiveHints } from './features/diagnostics.ts'
import { hoverAt, inlayHintsIn, signatureHelpAt } from './features/explanations.ts'
import { definitionAt, referencesAt } from './features/navigation.ts'
import { outlineOf } from './features/outline.ts'
import { quickFixes } from './features/quick-fixes.ts'
import { prepareRename, rename } from './features/rename.ts'
import { LEGEND, semanticTokensOf } from './features/semantic-tokens.ts'
import { WATCHED_FILES } from './project/include-graph.ts'
import { type OpenFile, Project } from './project/project.ts'

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: ['.', ':', '[', '#', '"', '<', '/'], resolveProvider: true },
  signatureHelpProvider: { triggerCharacters: ['(', ','] },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: LEGEND, full: true },
  inlayHintProvider: true,
}

/** Edits that have piled up are compiled as one, and a completion that comes with an edit goes first. */
const CHECK_DELAY_MS = 10

export function serve(connection: Connection): void {
  const documents = new TextDocuments(TextDocument)
  const project = new Project()
  const completer = new Completer()
  const unchecked = new Set<string>()
  let client: ClientCapabilities = {}
  let timer: NodeJS.Timeout | undefined

  const dimsByTag = (): boolean =>
    client.textDocument?.publishDiagnostics?.tagSupport?.valueSet?.includes(DiagnosticTag.Unnecessary) ?? false

  function check(uris: string[]): void {
    for (const uri of uris) unchecked.add(uri)
    clearTimeout(timer)
    if (unchecked.size > 0) timer = setTimeout(checkNext, CHECK_DELAY_MS)
  }

  /** One file at a time, so that requests are answered in between. */
  function checkNext(): void {
    const [uri] = unchecked
    unchecked.delete(uri)
    try {
      const file = project.openFile(uri)
      if (file !== undefined) {
        const diagnostics = [...diagnosticsOf(file), ...(dimsByTag() ? inactiveHints(file) : [])]
        void connection.sendDiagnostics({ uri, version: file.document.version, diagnostics })
      }
    } catch (error) {
      connection.console.error(`cannot check ${uri}: ${(error as Error).stack}`)
    }
    check([])
  }

  /** For an edit that changes how other files read, which the editor cannot know. */
  function checkAndRefresh(uris: string[], edited?: string): void {
    check(uris)
    if (uris.every((uri) => uri === edited)) return
    const { inlayHint, semanticTokens } = connection.languages
    const ignore = (): void => {}
    if (client.workspace?.inlayHint?.refreshSupport) inlayHint.refresh().catch(ignore)
    if (client.workspace?.semanticTokens?.refreshSupport) Promise.resolve(semanticTokens.refresh()).catch(ignore)
  }

  function onFile<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    answer: (file: OpenFile, params: Params) => Result,
  ): (params: Params) => Result | null {
    return (params) => {
      const file = project.openFile(params.textDocument.uri)
      return file === undefined ? null : answer(file, params)
    }
  }

  connection.onInitialize((params) => {
    client = params.capabilities
    project.setFolders(foldersOf(params))
    return { capabilities: CAPABILITIES, serverInfo: { name: 'hlsl-language-server' } }
  })
  connection.onInitialized(() => {
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return
    connection.client
      .register(DidChangeWatchedFilesNotification.type, {
        watchers: WATCHED_FILES.map((globPattern) => ({ globPattern })),
      })
      .catch((error: Error) => connection.console.warn(`cannot watch files: ${error.message}`))
  })
  connection.onDidChangeWatchedFiles(({ changes }) =>
    checkAndRefresh(project.changedOnDisk(changes.map(({ uri }) => uri))),
  )
  documents.onDidChangeContent(({ document }) => checkAndRefresh(project.edited(document), document.uri))
  documents.onDidSave(({ document }) => check(project.changedOnDisk([document.uri])))
  documents.onDidClose(({ document: { uri } }) => {
    checkAndRefresh(project.closed(uri))
    void connection.sendDiagnostics({ uri, diagnostics: [] })
  })

  connection.onCompletion(onFile((file, { position, context }) => completer.complete(file, position, context)))
  connection.onCompletionResolve((item) => completer.resolve(item))
  connection.onSignatureHelp(onFile((file, { position }) => signatureHelpAt(file, position)))
  connection.onHover(onFile((file, { position }) => hoverAt(file, position)))
  connection.onCodeAction(onFile((file, { range }) => quickFixes(file, range)))
  connection.onDefinition(onFile((file, { position }) => definitionAt(file, position)))
  connection.onReferences(
    onFile((file, { position, context }) => referencesAt(file, position, context.includeDeclaration)),
  )
  connection.onPrepareRename(onFile((file, { position }) => prepareRename(file, position)))
  connection.onRenameRequest(onFile((file, { position, newName }) => rename(file, position, newName)))
  connection.onDocumentSymbol(onFile(outlineOf))
  connection.languages.inlayHint.on(onFile((file, { range }) => inlayHintsIn(file, range)))
  connection.languages.semanticTokens.on(({ textDocument }) => {
    const file = project.openFile(textDocument.uri)
    return file === undefined ? { data: [] } : semanticTokensOf(file, !dimsByTag())
  })

  documents.listen(connection)
  connection.listen()
}

function foldersOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  return workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])
}
