#pragma once

#include <bit>
#include <cstdint>
#include <iosfwd>

namespace snake {

// A place on the board. (0,0) is the top left and y grows downwards.
struct Cell {
  int x;
  int y;

  // `std::cout << cell` prints "4,1". As a template it needs no <ostream> here, and it gives way to
  // an operator<< of your own.
  template <typename Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      Cell cell) {
    return out << cell.x << ',' << cell.y;
  }
};

// Equal if both x and y are. Comparing them as one 64-bit number halves the tests in a scan of the
// body. A free function, so that either side may be a Tracked<Cell>.
constexpr bool operator==(Cell a, Cell b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

// What a cell holds.
enum class Tile : std::uint8_t { empty, wall, food, body };

}  // namespace snake

// `std::cout << tile` prints "empty", "wall", "food" or "body". Inside the namespace, this would
// hide from a variant every operator<< that it defines outside the namespace.
template <typename Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             snake::Tile tile) {
  switch (tile) {
    case snake::Tile::empty:
      return out << "empty";
    case snake::Tile::wall:
      return out << "wall";
    case snake::Tile::food:
      return out << "food";
    case snake::Tile::body:
      return out << "body";
  }
  return out << "not a tile (" << static_cast<int>(tile) << ')';
}
