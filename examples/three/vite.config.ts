import hlsl from 'unplugin-hlsl/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [hlsl({ engine: 'three', dts: true })],
})
