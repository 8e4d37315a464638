import hlsl from 'unplugin-hlsl/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  // Browsers take no SPIR-V, so it is left out.
  plugins: [hlsl({ wgsl: true, glsl: true, spirv: false, dts: true })],
})
