enable subgroups;
diagnostic(off, subgroup_uniformity);

@id(0) override workgroup_size_x: u32 = 1;

struct Data {
  @size(16) count: u32,
  values: array<f32>,
}

const table = array<f32, 3>(0.25, 0.5, 0.25);

@group(0) @binding(0) var<storage, read_write> data: Data;

fn floor_mod(x: f32, y: f32) -> f32 {
  return x - y * floor(x / y);
}

@compute @workgroup_size(workgroup_size_x)
fn main(@builtin(local_invocation_index) gl_LocalInvocationIndex: u32) {
  var i = gl_LocalInvocationIndex;
  loop {
    data.values[i] = floor_mod(data.values[i], table[i % 3]);
    i = bitcast<u32>(data.values[i]) % 64;
    if i <= data.count {
      break;
    }
  }
  while data.values[i] > 0.0 {
    let v1 = i;
    i = v1 + 1;
    if v1 == 7 {
      continue;
    }
    data.values[i] = subgroupAdd(-data.values[i]);
  }
}
