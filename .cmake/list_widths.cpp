// Writes utf8proc's widths as a table for shared/support/utf8.cpp. A kit, the web site and a
// cross-build cannot link this system's utf8proc, but they can include the table.
#include <utf8proc.h>

#include <fstream>

namespace {

int columns_of(int code) {
  const bool is_control = utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
  return is_control ? 1 : utf8proc_charwidth(code);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    return 2;
  }
  constexpr int kLastCode = 0x10ffff;
  std::ofstream table(argv[1]);
  table << "// Made from utf8proc " << utf8proc_version() << ", under its licence.\n" << std::hex;
  for (int code = 0; code <= kLastCode; ++code) {
    if (code == kLastCode || columns_of(code) != columns_of(code + 1)) {
      table << "{0x" << code << ", " << columns_of(code) << "},\n";
    }
  }
  return table.flush() ? 0 : 1;
}
