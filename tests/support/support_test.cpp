// Bytes to text, letters, and the rule for outputs.
#include <random>

#include "support/error.hpp"
#include "support/letters.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"
#include "tests/support/scratch.hpp"

namespace snake {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Text, EachEncodingThatIsTakenGivesTheSameText) {
  for (const std::string& bytes :
       {"a蛇🐍"s, "\ufeffa蛇🐍"s, "\xff\xfe\x61\0\xc7\x86\x3d\xd8\x0d\xdc"s,
        "\xfe\xff\0\x61\x86\xc7\xd8\x3d\xdc\x0d"s}) {
    EXPECT_EQ(decode_text(bytes), "a蛇🐍");
  }
  EXPECT_EQ(decode_text(""), "");
  EXPECT_EQ(utf16_to_utf8("// caf\xe9"), "// caf\xe9");
}

TEST(Text, NoOtherEncodingIsGuessed) {
  // Latin-1, GBK, UTF-16 without a mark, half of a surrogate pair, and UTF-32.
  for (const std::string& bytes :
       {"caf\xe9"s, "\xc9\xdf"s, "a\0b\0"s, "\xff\xfe\x3d\xd8"s, "\xff\xfe\0\0a\0\0\0"s}) {
    EXPECT_THAT([&] { decode_text(bytes); }, ThrowsMessage<InputError>(HasSubstr("UTF-8")));
  }
}

TEST(Text, AnyBytesBecomePrintableUtf8) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random() % 8, ' ');
    for (char& byte : bytes) {
      byte = static_cast<char>(random());
    }
    const std::string text = printable(bytes);
    ASSERT_EQ(decode_text("a" + text), "a" + text);
    ASSERT_EQ(printable(text), text);
    ASSERT_FALSE(has(text, "\x1b"));
  }
}

TEST(Text, WideLettersTakeTwoColumnsAndAccentsNone) {
  EXPECT_EQ(unicode::columns_of("snake"), 5);
  EXPECT_EQ(unicode::columns_of("蛇뱀🐍"), 6);
  EXPECT_EQ(unicode::columns_of("e\u0301\u0e31"), 1);
  EXPECT_EQ(unicode::columns_of("■●⊙◇◎▇│"), 7);  // the classic looks
}

TEST(Text, NamesMatchInAnyCaseAndWithEitherKindOfAccent) {
  EXPECT_EQ(caseless("ÉÇЖ STRASSE"), caseless("e\u0301çж Straße"));
  EXPECT_NE(caseless("é"), caseless("e"));
}

using Outputs = Scratch;

TEST_F(Outputs, ReplaceOnlyTheirOwnKindOrNothing) {
  const auto check = [](const fs::path& path) {
    refuse_overwriting({{"--out", path, files_with("a table", "name,", {",mark"})}},
                       {{"the input", "input"}});
  };
  write("ours", "\ufeffname,id,mark\n");
  write("empty", "");
  for (const char* path : {"ours", "empty", "missing", "-", "/dev/null"}) {
    EXPECT_NO_THROW(check(path)) << path;
  }
  write("theirs", "name,id\n");
  fs::create_symlink("theirs", "link");
  for (const std::string path : {"theirs", "link"}) {
    EXPECT_THAT([&] { check(path); },
                ThrowsMessage<InputError>(HasSubstr(path + ", which is not a table")));
  }
  fs::copy("ours", "input");
  EXPECT_THAT([&] { check("./input"); }, ThrowsMessage<InputError>(HasSubstr("the input")));
}

}  // namespace
}  // namespace snake
