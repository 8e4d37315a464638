/** One line of Markdown for every intrinsic and built-in method, for hover and completion. */
import { functionDocs } from './docs/functions.ts'
import { rayDocs } from './docs/rays.ts'
import { resourceDocs } from './docs/resources.ts'
import { threadDocs } from './docs/threads.ts'

let docs: Map<string, string> | undefined

/** A name that is both an intrinsic and a method, or a method of several types, has one line that covers them all. */
export function intrinsicDoc(name: string): string | undefined {
  docs ??= new Map([functionDocs, resourceDocs, threadDocs, rayDocs].flatMap((table) => Object.entries(table())))
  return docs.get(name)
}
