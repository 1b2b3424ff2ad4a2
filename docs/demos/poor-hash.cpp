// A snake that climbs a diagonal has only two different values of x + y.
#include "chains.hpp"
#include "core/demo.hpp"

namespace snake::chains {
namespace {

void demo() {
  Buckets buckets(8, nullptr);
  for (int x = 0; x < 3; ++x) {
    insert(buckets, {x, 3 - x});
    insert(buckets, {x + 1, 3 - x});
  }
  contains(buckets, {0, 3});
  contains(buckets, {2, 2});
  contains(buckets, {3, 0});
  contains(buckets, {2, 1});
  contains(buckets, {1, 1});
  clear(buckets);
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake::chains
