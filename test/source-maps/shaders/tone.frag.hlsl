#include "include/curve.hlsl"

float4 main(float4 colour : COLOR0) : SV_Target {
  float level = curve(colour.x);
  if (level > 501.0) {
    discard;
  }
  return colour * level * 502.0;
}
