// The program that naga.ts gives to Deno.
const adapter = await navigator.gpu.requestAdapter()
const device = await adapter.requestDevice({ requiredFeatures: ['shader-f16'] })

async function run({ code, words, constants }) {
  const size = words.length * 4
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST
  const buffer = device.createBuffer({ size, usage })
  const copy = device.createBuffer({ size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ })
  device.queue.writeBuffer(buffer, 0, Uint32Array.from(words))

  device.pushErrorScope('internal')
  device.pushErrorScope('validation')
  const compute = { module: device.createShaderModule({ code }), constants }
  const pipeline = device.createComputePipeline({ layout: 'auto', compute })
  const error = [await device.popErrorScope(), await device.popErrorScope()].find(Boolean)
  if (error) return `${error.message}\n${code}`

  const encoder = device.createCommandEncoder()
  const pass = encoder.beginComputePass()
  pass.setPipeline(pipeline)
  const entries = [{ binding: 0, resource: { buffer } }]
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }))
  pass.dispatchWorkgroups(1)
  pass.end()
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, size)
  device.queue.submit([encoder.finish()])
  await copy.mapAsync(GPUMapMode.READ)
  return [...new Uint32Array(copy.getMappedRange())]
}

const results = []
for (const job of await new Response(Deno.stdin.readable).json()) results.push(await run(job))
console.log(JSON.stringify(results))
