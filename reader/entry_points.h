#ifndef READER_ENTRY_POINTS_H
#define READER_ENTRY_POINTS_H

#include "reader/flow/flow.h"

// Reads the chosen entry points, and all that they reach.
void read_entry_points(Reader *reader);

#endif
