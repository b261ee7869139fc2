// Uses only the wide calls: the narrow ones know a code page's characters, and
// no others.
#include "cli/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

enum { REPLACE_ATTEMPTS = 20, REPLACE_PAUSE_MILLISECONDS = 50 };

static int last_error(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_DRIVE:
  case ERROR_BAD_NETPATH:
  case ERROR_BAD_NET_NAME:
  case ERROR_INVALID_NAME:
    return ENOENT;
  case ERROR_ACCESS_DENIED:
  case ERROR_SHARING_VIOLATION:
  case ERROR_WRITE_PROTECT:
    return EACCES;
  case ERROR_ALREADY_EXISTS:
    return EEXIST;
  case ERROR_DISK_FULL:
    return ENOSPC;
  case ERROR_FILENAME_EXCED_RANGE:
    return ENAMETOOLONG;
  case ERROR_CANT_RESOLVE_FILENAME:
    return ELOOP;
  default:
    return EIO;
  }
}

static int error_of(BOOL succeeded) { return succeeded ? 0 : last_error(); }

// Text -----------------------------------------------------------------------

static Text narrow_text(const wchar_t *wide, size_t length) {
  Text text = {0};
  cli_reserve(&text, 3 * length);
  text.size = (size_t)WideCharToMultiByte(
      CP_UTF8, 0, wide, (int)length, text.data, (int)text.capacity, NULL, NULL);
  text.data[text.size] = '\0';
  return text;
}

static char *narrow(const wchar_t *wide) {
  return narrow_text(wide, wcslen(wide)).data;
}

// Holds the longest that Windows takes, so no call here needs to allocate.
enum { PATH_UNITS = 32768 };
typedef wchar_t WidePath[PATH_UNITS];

// What does not fit becomes empty, which names no file.
static wchar_t *widen(const char *text, size_t length, WidePath wide) {
  wide[MultiByteToWideChar(CP_UTF8, 0, text, (int)length, wide,
                           PATH_UNITS - 1)] = L'\0';
  return wide;
}

// Only with the prefix \\?\ may a path be longer than MAX_PATH. It must then be
// absolute, and a share's loses its first backslash.
static wchar_t *system_path(const char *path, WidePath wide) {
  WidePath given;
  const DWORD spare = 16;
  wchar_t *full = wide + spare / 2;
  DWORD length = GetFullPathNameW(widen(path, strlen(path), given),
                                  PATH_UNITS - spare, full, NULL);
  if (!length || length >= PATH_UNITS - spare) {
    *full = L'\0';
  } else if (length >= MAX_PATH - spare && full[2] != L'?') {
    const wchar_t *prefix = *full == L'\\' ? L"\\\\?\\UNC" : L"\\\\?\\";
    full += *full == L'\\';
    return wmemcpy(full - wcslen(prefix), prefix, wcslen(prefix));
  }
  return full;
}

int cli_convert_utf16(const Text *wide, Text *converted, size_t *valid_size) {
  size_t count = wide->size / 2, valid = 0;
  wchar_t *units = cli_allocate(count + 1, sizeof *units);
  memcpy(units, wide->data, 2 * count);
  if (*units != 0xFEFF) {
    _swab(wide->data, (char *)units, (int)(2 * count));
  }
  // The conversion does not say where it fails.
  while (valid < count && !IS_LOW_SURROGATE(units[valid]) &&
         IS_HIGH_SURROGATE(units[valid]) ==
             IS_LOW_SURROGATE(units[valid + 1])) {
    valid += 1 + IS_HIGH_SURROGATE(units[valid]);
  }
  *converted = narrow_text(units + 1, valid - 1);
  *valid_size = 2 * valid;
  free(units);
  return *valid_size < wide->size ? EILSEQ : 0;
}

// Paths ----------------------------------------------------------------------

const bool cli_has_windows_paths = true;

static wchar_t *with_backslashes(wchar_t *path) {
  for (wchar_t *slash = path; (slash = wcschr(slash, L'/'));) {
    *slash = L'\\';
  }
  return path;
}

int cli_compare_file_names(const char *left, size_t left_length,
                           const char *right, size_t right_length) {
  WidePath a, b;
  return CompareStringOrdinal(with_backslashes(widen(left, left_length, a)), -1,
                              with_backslashes(widen(right, right_length, b)),
                              -1, TRUE) -
         CSTR_EQUAL;
}

char *cli_absolute_path(const char *path) {
  WidePath wide;
  wchar_t *full = system_path(path, wide);
  if (wcsncmp(full, L"\\\\?\\UNC\\", 8) == 0) {
    full[6] = L'\\';
    return narrow(full + 6);
  }
  return narrow(full + (wcsncmp(full, L"\\\\?\\", 4) == 0 ? 4 : 0));
}

// Asks for no access, so it disturbs no other program, and also opens a folder.
static HANDLE open_for_status(const wchar_t *path) {
  return CreateFileW(path, 0,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

char *cli_follow_links(const char *path) {
  WidePath wide;
  const wchar_t *full = system_path(path, wide);
  DWORD attributes = GetFileAttributesW(full);
  if (attributes == INVALID_FILE_ATTRIBUTES ||
      !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
    return cli_copy(path);
  }
  HANDLE file = open_for_status(full);
  if (file == INVALID_HANDLE_VALUE) {
    return NULL;
  }
  DWORD length = GetFinalPathNameByHandleW(file, wide, PATH_UNITS, 0);
  CloseHandle(file);
  return length && length < PATH_UNITS ? narrow(wide) : NULL;
}

// Files ----------------------------------------------------------------------

static uint64_t join_halves(DWORD high, DWORD low) {
  return (uint64_t)high << 32 | low;
}

// A device or a pipe has no id, so its handle stands in.
static int handle_status(HANDLE file, FileStatus *status) {
  BY_HANDLE_FILE_INFORMATION found;
  *status = (FileStatus){.id = {UINT64_MAX, (uintptr_t)file}};
  if (GetFileType(file) != FILE_TYPE_DISK) {
    return 0;
  }
  if (!GetFileInformationByHandle(file, &found)) {
    return last_error();
  }
  bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
  uint64_t ticks = join_halves(found.ftLastWriteTime.dwHighDateTime,
                               found.ftLastWriteTime.dwLowDateTime);
  *status = (FileStatus){
      .id = {found.dwVolumeSerialNumber,
             join_halves(found.nFileIndexHigh, found.nFileIndexLow)},
      .is_regular = !is_folder,
      .is_folder = is_folder,
      .size = join_halves(found.nFileSizeHigh, found.nFileSizeLow),
      .modified = (int64_t)(ticks / 10000000)};
  return 0;
}

int cli_path_status(const char *path, FileStatus *status) {
  WidePath wide;
  const wchar_t *full = system_path(path, wide);
  // NUL, CON or a named pipe, which would take being opened for a connection.
  if (wcsncmp(full, L"\\\\.\\", 4) == 0 && !wcschr(full, L':')) {
    *status = (FileStatus){.id = {UINT64_MAX, 0}};
    return 0;
  }
  HANDLE file = open_for_status(full);
  if (file == INVALID_HANDLE_VALUE) {
    return last_error();
  }
  int error = handle_status(file, status);
  CloseHandle(file);
  return error;
}

static HANDLE handle_of(FILE *stream) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return (HANDLE)_get_osfhandle(_fileno(stream));
}

int cli_stream_status(FILE *stream, FileStatus *status) {
  return handle_status(handle_of(stream), status);
}

int cli_list_folder(const char *path, Text *names) {
  WidePath wide;
  wchar_t *full = system_path(path, wide);
  size_t length = wcslen(full);
  wmemcpy(full + length - (length && full[length - 1] == L'\\'), L"\\*", 3);
  WIN32_FIND_DATAW entry;
  HANDLE listing = FindFirstFileW(full, &entry);
  if (listing == INVALID_HANDLE_VALUE) {
    return error_of(GetLastError() == ERROR_FILE_NOT_FOUND); // an empty drive
  }
  do {
    char *name = narrow(entry.cFileName);
    cli_append_bytes(names, name, strlen(name) + 1);
    free(name);
  } while (FindNextFileW(listing, &entry));
  int error = error_of(GetLastError() == ERROR_NO_MORE_FILES);
  FindClose(listing);
  return error;
}

FILE *cli_open_file(const char *path, bool writes) {
  WidePath wide;
  return _wfopen(system_path(path, wide), writes ? L"wb" : L"rb");
}

// A new file has the permissions that its folder gives.
FILE *cli_create_file(const char *path, const FileStatus *model) {
  (void)model;
  WidePath wide;
  int descriptor =
      _wopen(system_path(path, wide),
             _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

int cli_create_folder(const char *path) {
  WidePath wide;
  return error_of(CreateDirectoryW(system_path(path, wide), NULL));
}

// An open file cannot be replaced, and watchers and virus scanners open each
// new one for a moment.
int cli_replace_file(const char *from, const char *to) {
  WidePath a, b;
  for (int attempt = 1;; attempt++) {
    int error = error_of(MoveFileExW(system_path(from, a), system_path(to, b),
                                     MOVEFILE_REPLACE_EXISTING));
    if (error != EACCES || attempt == REPLACE_ATTEMPTS) {
      return error;
    }
    Sleep(REPLACE_PAUSE_MILLISECONDS);
  }
}

void cli_remove_file(const char *path) {
  WidePath wide;
  DeleteFileW(system_path(path, wide));
}

// Threads --------------------------------------------------------------------

struct Thread {
  HANDLE handle;
  Task task;
  void *argument;
};

// All zeros is the initial state of both.
struct Monitor {
  SRWLOCK lock;
  CONDITION_VARIABLE condition;
};

size_t cli_processor_count(void) {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwNumberOfProcessors;
}

static unsigned __stdcall run_thread(void *argument) {
  const Thread *thread = argument;
  thread->task(thread->argument);
  return 0;
}

Thread *cli_start_thread(size_t stack_bytes, Task task, void *argument) {
  Thread *thread = cli_allocate(1, sizeof *thread);
  *thread = (Thread){.task = task, .argument = argument};
  uintptr_t handle =
      _beginthreadex(NULL, (unsigned)stack_bytes, run_thread, thread,
                     STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  thread->handle = (HANDLE)handle; // NOLINT(performance-no-int-to-ptr)
  if (!thread->handle) {
    free(thread);
    return NULL;
  }
  return thread;
}

void cli_join_thread(Thread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
  free(thread);
}

Monitor *cli_create_monitor(void) { return cli_allocate(1, sizeof(Monitor)); }

void cli_lock(Monitor *monitor) { AcquireSRWLockExclusive(&monitor->lock); }

void cli_unlock(Monitor *monitor) { ReleaseSRWLockExclusive(&monitor->lock); }

void cli_wait(Monitor *monitor) {
  SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void cli_wake_all(Monitor *monitor) {
  WakeAllConditionVariable(&monitor->condition);
}

// The process ----------------------------------------------------------------

// The console is the shell's too, and gets these back.
static UINT old_code_page;
static DWORD old_console_mode;
static bool has_terminal;

static void (*interrupt_handler)(int cause);

static void restore_console(void) {
  if (old_code_page) {
    SetConsoleOutputCP(old_code_page);
  }
  if (has_terminal) {
    SetConsoleMode(handle_of(stderr), old_console_mode);
  }
}

// In a parallel build, whose output is a pipe, the console is left alone.
static void prepare_console(void) {
  DWORD mode;
  bool shows_messages = GetConsoleMode(handle_of(stderr), &old_console_mode);
  if (shows_messages || GetConsoleMode(handle_of(stdout), &mode)) {
    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
  }
  has_terminal =
      shows_messages &&
      SetConsoleMode(handle_of(stderr),
                     old_console_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

#ifdef __MINGW32__
// The shell leaves wildcards to the program. MSVC links wsetargv.obj for this.
int _dowildcard = -1; // NOLINT(bugprone-reserved-identifier)
#endif

int wmain(int count, wchar_t **wide_words) {
  FILE *const streams[] = {stdin, stdout, stderr};
  for (size_t i = 0; i < COUNT_OF(streams); i++) {
    _setmode(_fileno(streams[i]), _O_BINARY);
    // Unbuffered, a character would reach the console a byte at a time.
    setvbuf(streams[i], NULL, _IOFBF, BUFSIZ);
  }
  prepare_console();
  Strings words = {0};
  for (int i = 0; i < count; i++) {
    cli_add_string(&words, narrow(wide_words[i]));
  }
  int status = cli_main(count, words.items);
  cli_free_strings(&words);
  restore_console();
  return status;
}

unsigned long cli_process_id(void) { return GetCurrentProcessId(); }

int64_t cli_milliseconds(void) { return (int64_t)GetTickCount64(); }

bool cli_has_terminal(void) { return has_terminal; }

// Runs on a thread of its own. If it returned after the window was closed, the
// process would end at once.
static BOOL WINAPI handle_console_event(DWORD event) {
  interrupt_handler((int)event + 1);
  cli_wait_for_the_end();
}

void cli_catch_interrupts(void (*handler)(int cause)) {
  interrupt_handler = handler;
  SetConsoleCtrlHandler(handle_console_event, TRUE);
}

void cli_end_process(const char *message, int cause) {
  DWORD written;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, (DWORD)strlen(message),
            &written, NULL);
  restore_console();
  TerminateProcess(GetCurrentProcess(),
                   cause > 0 ? STATUS_CONTROL_C_EXIT : STATUS_REFUSED);
  cli_wait_for_the_end();
}

void cli_wait_for_the_end(void) {
  for (;;) {
    Sleep(INFINITE);
  }
}
