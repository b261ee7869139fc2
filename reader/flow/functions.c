#include "reader/flow/flow.h"

void begin_function(Reader *reader, Function *function) {
  reader->stamp += reader->labels.count + 1;
  reader->labels.count = 0;
  enter_label(reader, NULL);
  reader->builder = builder_at(reader->module, function, function->body, NULL);
  reader->prologue = new_block(reader->module, NULL);
}

void end_function(Reader *reader) {
  Block *body = reader->builder.function->body;
  move_nodes(reader->prologue->first, body, body->first);
}

void read_instances(Reader *reader) {
  for (uint32_t i = 0; i < reader->instances.count; i++) {
    const Instance *instance = reader->instances.items[i];
    begin_function(reader, instance->function);
    read_parameters(reader, instance);
    reader->source = instance->source;
    read_blocks(reader, label_of(reader, instance->source->entry->id),
                instance->function->body, NULL);
    end_function(reader);
  }
}
