#include "feedback/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace snake::grader {
namespace {

using ResultsJson = nlohmann::ordered_json;

constexpr int kResultsFormat = 1;
constexpr std::size_t kMostShownLines = 200;

std::string trace_command(const GameAccess& access, const std::string& path, const Part& part) {
  return fmt::format("{} {} {} --move {}", access.trace, access.source, shell_word(path),
                     part.finding.move);
}

std::string path_of_game(const Part& part, const GameAccess& access) {
  return access.save ? access.save(part) : part.name + ".snake";
}

std::string explain_part(const Part& part, const GameAccess& access) {
  const Finding& finding = part.finding;
  if (finding.game.empty()) {
    return finding.detail;
  }
  if (access.save) {
    return fmt::format("{}Game:  {}\n", finding.detail, path_of_game(part, access));
  }
  return fmt::format("{}\nSave this game as {}:\n\n{}", finding.detail, path_of_game(part, access),
                     excerpt(finding.game, kMostShownLines, "  "));
}

std::string format_table(const Report& report) {
  std::size_t width = 0;
  for (const Part& part : report.parts) {
    width = std::max(width, part.name.size());
  }
  std::string text;
  for (const Part& part : report.parts) {
    const Finding& finding = part.finding;
    const bool is_cost = part.name == kCostPart && part.weight == 0;
    const std::string marks =
        fmt::format("{}/{}", format_score(part.score), format_score(part.weight));
    const char* failed = finding.outcome == Outcome::not_run ? "-" : "FAIL";
    const std::string_view result =
        is_cost && finding.passed() ? "measured" : name_of(finding.outcome);
    text += fmt::format("  {:<4}  {:<{}}  {:>7}  {}{}\n", finding.passed() ? "ok" : failed,
                        printable(part.name), width, is_cost ? "" : marks, result, part.remark);
  }
  return text;
}

std::string format_section(std::string_view heading, std::string_view text) {
  return text.empty()
             ? ""
             : fmt::format("{}\n{}\n", printable(heading), excerpt(text, kMostShownLines, "  "));
}

// What concerns the submission as a whole.
std::string format_opening(const Report& report) {
  std::string text = format_section(
      report.build.passed() ? "warnings" : name_of(report.build.outcome), report.build.detail);
  text += format_section("not the structure asked for", report.structure.detail);
  return text + format_section("notes", report.notes);
}

std::string list_problems(const Report& report) {
  if (!report.build.passed()) {
    return std::string(name_of(report.build.outcome));
  }
  std::string text;
  for (const Part& part : report.parts) {
    if (!part.finding.passed() && part.finding.outcome != Outcome::not_run) {
      text += fmt::format("{}{}: {}", text.empty() ? "" : "; ", part.name,
                          name_of(part.finding.outcome));
    }
  }
  return text.empty() && !report.structure.passed() ? "not the structure asked for" : text;
}

ResultsJson list_faults(const Report& report) {
  std::vector<Part> parts{{"build", 0, 0, report.build}, {"structure", 0, 0, report.structure}};
  parts.insert(parts.end(), report.parts.begin(), report.parts.end());
  ResultsJson faults = ResultsJson::array();
  for (const auto& [name, weight, score, finding, remark] : parts) {
    if (!finding.summary.empty()) {
      faults.push_back({{"part", name},
                        {"result", name_of(finding.outcome)},
                        {"summary", finding.summary},
                        {"file", finding.file},
                        {"line", finding.line}});
    }
  }
  return faults;
}

}  // namespace

// The table comes near the end, where a terminal leaves it in view.
std::string format_text(const Report& report, const GameAccess& access) {
  std::string text = format_opening(report);
  std::string next_step;
  for (const Part& part : report.parts) {
    const Finding& finding = part.finding;
    const bool has_failed = !finding.passed() && finding.outcome != Outcome::not_run;
    text += format_section(
        has_failed ? fmt::format("{}: {}", part.name, name_of(finding.outcome)) : part.name,
        explain_part(part, access));
    if (next_step.empty() && !finding.game.empty() && !access.trace.empty()) {
      next_step = fmt::format("\nStep through the first failure, line by line:\n  {}\n",
                              trace_command(access, path_of_game(part, access), part));
    }
  }
  if (report.build.passed()) {
    text += format_table(report) + "\n";
  }
  return text + fmt::format("Score: {} of {}{}{}\n{}", format_score(report.score()),
                            format_score(report.max_score()), report.title.empty() ? "" : " for ",
                            printable(report.title), next_step);
}

std::string format_json(const Report& report, const std::string& fingerprint) {
  ResultsJson tests = ResultsJson::array();
  for (const Part& part : report.parts) {
    const Finding& finding = part.finding;
    const std::string_view result =
        name_of(report.build.passed() ? finding.outcome : report.build.outcome);
    const std::string output = fmt::format("{}{}\n{}", result, part.remark,
                                           excerpt(explain_part(part, {}), 2 * kMostShownLines));
    tests.push_back({{"name", part.name},
                     {"score", part.score},
                     {"max_score", part.weight},
                     {"status", finding.passed() ? "passed" : "failed"},
                     {"output", output},
                     {"extra_data", {{"result", result}}}});
  }
  const std::string problems = list_problems(report);
  const ResultsJson results{
      {"score", report.score()},
      {"execution_time", std::lround(std::ceil(report.seconds))},
      {"output", format_opening(report) + (report.passed() ? "All passed." : problems)},
      {"output_format", "text"},
      {"test_output_format", "text"},
      {"test_name_format", "text"},
      {"tests", tests},
      {"extra_data",
       {{"format", kResultsFormat},
        {"problems", problems},
        {"review", report.review},
        {"faults", list_faults(report)},
        {"cost_method", report.is_counted ? "counted" : "none"},
        {"final", report.is_final},
        {"fingerprint", fingerprint}}}};
  return results.dump(2, ' ', false, ResultsJson::error_handler_t::replace) + "\n";
}

std::optional<Marks> read_marks(const std::string& json, const std::string& fingerprint) {
  try {
    const ResultsJson results = ResultsJson::parse(json);
    const ResultsJson& extra = results.at("extra_data");
    if (extra.at("fingerprint") != fingerprint) {
      return {};
    }
    Marks marks{
        {}, results.at("score"), extra.at("problems"), extra.at("review"), extra.at("final")};
    for (const ResultsJson& test : results.at("tests")) {
      marks.scores.push_back(test.at("score"));
    }
    for (const ResultsJson& fault : extra.value("faults", ResultsJson::array())) {
      marks.faults.push_back({fault.at("part"), fault.at("result"), fault.at("summary"),
                              fault.at("file"), fault.at("line")});
    }
    return marks;
  } catch (const ResultsJson::exception&) {
    return {};
  }
}

}  // namespace snake::grader
