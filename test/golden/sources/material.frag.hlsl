Texture2D layers[2] : register(t0);
SamplerState bilinear : register(s1);
cbuffer Material : register(b2) { float3 tint; int layer; float2 scale; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float4 texel = layers[layer].Sample(bilinear, uv * scale);
  return float4(texel.rgb * tint, texel.a);
}
