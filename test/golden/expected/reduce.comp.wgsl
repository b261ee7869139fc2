@id(1) override BIAS: u32 = 2;
@id(0) override workgroup_size_x: u32 = 64;

struct Data {
  total: atomic<u32>,
  values: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> data: Data;

var<workgroup> partial: array<u32, 64>;

@compute @workgroup_size(workgroup_size_x)
fn main(@builtin(local_invocation_index) gl_LocalInvocationIndex: u32) {
  let lane = gl_LocalInvocationIndex;
  var v1: u32;
  if lane < arrayLength(&data.values) {
    v1 = data.values[lane] + BIAS;
  } else {
    v1 = 0;
  }
  partial[lane] = v1;
  for (var stride = 32u; stride > 0; stride >>= 1) {
    workgroupBarrier();
    if lane < stride {
      partial[lane] += partial[lane + stride];
    }
  }
  if lane == 0 {
    atomicAdd(&data.total, partial[0]);
  }
}
