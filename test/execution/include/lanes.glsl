// Inputs and outputs for compute cases, at set 1. Two workgroups run, or one if the case uses atomics.
#ifndef OWN_WORKGROUP_SIZE
layout(local_size_x = 8) in;
#endif

const uint LANES = 16, ROWS = 32;

layout(set = 1, binding = 0) readonly buffer Inputs {
  uint words[LANES][8];
  float reals[LANES][8];
} inputs;

layout(set = 1, binding = 1) buffer Results {
  uint words[LANES][ROWS];
  float reals[LANES][ROWS];
} results;

#ifndef LANE
#define LANE gl_GlobalInvocationID.x
#endif
#define LOCAL gl_LocalInvocationIndex
#define U(n) inputs.words[LANE][n]
#define I(n) int(U(n))
#define F(n) inputs.reals[LANE][n]
#define F2(n) vec2(F(n), F(n + 1))
#define F3(n) vec3(F2(n), F(n + 2))
#define F4(n) vec4(F2(n), F2(n + 2))
// The same in a whole workgroup.
#define GROUP_U(n) inputs.words[gl_WorkGroupID.x][n]

uint word_count = 0, real_count = 0;

// Past the last row, values are mixed into the earlier ones, so that none is lost.
void put(uint value) {
  uint row = word_count % ROWS;
  results.words[LANE][row] = word_count++ < ROWS ? value : results.words[LANE][row] * 31 + value;
}
void put(float value) {
  uint row = real_count % ROWS;
  results.reals[LANE][row] = real_count++ < ROWS ? value : results.reals[LANE][row] + value;
}
void put(int value) { put(uint(value)); }
void put(bool value) { put(uint(value)); }
void put(vec2 value) { put(value.x); put(value.y); }
void put(vec3 value) { put(value.xy); put(value.z); }
void put(vec4 value) { put(value.xy); put(value.zw); }
void put(uvec2 value) { put(value.x); put(value.y); }
void put(uvec3 value) { put(value.xy); put(value.z); }
void put(uvec4 value) { put(value.xy); put(value.zw); }
void put(ivec2 value) { put(uvec2(value)); }
void put(ivec3 value) { put(uvec3(value)); }
void put(ivec4 value) { put(uvec4(value)); }
