#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define MAGENTA "\033[1;35m"
#define RESET "\033[0m"

// Includes the line separators and the marks that reorder a line.
static bool is_control(uint32_t point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) ||
         (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
}

static void append_escaped(Report *report, const char *string) {
  Text *text = &report->text;
  bool json = report->style == STYLE_JSON;
  const unsigned char *bytes = (const unsigned char *)string;
  while (*bytes) {
    uint32_t point;
    size_t length = cli_decode_utf8(bytes, &point);
    if (length == 0 && json) {
      cli_append(text, "\\ufffd");
    } else if (length == 0 || (length == 1 && is_control(point) && !json)) {
      cli_append_format(text, "\\x%02x", *bytes);
    } else if (is_control(point)) {
      cli_append_format(text, "\\u%04" PRIx32, point);
    } else if (json && (point == '"' || point == '\\')) {
      cli_append_format(text, "\\%c", *bytes);
    } else {
      cli_append_bytes(text, bytes, length);
    }
    bytes += length ? length : 1;
  }
}

static void append_json_string(Report *report, const char *key,
                               const char *value) {
  if (value) {
    cli_append_format(&report->text, ",\"%s\":\"", key);
    append_escaped(report, value);
    cli_append(&report->text, "\"");
  }
}

static void append_json_number(Report *report, const char *key, size_t value) {
  if (value) {
    cli_append_format(&report->text, ",\"%s\":%zu", key, value);
  }
}

static void append_json_fix(Report *report, const Message *message) {
  for (size_t i = 0; i < message->fix_count; i++) {
    cli_append(&report->text, i ? ",\"" : ",\"fix\":[\"");
    append_escaped(report, message->fix[i]);
    cli_append(&report->text, i + 1 < message->fix_count ? "\"" : "\"]");
  }
  cli_append(&report->text, message->is_guess ? ",\"guess\":true" : "");
}

static void append_json(Report *report, const Message *message) {
  cli_append_format(&report->text, "{\"severity\":\"%s\"",
                    message->is_warning ? "warning" : "error");
  append_json_string(report, "code", message->code);
  append_json_string(report, "message", message->text);
  append_json_string(report, "input", message->input);
  append_json_string(report, "pipeline", report->pipeline);
  append_json_string(report, "file", message->file);
  append_json_number(report, "line", message->line);
  append_json_number(report, "column", message->column);
  append_json_string(report, "function", message->function);
  append_json_string(report, "variable", message->variable);
  append_json_string(report, "instruction", message->instruction);
  append_json_number(report, "word", message->word);
  append_json_fix(report, message);
  cli_append(&report->text, "}\n");
}

static void append_colour(Report *report, const char *colour) {
  if (report->style == STYLE_COLOUR) {
    cli_append(&report->text, colour);
  }
}

static void append_detail(Report *report, const char *label,
                          const char *value) {
  if (value) {
    cli_append_format(&report->text, "  %s: ", label);
    append_escaped(report, value);
    cli_append(&report->text, "\n");
  }
}

static void append_text(Report *report, const Message *message) {
  Text *text = &report->text;
  bool has_position = message->file && message->line;
  const char *place = has_position ? message->file : message->input;
  append_colour(report, BOLD);
  append_escaped(report, place ? place : "spirv2wgsl");
  if (has_position) {
    // glslang records no columns, and editors expect one.
    cli_append_format(text, ":%" PRIu32 ":%" PRIu32, message->line,
                      message->column ? message->column : 1);
  }
  cli_append(text, ": ");
  append_colour(report, message->is_warning ? MAGENTA : RED);
  cli_append(text, message->is_warning ? "warning:" : "error:");
  append_colour(report, RESET);
  cli_append(text, " ");
  append_escaped(report, message->text);
  cli_append_format(text, " [%s]\n", message->code);

  if (message->input && strcmp(message->input, place) != 0) {
    append_detail(report, "input", message->input);
  }
  append_detail(report, "pipeline", report->pipeline);
  append_detail(report, "function", message->function);
  append_detail(report, "variable", message->variable);
  append_detail(report, "instruction", message->instruction);
}

void cli_report(Report *report, const Message *message) {
  if (report->style == STYLE_JSON) {
    append_json(report, message);
  } else {
    append_text(report, message);
  }
  Status status = cli_list_has(CODE_USAGE " " CODE_IO, message->code)
                      ? STATUS_FAILED
                      : STATUS_REFUSED;
  if (!message->is_warning && status > report->status) {
    report->status = status;
  }
}

static void report_formatted(Report *report, Message message,
                             const char *pattern, va_list arguments) {
  char *text = cli_format_arguments(pattern, arguments);
  message.text = text;
  cli_report(report, &message);
  free(text);
}

bool cli_error(Report *report, const char *code, const char *input,
               const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  report_formatted(report, (Message){.code = code, .input = input}, pattern,
                   arguments);
  va_end(arguments);
  return false;
}

void cli_warn(Report *report, const char *code, const char *input,
              const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  report_formatted(report,
                   (Message){.is_warning = true, .code = code, .input = input},
                   pattern, arguments);
  va_end(arguments);
}

void cli_report_counts(Report *report, const size_t counts[3], size_t skipped) {
  Text *text = &report->text;
  bool json = report->style == STYLE_JSON;
  cli_append_format(text,
                    json ? "{\"translated\":%zu,\"refused\":%zu"
                         : "%zu translated, %zu refused",
                    counts[STATUS_DONE], counts[STATUS_REFUSED]);
  if (json || counts[STATUS_FAILED]) {
    cli_append_format(text, json ? ",\"failed\":%zu" : ", %zu failed",
                      counts[STATUS_FAILED]);
  }
  if (skipped) {
    cli_append_format(text, json ? ",\"skipped\":%zu" : ", %zu skipped",
                      skipped);
  }
  cli_append(text, json ? "}\n" : "\n");
}

void cli_flush_report(Report *report) {
  if (report->text.size) {
    fwrite(report->text.data, 1, report->text.size, stderr);
    fflush(stderr);
  }
  free(report->text.data);
  report->text = (Text){0};
}
