#include "report/folder.hpp"

#include <algorithm>
#include <set>

#include "page/document/writers.hpp"
#include "support/text.hpp"

namespace snake::report {
namespace {

FileKind markdown_kind(const std::string& title) {
  return files_with("this command's report.md", "# " + title + "\n");
}

// The charts that a report.md of ours shows. Any other SVG file in the folder is the user's.
std::set<fs::path> charts_of_last_page(const fs::path& folder, const std::string& title) {
  const fs::path markdown = folder / "report.md";
  std::set<fs::path> charts;
  if (std::error_code ignored;
      !fs::is_regular_file(markdown, ignored) || !markdown_kind(title).recognises(markdown)) {
    return charts;
  }
  const std::string text = read_file(markdown);
  for (const std::string_view line : lines_of(text)) {
    if (line.starts_with("![") && line.ends_with(".svg)")) {
      const std::size_t start = line.rfind('(') + 1;
      const std::string id(line.substr(start, line.rfind('.') - start));
      if (id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos) {
        charts.insert(folder / (id + ".svg"));
      }
    }
  }
  return charts;
}

FileKind kind_of(const fs::path& file, const std::string& title, const std::set<fs::path>& charts) {
  if (file.extension() == ".html") {
    return files_with("this command's page", "<!DOCTYPE html>", {"<title>" + title + "</title>"});
  }
  if (file.extension() == ".md") {
    return markdown_kind(title);
  }
  if (file.extension() == ".csv") {
    return files_with("a report's results", "name,family,subject,board,length,repetitions,");
  }
  if (file.extension() == ".json") {
    return files_with("a report's results", "{", {"\"snake_format\"", "\"benchmarks\""});
  }
  // A chart is ours if the last report shows it, or if it carries the mark.
  return files_with("a report's chart", "<svg ",
                    {charts.contains(file) ? "role=\"img\"" : "class=\"snake-chart\""});
}

}  // namespace

Files files_of(const document::Document& document) {
  Files files{{"index.html", write_html(document)}, {"report.md", write_markdown(document)}};
  for (const document::Section& section : document.sections) {
    for (const document::Block& block : section.blocks) {
      if (const auto* chart = std::get_if<document::Chart>(&block)) {
        files[chart->id + ".svg"] = write_svg(*chart, document::Medium::file);
      }
    }
  }
  return files;
}

void check_folder(const fs::path& folder, const std::string& title, const Files& files,
                  const std::vector<NamedFile>& inputs) {
  const std::set<fs::path> charts = charts_of_last_page(folder, title);
  std::vector<Output> outputs;
  for (const auto& entry : files) {
    outputs.push_back(
        {"--out", folder / entry.first, kind_of(folder / entry.first, title, charts)});
  }
  refuse_overwriting(outputs, inputs);
  make_folder_for(folder / "index.html");
  check_writable(folder / "index.html");
}

void write_folder(const fs::path& folder, const std::string& title, const Files& files,
                  const std::vector<NamedFile>& inputs) {
  check_folder(folder, title, files, inputs);
  std::set<fs::path> old_charts = charts_of_last_page(folder, title);
  std::map<fs::path, std::string> placed;
  for (const auto& [name, text] : files) {
    placed[folder / name] = text;
    old_charts.erase(folder / name);
  }
  replace_files(placed);
  for (const fs::path& chart : old_charts) {
    const auto is_chart = [&](const NamedFile& input) { return is_same_file(input.path, chart); };
    if (std::none_of(inputs.begin(), inputs.end(), is_chart)) {
      std::error_code ignored;  // the report is whole without this
      fs::remove(chart, ignored);
    }
  }
}

}  // namespace snake::report
