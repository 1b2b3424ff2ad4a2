#include "harness/protocol.hpp"

#include <array>
#include <iomanip>
#include <sstream>
#include <tuple>
#include <type_traits>

namespace snake::grader {
namespace {

template <typename Enum>
auto fields(Set<Enum>& set) {
  return std::tie(set.bits);
}
auto fields(Place& a) { return std::tie(a.file, a.line, a.function); }
auto fields(Visit& a) { return std::tie(a.call, a.place); }
auto fields(Point& a) { return std::tie(a.operation, a.length, a.work, a.printed); }
auto fields(Figure& a) { return std::tie(a.measure, a.value, a.is_checked); }
auto fields(Attempt& a) {
  return std::tie(a.outcome, a.cause, a.call, a.last_change, a.rule, a.move, a.length, a.step,
                  a.met_assert, a.game, a.verdict, a.thrown);
}
auto fields(Seen& a) {
  return std::tie(a.attempts, a.endings, a.visits, a.failed_asserts, a.points, a.figures);
}
auto fields(Request& a) {
  return std::tie(a.task, a.stage, a.workarounds, a.tests, a.game, a.skipped, a.is_strict, a.rule,
                  a.length, a.function, a.shape, a.operations, a.own_games, a.start_fuel, a.seed,
                  a.token);
}

// Values are words with spaces between them. A list starts with its size.
template <typename Value>
void put(std::ostream& out, Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    out << std::quoted(value) << ' ';
  } else if constexpr (std::is_arithmetic_v<Value>) {
    out << value << ' ';
  } else if constexpr (std::is_enum_v<Value>) {
    out << static_cast<int>(value) << ' ';
  } else if constexpr (requires { value.size(); }) {
    out << value.size() << ' ';
    for (auto& item : value) {
      put(out, item);
    }
  } else {
    std::apply([&](auto&... field) { (put(out, field), ...); }, fields(value));
  }
}

// A list is added to what `value` holds already.
template <typename Value>
void take(std::istream& in, Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    in >> std::quoted(value);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    in >> value;
  } else if constexpr (std::is_enum_v<Value>) {
    int number = 0;
    in >> number;
    value = static_cast<Value>(number);
  } else if constexpr (requires { value.size(); }) {
    std::size_t size = 0;
    for (in >> size; size > 0 && in; --size) {
      take(in, value.emplace_back());
    }
  } else {
    std::apply([&](auto&... field) { (take(in, field), ...); }, fields(value));
  }
}

}  // namespace

Call function_of(Workaround workaround) {
  constexpr std::array<Call, kWorkaroundCount> kFunctions{
      Call::none,  Call::segments,    Call::none,    Call::none,    Call::destructor,
      Call::check, Call::constructor, Call::move_to, Call::grow_to, Call::put_food,
      Call::tail,  Call::choose_food, Call::at,      Call::segments};
  return kFunctions.at(static_cast<std::size_t>(workaround));
}

std::string to_text(Request request) {
  std::ostringstream out;
  put(out, request);
  return out.str();
}

Request request_from(const std::string& text) {
  std::istringstream in(text);
  Request request;
  take(in, request);
  return request;
}

std::string to_text(Seen seen, const std::string& token) {
  std::ostringstream out;
  out << std::setprecision(12) << '\n' << token << ' ';
  put(out, seen);
  return out.str();
}

Seen seen_in(const std::string& text, const std::string& token) {
  std::istringstream in(text);
  Seen seen;
  for (std::string word; in >> word;) {
    if (word == token) {
      take(in, seen);
    }
  }
  return seen;
}

}  // namespace snake::grader
