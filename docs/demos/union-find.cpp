// The autopilot's own union-find, on six numbers. The header is a link to the planner's.
#include "core/demo.hpp"
#include "project/union_find.hpp"

namespace snake {
namespace {

void demo() {
  UnionFind groups(6);
  groups.unite(0, 1);
  groups.unite(2, 3);
  groups.unite(1, 3);
  groups.unite(4, 3);
  groups.unite(3, 0);  // they are in one group already: this link would close a loop
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake
