// This program is wrong on purpose. Two lists share their nodes, and both delete them.
#include "core/demo.hpp"
#include "singly.hpp"

namespace snake::singly {
namespace {

// It has a destructor, but no copy constructor of its own.
struct List {
  Node* first = nullptr;
  ~List() {
    delete_list(first);  // NOLINT(clang-analyzer-cplusplus.NewDelete)
  }
};

void demo() {
  List original{make_list(3)};
  {
    const List copy = original;  // copies the pointer, not the nodes
    copy.first->value = 9;
  }  // the copy is destroyed here
}  // and the original here

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake::singly
