#pragma once

namespace snake::grader {

// Saves the game that is being played. The sanitizer calls it after reporting a fatal error.
void last_words();

}  // namespace snake::grader
