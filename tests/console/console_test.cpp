#include <gtest/gtest.h>

#include "console/keys.hpp"
#include "console/screen.hpp"

namespace console {
namespace {

// The keys in these bytes and in the silence after them. Keys with no character are <named>.
std::string keys_in(std::string_view bytes) {
  KeyDecoder decoder;
  std::string keys;
  const auto note = [&](std::optional<Key> key) {
    constexpr const char* kNames[] = {"",        "<up>",   "<down>", "<left>",
                                      "<right>", "<pgup>", "<pgdn>", "<esc>"};
    if (key) {
      keys += key->code == Key::Code::character ? std::string(1, key->character)
                                                : kNames[static_cast<int>(key->code)];
    }
  };
  for (const char byte : bytes) {
    note(decoder.feed(byte));
  }
  note(decoder.expire());
  return keys;
}

TEST(Keys, ArrowsComeInSeveralEncodings) {
  for (const std::string start :
       {"\33[", "\33O", "\33[1;2", "\33[1;5", "\33\33[", "\233", "\217"}) {
    std::string bytes;
    for (const char last : {'A', 'B', 'C', 'D'}) {
      bytes += start + last;
    }
    EXPECT_EQ(keys_in(bytes), "<up><down><right><left>") << start.substr(1);
  }
}

TEST(Keys, CharactersAndPageKeysComeAsTheyAre) {
  EXPECT_EQ(keys_in("wW \t\33[5~?\33[6~\33[5;5~"), "wW \t<pgup>?<pgdn><pgup>");
}

TEST(Keys, EscapeIsKnownOnlyByTheSilenceAfterIt) {
  KeyDecoder decoder;
  EXPECT_FALSE(decoder.feed('\33'));
  EXPECT_TRUE(decoder.holds_escape());
  EXPECT_FALSE(decoder.feed('['));
  EXPECT_FALSE(decoder.holds_escape());
  EXPECT_EQ(keys_in("\33"), "<esc>");
  EXPECT_EQ(keys_in("\33[1;"), "");
}

TEST(Keys, AnArrowIsStillAnArrowAfterASilenceBetweenAnyTwoOfItsBytes) {
  for (const char second : {'[', 'O'}) {
    for (const int silences : {1, 2, 3}) {
      KeyDecoder decoder;
      decoder.feed('\33');
      if ((silences & 1) != 0) {
        EXPECT_EQ(decoder.expire(), Key{Key::Code::escape});
        EXPECT_FALSE(decoder.expire());
      }
      EXPECT_FALSE(decoder.feed(second));
      if ((silences & 2) != 0) {
        EXPECT_FALSE(decoder.expire());
      }
      EXPECT_EQ(decoder.feed('A'), Key{Key::Code::up});
    }
  }
}

TEST(Keys, ALetterAfterEscIsThatLetter) {
  KeyDecoder decoder;
  decoder.feed('\33');
  decoder.expire();
  EXPECT_EQ(decoder.feed('A'), (Key{Key::Code::character, 'A'}));
}

TEST(Keys, OtherSequencesAreSwallowedWhole) {
  for (const std::string sequence : {
           "\33OP",
           "\33OS",
           "\33[15~",
           "\33[1;2P",
           "\33[[A",  // function keys
           "\33[H",
           "\33[F",
           "\33[3~",
           "\33[Z",
           "\33[3$",  // Home, End, Delete, with Shift
           "\33Oq",
           "\33Ow",
           "\33[a",
           "\33[I",  // the keypad, rxvt, focus
           "\33q",
           "\33A",
           "\33é",
           "\33\x7f",  // with Alt
           "\33[M qw",
           "\33[<0;9;9M",
           "\33[<0;9;9m",  // the mouse
           "\33[24;80R",
           "\33[?62;4c",
           "\33[?1;2$y",
           "\33[?2004;1$y",
           "\33[?1$y",  // replies
           "\33]0;quit\a",
           "\33P1$r2 q\33\\",             // strings
           "\33[200~q\33[A\33w\33[201~",  // a paste
           "é",
           "ś",
           "蛇",
           "🐍",
           "ӛ",  // the last one ends with the byte of an 8-bit CSI
       }) {
    EXPECT_EQ(keys_in("1" + sequence + "2A"), "12A") << testing::PrintToString(sequence);
  }
}

TEST(Keys, AnArrowCutsShortAnUnfinishedSequence) {
  for (const std::string start : {"\33[1;", "\33O", "\33]", "\33[M", "\xe8\x9b"}) {
    EXPECT_EQ(keys_in(start + "\33[A"), "<up>") << testing::PrintToString(start);
  }
}

// Alt with ], P, X, ^ or _ looks like the start of a terminal's reply, which never ends.
TEST(Keys, EscapeStillActsAfterAnUnfinishedString) { EXPECT_EQ(keys_in("\33X\33"), "<esc>"); }

TEST(Keys, AnEndlessSequenceIsNoCommand) {
  EXPECT_EQ(keys_in("\33[" + std::string(1000, '5') + "~q"), "q");
}

Canvas canvas_with(std::string_view text, Style style = {}) {
  Canvas canvas({6, 2});
  canvas.draw(1, 1, text, style);
  return canvas;
}

TEST(Canvas, ClipsAtEveryEdge) {
  Canvas canvas({3, 2});
  EXPECT_EQ(canvas.draw(-1, 0, "abc"), 2);
  canvas.draw(2, 1, "def");
  canvas.draw(0, -1, "g");
  canvas.draw(0, 2, "h");
  EXPECT_EQ(canvas.text(), "bc\n  d\n");
  Canvas other({2, 2});
  other.draw(-1, 1, canvas);
  EXPECT_EQ(other.text(), "\nc\n");
}

TEST(Canvas, HoldsNoControlCodes) {
  EXPECT_EQ(canvas_with("\33\n\x7f\xc2\x9b\x9b").text(), "\n ????\ufffd\n");
}

TEST(Canvas, KnowsTheWidthOfCharacters) {
  Canvas canvas({5, 1});
  EXPECT_EQ(canvas.draw(0, 0, "e\u0301蛇"), 3);
  canvas.draw(4, 0, "蛇");
  EXPECT_EQ(canvas.text(), "e蛇 ?\n");
}

TEST(Screen, WritesOnlyWhatChanged) {
  Screen screen;
  EXPECT_EQ(screen.update(canvas_with("abcd")), "\33[0m\33[2J\33[2;2Habcd");
  EXPECT_EQ(screen.update(canvas_with("abcd")), "");
  EXPECT_EQ(screen.update(canvas_with("xbc")), "\33[2;2Hx\33[2;5H ");
}

TEST(Screen, SetsAStyleOnce) {
  Screen screen;
  screen.update(canvas_with("ab"));
  const Style style{Color::red, Color::green, true};
  EXPECT_EQ(screen.update(canvas_with("ab", style)), "\33[2;2H\33[0;1;31;42mab");
  EXPECT_EQ(screen.update(canvas_with("ac", style)), "\33[2;3Hc");
  EXPECT_EQ(screen.update(canvas_with("a", style)), "\33[2;3H\33[0m ");
}

TEST(Screen, StartsAfreshAfterAResizeOrWhenTold) {
  Screen screen;
  const std::string first = screen.update(canvas_with("a"));
  screen.forget();
  EXPECT_EQ(screen.update(canvas_with("a")), first);
  EXPECT_EQ(screen.update(Canvas({7, 2})), "\33[0m\33[2J");
}

TEST(Screen, TrustsNoWidthBeyondAscii) {
  EXPECT_EQ(Screen().update(canvas_with("■蛇a")), "\33[0m\33[2J\33[2;2H■\33[2;3H蛇\33[2;5Ha");
}

TEST(Screen, KeepsToWhatTheTerminalCanShow) {
  Screen screen({.color = false, .unicode = false});
  EXPECT_EQ(screen.update(canvas_with("aé", {Color::red})), "\33[2J\33[2;2Ha?");
}

}  // namespace
}  // namespace console
