#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gamefile/gamefile.hpp"

namespace snake {

// The drawing under a game file's `board` key. Its functions throw InputError.
class Picture {
 public:
  void add_row(std::string_view text, int line);

  bool empty() const { return rows_.empty(); }
  BoardSize size() const;
  int line_of(Cell cell) const { return rows_[static_cast<std::size_t>(cell.y)].line; }
  char at(Cell cell) const {
    return rows_[static_cast<std::size_t>(cell.y)].signs[static_cast<std::size_t>(cell.x)];
  }

  // Whether there is a space between every two signs, as in ". . @ .".
  bool is_spaced() const;
  void remove_spacing();

  // Adds the walls and the food to a setup of this size, and replaces its snake if one is drawn.
  // Returns whether one is.
  bool draw_into(Setup& setup) const;

 private:
  struct Row {
    std::string signs;
    int line;
  };

  void follow_snake(Setup& setup, Cell head, const std::vector<Cell>& segments) const;

  std::vector<Row> rows_;
};

}  // namespace snake
