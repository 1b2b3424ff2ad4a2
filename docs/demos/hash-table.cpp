// Puts a straight snake into four buckets, and searches them.
#include "chains.hpp"
#include "core/demo.hpp"

namespace snake::chains {
namespace {

void demo() {
  Buckets buckets(4, nullptr);
  for (int x = 1; x <= 6; ++x) {
    insert(buckets, {x, 0});
  }
  contains(buckets, {1, 0});
  contains(buckets, {6, 0});
  contains(buckets, {3, 1});
  contains(buckets, {0, 2});
  clear(buckets);
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake::chains
