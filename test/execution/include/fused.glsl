// A stream of words for each lane, and an exact a * b + c to compare with.
#ifdef REFERENCE
// The last bit tells whether anything was lost, so a second rounding does no harm.
double rounded_to_odd(float a, float b, float c) {
  precise double product = double(a) * double(b), sum = product + c, part = sum - product;
  precise double error = (product - (sum - part)) + (c - part);
  uint64_t bits = doubleBitsToUint64(sum);
  return error == 0 ? sum : uint64BitsToDouble(bits - uint64_t((error < 0) != (sum < 0)) | 1);
}
#endif

uint state;
uint next() {
  state = state * 747796405 + 2891336453u;
  uint word = (state >> (state >> 28) + 4 ^ state) * 277803737;
  return word >> 22 ^ word;
}

// Runs of zeros or ones at the end make ties, and carries that go far.
uint digits(uint count) {
  uint word = next(), run = (1u << next() % (count + 1)) - 1;
  return (word >> 30 == 0 ? word | run : word & ~run) & (1u << count) - 1;
}

// The bits of three finite floats with `count` digits after the point, and exponent fields from `least` to `most`.
uvec3 operands(uint kind, uint count, int least, int most) {
  ivec3 fields = least + ivec3(uvec3(next(), next(), next()) % (most - least + 1));
  int near = fields.x + fields.y - 127, spread = 3 * int(count);
  if (kind == 1) fields.z = near + int(next() % (2 * spread)) - spread;
  if (kind == 2) fields.z = near + int(count + next() % 3) * (next() % 2 == 0 ? 1 : -1);
  if (kind == 3) fields.yz = ivec2(most + 127 - fields.x - next() % 2, most - next() % 3);
  uvec3 bits = uvec3(clamp(fields, least, most)) << 23 | uvec3(digits(count), digits(count), digits(count)) << 23 - count;
  if (kind == 4) {
    uint product = floatBitsToUint(uintBitsToFloat(bits.x) * uintBitsToFloat(bits.y)) >> 23 - count;
    bits.z = clamp(product ^ next() % 4, least << count, (most + 1 << count) - 1) << 23 - count;
  }
  if (kind == 5) bits[next() % 3] = 0;
  return bits | uvec3(next(), next(), next()) & 0x80000000u;
}
const uint KINDS = 6; // any gap, small gaps, ties, overflow, cancellation, zeros
