#include "gamefile/bare_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

#include "gamefile/keys.hpp"
#include "gamefile/text.hpp"

namespace snake {
namespace {

constexpr std::size_t kMostLinesSearched = std::size_t{3} * kMaxSide;

// Some games draw the tail with w a s d and the head with W A S D, by the way that each points.
constexpr std::string_view kLetterSigns = "wasdWASD";
constexpr std::string_view kLetterMeanings = "^<v>@@@@";

// Whether the line has no key and no word. A word is two different letters side by side.
bool may_be_a_row(std::string_view line) {
  char last = ' ';
  std::string_view last_typed;
  for (Scanner scanner(line); !scanner.done(); scanner.next()) {
    const char sign = scanner.peek();
    const bool two_letters = is_letter(last) && is_letter(sign) && sign != last &&
                             !(has("wasdv", {&last, 1}) && has("wasdv", {&sign, 1}));
    const bool two_others =
        last == Scanner::kOther && sign == last && scanner.typed() != last_typed;
    if (sign == ':' || sign == '=' || two_letters || two_others) {
      return false;
    }
    last = sign;
    last_typed = scanner.typed();
  }
  return true;
}

// Lines that follow each other and may all be rows of a picture.
struct Block {
  std::size_t first = 0;
  std::size_t end = 0;
  std::vector<std::string_view> rows{};  // those that are not blank, trimmed

  bool has_any_of(std::string_view signs) const {
    return std::any_of(rows.begin(), rows.end(),
                       [&](std::string_view row) { return row.find_first_of(signs) != row.npos; });
  }

  // Rulers and boxes around comments are made of '#' too.
  bool looks_like_a_picture() const {
    bool only_signs = true;
    bool same_width = true;
    bool all_alike = true;
    std::size_t width = 0;
    for (const std::string_view row : rows) {
      only_signs = only_signs && row.find_first_not_of(".#*@^v<> wasdWASD") == row.npos;
      same_width = same_width && row.size() == rows.front().size();
      all_alike = all_alike && row == rows.front();
      width = std::max(width, row.size());
    }
    if (rows.size() < 2 || width < 2) {
      return false;
    }
    if (only_signs) {
      return has_any_of(".*@") || (rows.size() > 2 && has_any_of(" "));
    }
    return rows.size() > 2 && same_width && !all_alike && !rows.front().starts_with("# ");
  }
};

Block tallest_picture(std::span<const std::string_view> lines) {
  Block tallest;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Block block{i, i};
    for (; i < lines.size() && may_be_a_row(lines[i]); block.end = ++i) {
      if (!trim(lines[i]).empty()) {
        block.rows.push_back(trim(lines[i]));
      }
    }
    if (block.rows.size() > tallest.rows.size() && block.looks_like_a_picture()) {
      tallest = block;
    }
  }
  return tallest;
}

// Rewrites a picture's rows in the form that `board` takes.
class RowWriter {
 public:
  RowWriter(const Block& block, std::span<const std::string_view> lines)
      : draws_with_spaces_(!block.has_any_of(".")),
        draws_with_letters_(!block.has_any_of("@") && block.has_any_of("WASD")),
        ends_with_walls_(std::all_of(block.rows.begin(), block.rows.end(),
                                     [](std::string_view row) { return row.ends_with('#'); })) {
    lines = lines.subspan(block.first, block.end - block.first);
    std::size_t right = 0;
    std::size_t length = 0;
    for (const std::string_view line : lines) {
      length = std::max(length, line.size());
      if (!trim(line).empty()) {
        indent_ = std::min(indent_, line.find_first_not_of(" \t"));
        right = std::max(right, line.find_last_not_of(" \t") + 1);
      }
    }
    width_ = right - indent_;
    // Rows that are all equally long have spaces at their ends on purpose.
    const auto is_full = [&](std::string_view line) {
      return line.empty() || line.size() == length;
    };
    if (!ends_with_walls_ && std::all_of(lines.begin(), lines.end(), is_full)) {
      indent_ = 0;
      width_ = length;
    }
  }

  // Empty for a blank line that is no row.
  std::string row(std::string_view line) const {
    std::string signs(trim(line));
    if (draws_with_spaces_ && (!signs.empty() || line.size() >= indent_ + width_)) {
      const std::size_t left = signs.empty() ? 0 : line.find_first_not_of(" \t") - indent_;
      signs.insert(0, left, '.');
      signs.resize(width_, ends_with_walls_ && !trim(line).empty() ? '#' : '.');
    }
    for (char& sign : signs) {
      if (const std::size_t letter = kLetterSigns.find(sign);
          draws_with_letters_ && letter != kLetterSigns.npos) {
        sign = kLetterMeanings[letter];
      }
    }
    return signs;
  }

 private:
  bool draws_with_spaces_;
  bool draws_with_letters_;
  bool ends_with_walls_;
  std::size_t indent_ = SIZE_MAX;
  std::size_t width_ = 0;
};

// A line outside the picture as a game file needs it, or nothing if it has no meaning there. A
// misspelt key stays, so that it is refused with the right advice.
std::optional<std::string> kept_line(std::string_view line) {
  const SplitLine parts = split_line(line);
  const std::string_view key = probable_key(line);
  if (key == "title" && parts.value) {
    return fmt::format("title: {}", *parts.value);
  }
  const bool is_a_key = (parts.value && find_key(parts.key)) || (!key.empty() && key != "board");
  if (line.empty() || line.starts_with('#') || is_a_key) {
    return std::string(line);
  }
  return std::nullopt;
}

}  // namespace

std::optional<BarePicture> find_bare_picture(std::string_view text) {
  if (text.starts_with("\ufeff")) {
    text.remove_prefix(std::string_view("\ufeff").size());
  }
  std::vector<std::string_view> lines;
  while (!text.empty() && lines.size() < kMostLinesSearched) {
    lines.push_back(without_comment(take_line(text)));
    if (const SplitLine parts = split_line(lines.back());
        parts.value && find_key(parts.key) == Key::board) {
      return std::nullopt;
    }
  }
  const Block block = tallest_picture(lines);
  if (block.rows.empty()) {
    return std::nullopt;
  }

  const RowWriter writer(block, lines);
  std::string game_file;
  std::string ignored;
  int first_row = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i >= block.first && i < block.end) {
      const std::string row = writer.row(lines[i]);
      if (first_row == 0 && !row.empty()) {
        first_row = static_cast<int>(i) + 1;
        game_file += "board: ";
      }
      game_file += row;
    } else if (const std::optional<std::string> kept = kept_line(trim(lines[i]))) {
      game_file += *kept;
    } else if (ignored.size() < 40) {
      ignored += fmt::format("{}{}", ignored.empty() ? "; ignored lines: " : ", ", i + 1);
    } else if (!ignored.ends_with("...")) {
      ignored += ", ...";
    }
    game_file += '\n';
  }
  game_file += text;
  return BarePicture{
      std::move(game_file),
      {first_row,
       "this picture is played as the board, but should have 'board:' above it" + ignored},
      {first_row, "this picture is not played, because it has no 'board:' on the line above it"}};
}

}  // namespace snake
