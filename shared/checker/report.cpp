#include "checker/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace snake::grader {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kResultsFormat = 1;
constexpr std::size_t kMostLines = 200;

std::string explain(const Part& part, const ReplayAdvice& advice) {
  const Finding& finding = part.finding;
  return finding.game.empty() ? finding.detail : finding.detail + "\n" + advice(part);
}

// The first part that seems to have failed for the same cause, which may be this one.
const Part& first_alike(const Report& report, const Part& part) {
  const auto alike = [&](const Part& other) { return other.finding.cause == part.finding.cause; };
  return part.finding.cause.empty()
             ? part
             : *std::find_if(report.parts.begin(), report.parts.end(), alike);
}

std::string format_table(const Report& report) {
  std::size_t width = 0;
  for (const Part& part : report.parts) {
    width = std::max(width, part.name.size());
  }
  std::string text;
  for (const Part& part : report.parts) {
    const Finding& finding = part.finding;
    const std::string marks =
        fmt::format("{}/{}", format_score(part.score()), format_score(part.weight));
    const bool is_cost = part.name == kCostStage && part.weight == 0;
    std::string result = is_cost && finding.passed() ? "measured" : finding.kind;
    if (const Part& first = first_alike(report, part); &first != &part) {
      result += fmt::format(", as in {}", first.name);
    }
    const char* failed = finding.kind == kNotRun ? "-" : "FAIL";
    text += fmt::format("  {:<4}  {:<{}}  {:>5}  {}\n", finding.passed() ? "ok" : failed, part.name,
                        width, is_cost ? "" : marks, result);
  }
  return text;
}

std::string format_build(const Report& report) {
  std::string text;
  if (!report.build.detail.empty()) {
    text = fmt::format("{}\n{}\n", report.build.passed() ? "warnings" : report.build.kind,
                       excerpt(report.build.detail, kMostLines, "  "));
  }
  if (!has_sanitizers()) {
    text +=
        "The compiler has no AddressSanitizer: memory errors may go unseen, and have no line.\n\n";
  }
  return text;
}

std::string list_problems(const Report& report) {
  if (!report.build.passed()) {
    return report.build.kind;
  }
  std::string text;
  for (const Part& part : report.parts) {
    if (!part.finding.passed() && part.finding.kind != kNotRun) {
      text += fmt::format("{}{}: {}", text.empty() ? "" : "; ", part.name, part.finding.kind);
    }
  }
  return text;
}

}  // namespace

std::string advice_with_game(const Part& part) {
  return fmt::format(
      "Save this game as {0}.snake, and replay it with ./run NAME {0}.snake --xray\n\n{1}",
      part.name, excerpt(part.finding.game, kMostLines));
}

// The table comes last, where a terminal leaves it in view.
std::string format_text(const Report& report, const ReplayAdvice& advice) {
  std::string text = format_build(report);
  for (const Part& part : report.parts) {
    const Finding& finding = part.finding;
    if (!finding.detail.empty() && &first_alike(report, part) == &part) {
      text += fmt::format("{}{}\n{}\n", part.name, finding.passed() ? "" : ": " + finding.kind,
                          excerpt(explain(part, advice), kMostLines, "  "));
    }
  }
  if (report.build.passed()) {
    text += format_table(report) + "\n";
  }
  return text + fmt::format("Score: {} of {}{}{}\n", format_score(report.score()),
                            format_score(report.max_score()), report.title.empty() ? "" : " for ",
                            report.title);
}

std::string format_json(const Report& report, const std::string& fingerprint) {
  Json tests = Json::array();
  for (const Part& part : report.parts) {
    const Finding& finding = part.finding;
    const std::string& kind = report.build.passed() ? finding.kind : report.build.kind;
    tests.push_back({{"name", part.name},
                     {"score", part.score()},
                     {"max_score", part.weight},
                     {"status", finding.passed() ? "passed" : "failed"},
                     {"output", kind + "\n" + explain(part, advice_with_game)},
                     {"extra_data", {{"result", kind}}}});
  }
  const std::string problems = list_problems(report);
  const Json results{
      {"score", report.score()},
      {"execution_time", std::lround(std::ceil(report.seconds))},
      {"output", format_build(report) + (report.passed() ? "All passed." : problems)},
      {"output_format", "text"},
      {"test_output_format", "text"},
      {"test_name_format", "text"},
      {"tests", tests},
      {"extra_data",
       {{"format", kResultsFormat}, {"problems", problems}, {"fingerprint", fingerprint}}}};
  return results.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::optional<Marks> read_marks(const std::string& json, const std::string& fingerprint) {
  try {
    const Json results = Json::parse(json);
    if (results.at("extra_data").at("fingerprint") != fingerprint) {
      return {};
    }
    Marks marks{{}, results.at("extra_data").at("problems")};
    for (const Json& test : results.at("tests")) {
      marks.scores.push_back(test.at("score"));
    }
    return marks;
  } catch (const Json::exception&) {
    return {};
  }
}

std::string format_score(double score) { return fmt::format("{:.10g}", score); }

}  // namespace snake::grader
