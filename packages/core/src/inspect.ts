export { disassemble } from './inspect/disassemble.ts'
export { dumpTree } from './inspect/dump-tree.ts'
