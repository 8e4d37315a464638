/** What the HLSL said of the interface, in the decorations that tools such as SPIRV-Reflect read. */
import type { ReflectedBinding } from '../../ir/back-end.ts'
import type { BindingPoint } from '../../ir/module.ts'
import { Decoration, Opcode } from './numbers.generated.ts'
import { declaredResource } from './resources.ts'
import { isExtensionAllowed } from './target.ts'
import type { Writer } from './writer.ts'

const USER_TYPES = 'SPV_GOOGLE_user_type'

/** A counter must come earlier in the module than the buffer whose decoration names it. */
export function declareCounters(writer: Writer, reflected: ReadonlyMap<BindingPoint, ReflectedBinding>): void {
  for (const { counter } of writer.module.resources) {
    if (counter === undefined || !reflected.has(counter.point)) continue
    if (writer.options.preserveBindings || writer.survey.written.has(counter)) declaredResource(writer, counter)
  }
}

export function decorateForReflection(writer: Writer, reflected: ReadonlyMap<BindingPoint, ReflectedBinding>): void {
  for (const { pointer, binding } of writer.module.globals) {
    if (binding?.semantic) decorateWithText(writer, writer.id(pointer), Decoration.UserSemantic, binding.semantic)
  }
  for (const [{ point, counter }, { variable }] of writer.resources) {
    const counterVariable = counter && writer.resources.get(counter)?.variable
    if (counterVariable !== undefined) {
      requireDecorations(writer)
      writer.decorations.emit(Opcode.DecorateId, variable, Decoration.CounterBuffer, counterVariable)
    }
    const type = userTypeOf(reflected.get(point))
    if (type === undefined || !isExtensionAllowed(writer.options, USER_TYPES)) continue
    writer.features.extensions.add(USER_TYPES)
    decorateWithText(writer, variable, Decoration.UserTypeGOOGLE, type)
  }
}

/** `Texture2DMS<float4, 4>` is `texture2dms:<float4,4>`. DXC gives none to a sampler or to what it made itself. */
function userTypeOf(resource: ReflectedBinding | undefined): string | undefined {
  if (resource === undefined || !('kind' in resource) || resource.kind === 'sampler') return undefined
  if (resource.name === '$Globals' || resource.name.startsWith('counter.var.')) return undefined
  const [, name, templateArguments] = /^(\w*)(<.*>)?/.exec(resource.type)!
  return name.toLowerCase() + (templateArguments === undefined ? '' : `:${templateArguments.replaceAll(', ', ',')}`)
}

function requireDecorations({ features, minor }: Writer): void {
  if (minor < 4) features.extensions.add('SPV_GOOGLE_hlsl_functionality1')
}

function decorateWithText(writer: Writer, id: number, decoration: Decoration, text: string): void {
  requireDecorations(writer)
  writer.checkLimit(text.length, 'characters in a string')
  writer.decorations.emit(Opcode.DecorateString, id, decoration)
  writer.decorations.addString(text)
}
