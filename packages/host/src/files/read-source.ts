import { readFileSync } from 'node:fs'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { CompileError } from '@unplugin-hlsl/core/api'
import { fileDiagnostic } from './file-diagnostic.ts'

/** UTF-8, unless a byte order mark says UTF-16. Bytes of other encodings become U+FFFD, which comments may hold. */
export function decodeSource(bytes: Uint8Array): string {
  return legacyHookDecode(bytes)
}

/** The text of a file, or undefined if there is no such file. */
export function readSourceIfPresent(path: string): string | undefined {
  try {
    return decodeSource(readFileSync(path))
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException
    if (['ENOENT', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE'].includes(code))
      return undefined
    throw unreadable(path, message)
  }
}

export function readSource(path: string): string {
  const text = readSourceIfPresent(path)
  if (text === undefined) throw unreadable(path, 'there is no such file')
  return text
}

function unreadable(file: string, reason: string): CompileError {
  return new CompileError([fileDiagnostic('error', 'unreadable-file', `cannot read the file: ${reason}`, file)])
}
