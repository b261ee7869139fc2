struct Material {
  tint: vec3f,
  layer: i32,
  scale: vec2f,
}

@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<uniform> material: Material;
@group(0) @binding(100) var layers_0: texture_2d<f32>;
@group(0) @binding(101) var layers_1: texture_2d<f32>;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let v1 = uv * material.scale;
  var picked: vec4f;
  switch material.layer {
    case 0 {
      picked = textureSample(layers_0, bilinear, v1);
    }
    default {
      picked = textureSample(layers_1, bilinear, v1);
    }
  }
  return vec4f(picked.xyz * material.tint, picked.w);
}
