@id(3) override bias: f32 = 0.0;
@id(0) override workgroup_size_x: u32 = 1;

struct Values {
  values: array<f32>,
}

struct Step {
  factor: f32,
  first: u32,
}

@group(0) @binding(2) var<storage, read_write> values: Values;
@group(0) @binding(999) var<uniform> step: Step;
@group(2) @binding(116) var pictures_0: texture_2d<f32>;
@group(2) @binding(117) var pictures_1: texture_2d<f32>;
@group(2) @binding(616) var pictures_0_sampler: sampler;
@group(2) @binding(617) var pictures_1_sampler: sampler;

@compute @workgroup_size(workgroup_size_x)
fn main(@builtin(local_invocation_index) gl_LocalInvocationIndex: u32) {
  let i = gl_LocalInvocationIndex;
  var picked: vec4f;
  switch i {
    case 0 {
      picked = textureSampleLevel(pictures_0, pictures_0_sampler, vec2f(0.5), 0.0);
    }
    default {
      picked = textureSampleLevel(pictures_1, pictures_1_sampler, vec2f(0.5), 0.0);
    }
  }
  values.values[step.first + i] = picked.x * step.factor + bias;
}
