// Stores only seem to fill a word: the index changes, a load looks, they overlap, or they straddle two.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bytes.glsl"

layout(binding = 0) buffer Moved { uint16_t moved[4 * LANES]; };
layout(binding = 1) buffer Watched { uint8_t watched[LANES][4]; };
layout(binding = 2) buffer Twice { uint8_t twice[LANES][4]; };
layout(binding = 3) buffer Astride { uint16_t astride[4 * LANES]; uint16_t odd[4 * LANES]; uint8_t before[8 * LANES]; };
layout(binding = 4) buffer Pairs { uint8_t pairs[2 * LANES + 4]; };

void advance(inout uint index) { index += 2; }

void main() {
  uint at = 4 * LANE, i = LANE;
  moved[at] = SHORT(0); at += 2; moved[at + 1] = SHORT(1);
  at = 4 * LANE;
  moved[at + 1] = SHORT(2); advance(at); moved[at] = SHORT(3);
  watched[i][0] = BYTE(0); watched[i][1] = BYTE(1);
  uint seen = uint(watched[i][U(2) % 4]);
  watched[i][2] = uint8_t(seen + 1); watched[i][3] = BYTE(3);
  twice[i][0] = BYTE(4); twice[i][1] = BYTE(5); twice[i][0] = BYTE(6); twice[i][2] = BYTE(7);
  astride[4 * i + 1] = SHORT(4); astride[4 * i + 2] = SHORT(5);
  uint either = 4 * i;
  if (U(0) % 2 == 0) either++;
  odd[either] = SHORT(6); odd[either + 1] = SHORT(7);
  int end = int(i + 1) * 8;
  before[end - 2] = BYTE(0); before[end + -3] = BYTE(1); before[end + -4] = BYTE(2); before[end + -5] = BYTE(3);
  pairs[2 * i + 1] = BYTE(4); pairs[2 * i + 2] = BYTE(5);
  put(seen);
}
