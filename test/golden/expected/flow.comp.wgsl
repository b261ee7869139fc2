const table = array<i32, 3>(1, -3, 5);

@group(0) @binding(0) var cells: texture_storage_2d<r32sint, read_write>;

fn advance(value: ptr<function, i32>, kind: i32) {
  switch kind {
    case 0, 1, 2 {
      if kind == 0 {
        *value *= 2;
      }
      *value += table[kind];
    }
    default {
      *value = -*value;
    }
  }
}

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) gl_GlobalInvocationID: vec3u) {
  let at = vec2i(gl_GlobalInvocationID.xy);
  var value = textureLoad(cells, at).r;
  loop {
    advance(&value, value & 3);
    if value == 7 {
      continue;
    }
    value >>= 1;
    continuing {
      break if value <= 100;
    }
  }
  textureStore(cells, at, vec4i(value, bitcast<i32>(f32(value)), 0, 0));
}
