#include "report/folder.hpp"

#include <algorithm>

#include "report/render/svg.hpp"
#include "report/render/writers.hpp"

namespace snake::report {
namespace {

// The charts that a report.md of ours shows. Any other SVG file in the folder is the user's.
std::vector<fs::path> charts_of_last_report(const fs::path& folder) {
  const fs::path markdown = folder / "report.md";
  std::error_code ignored;
  const std::string text =
      fs::is_regular_file(markdown, ignored) ? read_file_or_empty(markdown) : "";
  std::vector<fs::path> charts;
  if (!text.starts_with("# Snake on four data structures")) {
    return charts;
  }
  for (const std::string_view line : lines_of(text)) {
    if (line.starts_with("![") && line.ends_with(".svg)")) {
      const std::size_t start = line.rfind('(') + 1;
      const std::string_view id = line.substr(start, line.rfind('.') - start);
      if (id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos) {
        charts.push_back(folder / (std::string(id) + ".svg"));
      }
    }
  }
  return charts;
}

}  // namespace

void write_folder(const fs::path& folder, const Document& document, Files more,
                  const std::vector<NamedFile>& inputs) {
  Files files = std::move(more);
  files[folder / "index.html"] = write_html(document);
  files[folder / "report.md"] = write_markdown(document);
  for (const Section& section : document.sections) {
    for (const Block& block : section.blocks) {
      if (const auto* chart = std::get_if<Chart>(&block)) {
        files[folder / (chart->id + ".svg")] = draw_svg(*chart, Medium::slide);
      } else if (const auto* picture = std::get_if<StructuresPicture>(&block)) {
        files[folder / (std::string(StructuresPicture::kId) + ".svg")] =
            draw_svg(*picture, Medium::slide);
      }
    }
  }
  std::vector<Output> outputs;
  for (const auto& entry : files) {
    outputs.push_back(
        {"--out", entry.first, files_with("a file of a report", entry.second.substr(0, 1))});
  }
  refuse_overwriting(outputs, inputs);

  const std::vector<fs::path> old_charts = charts_of_last_report(folder);
  make_folder_for(folder / "index.html");
  replace_files(files);
  for (const fs::path& chart : old_charts) {
    const auto is_chart = [&](const NamedFile& input) { return is_same_file(input.path, chart); };
    if (!files.contains(chart) && std::none_of(inputs.begin(), inputs.end(), is_chart)) {
      std::error_code ignored;  // the report is whole without this
      fs::remove(chart, ignored);
    }
  }
}

}  // namespace snake::report
