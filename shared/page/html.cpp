#include "page/html.hpp"

#include <stdexcept>
#include <utility>

#include "page/embedded.hpp"
#include "support/text.hpp"

namespace snake {
namespace {

std::string joined_web_files(std::string_view extension) {
  std::string text;
  for (const EmbeddedFile& file : web_files()) {
    if (file.group == extension) {
      text += file.text;
    }
  }
  return text;
}

std::string page_with(std::string data) {
  std::string page = joined_web_files(".html");
  page = replace_all(page, "/* styles */", joined_web_files(".css"));
  page = replace_all(page, "/* scripts */", joined_web_files(".js"));
  // Without a '<', no title or source can end the element that holds the data.
  return replace_all(page, "/* data */", replace_all(std::move(data), "<", "\\u003c"));
}

}  // namespace

std::string_view web_file(std::string_view name) {
  for (const EmbeddedFile& file : web_files()) {
    if (file.name == name) {
      return file.text;
    }
  }
  throw std::logic_error("no web file is called " + std::string(name));
}

std::string race_page(std::string_view recording) { return page_with(std::string(recording)); }

std::string trace_page(std::span<const std::string> traces) {
  std::string list;
  for (const std::string& trace : traces) {
    list += (list.empty() ? "" : ",") + trace;
  }
  return page_with("{\"traces\":[" + list + "]}");
}

}  // namespace snake
