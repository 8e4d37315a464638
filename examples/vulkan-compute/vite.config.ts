import hlsl from 'unplugin-hlsl/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [hlsl({ dts: true })],
  build: { ssr: 'src/main.ts' },
})
