// For barriers that every invocation of a workgroup reaches, though WGSL cannot tell.
#include "lanes.glsl"

// The same in a whole workgroup: 0 in the first, and 1 in the second.
#define GROUP (LANE / 8)
#define HIDDEN_U(n) inputs.words[GROUP][n]

shared uint tile[8];

// Takes a value from another invocation, which goes wrong if either barrier is missed.
#define EXCHANGE(value) tile[LOCAL] = value; barrier(); value = value * 3 + tile[(LOCAL + 3) % 8]; barrier()
