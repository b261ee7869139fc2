@fragment
fn main(@location(0) @interpolate(flat) count: i32) -> @location(0) vec4i {
  var v1 = 0;
  var v2 = 1;
  var v3 = 0;
  while u32(v3 + 1) < u32(count) {
    let v4 = v1;
    let v5 = v3 + 1;
    v1 = v2;
    v2 = v4;
    v3 = v5;
  }
  return vec4i(v1, 0, 0, 1);
}
