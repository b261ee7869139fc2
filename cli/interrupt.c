#include "cli/interrupt.h"

#include <stdatomic.h>

#include "cli/system.h"

// A stop is recorded and then the holders are counted; a holder is counted and
// then looks for a stop. So at least one of the two sees the other.
enum { OUT_OF_MEMORY = -1 };
static atomic_int stop_cause; // an interrupt, OUT_OF_MEMORY or 0
static atomic_int holders;
static atomic_flag stopping = ATOMIC_FLAG_INIT;
static atomic_bool json;

#define STOP_MESSAGE(text, code)                                               \
  (json ? "{\"severity\":\"error\",\"code\":\"" code "\",\"message\":\"" text  \
          "\"}\n"                                                              \
        : "spirv2wgsl: error: " text " [" code "]\n")

static void stop_unless_held(void) {
  if (holders != 0 || atomic_flag_test_and_set(&stopping)) {
    return;
  }
  int cause = stop_cause;
  const char *message =
      cause == OUT_OF_MEMORY
          ? STOP_MESSAGE("out of memory", "out-of-memory")
          : STOP_MESSAGE("interrupted; no output is half-written",
                         "interrupted");
  cli_end_process(message, cause);
}

static void request_stop(int cause) {
  stop_cause = cause;
  stop_unless_held();
}

void cli_handle_interrupts(bool json_messages) {
  json = json_messages;
  cli_catch_interrupts(request_stop);
}

void cli_hold_interrupts(void) {
  holders++;
  if (stop_cause) {
    cli_release_interrupts();
  }
}

void cli_release_interrupts(void) {
  holders--;
  if (stop_cause) {
    stop_unless_held();
    cli_wait_for_the_end();
  }
}

void cli_stop_out_of_memory(void) {
  request_stop(OUT_OF_MEMORY);
  cli_wait_for_the_end();
}
