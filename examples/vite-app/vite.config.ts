import hlsl from 'unplugin-hlsl/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  // Browsers take WGSL only, so the SPIR-V is left out, and with it the warning that b0 and t0 collide there.
  plugins: [hlsl({ wgsl: true, spirv: false, dts: true })],
})
