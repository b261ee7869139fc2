// A JSON file whose values know their places, for messages about them.
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include <jansson.h>

#include "cli/report.h"

typedef struct Value {
  json_type type;
  char *key;  // in its object; otherwise NULL
  char *path; // as in pipelines.sky.stages[1]
  char *text; // of a string; or a number, true, false or null as written
  uint32_t line, column; // of the key, if it has one
  struct Value *items;
  size_t count;
} Value;

typedef struct {
  const char *name;
  Report *report;
  Value root;
  bool has_mistakes;
} Document;

// Returns false if the file is not JSON. A repeated key is only a mistake. The
// document must be freed in any case.
bool cli_read_document(Document *document, const char *path, Report *report);
void cli_free_document(Document *document);

// Returns NULL if `object` is NULL, or has no such member.
const Value *cli_member(const Value *object, const char *key);

// Both return false.
bool cli_mistake(Document *document, const Value *value, const char *pattern,
                 ...) PRINTF_LIKE(3, 4);
// `keys` are the valid ones, separated by spaces.
bool cli_unknown_key(Document *document, const Value *value, const char *keys);

#endif
