// From a download to one submission for each student.
#include "tests/class/fixture.hpp"

namespace snake::grader::cohort {
namespace {

class Downloads : public Class {
 protected:
  // Such as "ada 11 late: snake.cpp".
  std::vector<std::string> students() {
    std::vector<std::string> lines;
    for (const Answer& answer : marks().answers) {
      const UploadName& name = answer.work.name;
      const Submission& chosen = answer.submission;
      lines.push_back(fmt::format("{} {}{}: {}", name.student, name.id, name.is_late ? " late" : "",
                                  chosen.problem.empty() ? chosen.name : chosen.problem));
    }
    return lines;
  }

  const Submission& submission(std::size_t place) { return marks().answers.at(place).submission; }

  std::vector<std::string> files(std::size_t place) {
    std::vector<std::string> paths;
    for (const HandedIn& file : marks().answers.at(place).work.files) {
      paths.push_back(file.path + "=" + file.read().substr(0, 3));
    }
    return paths;
  }
};

TEST_F(Downloads, CanvasGivesOneRowPerStudent) {
  load({{"ada_11_100_snake.cpp", code(1)},
        {"ada_11_1000_snake-1.cpp", "#include \"node.h\"\n" + code(2)},
        {"ada_11_101_Node-2.h", "// the node"},
        {"ben_LATE_12_102_Snake.CPP", code(3)},
        {"cy_13_103_my_work.zip",
         make_zip({{"__MACOSX/._snake.cc", "x"}, {"in.zip", make_zip({{"w/snake.cc", code(4)}})}})},
        {"di_14_104_snake.cpp.txt", code(5)},
        {"di_14_105_main.cpp", "int main() {}"},
        {"ed_15_text.html", "<p>my code</p>"},
        {"flo_16_106_work.zip", make_zip({{"snake.cpp", code(6)}}).substr(0, 60)},
        {"LATE_anon_x7Yz_107_snake.cpp", code(7)},
        {"李明_17_108_report.pdf", "%PDF"},
        {"notes.pdf", ""},
        {"../../outside.cpp", code(8)}});
  EXPECT_THAT(students(),
              ElementsAre("ada 11: snake.cpp", "anon x7Yz late: snake.cpp",
                          "ben 12 late: Snake.CPP", "cy 13: my_work.zip/in.zip/w/snake.cc",
                          "di 14: snake.cpp.txt", "ed 15: There is no C++ file, only text.html.",
                          HasSubstr("flo 16: work.zip was not read: it is damaged"),
                          "李明 17: There is no C++ file, only report.pdf."));
  EXPECT_THAT(submission(0).all_code(),
              testing::AllOf(HasSubstr("earns 2"), HasSubstr("the node")));
  EXPECT_THAT(submission(0).guess, HasSubstr("older-100/snake.cpp"));
  EXPECT_EQ(submission(4).guess, "");
  grade();
  EXPECT_THAT(
      summary(),
      HasSubstr("Of 14 files, 11 are in 8 submissions, 2 belong to no student, and 1 are hidden"));
  EXPECT_THAT(marks().download.skipped, ElementsAre("../../outside.cpp", "notes.pdf"));
}

TEST_F(Downloads, AnIncludeOfTheExactNameWinsOverCanvasRenaming) {
  load({{"a_1_10_snake-3.cpp", "#include \"list-2.hpp\"\n" + code(1)},
        {"a_1_11_list-2.hpp", "two"},
        {"a_1_12_list-1.hpp", "one"},
        {"b_2_20_snake.cpp", "#include \"list.hpp\"\n" + code(1)},
        {"b_2_21_list-0f8fad5b-d9cb-469f-a165-70867728950e.hpp", "new"},
        {"c_3_30_snake.cpp", "#include \"list.hpp\"\n" + code(1)},
        {"c_3_31_list.hpp", "own"},
        {"c_3_32_list-2.hpp", "two"},
        {"d_4_40_snake.cpp", "#include \"list-2.hpp\"\n" + code(1)},
        {"d_4_41_list-2-1.hpp", "two"},
        {"e_5_50_snake.cpp", "#include \"list.hpp\"\n" + code(1)},
        {"e_5_51_list-1.hpp", "one"},
        {"e_5_52_list-2.hpp", "two"}});
  EXPECT_THAT(files(0), ElementsAre("snake.cpp=#in", "list-2.hpp=two", "list.hpp=one"));
  EXPECT_THAT(files(1), ElementsAre("snake.cpp=#in", "list.hpp=new"));
  EXPECT_THAT(files(2), ElementsAre("snake.cpp=#in", "list.hpp=own", "list-2.hpp=two"));
  EXPECT_THAT(files(3), ElementsAre("snake.cpp=#in", "list-2.hpp=two"));
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_EQ(submission(i).guess, "") << i;
  }
  EXPECT_THAT(submission(4).guess, HasSubstr("took list-2.hpp for list.hpp, and not list-1.hpp"));
}

TEST_F(Downloads, NamesThatOnlyLookLikeCanvasAreLooseFiles) {
  load({{"lab_3_2026_sa.cpp", code(1)}, {"lab_3_2026_sb.cpp", code(2)}});
  grade(kCanvasExport, "5002");
  EXPECT_THAT(imported(), ElementsAre(Pair("1001", 1), Pair("1002", 2)));

  load({{"sa_1001_7_snake.cpp", code(1)}, {"sb_1001_7_snake.cpp", code(2)}});
  EXPECT_EQ(marks().download.system, System::none);

  load({{"lab_1003_2026_sa.cpp", code(1)}, {"sb.cpp", code(2)}});
  grade(kCanvasExport, "5002");
  EXPECT_THAT(imported(), ElementsAre(Pair("1002", 2)));
  EXPECT_THAT(summary(),
              HasSubstr("not read as a download from Canvas, because of the name sb.cpp"));
}

TEST_F(Downloads, MoodleGivesOneRowPerStudentInEveryVersion) {
  load({{"class/Student A_2001_assignsubmission_file_/src/snake.cpp", code(1)},
        {"class/Student A_2001_assignsubmission_onlinetext_/onlinetext.html", "Hello"},
        {"class/Student A_2002_assignsubmission_file/snake.cpp", code(2)},
        {"class/Zoë_2003_assignsubmission_file_my_snake.cpp", code(3)}});
  EXPECT_THAT(students(), ElementsAre("Student A 2001: src/snake.cpp", "Student A 2002: snake.cpp",
                                      "Zoë 2003: my_snake.cpp"));
  EXPECT_NE(marks().answers[0].work.key, marks().answers[1].work.key);
}

TEST_F(Downloads, TheLatestBlackboardAttemptCounts) {
  load({{"Lab_1_sa_attempt_2026-10-01-09-00-00.txt", "Name: A"},
        {"Lab_1_sa_attempt_2026-10-01-09-00-00_snake.cpp", code(1)},
        {"Lab_1_sa_attempt_2026-10-01-09-00-00_old.h", "old"},
        {"Lab_1_sa_attempt_2026-10-02-08-00-00.txt", "Name: A"},
        {"Lab_1_sa_attempt_2026-10-02-08-00-00_my_snake.cpp", code(2)},
        {"Lab_1_s_b_attempt_2026-10-01-09-00-00.txt", "Name: B"}});
  EXPECT_THAT(students(), ElementsAre("s_b : There is no file.", "sa : my_snake.cpp"));
  EXPECT_THAT(files(1), ElementsAre("my_snake.cpp=SNA"));
  grade();
  EXPECT_EQ(review("sa"), "the latest of 2 attempts counts, from 2026-10-02-08-00-00");
  EXPECT_EQ(feedback_entry(marks().answers[1].work.upload_of("my_snake.cpp"), "").value().path,
            "sa/feedback.txt");
}

TEST_F(Downloads, NamesAreReadInUtf8OrElseInTheCodePage) {
  // An ASCII name leaves the zip's flag for UTF-8 off, as the tools of Windows and macOS do.
  const std::string zip = make_zip({{"Stra@e/snake.cpp", code(1)}, {"b##/snake.cpp", code(2)}});
  write("dos.zip", replace_all(zip, "Stra@e",
                               "Stra\xe1"
                               "e"));
  load_from("dos.zip");
  EXPECT_EQ(students().front(), "Straße : snake.cpp");
  load_from("dos.zip", "CP866");
  EXPECT_EQ(students().front(), "Straсe : snake.cpp");
  write("mac.zip", replace_all(zip, "b##", "bß"));
  load_from("mac.zip");
  EXPECT_EQ(students().back(), "bß : snake.cpp");
  EXPECT_THAT(refusal([&] { load_from("dos.zip", "CP99999"); }),
              HasSubstr("--code-page: 'CP99999'"));
}

TEST_F(Downloads, AnArchiveThatCannotBeReadStopsNoOtherFile) {
  // The method of compression follows the flags in both of a zip's headers, and 9 is Deflate64.
  const std::string deflate64 =
      replace_all(make_zip({{"snake.cpp", code(9)}}), std::string("\x08\0\x08\0", 4),
                  std::string("\x08\0\x09\0", 4));
  load({{"sa.zip",
         make_zip({{"snake.cpp", code(70)}, {"backup.zip", ""}, {"none.zip", make_zip({})}})},
        {"sb/work.zip", deflate64},
        {"sb/snake.cpp", code(100)},
        {"sc/work.zip", "damaged"},
        {"sc/snake.cpp", code(40)},
        {"sd/work.zip", deflate64}});
  grade(kCanvasExport, "5002", true);
  EXPECT_THAT(imported(), ElementsAre(Pair("1001", 70), Pair("1002", 100)));
  EXPECT_EQ(review("sa.zip"), "backup.zip is empty; none.zip is empty");
  EXPECT_THAT(review("sb"),
              testing::ContainsRegex("work.zip/snake.cpp was not read: .*64.*unpack an archive"));
  EXPECT_THAT(review("sc"), HasSubstr("a better answer may be in what was not read"));
  EXPECT_THAT(review("sd"), HasSubstr("it was not graded"));
}

TEST_F(Downloads, FindsTheStudentsFileInARepository) {
  put("class/lab-sa/variants/ring/snake.cpp", code(1));
  put("class/lab-sa/variants/starter/snake.cpp", code(2));
  put("class/lab-sa/.git/snake.cpp", code(3));
  put("class/lab-sb/snake.cpp", starter_);
  put("class/lab-sb/src/list.cxx", code(4));
  put("class/lab-sb/build/CMakeFiles/id.cpp", "int main() {}");
  put("class/lab-sc/one.cpp", code(5));
  put("class/lab-sc/two.cpp", "int more;" + code(6));
  put("class/lab-sd.zip", make_zip({{"snake.cpp", code(7)}}));
  fs::create_directory("class/lab-se");
  fs::create_symlink("../lab-sb/src/list.cxx", "class/lab-se/snake.cpp");
  load_from("class");
  EXPECT_THAT(students(),
              ElementsAre("lab-sa : variants/starter/snake.cpp", "lab-sb : src/list.cxx",
                          "lab-sc : two.cpp", "lab-sd.zip : snake.cpp",
                          HasSubstr("lab-se : snake.cpp was not read: it is a link")));
  EXPECT_EQ(submission_of(read_work("class/lab-sb"), starter_).name, submission(1).name);
  grade(kCanvasExport, "Homework 2", true);
  EXPECT_THAT(imported(), ElementsAre(Pair("1001", 2), Pair("1002", 4), Pair("1004", 7)));
  EXPECT_THAT(review("lab-sc"), HasSubstr("rests on a guess between files"));
  write("adjust.csv", "submission,score\nlab-sc,6\n");
  grade(kCanvasExport, "Homework 2");
  EXPECT_THAT(imported(), testing::Contains(Pair("1003", 6)));
}

TEST_F(Downloads, AnExcessInsideFlagsOneStudentAndOneOutsideRefusesAll) {
  std::string deep = make_zip({{"snake.cpp", code(1)}});
  for (int i = 0; i < 4; ++i) {
    deep = make_zip({{"deeper.zip", deep}});
  }
  const std::vector<ZipEntry> many(70, {"zeros.cpp", std::string(kMebibyte, '0')});
  load(
      {{"a_1_1_work.zip", deep}, {"b_2_2_work.zip", make_zip(many)}, {"c_3_3_snake.cpp", code(1)}});
  EXPECT_THAT(students(), ElementsAre(HasSubstr("nested more than 4 deep"),
                                      HasSubstr("more than 64 MiB"), "c 3: snake.cpp"));

  // Five entries that each claim to hold nearly 4 GiB.
  const std::string huge = make_zip(std::vector<ZipEntry>(5, {"a_1_1_film.mp4", "1234567"}));
  write("huge.zip", replace_all(huge, std::string("\7\0\0\0", 4), "\xf0\xff\xff\xff"));
  EXPECT_THAT(refusal([&] { load_from("huge.zip"); }),
              HasSubstr("huge.zip: it holds more than 16384 MiB"));
  write("cut.zip", huge.substr(0, 100));
  EXPECT_THAT(refusal([&] { load_from("cut.zip"); }), HasSubstr("cut.zip: it is damaged"));
}

TEST_F(Downloads, FeedbackGoesBackUnderANameThatTheSystemTakes) {
  const auto entry = [](const std::string& name) {
    return feedback_entry(parse_upload_name(system_of({name}), name).value(), "Score\n");
  };
  EXPECT_EQ(entry("a_LATE_1_2_linkedlist.cpp").value().path, "a_LATE_1_2_feedback.cpp");
  EXPECT_THAT(entry("a_1_2_snake.cpp").value().bytes, testing::EndsWith("\n// Score\n"));
  EXPECT_THAT(entry("a_1_2_work.zip").value().bytes, testing::StartsWith("PK"));
  EXPECT_FALSE(entry("a_1_text.html"));
  EXPECT_EQ(entry("A_B_7_assignsubmission_file").value().path,
            "A B_7_assignsubmission_file_/feedback.txt");
}

}  // namespace
}  // namespace snake::grader::cohort
