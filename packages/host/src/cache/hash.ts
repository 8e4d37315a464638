import { hash } from 'node:crypto'

const HASH_LENGTH = 32

export function hashText(text: string): string {
  return hash('sha256', text).slice(0, HASH_LENGTH)
}
