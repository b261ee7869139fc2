// glibc hides POSIX in strict C. macOS hides nothing until a macro names a
// standard, and then also what is beyond it, such as the processor count.
#define _GNU_SOURCE

#include "cli/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/paths.h"

enum { MAX_LINKS = 64 };

int main(int count, char **words) {
  // If a standard stream is closed, an output file would take its number, and
  // messages would land in it. The stand-in still fails each read or write.
  for (int stream = 0; stream < 3; stream++) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", stream == 0 ? O_WRONLY : O_RDONLY);
    }
  }
  return cli_main(count, words);
}

static int error_of(int result) { return result == 0 ? 0 : errno; }

// Paths ----------------------------------------------------------------------

const bool cli_has_windows_paths = false;

int cli_compare_file_names(const char *left, size_t left_length,
                           const char *right, size_t right_length) {
  size_t length = left_length < right_length ? left_length : right_length;
#ifdef __APPLE__
  int order = cli_compare_folded(left, right, length);
#else
  int order = memcmp(left, right, length);
#endif
  return order ? order
               : (left_length > right_length) - (left_length < right_length);
}

// Only the file system knows where ".." leads after a link.
char *cli_absolute_path(const char *path) {
  char *whole = cli_join_path(*path == '/' ? "/." : ".", path);
  char *rest = strchr(whole + 1, '/');
  for (char *at = rest; (at = strstr(at, "/../"));) {
    rest = at += strlen("/..");
  }
  *rest++ = '\0';
  char folder[PATH_MAX];
  char *absolute = realpath(whole, folder)
                       ? cli_join_path(folder, rest + strspn(rest, "/"))
                       : cli_copy(path);
  free(whole);
  return absolute;
}

char *cli_follow_links(const char *start) {
  char *path = cli_copy(start), target[PATH_MAX];
  for (int hops = 0; hops < MAX_LINKS; hops++) {
    ssize_t length = readlink(path, target, sizeof target - 1);
    if (length < 0) {
      return path;
    }
    target[length] = '\0';
    char *next = cli_path_beside(path, target);
    free(path);
    path = next;
  }
  free(path);
  return NULL;
}

// Files ----------------------------------------------------------------------

static int take_status(int result, const struct stat *found,
                       FileStatus *status) {
  if (result == 0) {
    *status = (FileStatus){.id = {(uint64_t)found->st_dev, found->st_ino},
                           .is_regular = S_ISREG(found->st_mode),
                           .is_folder = S_ISDIR(found->st_mode),
                           .permissions = found->st_mode & 0777,
                           .size = (uint64_t)found->st_size,
                           .modified = found->st_mtime};
  }
  return error_of(result);
}

int cli_path_status(const char *path, FileStatus *status) {
  struct stat found;
  return take_status(stat(path, &found), &found, status);
}

int cli_stream_status(FILE *stream, FileStatus *status) {
  struct stat found;
  return take_status(fstat(fileno(stream), &found), &found, status);
}

int cli_list_folder(const char *path, Text *names) {
  DIR *listing = opendir(path);
  if (!listing) {
    return errno;
  }
  for (const struct dirent *entry; (errno = 0, entry = readdir(listing));) {
    cli_append_bytes(names, entry->d_name, strlen(entry->d_name) + 1);
  }
  int error = errno;
  closedir(listing);
  return error;
}

FILE *cli_open_file(const char *path, bool writes) {
  return fopen(path, writes ? "wb" : "rb");
}

FILE *cli_create_file(const char *path, const FileStatus *model) {
  FILE *stream = fopen(path, "wbx");
  if (stream && model) {
    // Some file systems have no modes, and that is no reason to fail.
    fchmod(fileno(stream), (mode_t)model->permissions);
  }
  return stream;
}

int cli_create_folder(const char *path) { return error_of(mkdir(path, 0777)); }

int cli_replace_file(const char *from, const char *to) {
  return error_of(rename(from, to));
}

void cli_remove_file(const char *path) { unlink(path); }

int cli_convert_utf16(const Text *wide, Text *narrow, size_t *valid_size) {
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1) {
    return errno;
  }
  size_t left = wide->size, room = 2 * left;
  cli_reserve(narrow, room);
  char *from = wide->data, *to = narrow->data;
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  *to = '\0';
  narrow->size = (size_t)(to - narrow->data);
  *valid_size = wide->size - left;
  return left ? EILSEQ : 0;
}

// Threads --------------------------------------------------------------------

struct Thread {
  pthread_t handle;
};

struct Monitor {
  pthread_mutex_t mutex;
  pthread_cond_t condition;
};

size_t cli_processor_count(void) {
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? (size_t)count : 1;
}

Thread *cli_start_thread(size_t stack_bytes, Task task, void *argument) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) {
    return NULL;
  }
  Thread *thread = cli_allocate(1, sizeof *thread);
  if ((stack_bytes && pthread_attr_setstacksize(&attributes, stack_bytes)) ||
      pthread_create(&thread->handle, &attributes, task, argument) != 0) {
    free(thread);
    thread = NULL;
  }
  pthread_attr_destroy(&attributes);
  return thread;
}

void cli_join_thread(Thread *thread) {
  pthread_join(thread->handle, NULL);
  free(thread);
}

Monitor *cli_create_monitor(void) {
  Monitor *monitor = cli_allocate(1, sizeof *monitor);
  *monitor = (Monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
  return monitor;
}

void cli_lock(Monitor *monitor) { pthread_mutex_lock(&monitor->mutex); }

void cli_unlock(Monitor *monitor) { pthread_mutex_unlock(&monitor->mutex); }

void cli_wait(Monitor *monitor) {
  pthread_cond_wait(&monitor->condition, &monitor->mutex);
}

void cli_wake_all(Monitor *monitor) {
  pthread_cond_broadcast(&monitor->condition);
}

// The process ----------------------------------------------------------------

unsigned long cli_process_id(void) { return (unsigned long)getpid(); }

int64_t cli_milliseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

bool cli_has_terminal(void) { return isatty(STDERR_FILENO); }

void cli_catch_interrupts(void (*handler)(int cause)) {
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction action = {.sa_handler = handler,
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

void cli_end_process(const char *message, int cause) {
  ssize_t ignored = write(STDERR_FILENO, message, strlen(message));
  (void)ignored;
  if (cause > 0) {
    // Dying of the signal tells a calling shell to stop as well.
    signal(cause, SIG_DFL);
    raise(cause);
  }
  _exit(STATUS_REFUSED);
}

void cli_wait_for_the_end(void) {
  for (;;) {
    pause();
  }
}
