#define _POSIX_C_SOURCE 200809L
#include "channel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPLY_DESCRIPTOR = 3 };

static uint32_t *request;
static uint32_t request_words, position;
static unsigned char *reply;
static uint32_t reply_size;

void require(bool condition, const char *what) {
  if (!condition) {
    fprintf(stderr, "failed: %s\n", what);
    _Exit(1);
  }
}

static uint32_t words_for(uint32_t bytes) { return (bytes + 3) / 4; }

bool channel_receive(void) {
  uint32_t size;
  if (fread(&size, sizeof size, 1, stdin) != 1) {
    return false;
  }
  request = realloc(request, size);
  require(request && fread(request, size, 1, stdin) == 1, "reading a request");
  request_words = size / 4;
  position = 0;
  return true;
}

bool channel_has_more(void) { return position < request_words; }

uint32_t channel_word(void) {
  require(channel_has_more(), "the request is cut short");
  return request[position++];
}

Blob channel_blob(void) {
  Blob blob = {.size = channel_word()};
  blob.data = request + position;
  position += words_for(blob.size);
  require(position <= request_words, "a blob is cut short");
  return blob;
}

void channel_put_blob(const void *data, uint32_t size) {
  uint32_t total = sizeof size + sizeof size * words_for(size);
  reply = realloc(reply, reply_size + total);
  require(reply, "growing the reply");
  memset(reply + reply_size, 0, total);
  memcpy(reply + reply_size, &size, sizeof size);
  memcpy(reply + reply_size + sizeof size, data, size);
  reply_size += total;
}

void channel_reply(void) {
  static FILE *output;
  if (!output) {
    output = fdopen(REPLY_DESCRIPTOR, "wb");
  }
  require(output && fwrite(&reply_size, sizeof reply_size, 1, output) == 1 &&
              fwrite(reply, 1, reply_size, output) == reply_size &&
              fflush(output) == 0,
          "writing a reply");
  reply_size = 0;
}
