// spirv2wgsl_bench LISTFILE REPEATS: times the translation of each module.
#include "harness.h"

int main(int count, char **arguments) {
  return bench_time_list(count, arguments);
}
