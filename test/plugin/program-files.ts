const CORNER = 'float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1)'

/** Both stages use `b0`, and their varyings are in different orders. */
export const LIT = {
  'vs/lit.hlsl': `
    cbuffer Object : register(b0) { float red; };
    float4 main(uint id : SV_VertexID, out float r : TEXCOORD0, out float g : TEXCOORD1) : SV_Position {
      r = red;
      g = 20;
      return ${CORNER};
    }`,
  'src/ps/lit.hlsl': `
    cbuffer Material : register(b0) { float blue; };
    float4 main(float g : TEXCOORD1, float r : TEXCOORD0) : SV_Target { return float4(r, g, blue, 255) / 255; }`,
}

/** The second pass adds 40 to the first one's 10. */
export const EFFECT = `
  BlendState Add { BlendEnable[0] = TRUE; SrcBlend = ONE; DestBlend = ONE; };
  float4 Cover(uint id : SV_VertexID) : SV_Position { return ${CORNER}; }
  float4 Shade(uniform float red) : SV_Target { return float4(red / 255, 0, 0, 0); }
  technique11 Glow < string UIName = "It's </script>"; > {
    pass Base {
      SetVertexShader(CompileShader(vs_5_0, Cover()));
      SetPixelShader(CompileShader(ps_5_0, Shade(10)));
    }
    pass Halo {
      SetVertexShader(CompileShader(vs_5_0, Cover()));
      SetPixelShader(CompileShader(ps_5_0, Shade(40)));
      SetBlendState(Add, float4(0, 0, 0, 0), 0xffffffff);
    }
  }`
