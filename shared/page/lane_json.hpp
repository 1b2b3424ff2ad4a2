// The part of race_data.cpp that describes one lane.
#pragma once

#include <nlohmann/json.hpp>

#include "replay/lane.hpp"

namespace snake {

// For a variant whose source is not built into the program.
void set_source_of(std::string_view name, std::string source);

// Its name, and the source of each operation.
nlohmann::ordered_json describe_variant(const Lane& lane);

// The costs of its last move, and its memory in the form of a trace's step.
nlohmann::ordered_json describe_last_move(const Lane& lane);

}  // namespace snake
