// Inserts into an empty list, at its end and in its middle, and removes a node.
#include "core/demo.hpp"
#include "doubly.hpp"

namespace snake::doubly {
namespace {

void demo() {
  Node* sentinel = make_sentinel();
  Node* ten = insert_before(sentinel, 10);
  Node* thirty = insert_before(sentinel, 30);
  insert_before(thirty, 20);
  remove(ten);
  delete_list(sentinel);
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake::doubly
