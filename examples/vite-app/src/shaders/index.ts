export { PSMain as backdropPixel, VSMain as backdropVertex } from './backdrop.hlsl'
export { CSMain as glazeCompute } from './glaze.hlsl'
export { PSMain as meshPixel, VSMain as meshVertex } from './mesh.hlsl'
