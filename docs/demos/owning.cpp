// A singly linked list with no new and no delete: each link owns the node that it points at.
#include <memory>
#include <utility>

#include "core/demo.hpp"

namespace snake {
namespace {

struct Node {
  int value = 0;
  std::unique_ptr<Node> next;  // deletes its node when it is destroyed or overwritten
};

class List {
 private:
  std::unique_ptr<Node> first_;

 public:
  void push_front(int value) {
    std::unique_ptr<Node> node = std::make_unique<Node>();
    node->value = value;
    node->next = std::move(first_);  // first_ is null now
    first_ = std::move(node);
  }

  // The old first node loses its owner, so it is deleted.
  void pop_front() {
    std::unique_ptr<Node> rest = std::move(first_->next);
    first_ = std::move(rest);
  }

  // Without this loop, each node would destroy the next one. That is
  // recursion, and a long list would overflow the stack.
  ~List() {
    while (first_ != nullptr) {
      pop_front();
    }
  }
};

void demo() {
  List list;
  list.push_front(3);
  list.push_front(2);
  list.push_front(1);
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake
