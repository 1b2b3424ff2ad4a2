#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/arena.hpp"
#include "core/cell.hpp"
#include "core/diagram.hpp"
#include "core/rng.hpp"

namespace snake {

// Where the body and the food are. A variant only stores them. Game decides what happens in a
// move, and passes only cells that are on the board.
//
// A variant's constructor takes (const Arena& arena, std::span<const Cell> body), with the body
// head first and at least one cell long. The arena outlives the snake.
class Snake {
 public:
  explicit Snake(const Arena& arena) : arena_(arena) {}
  virtual ~Snake() = default;

  // A copy of a list would share its nodes and free them twice.
  Snake(const Snake&) = delete;
  Snake& operator=(const Snake&) = delete;

  // What the cell holds: nothing, a wall, food or the body.
  virtual Tile at(Cell cell) const = 0;

  // The last segment. A move asks only when at() says body.
  virtual Cell tail() const = 0;

  // The head enters `target` and the tail leaves its cell. `target` may hold food, which is then
  // gone, or be the cell that the tail is leaving.
  virtual void move_to(Cell target) = 0;

  // The head enters `target` and the tail stays. `target` may hold food, which is then gone.
  virtual void grow_to(Cell target) = 0;

  // Puts food on an empty cell.
  virtual void put_food(Cell cell) = 0;

  // The body, head first.
  virtual std::vector<Cell> segments() const = 0;

  // Fills `out` with different empty cells, each equally likely. There are always enough.
  // By default it draws cells until at() says empty.
  virtual void choose_food(std::span<Cell> out, Rng& rng) const;

  // The broken invariant in words, or nothing if all is well. The checker and the race call it.
  virtual std::string check() const;

  // A picture of the memory, for the memory view and the race's page. By default it draws
  // segments() in a row. A trace needs no diagram: it reads the memory itself.
  virtual Diagram diagram() const;

  const Arena& arena() const { return arena_; }

 private:
  const Arena& arena_;
};

}  // namespace snake
