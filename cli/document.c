#include "cli/document.h"

#include <stdlib.h>
#include <string.h>

#include "cli/files.h"
#include "util/distance.h"

enum { MAX_DEPTH = 16 };

// Jansson keeps no positions, and stops at the first repeated key. So once it
// has accepted the text, this steps over the punctuation and hands it the rest.
typedef struct {
  Document *document;
  const char *at, *end;
  uint32_t line, column;
} Walker;

static void advance(Walker *walker, size_t length) {
  for (; length; length--) {
    char passed = *walker->at++;
    walker->line += passed == '\n';
    walker->column =
        passed == '\n' ? 1 : walker->column + ((passed & 0xC0) != 0x80);
  }
}

static void skip_separators(Walker *walker) {
  advance(walker, strspn(walker->at, " \t\n,:"));
}

static char *take_text(Walker *walker, json_type *type) {
  json_error_t error;
  json_t *json = json_loadb(walker->at, (size_t)(walker->end - walker->at),
                            JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
  *type = json_typeof(json);
  char *text = json_is_string(json)
                   ? cli_copy(json_string_value(json))
                   : cli_format("%.*s", error.position, walker->at);
  json_decref(json);
  advance(walker, (size_t)error.position);
  skip_separators(walker);
  return text;
}

static void take_value(Walker *walker, Value *value, int depth) {
  bool is_object = *walker->at == '{';
  // Nothing so deep is valid, and what holds it is reported.
  if ((!is_object && *walker->at != '[') || depth == MAX_DEPTH) {
    value->text = take_text(walker, &value->type);
    return;
  }
  value->type = is_object ? JSON_OBJECT : JSON_ARRAY;
  json_t *lines = json_object(); // by key
  advance(walker, 1);
  for (skip_separators(walker); !strchr("]}", *walker->at);) {
    Value item = {.line = walker->line, .column = walker->column};
    if (is_object) {
      item.key = take_text(walker, &item.type);
      item.path =
          cli_format("%.200s%s%.200s", value->path, depth ? "." : "", item.key);
      const json_t *earlier = json_object_get(lines, item.key);
      if (earlier) {
        cli_mistake(walker->document, &item,
                    "this key was already given on line %d",
                    (int)json_integer_value(earlier));
      }
      json_object_set_new(lines, item.key, json_integer(item.line));
    } else {
      item.path = cli_format("%.200s[%zu]", value->path, value->count);
    }
    take_value(walker, &item, depth + 1);
    value->items = cli_grow(value->items, value->count, sizeof item);
    value->items[value->count++] = item;
  }
  json_decref(lines);
  advance(walker, 1);
  skip_separators(walker);
}

static void *allocate(size_t size) { return cli_allocate(1, size); }

static bool parse(Document *document, const Text *text) {
  json_error_t error;
  json_set_alloc_funcs(allocate, free);
  json_t *json = json_loadb(text->data, text->size, JSON_DECODE_ANY, &error);
  if (!json) {
    Value place = {.path = "",
                   .line = error.line > 0 ? (uint32_t)error.line : 1,
                   .column = error.column > 0 ? (uint32_t)error.column : 1};
    return cli_mistake(document, &place, "this is not JSON: %s",
                       json_error_code(&error) == json_error_null_character
                           ? "a string holds \\u0000"
                           : error.text);
  }
  json_decref(json);
  Walker walker = {document, text->data, text->data + text->size, 1, 1};
  skip_separators(&walker);
  document->root = (Value){
      .path = cli_copy(""), .line = walker.line, .column = walker.column};
  take_value(&walker, &document->root, 0);
  return true;
}

bool cli_read_document(Document *document, const char *path, Report *report) {
  *document = (Document){.name = cli_input_name(path), .report = report};
  Text text = {0};
  bool ok = cli_read_file(path, &text, report) &&
            cli_normalize_text(document->name, &text, report) &&
            parse(document, &text);
  free(text.data);
  return ok;
}

static void free_value(Value *value) {
  for (size_t i = 0; i < value->count; i++) {
    free_value(&value->items[i]);
  }
  free(value->items);
  free(value->key);
  free(value->path);
  free(value->text);
}

void cli_free_document(Document *document) { free_value(&document->root); }

const Value *cli_member(const Value *object, const char *key) {
  for (size_t i = 0; object && object->type == JSON_OBJECT && i < object->count;
       i++) {
    if (strcmp(object->items[i].key, key) == 0) {
      return &object->items[i];
    }
  }
  return NULL;
}

bool cli_mistake(Document *document, const Value *value, const char *pattern,
                 ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *cause = cli_format_arguments(pattern, arguments);
  va_end(arguments);
  char *text =
      cli_format("%s%s%s", value->path, *value->path ? ": " : "", cause);
  cli_report(document->report, &(Message){.code = CODE_USAGE,
                                          .text = text,
                                          .input = document->name,
                                          .file = document->name,
                                          .line = value->line,
                                          .column = value->column});
  free(text);
  free(cause);
  document->has_mistakes = true;
  return false;
}

bool cli_unknown_key(Document *document, const Value *value, const char *keys) {
  char *list = cli_copy(keys);
  const char *nearest = "";
  uint32_t least = UINT32_MAX;
  for (char *key = list, *next; *key; key = next) {
    char *end = key + strcspn(key, " ");
    next = end + strspn(end, " ");
    *end = '\0';
    uint32_t distance = edit_distance(value->key, key);
    if (distance < least) {
      least = distance;
      nearest = key;
    }
  }
  cli_mistake(document, value, "unknown key; the nearest is '%s'", nearest);
  free(list);
  return false;
}
