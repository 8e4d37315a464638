/** The size of a workgroup, which specialization constants may set. */
import type { Reflection } from '../../api/reflection.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Instruction, Module, SpecConstant } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { type Type, U32, vectorOf } from '../../ir/types.ts'
import { BUILTINS, Decoration, Opcode } from './numbers.generated.ts'
import type { Writer } from './writer.ts'

/** With the default of each specialization constant. */
export function defaultWorkgroupSize({ workgroupSize, specializedSize }: Module): readonly number[] {
  const defaultOf = ({ op, data }: Instruction): number =>
    Number(op === Op.SpecConstant ? (data as SpecConstant).defaultValue : data)
  return specializedSize?.map(defaultOf) ?? workgroupSize ?? [1, 1, 1]
}

/** An execution mode of inline SPIR-V may have taken the place of `numthreads`. */
export function reflectWorkgroupSize(module: Module, reflection: Reflection): void {
  if (module.workgroupSize === undefined) return
  const [x, y, z] = defaultWorkgroupSize(module)
  reflection.workgroupSize = [x, y, z]
  const names = module.specializedSize?.map(({ op, name }) => (op === Op.SpecConstant ? name : null))
  if (names === undefined) delete reflection.workgroupSizeConstants
  else reflection.workgroupSizeConstants = names
}

export function refuseSharedSize(modules: readonly Module[], reporter: Reporter): void {
  const specialized = modules.find(({ specializedSize }) => specializedSize !== undefined)
  if (specialized === undefined || modules.filter(({ workgroupSize }) => workgroupSize).length === 1) return
  const message =
    "a specialization constant in 'numthreads' would size every entry point of the library; compile this one alone"
  reporter.fail('unsupported', message, specialized.entry.at)
}

/** The builtin takes the place of `LocalSize`. Unlike `LocalSizeId`, every version of Vulkan has it. */
export function declareSpecializedSize(writer: Writer): void {
  const sizes = writer.module.specializedSize?.map((size) => {
    if (size.type === U32) return writer.id(size)
    return declare(writer, Opcode.SpecConstantOp, U32, [Opcode.IAdd, writer.id(size), writer.constants.uint(0)])
  })
  if (sizes === undefined) return
  const id = declare(writer, Opcode.SpecConstantComposite, vectorOf(U32, 3), sizes)
  writer.decorate(id, Decoration.BuiltIn, BUILTINS.WorkgroupSize)
}

function declare(writer: Writer, opcode: Opcode, type: Type, operands: readonly number[]): number {
  const typeId = writer.types.id(type)
  const id = writer.newId()
  writer.declarations.emit(opcode, typeId, id, ...operands)
  return id
}
