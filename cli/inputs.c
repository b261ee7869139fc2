#include "cli/inputs.h"

#include <stdlib.h>
#include <string.h>

#include "cli/folder.h"

enum { NAME_BLOCK_BYTES = 16384 };

void cli_add_input_id(Inputs *inputs, const FileStatus *status) {
  if (status->is_regular) {
    inputs->ids = cli_grow(inputs->ids, inputs->id_count, sizeof(FileId));
    inputs->ids[inputs->id_count++] = status->id;
  }
}

static const char *keep_name(Inputs *inputs, const char *name) {
  size_t size = strlen(name) + 1;
  Strings *blocks = &inputs->name_blocks;
  if (size > inputs->free_name_bytes) {
    inputs->free_name_bytes = size + NAME_BLOCK_BYTES;
    cli_add_string(blocks, cli_allocate(inputs->free_name_bytes, 1));
  }
  inputs->free_name_bytes -= size;
  return memcpy(blocks->items[blocks->count - 1] + inputs->free_name_bytes,
                name, size);
}

void cli_add_input(Inputs *inputs, const char *name, size_t argument,
                   bool is_in_folder) {
  inputs->items = cli_grow(inputs->items, inputs->count, sizeof(Input));
  inputs->items[inputs->count++] = (Input){
      is_in_folder ? keep_name(inputs, name) : name,
      (uint32_t)cli_stem_length(name), (uint32_t)argument, is_in_folder};
}

char *cli_input_path(const Settings *settings, const Input *input) {
  const char *argument = settings->inputs[input->argument];
  return input->is_in_folder ? cli_join_path(argument, input->name)
                             : cli_copy(argument);
}

int cli_compare_stems(const Input *left, const Input *right) {
  uint32_t a = left->stem_length, b = right->stem_length;
  int order = memcmp(left->name, right->name, a < b ? a : b);
  return order ? order : (a > b) - (a < b);
}

static bool find_status(const char *path, FileStatus *status) {
  return (cli_is_standard_stream(path) ? cli_stream_status(stdin, status)
                                       : cli_path_status(path, status)) == 0;
}

bool cli_collect_inputs(Inputs *inputs, const Settings *settings,
                        Report *report) {
  FileStatus status;
  for (size_t i = 0; i < settings->input_count; i++) {
    const char *path = settings->inputs[i];
    bool exists = find_status(path, &status);
    if (!exists || !status.is_folder) {
      if (exists) {
        cli_add_input_id(inputs, &status);
      }
      cli_add_input(
          inputs, cli_is_standard_stream(path) ? "stdin" : cli_base_name(path),
          i, false);
    } else if (!settings->out_dir && !settings->link) {
      return cli_error(report, CODE_USAGE, path, "a folder needs --out-dir");
    } else if (!cli_add_folder(inputs, settings, i, status.id, report)) {
      return false;
    }
  }
  if (inputs->count == 0 || (settings->link && inputs->unreadable_count)) {
    return false;
  }
  const Strings *response_files = &settings->arguments.response_files;
  for (size_t i = 0; i < response_files->count; i++) {
    if (find_status(response_files->items[i], &status)) {
      cli_add_input_id(inputs, &status);
    }
  }
  if (inputs->ids) {
    qsort(inputs->ids, inputs->id_count, sizeof(FileId), cli_compare_file_ids);
  }
  return true;
}

void cli_free_inputs(Inputs *inputs) {
  cli_free_strings(&inputs->name_blocks);
  free(inputs->items);
  free(inputs->ids);
}
