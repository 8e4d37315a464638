import { Op } from '../../../ir/ops.ts'
import type { Spellings } from '../../text/print/spellings.ts'

/** The functions that GLSL lacks, or calls otherwise. */
export const WGSL_FUNCTIONS: Spellings = {
  [Op.InverseSqrt]: 'inverseSqrt',
  [Op.Fma]: 'fma',
  [Op.RoundEven]: 'round',
  [Op.FaceForward]: 'faceForward',
  [Op.Atan2]: 'atan2',
  [Op.BitCount]: 'countOneBits',
  [Op.BitReverse]: 'reverseBits',
  [Op.FindLowBit]: 'firstTrailingBit',
  [Op.FindHighBit]: 'firstLeadingBit',
  [Op.PackHalves]: 'pack2x16float',
  [Op.UnpackHalves]: 'unpack2x16float',
}
