struct DrawParameters {
  base_vertex: i32,
  base_instance: i32,
  draw_index: i32,
  view_index: i32,
}

struct Push {
  view: mat4x4f,
  weights: vec4f,
}

struct Models {
  models: array<mat3x4f>,
}

struct VertexOutput {
  @builtin(position) gl_Position: vec4f,
  @location(0) @interpolate(flat) instance: i32,
  @location(1) frame_0: vec2f,
  @location(2) frame_1: vec2f,
}

@group(0) @binding(0) var<storage, read> models: Models;
@group(0) @binding(998) var<uniform> draw_parameters: DrawParameters;
@group(0) @binding(999) var<uniform> push: Push;

fn inverse_2x2(m: mat2x2f) -> mat2x2f {
  return mat2x2f(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}

@vertex
fn main(@location(0) position: vec3f, @builtin(instance_index) instance_index: u32) -> VertexOutput {
  let gl_InstanceIndex = i32(instance_index);
  let gl_BaseInstance = draw_parameters.base_instance;
  var out: VertexOutput;
  out.instance = gl_InstanceIndex - gl_BaseInstance;
  let frame = inverse_2x2(mat2x2f(push.view[0].xy, push.view[1].xy))
    * push.weights[u32(out.instance & 1) % 4];
  out.gl_Position = push.view * vec4f(vec4f(position, 1.0) * models.models[out.instance], 1.0);
  out.frame_0 = frame[0];
  out.frame_1 = frame[1];
  out.gl_Position.y = -out.gl_Position.y;
  return out;
}
