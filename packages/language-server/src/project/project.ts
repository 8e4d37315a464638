/** The open documents, and the shader through which each is read. */
import { dirname, join, sep } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { FileView, Place } from '@unplugin-hlsl/core/analysis'
import { CompileError } from '@unplugin-hlsl/core/api'
import type { Location } from 'vscode-languageserver'
import type { TextDocument } from 'vscode-languageserver-textdocument'
import { entriesOf } from './folders.ts'
import { IncludeGraph, isHeaderName, realPathOf } from './include-graph.ts'
import { Reading } from './reading.ts'
import { settingsFor } from './settings.ts'

export interface OpenFile {
  readonly project: Project
  readonly document: TextDocument
  readonly path: string
  /** Of the file itself, or for a header of a shader that includes it. */
  readonly reading: Reading
  /** Undefined for binary text. */
  readonly view: FileView | undefined
}

interface Entry {
  readonly document: TextDocument
  readonly path: string
  reading?: Reading
  /** The shader that it was last read through, which is tried first. */
  shader?: string
}

/** Each try is a whole analysis, and files of one name in many folders can make many candidates. */
const MOST_SHADERS_TRIED = 20

export class Project {
  private readonly entries = new Map<string, Entry>()
  private readonly graph = new IncludeGraph()
  private folders: string[] = []

  setFolders(uris: string[]): void {
    this.folders = uris.map((uri) => this.pathOf(uri))
  }

  /** This and the next two give the documents whose diagnostics may have changed. */
  edited(document: TextDocument): string[] {
    const { uri } = document
    const entry = this.entries.get(uri) ?? { document, path: this.pathOf(uri) }
    this.entries.set(uri, entry)
    this.graph.update(entry.path, document.getText())
    return [uri, ...this.forget(({ reading }) => reading === undefined || reading.dependsOn(entry.path))]
  }

  closed(uri: string): string[] {
    this.entries.delete(uri)
    return this.changedOnDisk([uri])
  }

  changedOnDisk(uris: string[]): string[] {
    const open = this.openTexts()
    for (const path of uris.map((uri) => this.pathOf(uri))) if (!open.has(path)) this.graph.reread(path)
    return this.forget(() => true)
  }

  openFile(uri: string): OpenFile | undefined {
    const entry = this.entries.get(uri)
    if (entry === undefined) return undefined
    const { document, path } = entry
    const reading = (entry.reading ??= this.chooseReading(entry))
    entry.shader = reading.fileName
    return {
      project: this,
      document,
      path,
      reading,
      get view() {
        return reading.unit.view(path)
      },
    }
  }

  /** With the bodies of its included functions. Undefined where the file has gone. */
  readWhole(shader: string, texts = this.openTexts()): Reading | undefined {
    try {
      return this.read(shader, texts, true)
    } catch (error) {
      if (error instanceof CompileError) return undefined
      throw error
    }
  }

  /** Those of the workspace that may include the file. */
  shadersAbove(path: string): string[] {
    for (const folder of this.folders) this.graph.scan(folder)
    if (this.folderOf(path) === undefined) this.scanAround(path)
    return this.graph.shadersAbove(path)
  }

  openTexts(): Map<string, string> {
    return new Map([...this.entries.values()].map(({ path, document }) => [path, document.getText()]))
  }

  uriOf(path: string): string {
    return [...this.entries.values()].find((entry) => entry.path === path)?.document.uri ?? pathToFileURL(path).href
  }

  locationOf({ file, range }: Place): Location {
    return { uri: this.uriOf(file), range }
  }

  /** A document with no file gets a path in the workspace. */
  private pathOf(uri: string): string {
    if (!uri.startsWith('file:')) return join(this.folders[0] ?? process.cwd(), encodeURIComponent(uri))
    return realPathOf(fileURLToPath(uri))
  }

  private folderOf(path: string): string | undefined {
    return this.folders.find((folder) => path.startsWith(folder + sep))
  }

  /** A file in no workspace and no project may lie in a home folder, which would take minutes to search in depth. */
  private scanAround(path: string): void {
    const { root } = settingsFor(path)
    if (root !== undefined) return this.graph.scan(root)
    for (const folder of [dirname(path), dirname(dirname(path))]) {
      this.graph.scan(folder, () => entriesOf(folder).map(({ name }) => join(folder, name)))
    }
  }

  private forget(isStale: (entry: Entry) => boolean): string[] {
    const stale = [...this.entries.values()].filter(isStale)
    for (const entry of stale) entry.reading = undefined
    return stale.map(({ document }) => document.uri)
  }

  private read(shader: string, texts: Map<string, string>, checkAll: boolean): Reading {
    const settings = settingsFor(shader)
    const root = settings.root ?? this.folderOf(shader) ?? dirname(shader)
    return new Reading(shader, { ...settings, root }, texts, checkAll)
  }

  private chooseReading({ path, shader, document }: Entry): Reading {
    const texts = this.openTexts()
    const own = this.read(path, texts, false)
    if (!document.uri.startsWith('file:') || (!isHeaderName(path) && own.unit.hasEntryPoint)) return own
    const above = this.shadersAbove(path)
    const rank = (each: string): number => (each === shader ? 0 : texts.has(each) ? 1 : 2)
    let withoutEntryPoint: Reading | undefined
    for (const candidate of above.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SHADERS_TRIED)) {
      const reading = this.readWhole(candidate, texts)
      if (reading?.unit.view(path) === undefined) continue
      if (reading.unit.hasEntryPoint) return reading
      withoutEntryPoint ??= reading
    }
    return withoutEntryPoint ?? own
  }
}
