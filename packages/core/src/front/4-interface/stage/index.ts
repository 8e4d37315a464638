export { isUniformParameter } from '../../../hlsl/types/parameters.ts'
export {
  chooseEntryPoint,
  couldBeEntryPoint,
  type EntryPoint,
  findPair,
  listEntryPoints,
  listFileEntryPoints,
  mayBeChosen,
} from './entry-points.ts'
export { planStage } from './plan-stage.ts'
