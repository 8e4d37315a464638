import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, sep } from 'node:path'
import { crc32 } from 'node:zlib'
import { removeIfPossible, replaceFiles } from '../files/replace-files.ts'

/** Entries and the leavings of killed builds. The folder may hold other files, which are not ours to delete. */
const OWN_FILE = /^[0-9a-f]{32}\.shader(\.[0-9a-f]+\.tmp)?$/

/** Evicting a little more than is needed keeps a full folder from being listed on every write. */
const SHARE_KEPT_AFTER_EVICTION = 0.8

const CHECKSUM_LENGTH = 8

/** It has only to notice damage, so it need not be a hash that costs three times as much. */
function checksumOf(key: string, text: string): string {
  return crc32(text, crc32(key)).toString(16).padStart(CHECKSUM_LENGTH, '0')
}

/** Texts by their keys, in a folder of bounded size. Every failure, and every damaged file, is just a miss. */
export class DiskStore {
  private readonly folder: string
  private readonly sizeLimit: number
  /** As last counted, plus what this process has written since. */
  private size: number | undefined

  constructor(folder: string, sizeLimit: number) {
    this.folder = folder
    this.sizeLimit = sizeLimit
  }

  read(key: string): string | undefined {
    try {
      const contents = readFileSync(this.pathOf(key), { encoding: 'utf8' })
      const text = contents.slice(CHECKSUM_LENGTH)
      return contents.startsWith(checksumOf(key, text)) ? text : undefined
    } catch {
      return undefined
    }
  }

  write(key: string, text: string): void {
    const contents = checksumOf(key, text) + text
    try {
      replaceFiles([{ path: this.pathOf(key), contents }])
      if (this.size !== undefined) this.size += Buffer.byteLength(contents)
      if (this.size === undefined || this.size > this.sizeLimit) this.countAndEvict()
    } catch {
      // The next build compiles the shader again.
    }
  }

  private pathOf(key: string): string {
    return `${this.folder}${sep}${key}.shader`
  }

  private countAndEvict(): void {
    const files = readdirSync(this.folder).flatMap((name) => {
      const path = join(this.folder, name)
      const stats = OWN_FILE.test(name) ? statSync(path, { throwIfNoEntry: false }) : undefined
      return stats === undefined ? [] : [{ path, size: stats.size, writtenAt: stats.mtimeMs }]
    })
    this.size = files.reduce((total, file) => total + file.size, 0)
    if (this.size <= this.sizeLimit) return
    for (const file of files.sort((a, b) => a.writtenAt - b.writtenAt)) {
      if (this.size <= this.sizeLimit * SHARE_KEPT_AFTER_EVICTION) break
      removeIfPossible(file.path)
      this.size -= file.size
    }
  }
}
