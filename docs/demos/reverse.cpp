// Reverses a singly linked list.
#include "core/demo.hpp"
#include "singly.hpp"

namespace snake::singly {
namespace {

void demo() {
  Node* first = make_list(4);
  first = reverse(first);
  delete_list(first);
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake::singly
