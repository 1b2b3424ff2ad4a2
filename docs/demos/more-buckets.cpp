// The straight snake of hash-table.cpp, in twice as many buckets.
#include "chains.hpp"
#include "core/demo.hpp"

namespace snake::chains {
namespace {

void demo() {
  Buckets buckets(8, nullptr);
  for (int x = 1; x <= 6; ++x) {
    insert(buckets, {x, 0});
  }
  clear(buckets);
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake::chains
