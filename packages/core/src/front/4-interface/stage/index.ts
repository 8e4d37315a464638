export { chooseEntryPoint, couldBeEntryPoint, type EntryPoint, listEntryPoints } from './entry-points.ts'
export { isUniformParameter } from './parameters.ts'
export { planStage } from './plan-stage.ts'
