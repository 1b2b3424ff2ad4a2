// Describes a race as the JSON that web/race.js draws; web/types.js lists its fields. Nothing here
// uses a file or the terminal. Moves must be made with Detail::addresses.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "replay/timeline.hpp"

namespace snake {

// What no move changes: the title, the board, and each variant's name and source.
std::string describe_race(const Timeline& timeline);

// The board, the costs and the memory at the timeline's position.
std::string describe_frame(const Timeline& timeline);

// Collects the frames of one move after another, without a copy of the board in each.
class RaceRecorder {
 public:
  explicit RaceRecorder(const Timeline& timeline);
  ~RaceRecorder();
  RaceRecorder(const RaceRecorder&) = delete;
  RaceRecorder& operator=(const RaceRecorder&) = delete;

  // Adds the frame at the timeline's position.
  void record();

  // Says on the last frame why the last lane cannot make the move after it.
  void record_failure(std::string_view sentence);

  // The JSON for race_page().
  std::string finish() const;

 private:
  struct Recording;
  const Timeline& timeline_;
  std::unique_ptr<Recording> recording_;
};

}  // namespace snake
