diagnostic(off, derivative_uniformity);

struct Light {
  position: vec3f,
  radius: f32,
  color: vec3f,
}

struct Scene {
  count: i32,
  lights: array<Light, 4>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var shadows: texture_depth_2d_array;
@group(0) @binding(501) var albedo_sampler: sampler;
@group(0) @binding(502) var shadows_sampler: sampler_comparison;

fn attenuation(distance_squared: f32, radius: f32) -> f32 {
  let falloff = clamp(1.0 - distance_squared / (radius * radius), 0.0, 1.0);
  return falloff * falloff;
}

@fragment
fn main(
  @location(0) position: vec3f,
  @location(1) @interpolate(perspective, centroid) uv: vec2f,
) -> @location(0) vec4f {
  let base = textureSample(albedo, albedo_sampler, uv);
  var color: vec4f;
  if base.w < 0.02 {
    discard;
    return color;
  }
  var light = vec3f();
  for (var i = 0; i < scene.count; i++) {
    let offset = scene.lights[i].position - position;
    let lit = textureSampleCompare(shadows, shadows_sampler, offset.xy, i32(f32(i)), offset.z);
    light += scene.lights[i].color * lit * attenuation(dot(offset, offset), scene.lights[i].radius);
  }
  color = vec4f(base.xyz * light, base.w);
  return color;
}
