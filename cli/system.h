// All that the command needs beyond standard C. system_posix.c and
// system_windows.c each define it, and the program's entry point.
//
// Paths and arguments are UTF-8 on Windows, and any bytes elsewhere. A function
// that returns an int returns 0 or an errno value.
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdint.h>
#include <stdio.h>

#include "cli/support.h"

// The entry point calls this, with the standard streams open and binary.
int cli_main(int count, char **words);

// Paths ----------------------------------------------------------------------

// Whether paths have drives, and backslashes between their parts.
extern const bool cli_has_windows_paths;

// Takes for equal what the system's usual file system does.
int cli_compare_file_names(const char *left, size_t left_length,
                           const char *right, size_t right_length);

// These return a path to be freed. The file need not exist.
//
// Has no ".." part, unless the folders before one cannot be found.
char *cli_absolute_path(const char *path);
// Is NULL if the links lead nowhere that can be named.
char *cli_follow_links(const char *path);

// Files ----------------------------------------------------------------------

// Two paths with one id are one file, whatever links lead there.
typedef struct {
  uint64_t device, number;
} FileId;

typedef struct {
  FileId id;
  bool is_regular, is_folder; // a device or a pipe is neither
  unsigned permissions;
  uint64_t size;
  int64_t modified; // in seconds
} FileStatus;

int cli_path_status(const char *path, FileStatus *status);
int cli_stream_status(FILE *stream, FileStatus *status);

// Appends each name, with its NUL, in no fixed order.
int cli_list_folder(const char *path, Text *names);

// These may be called while interrupts are held. A stream is binary; NULL comes
// with errno.
FILE *cli_open_file(const char *path, bool writes);
// Fails if the file exists. `model` has its permissions, or is NULL.
FILE *cli_create_file(const char *path, const FileStatus *model);
int cli_create_folder(const char *path);
// A reader of `to` finds either the old file or the new.
int cli_replace_file(const char *from, const char *to);
void cli_remove_file(const char *path);

// `wide` starts with a byte-order mark. Gives EILSEQ if only the first
// `*valid_size` bytes are UTF-16.
int cli_convert_utf16(const Text *wide, Text *narrow, size_t *valid_size);

// Threads --------------------------------------------------------------------

typedef void *(*Task)(void *argument);
typedef struct Thread Thread;
typedef struct Monitor Monitor; // a mutex with a condition variable

size_t cli_processor_count(void);

// Returns NULL if the system refuses. A stack of 0 is the default one.
Thread *cli_start_thread(size_t stack_bytes, Task task, void *argument);
void cli_join_thread(Thread *thread);

// The result is to be freed.
Monitor *cli_create_monitor(void);
void cli_lock(Monitor *monitor);
void cli_unlock(Monitor *monitor);
void cli_wait(Monitor *monitor);
void cli_wake_all(Monitor *monitor);

// The process ----------------------------------------------------------------

unsigned long cli_process_id(void);
int64_t cli_milliseconds(void);

// Whether standard error is a terminal that takes escape sequences.
bool cli_has_terminal(void);

// The handler gets a positive cause, on any thread. A closed pipe and the file
// size limit become ordinary write errors.
void cli_catch_interrupts(void (*handler)(int cause));

// A handler may call these. The process ends as one that was interrupted if the
// cause is positive, and otherwise with STATUS_REFUSED.
NO_RETURN void cli_end_process(const char *message, int cause);
NO_RETURN void cli_wait_for_the_end(void);

#endif
