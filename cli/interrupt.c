#include "cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "cli/support.h"

// A stop is recorded and then the holders are counted; a holder is counted and
// then looks for a stop. So at least one of the two sees the other.
enum { OUT_OF_MEMORY = -1 };
static atomic_int stop_cause; // a signal, OUT_OF_MEMORY or 0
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
  ssize_t ignored = write(STDERR_FILENO, message, strlen(message));
  (void)ignored;
  if (cause > 0) {
    // Dying of the signal tells a calling shell to stop as well.
    signal(cause, SIG_DFL);
    raise(cause);
  }
  _exit(STATUS_REFUSED);
}

static void request_stop(int cause) {
  stop_cause = cause;
  stop_unless_held();
}

static _Noreturn void wait_for_the_end(void) {
  for (;;) {
    pause();
  }
}

void cli_handle_interrupts(bool json_messages) {
  json = json_messages;
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction action = {.sa_handler = request_stop,
                             .sa_flags = SA_RESTART | SA_NODEFER};
  for (size_t i = 0; i < COUNT_OF(signals); i++) {
    // What nohup or a shell set to be ignored stays ignored.
    struct sigaction before;
    sigaction(signals[i], NULL, &before);
    if (before.sa_handler != SIG_IGN) {
      sigaction(signals[i], &action, NULL);
    }
  }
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
    wait_for_the_end();
  }
}

void cli_stop_out_of_memory(void) {
  request_stop(OUT_OF_MEMORY);
  wait_for_the_end();
}
