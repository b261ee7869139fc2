// The pipe between the harness and a long-lived native helper.
//
// Requests arrive on standard input and replies leave on descriptor 3, so that
// a driver that prints cannot corrupt them. Each is a length and then a run of
// 32-bit words and blobs; a blob is a length and its bytes, padded to a word.
#ifndef CHANNEL_H
#define CHANNEL_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const void *data; // valid until the next request
  uint32_t size;
} Blob;

// Ends the process unless `condition` holds; the harness starts another.
void require(bool condition, const char *what);

// Returns false once the harness has closed the pipe.
bool channel_receive(void);
bool channel_has_more(void);
uint32_t channel_word(void);
Blob channel_blob(void);

void channel_put_blob(const void *data, uint32_t size);
void channel_reply(void);

#endif
