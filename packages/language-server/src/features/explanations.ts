/** Hover, signature help and inlay hints. */
import {
  commentOf,
  comparePoints,
  describe,
  type Fact,
  isDefinition,
  openCallAt,
  placeOfSpan,
  type Point,
  type Target,
  targetsOf,
  type Unit,
} from '@unplugin-hlsl/core/analysis'
import {
  type Hover,
  type InlayHint,
  MarkupKind,
  type ParameterInformation,
  type Range,
  type SignatureHelp,
} from 'vscode-languageserver'
import { intrinsicDoc } from '../intrinsic-docs.ts'
import type { OpenFile } from '../project/project.ts'

/** A word in a macro's body may have hundreds. */
const MOST_MEANINGS_SHOWN = 3

export function documentationOf(unit: Unit, target: Target): string | undefined {
  const isBuiltIn = target.kind === 'intrinsic' || target.kind === 'builtinMethod'
  return isBuiltIn ? intrinsicDoc(target.name) : commentOf(unit, target)
}

export function hoverAt({ reading, view }: OpenFile, point: Point): Hover | null {
  const index = view?.wordAt(point)
  if (view === undefined || index === undefined) return null
  const { unit } = reading
  const sections = targetsOf(unit, view, index).map((target) => {
    const facts = isDefinition(target) ? (reading.facts.get(target) ?? []) : []
    const parts = [fenced(describe(unit, target)), documentationOf(unit, target), facts.map(describeFact).join('\n')]
    return parts.filter(Boolean).join('\n\n')
  })
  if (sections.length === 0) return null
  const value = [...new Set(sections)].slice(0, MOST_MEANINGS_SHOWN).join('\n\n---\n\n')
  return { contents: { kind: MarkupKind.Markdown, value }, range: view.rangeOf(index) }
}

/** Four marks, so that three in a string of the shader do not end it. */
function fenced(code: string): string {
  const fence = code.includes('```') ? '````' : '```'
  return `${fence}hlsl\n${code}\n${fence}`
}

function describeFact({ holders, detail }: Fact): string {
  return `- ${[...holders].map((name) => `\`${name}\``).join(', ')}: ${detail}`
}

export function signatureHelpAt({ reading, view }: OpenFile, point: Point): SignatureHelp | null {
  const call = view && openCallAt(reading.unit, view, point)
  if (call === undefined) return null
  const signatures = call.overloads.map(({ label, parameters, target }) => ({
    label,
    documentation: documentationOf(reading.unit, target),
    parameters: locate(parameters, label),
  }))
  return { signatures, activeSignature: call.likeliest, activeParameter: call.argument }
}

/** By offsets, since two parameters may be spelt alike. */
function locate(parameters: string[], label: string): ParameterInformation[] {
  let end = label.indexOf('(')
  return parameters.map((parameter) => {
    const start = Math.max(end, label.indexOf(parameter, end))
    end = Math.min(start + parameter.length, label.length)
    return { label: [start, end] }
  })
}

export function inlayHintsIn({ reading, path }: OpenFile, { start, end }: Range): InlayHint[] {
  const hints = [...reading.facts.values()].flatMap((facts): InlayHint[] => {
    const [{ after }] = facts
    const { file, range } = placeOfSpan(reading.unit, { start: after, end: after })
    if (file !== path || comparePoints(range.end, start) < 0 || comparePoints(end, range.end) < 0) return []
    const label = [...new Set(facts.map((fact) => fact.label))].join(' | ')
    const tooltip = { kind: MarkupKind.Markdown, value: facts.map(describeFact).join('\n') }
    return [{ position: range.end, label, tooltip, paddingLeft: true }]
  })
  return hints.sort((a, b) => comparePoints(a.position, b.position))
}
