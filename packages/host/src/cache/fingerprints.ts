import type { IncludedFile } from '@unplugin-hlsl/core/api'
import { portablePath } from '../files/include-paths.ts'
import { hashText } from './hash.ts'

/** The hashes of a project's includes. Many shaders read the same header, and comparing a text is cheaper than hashing it. */
export class Fingerprints {
  /** One for each file, so that editing never grows it. */
  private readonly latest = new Map<string, { source: string; fingerprint: string }>()
  private readonly root: string

  constructor(root: string) {
    this.root = root
  }

  of({ fileName, source }: IncludedFile): string {
    const known = this.latest.get(fileName)
    const fingerprint =
      known?.source === source ? known.fingerprint : hashText(`${portablePath(fileName, this.root)}\0${source}`)
    this.latest.set(fileName, { source, fingerprint })
    return fingerprint
  }
}
