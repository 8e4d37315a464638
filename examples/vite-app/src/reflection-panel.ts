import type { Shader } from 'unplugin-hlsl/runtime'

type Reflection = Shader['reflection']

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const created = document.createElement(tag)
  created.append(...children)
  return created
}

function row(type: string, name: string, place: string, className = ''): HTMLElement {
  const cells = [type, name, place].map((text) => element('td', text))
  return Object.assign(element('tr', ...cells), { className })
}

/** `listed` holds the buffers whose members an earlier section has shown. */
function rowsOf({ inputs, outputs, resources }: Reflection, listed: Set<string>): HTMLElement[] {
  const rows = inputs.map(({ type, name, semantic = name, location }) => row(type, semantic, `in ${location}`))
  rows.push(...outputs.map(({ type, name, semantic = name, location }) => row(type, semantic, `out ${location}`)))
  for (const { type, name, layout, webgpu } of resources.filter(({ used }) => used)) {
    rows.push(row(type === name ? 'cbuffer' : type.replace(/<.*/, ''), name, `binding ${webgpu?.binding}`))
    if (listed.has(name)) continue
    listed.add(name)
    rows.push(
      ...(layout?.members ?? []).map((member) => row(member.type, member.name, `byte ${member.offset}`, 'member')),
    )
  }
  return rows
}

export function showReflection(panel: Element, shaders: Shader[]): void {
  const listed = new Set<string>()
  const sections = shaders.map(({ reflection }) => {
    const { entryPoint, stage, workgroupSize } = reflection
    const kind = element('small', workgroupSize ? `${stage} ${workgroupSize.join('×')}` : stage)
    return element('section', element('h2', entryPoint, kind), element('table', ...rowsOf(reflection, listed)))
  })
  panel.replaceChildren(...sections)
}
