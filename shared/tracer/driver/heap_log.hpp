// Lists what the variant allocates and frees, so that the trace can tell lost nodes from freed
// ones.
#pragma once

#include <cstddef>

#include "tracer/protocol.hpp"

namespace snake::tracer {

// From now on, `progress` says where the list is.
void start_heap_log(Progress& progress);

// Only blocks that are allocated while this is on are listed.
void log_allocations(bool on);

// Marks this place in the list.
void log_end_of_move();

// The listed blocks that have not been freed.
std::size_t live_blocks();

}  // namespace snake::tracer
