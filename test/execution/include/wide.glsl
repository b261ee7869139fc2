// 64-bit operands that are often at an edge, and their output.
uint edge(uint word) {
  const uint edges[8] = uint[](0, 1, 0x7fffffff, 0x80000000, 0xffffffff, 0xffff, 0xfffffffe, 0x10000);
  return word % 3 == 0 ? word : edges[word / 3 % 8];
}
#define U64(n) pack64(uvec2(edge(U(n)), edge(U(n + 1))))
#define I64(n) int64_t(U64(n))

void put64(uint64_t value) { put(unpack32(value)); }
