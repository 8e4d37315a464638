import hlsl from 'unplugin-hlsl/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  // Browsers take WGSL only, so the SPIR-V is left out.
  plugins: [hlsl({ wgsl: true, spirv: false, dts: true })],
})
