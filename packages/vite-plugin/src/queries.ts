import { hideSlashes, parseRequest, type PluginOptions, type ShaderModules } from '@unplugin-hlsl/host'
import { type ResolveId, resolveQueryHook } from '@unplugin-hlsl/unplugin/rollup-hooks'
import type { Connect, Plugin } from 'vite'

const ABOUT_INLINING = /^(no-)?inline$/
const MARKED_AS_IMPORT = /[?&]import(&|$)/
const HAS_FREE_TEXT = /[?&](define|vary|vertex)=/

/** Vite takes `?inline` and `?no-inline` for a request of the URL only in the kinds of file that it knows. */
export function resolveHook(options: PluginOptions, modules: () => ShaderModules): Plugin['resolveId'] {
  const { filter, handler } = resolveQueryHook(options, modules)
  const resolveId: ResolveId = async function (specifier, importer, resolveOptions) {
    const { file, query } = parseRequest(specifier)
    if (!ABOUT_INLINING.test(query)) {
      const shader = await handler.call(this, specifier, importer, resolveOptions)
      return shader && { ...shader, id: hideSlashes(shader.id) }
    }
    const resolved = await this.resolve(`${file}?url&${query}`, importer, resolveOptions)
    return resolved && modules().handles({ file: parseRequest(resolved.id).file, query: '' }) ? resolved : null
  }
  return { filter, handler: resolveId } as unknown as Plugin['resolveId']
}

/** Vite decodes a whole URL, and the plugin then decodes the query. So a `%` that must last gets one more escape. */
export const keepEscapes: Connect.NextHandleFunction = (request, _, next) => {
  const { url = '' } = request
  if (MARKED_AS_IMPORT.test(url) && HAS_FREE_TEXT.test(url)) {
    request.url = url.replace(/\?.*/, (query) => query.replace(/%(?=25|(?![\da-f]{2}))/gi, '%25'))
  }
  next()
}
