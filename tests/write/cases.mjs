// Code to check in both places: what the project ships, and near misses of a beginner's list.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { SOURCE } from "../site/site.mjs";

const read = (path) => readFileSync(join(SOURCE, path), "utf8");

/** A beginner's right answer to "linked-list", with each [old, new] replaced. */
export function beginnersList(...edits) {
  return edits.reduce((code, [old, fresh]) => {
    assert.ok(code.includes(old), old);
    return code.replace(old, () => fresh);
  }, read("tests/grader/answers/beginners-linked-list.txt"));
}

const MOVE = "void move_to(Cell c) {";
const inMove = (code) => [[MOVE, `${MOVE} ${code}`]];
const inNode = (members) => [["  Node* next;\n", `  Node* next;\n  ${members}\n`]];
const inClass = (members) => ["  Grid<Tile> map;", `  Grid<Tile> map;\n  ${members}`];
const STUBS = [inMove("throw std::logic_error(\"to do\");")[0], ["void put_food(Cell c) {", "void put_food(Cell c) { throw 1;"]];

// The third item is what the fault must be called. Those without `extra` run in every CI.
const NEAR_MISSES = [
  ["a null pointer", [["last->next = n; n->next", "last->next->next = n; n->next"]], /null pointer/],
  ["an unset pointer", [["    n->next = NULL;\n    if", "    if"]], /never been given a value/],
  ["an index out of range", inMove("int* seen = new int[4]; seen[c.x % 5] = 1; delete[] seen;"), /outside its array/],
  ["a use after delete", [["first = first->next; delete t;", "delete t; first = first->next;"]], /after it had been freed/],
  ["a double delete", [["delete t; }", "delete t; delete t; }"]], /freed twice/],
  ["a leak", [[" delete t; }", " (void)t; }"]], /frees all that it allocated/],
  ["an exception", inMove("if (c.x == 3) vector<int>().at(1);"), /exception was not caught/],
  ["endless recursion", inMove("if (c.x == 3) move_to(c);"), /stack overflowed/],
  ["a hang", inMove("while (c.x == 3) {}"), /did not return/],
  ["a node with two links", inNode("Node* prev = nullptr;"), /bytes per segment/],
  ["a node with a size_t", inNode("size_t number = 0;"), /bytes per segment/, "extra"],
  ["a node with an int", inNode("int number = 0;"), /bytes per segment/, "extra"],
  ["a grid of pointers", [inClass("vector<Node*> where = vector<Node*>(arena().cell_count() / 2);")], /per board cell/, "extra"],
  ["a log file", [["#include <iostream>", "#include <iostream>\n#include <fstream>"], inClass("ofstream log;"), ...inMove("cout << c.x << endl;")], undefined, "extra"],
  ["a main of its own", [["SNAKE_REGISTER(MySnake);", "SNAKE_REGISTER(MySnake);\nint main() { cout << 1; }"]], undefined, "extra"],
  ["delete[] for new", [["delete t; }", "delete[] t; }"]], /wrong way/, "extra"],
  ["a pointer to a local", [["Node* n = new Node;", "Node node; Node* n = &node;"]], /local variable/, "extra"],
  ["a local array's index", inMove("int seen[4]; seen[c.x % 5] = 1; (void)seen;"), /outside its array/, "extra"],
  ["a vector's index", inMove("vector<int> seen(4); seen[c.x % 5] = 1;"), /outside its array/, "extra"],
  ["a division by zero", inMove("int part = 6 / (c.x - 3); (void)part;"), /divided by zero/, "extra"],
  ["a missing return", [["return first->cell; }", "if (first == last) return first->cell; }"]], /without returning a value/],
  ["a recursive destructor", [...inNode("~Node() { delete next; }"), ["while (first != NULL) { Node* t = first; first = first->next; delete t; }", "delete first;"]], /stack overflowed/, "extra"],
  ["functions that only throw", STUBS, /exception was not caught/, "extra"],
  ["an exit", inMove("if (c.x == 3) exit(0);"), /ended the program/, "extra"],
  ["endless allocation", inMove("while (c.x == 3) (void)new char[1 << 20];"), /too much memory/, "extra"],
  ["a forbidden container", [["#include <iostream>", "#include <list>"], inClass("list<Cell> all;"), ["void grow_to(Cell c) {", "void grow_to(Cell c) { all.push_back(c);"]], /std::list/, "extra"],
  ["a missing const", [["Cell tail() const", "Cell tail()"]], /needs const/, "extra"],
];

export function allCases() {
  const exercises = readdirSync(join(SOURCE, "docs/exercises")).filter((name) => existsSync(join(SOURCE, "docs/exercises", name, "exercise.json")));
  const shipped = (path, exercise, extra) => ({ name: path, exercise, code: read(path), extra });
  return [
    ...exercises.map((name) => shipped(`tests/grader/answers/${name}.cpp`, name)),
    ...exercises.map((name) => shipped(`docs/exercises/${name}/starter.cpp`, name)),
    ...NEAR_MISSES.map(([name, edits, fault, extra]) => ({ name, exercise: "linked-list", code: beginnersList(...edits), fault, extra })),
    ...readdirSync(join(SOURCE, "variants/mistakes")).filter((name) => name.endsWith(".cpp")).map((name) => shipped(`variants/mistakes/${name}`, "own")),
    ...["array", "singly", "doubly", "ring"].map((name) => shipped(`variants/${name}/snake.cpp`, "linked-list", true)),
  ];
}
