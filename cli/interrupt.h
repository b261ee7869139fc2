// Ends the process early without leaving a temporary file behind.
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include "cli/support.h"

// Also turns a closed pipe and the file size limit into ordinary write errors.
void cli_handle_interrupts(bool json_messages);

// Between these, a stop waits. Any thread may call them, but must not allocate
// through cli/support.h, or wait for another process, in between.
void cli_hold_interrupts(void);
void cli_release_interrupts(void);

NO_RETURN void cli_stop_out_of_memory(void);

#endif
