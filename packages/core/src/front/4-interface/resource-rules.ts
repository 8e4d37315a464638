/** What Vulkan asks of the resources that an entry point uses. */
import type { Stage } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { DOUBLE } from '../../hlsl/types/numeric.ts'
import { texelScalarOf } from '../../hlsl/types/texels.ts'
import { findAttribute } from '../../hlsl/types/types.ts'
import type { BindingPoint } from '../../ir/module.ts'
import type { ResourceDeclaration } from './resources.ts'

const RAY_STAGES: readonly Stage[] = ['raygeneration', 'intersection', 'anyhit', 'closesthit', 'miss', 'callable']

export function requireSuppliable(
  declarations: readonly ResourceDeclaration[],
  used: ReadonlySet<BindingPoint>,
  stage: Stage,
  reporter: Reporter,
): void {
  for (const declaration of declarations) {
    if (!used.has(declaration.point)) continue
    const { name, role, type } = declaration
    if (role === 'shaderRecord' && !RAY_STAGES.includes(stage)) {
      reporter.fail('wrong-stage', `the shader record '${name}' is only available in ray-tracing shaders`, declaration)
    }
    if (type.traits.family === 'texture' && texelScalarOf(type.element) === DOUBLE) {
      reporter.fail(
        'unsupported',
        `Vulkan has no texels of doubles; make '${name}' hold 'uint's, and use asdouble`,
        declaration,
      )
    }
    if (type.traits.dimension === 'subpass' && findAttribute(declaration, 'vk::input_attachment_index') === undefined) {
      const message = `'${name}' has no [[vk::input_attachment_index(…)]], so it reads attachment 0`
      reporter.warn('missing-attachment-index', message, declaration)
    }
  }
}

/** The block that the entry point uses, or else the first. */
export function choosePushConstants(
  declarations: readonly ResourceDeclaration[],
  used: ReadonlySet<BindingPoint>,
  reporter: Reporter,
): ResourceDeclaration | undefined {
  const blocks = declarations.filter(({ role }) => role === 'pushConstant')
  const [first, second] = blocks.filter(({ point }) => used.has(point))
  if (second !== undefined) {
    const message = `a shader has one block of push constants, and this one already uses '${first.name}'`
    reporter.fail('bad-binding', message, second)
  }
  return first ?? blocks[0]
}
