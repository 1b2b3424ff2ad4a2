// A pointer has 4 bytes in WebAssembly and 8 where work is graded, so a node with two links would
// pass here for a small one. This works out what each block would take there.
//
// It follows the pointers from each snake, and a pointer's type is the type of its block.
#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "site/write/runtime/runtime.hpp"
#include "site/write/runtime/types.hpp"

namespace snake::browser {

struct Layout {
  struct Link {
    std::size_t offset;
    Type (*target)();
  };

  std::uintptr_t sample = 0;  // the object whose members are being listed
  std::size_t end = 0;        // of the last member so far, here
  std::size_t bits = 0;       // the size on a 64-bit machine
  std::size_t alignment = 1;
  bool is_packed = false;
  std::vector<Link> links{};

  std::size_t size() const { return ((bits + 7) / 8 + alignment - 1) / alignment * alignment; }

  void append(std::size_t bytes, std::size_t wanted) {
    const std::size_t step = 8 * (is_packed ? 1 : wanted);
    bits = (bits + step - 1) / step * step + 8 * bytes;
    alignment = std::max(alignment, step / 8);
  }
};

namespace {

constexpr std::size_t kWord = 8;

Type (*snake_type)() = nullptr;
std::size_t snake_size = 0;
const std::type_info* snake_identity = nullptr;

std::uint32_t walks = 0;
std::size_t new_blocks = 0;  // live ones that no walk has looked for
std::size_t bytes_missing = 0;

// The snakes, and the new blocks of a snake's size.
std::vector<std::uintptr_t>& snakes() {
  static auto& list = *new std::vector<std::uintptr_t>;
  return list;
}

Layout make_layout(const Type& type, std::uintptr_t sample) {
  Layout layout{.sample = sample};
  if (type.list_members != nullptr) {
    layout.is_packed = type.alignment == 1;
    layout.append(type.is_polymorphic ? kWord : 0, type.is_polymorphic ? kWord : type.alignment);
    type.list_members(layout, at_address<void>(sample));
  } else if (type.element != nullptr) {
    const Type element = type.element();
    for (std::size_t at = 0; at < type.size && element.size > 0; at += element.size) {
      add_member(layout, "", at_address<void>(sample + at), element);
    }
  } else {
    layout.append(type.is_word ? kWord : type.size, type.is_word ? kWord : type.alignment);
    if (type.target != nullptr) {
      layout.links.push_back({0, type.target});
    }
  }
  return layout;
}

struct Reached {
  std::uintptr_t object;
  Type (*type)();
};

bool is_live_block(std::uintptr_t block) {
  return block_near(block, 0) == block && header_of(block).is_live;
}

bool is_a_snake(std::uintptr_t block) {
  if (!is_live_block(block) || header_of(block).size != snake_size) {
    return false;
  }
  // A table of virtual functions lies before the heap, and has its class's type_info in front.
  const std::uintptr_t table = *at_address<std::uintptr_t>(block);
  return table > kFirstAddress && table < block &&
         at_address<const std::type_info*>(table)[-1] == snake_identity;
}

// A pointer may lead a little way in: past the length of a new[], or the counts of a shared_ptr.
void visit(const Reached& reached, std::deque<Reached>& queue) {
  static auto& layouts = *new std::map<Type (*)(), Layout>;
  constexpr std::size_t kReach = 16;
  const std::uintptr_t block = block_near(reached.object, kReach);
  if (block == 0 || block > reached.object || !header_of(block).is_live) {
    return;
  }
  Header& header = header_of(block);
  const Type type = reached.type();
  const std::size_t before = reached.object - block;
  if (type.size == 0 || before + type.size > header.size || header.last_walk == walks) {
    return;
  }
  header.last_walk = walks;
  if (!layouts.contains(reached.type)) {
    layouts[reached.type] = make_layout(type, reached.object);
  }
  const Layout& layout = layouts[reached.type];

  // A small block that is larger than its type holds one object of a derived class.
  constexpr std::size_t kFewestInArray = 8;
  const std::size_t fitting = (header.size - before) / type.size;
  const bool is_array = header.maker == Maker::new_array || fitting >= kFewestInArray;
  const std::size_t count = is_array ? fitting : 1;
  if (!std::exchange(header.has_type, true)) {
    Layout whole;
    whole.append(before == 0 ? 0 : before + 4, 1);
    whole.append(count * layout.size(), layout.alignment);
    whole.append(header.size - before - count * type.size, 1);
    header.missing_bytes = std::max(whole.size(), header.size) - header.size;
    bytes_missing += header.missing_bytes;
    new_blocks -= header.next_walk == walks ? 1 : 0;
  }
  for (std::size_t i = 0; i < count && !layout.links.empty() && new_blocks > 0; ++i) {
    for (const Layout::Link& link : layout.links) {
      const std::uintptr_t to =
          *at_address<std::uintptr_t>(reached.object + i * type.size + link.offset);
      if (to > kFirstAddress && to < kEndOfMemory) {
        queue.push_back({to, link.target});
      }
    }
  }
}

}  // namespace

void note_snake_type(Type (*type)(), const std::type_info& identity) {
  snake_type = type;
  snake_size = type().size;
  snake_identity = &identity;
}

// Members that overlap an earlier one are those of a union.
void add_member(Layout& layout, const char* declared, const void* address, const Type& type) {
  const std::size_t offset = address_of(address) - layout.sample;
  if (std::string_view(declared).ends_with('&')) {
    layout.append(kWord, kWord);
  } else if (type.size > 0 && offset >= layout.end) {
    const Layout member = make_layout(type, address_of(address));
    layout.append(member.size(), member.alignment);
    layout.end = offset + type.size;
    for (const Layout::Link& link : member.links) {
      layout.links.push_back({offset + link.offset, link.target});
    }
  }
}

void add_bit_field(Layout& layout, std::size_t bits) { layout.bits += bits; }

void note_allocated(std::uintptr_t block) {
  header_of(block).next_walk = walks + 1;
  ++new_blocks;
  if (header_of(block).size == snake_size) {
    snakes().push_back(block);
  }
}

void note_freed(const Header& header) {
  bytes_missing -= header.missing_bytes;
  new_blocks -= header.next_walk == walks + 1 ? 1 : 0;
}

// The walk ends when it has met every new block. A new node is at one end of its list, so that is
// soon.
std::size_t missing_bytes() {
  if (new_blocks > 0) {
    is_own_allocation = true;
    ++walks;
    std::erase_if(snakes(), std::not_fn(is_a_snake));
    std::deque<Reached> queue;
    for (const std::uintptr_t snake : snakes()) {
      queue.push_back({snake, snake_type});
    }
    for (; !queue.empty() && new_blocks > 0; queue.pop_front()) {
      visit(queue.front(), queue);
    }
    new_blocks = 0;
    is_own_allocation = false;
  }
  return bytes_missing;
}

}  // namespace snake::browser
