import { readFileSync } from 'node:fs'
import { CompileError } from '@unplugin-hlsl/core/api'
import { fileDiagnostic } from './file-diagnostic.ts'

const UTF16_BY_BYTE_ORDER_MARK: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' }
const UTF16_MARK_AS_UTF8 = '\uFFFD\uFFFD'

/** In Shift-JIS, 0x5C can be the second byte of a character. Read as `\`, it would add the next line to a comment. */
const TRAIL_BYTE_AT_LINE_END = /(?<=[\u0080-\uffff])\\(?=[ \t]*[\r\n])/g

/** UTF-16 by its byte order mark, else UTF-8. Bytes of other encodings become U+FFFD, which comments may hold. */
export function decodeSource(bytes: Uint8Array): string {
  const utf16 = UTF16_BY_BYTE_ORDER_MARK[Buffer.from(bytes.subarray(0, 2)).toString('hex')]
  const text = new TextDecoder(utf16).decode(bytes)
  return utf16 === undefined ? withoutTrailBytes(text) : text
}

function withoutTrailBytes(text: string): string {
  return text.includes('\uFFFD') ? text.replace(TRAIL_BYTE_AT_LINE_END, '\uFFFD') : text
}

/** Node would make this object anew from a plain 'utf8', for each file. */
const AS_UTF8 = { encoding: 'utf8' } as const

/** The text of a file, or undefined if there is no such file. */
export function readSourceIfPresent(path: string): string | undefined {
  try {
    // Node reads UTF-8 in one native call, several times faster than it reads bytes.
    const text = readFileSync(path, AS_UTF8)
    if (text.startsWith(UTF16_MARK_AS_UTF8)) return decodeSource(readFileSync(path))
    return withoutTrailBytes(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text)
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
