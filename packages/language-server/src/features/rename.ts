/** A rename is tried out on a copy first, and refused if any name would then stand for something else. */
import { basename } from 'node:path'
import {
  faultOfName,
  firstChangedMeaning,
  identityOf,
  type Place,
  type Point,
  type Target,
} from '@unplugin-hlsl/core/analysis'
import { isInPackage, readSourceIfPresent } from '@unplugin-hlsl/host'
import { LSPErrorCodes, type Range, ResponseError, TextEdit, type WorkspaceEdit } from 'vscode-languageserver'
import { TextDocument } from 'vscode-languageserver-textdocument'
import type { OpenFile } from '../project/project.ts'
import { search, targetsAt } from './navigation.ts'

function refuse(reason: string): never {
  throw new ResponseError(LSPErrorCodes.RequestFailed, `Cannot rename: ${reason}.`)
}

function spell({ file, range }: Place): string {
  return `${basename(file)}:${range.start.line + 1}`
}

function renamedTarget(file: OpenFile, point: Point): Target {
  const { reading } = file
  const [target, other] = targetsAt(file, point)
  if (target === undefined) refuse('there is no declared name here')
  const { name } = target
  const { declarations } = identityOf(reading.unit, target)
  const isOption = target.kind === 'macro' && Object.hasOwn(reading.settings.options.defines ?? {}, name)
  if (isOption) refuse(`the option 'defines' gives '${name}'`)
  if (declarations.length === 0) refuse(`'${name}' is not declared in any file`)
  if (other !== undefined) refuse(`'${name}' stands for different things where this macro is used`)
  if (!isInPackage(file.path) && declarations.some((place) => isInPackage(place.file))) {
    refuse(`'${name}' is declared in an installed package`)
  }
  return target
}

export function prepareRename(file: OpenFile, point: Point): Range {
  renamedTarget(file, point)
  return file.view!.rangeOf(file.view!.wordAt(point)!)
}

export function rename(file: OpenFile, point: Point, newName: string): WorkspaceEdit {
  const { project } = file
  const target = renamedTarget(file, point)
  const fault = faultOfName(newName)
  if (fault !== undefined) refuse(fault)
  const { places, doubtful, shaders } = search(file, target)
  if (doubtful.length > 0) {
    refuse(`${spell(doubtful[0])} is not compiled, and '${target.name}' there may stand for something else`)
  }
  const installed = isInPackage(file.path) ? undefined : places.find((place) => isInPackage(place.file))
  if (installed !== undefined) refuse(`${spell(installed)}, in an installed package, uses '${target.name}'`)
  const edits = new Map<string, TextEdit[]>(places.map((place) => [place.file, []]))
  for (const place of places) edits.get(place.file)!.push(TextEdit.replace(place.range, newName))

  const texts = project.openTexts()
  for (const [path, own] of edits) {
    const text = texts.get(path) ?? readSourceIfPresent(path) ?? ''
    texts.set(path, TextDocument.applyEdits(TextDocument.create(path, 'hlsl', 0, text), own))
  }
  for (const shader of shaders) {
    const [before, after] = [project.readWhole(shader)?.unit, project.readWhole(shader, texts)?.unit]
    if (before === undefined || after === undefined) continue
    const changed = firstChangedMeaning(before, after, target.name, newName)
    if (changed !== undefined) refuse(`the code at ${spell(changed)} would change its meaning`)
    if (after.faultCount > before.faultCount) refuse(`${basename(shader)} would no longer compile`)
  }
  return { changes: Object.fromEntries([...edits].map(([path, own]) => [project.uriOf(path), own])) }
}
