import blur from './blur.hlsl'

const { stage, workgroupSize, resources } = blur.reflection

console.log(`A ${stage} shader with groups of ${workgroupSize.join(' x ')}`)
console.log(`${blur.byteLength} bytes of SPIR-V, ${blur.wgsl.length} of WGSL`)
for (const { name, type, set, binding } of resources) console.log(`set ${set}, binding ${binding}: ${type} ${name}`)
