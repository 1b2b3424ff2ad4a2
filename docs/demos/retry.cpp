// The array variant, with the loop for food that it inherits from Snake.
//
// A trace steps only through the files in the traced file's folder. The two files below are links
// to the project's own, so the trace shows the very code that the game runs.
#include "project/array.cpp"  // NOLINT(bugprone-suspicious-include)
#include "project/snake.cpp"  // NOLINT(bugprone-suspicious-include)
