export { assemblyText } from './inspect/listing/assembly.ts'
export { disassemble } from './inspect/listing/index.ts'
export { dumpTree } from './inspect/tree/index.ts'
