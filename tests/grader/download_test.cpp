// From Canvas's and Moodle's downloads to their gradebooks. No compiler runs here: each student's
// mark is given, and near_misses_test.cpp and the last test below cover the rest.
#include "course/class/summary.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tests/grader/fixture.hpp"

namespace snake::grader {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kStarter = "SNAKE_REGISTER(Starter);";

constexpr const char* kCanvasExport =
    "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (5001),Homework 2 (5002),Final Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,20.00,(read only)\n"
    "\"A, Student\",1001,S1,studenta,Section 1,9.50,,95.00\n"
    "\"B, Student\",1002,S2,studentb,Section 1,7.00,,70.00\n"
    "\"C, Student\",1003,S3,studentc,Section 2,EX,,\n"
    "\"D, Student\",1004,S4,studentd,Section 2,,3.00,\n"
    "\"Student, Test\",1099,,abc,Section 1 and Section 2,,,\n";

constexpr const char* kMoodleWorksheet =
    "\xef\xbb\xbfIdentifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum grade\","
    "\"Last modified (grade)\",\"Feedback comments\"\n"
    "\"Participant 2001\",\"Student A\",a@example.com,Submitted,,50.00,-,\n"
    "\"Participant 2002\",\"Student B\",b@example.com,\"Submitted - 2 hours late\",,50.00,-,\n"
    "\"Participant 2003\",\"Student C\",c@example.com,Graded,42.50,50.00,\"Monday, 9:30\",\"Good, "
    "but\nlong\"\n"
    "\"Participant 2004\",\"Student D\",d@example.com,\"No submission\",,50.00,-,\n";

std::string code(const std::string& name) { return "SNAKE_REGISTER(" + name + ");\n"; }

class Downloads : public Grader {
 protected:
  void load(const std::vector<ZipEntry>& entries) {
    write("download.zip", make_zip(entries));
    load_from("download.zip");
  }

  // Whoever handed in code gets 80 of 100.
  void load_from(const fs::path& path) {
    const Download download = read_download(path, kStarter, {});
    marks_ = {.blank = {.title = "Lab", .build = {}, .parts = {{"all", 100}}},
              .skipped = download.skipped};
    for (const Student& student : download.students) {
      const double score = student.submission.problem.empty() ? 80 : 0;
      marks_.rows.push_back({.student = student, .marks = Marks{{score}, score, "", {}, true}});
    }
  }

  // Such as "ada 11 late: snake.cpp".
  std::vector<std::string> students() const {
    std::vector<std::string> lines;
    for (const Row& row : marks_.rows) {
      const auto& [name, submission, review, key] = row.student;
      lines.push_back(
          fmt::format("{} {}{}: {}", name.student, name.id, name.is_late ? " late" : "",
                      submission.problem.empty() ? submission.name : submission.problem));
    }
    return lines;
  }

  const Submission& submission(std::size_t row) const {
    return marks_.rows.at(row).student.submission;
  }

  std::string filled(const std::string& text, const std::string& column = "",
                     bool replaces = false) {
    write("export.csv", text);
    marks_.join_gradebook({"export.csv", column, "Lab"});
    if (fs::exists("adjust.csv")) {
      marks_.join_adjustments(read_adjustments("adjust.csv", 100), "adjust.csv");
      for (Row& row : marks_.rows) {
        row.marks = row.marks.value_or(Marks{{0}, 0, "", {}, true});
      }
    }
    marks_.fill_gradebook(replaces);
    return replace_all(marks_.gradebook.value().text(), "\r\n", "\n");
  }

  template <typename Work>
  static std::string refusal(const Work& work) {
    try {
      work();
    } catch (const InputError& error) {
      return error.what();
    }
    return "it was accepted";
  }

  void load_canvas_class() {
    load({{"a_1001_1_snake.cpp", code("A")},
          {"b_LATE_1002_2_work.zip", "damaged"},
          {"c_1003_3_snake.cpp", code("C")}});
  }

  ClassMarks marks_;
};

TEST_F(Downloads, CanvasGivesOneRowPerStudent) {
  load({{"ada_11_100_snake.cpp", code("Old")},
        {"ada_11_1000_snake-1.cpp", "#include \"node.h\"\n" + code("New")},
        {"ada_11_101_Node-2.h", "// the node"},
        {"ben_LATE_12_102_Snake.CPP", code("B")},
        {"cy_13_103_my_work.zip", make_zip({{"__MACOSX/._snake.cc", "x"},
                                            {"in.zip", make_zip({{"w/snake.cc", code("C")}})}})},
        {"di_14_104_snake.cpp.txt", code("D")},
        {"di_14_105_main.cpp", "int main() {}"},
        {"ed_15_text.html", "<p>my code</p>"},
        {"flo_16_106_work.zip", make_zip({{"snake.cpp", code("F")}}).substr(0, 60)},
        {"LATE_anon_x7Yz_107_snake.cpp", code("G")},
        {"李明_17_108_report.pdf", "%PDF"},
        {"notes.pdf", ""},
        {"../../outside.cpp", code("X")}});
  EXPECT_THAT(students(),
              ElementsAre("ada 11: snake.cpp", "anon x7Yz late: snake.cpp",
                          "ben 12 late: Snake.CPP", "cy 13: my_work.zip/in.zip/w/snake.cc",
                          "di 14: snake.cpp.txt", "ed 15: There is no C++ file, only text.html.",
                          HasSubstr("flo 16: work.zip was not read: it is damaged"),
                          "李明 17: There is no C++ file, only report.pdf."));
  EXPECT_THAT(submission(0).all_code(), testing::AllOf(HasSubstr("New"), HasSubstr("the node")));
  EXPECT_THAT(submission(0).guess, HasSubstr("and not an older snake.cpp"));
  EXPECT_EQ(submission(4).guess, "");
  EXPECT_THAT(marks_.skipped, ElementsAre("../../outside.cpp", "notes.pdf"));
}

TEST_F(Downloads, MoodleGivesOneRowPerStudentInEveryVersion) {
  const std::string zip =
      make_zip({{"class/Student A_2001_assignsubmission_file_/src/snake.cpp", code("A")},
                {"class/Student A_2001_assignsubmission_onlinetext_/onlinetext.html", "Hello"},
                {"class/Student A_2002_assignsubmission_file/snake.cpp", code("B")},
                {"class/Zo@ Ren#e_2003_assignsubmission_file_my_snake.cpp", code("C")}});
  // As old tools write them: Latin-1, and the code page of DOS.
  write("download.zip", replace_all(zip, "Zo@ Ren#e",
                                    "Zo\xeb Ren\x82"
                                    "e"));
  load_from("download.zip");
  EXPECT_THAT(students(), ElementsAre("Student A 2001: src/snake.cpp", "Student A 2002: snake.cpp",
                                      "Zoë Renée 2003: my_snake.cpp"));
  EXPECT_NE(marks_.rows[0].student.key, marks_.rows[1].student.key);
}

TEST_F(Downloads, FindsTheStudentsFileInARepository) {
  put("class/lab-studenta/variants/ring/snake.cpp", code("Ring"));
  put("class/lab-studenta/variants/starter/snake.cpp", code("Mine"));
  put("class/lab-studenta/.git/snake.cpp", code("Git"));
  put("class/lab-studentb/snake.cpp", kStarter);
  put("class/lab-studentb/src/list.cxx", code("Mine"));
  put("class/lab-studentb/build/CMakeFiles/id.cpp", "int main() {}");
  put("class/Jos\xe9/one.cpp", code("One"));
  put("class/Jos\xe9/two.cpp", code("Two"));
  put("class/zed.zip", make_zip({{"snake.cpp", code("Z")}}));
  load_from("class");
  EXPECT_THAT(students(), ElementsAre("José : two.cpp", "lab-studenta : variants/starter/snake.cpp",
                                      "lab-studentb : src/list.cxx", "zed.zip : snake.cpp"));
  EXPECT_THAT(submission(0).guess, HasSubstr("took two.cpp, and not one.cpp"));
  EXPECT_THAT(filled(kCanvasExport, "Homework 2"),
              HasSubstr("studenta,Section 1,16.00\n\"B, Student\""));
  EXPECT_THAT(marks_.table(), HasSubstr("José,80,100,80,,,,not found in the gradebook"));
}

TEST_F(Downloads, AnExcessInsideFlagsOneStudentAndOneOutsideRefusesAll) {
  std::string deep = make_zip({{"snake.cpp", code("A")}});
  for (int i = 0; i < 4; ++i) {
    deep = make_zip({{"deeper.zip", deep}});
  }
  const std::vector<ZipEntry> many(70, {"zeros.cpp", std::string(kMebibyte, '0')});
  load({{"a_1_1_work.zip", deep},
        {"b_2_2_work.zip", make_zip(many)},
        {"c_3_3_snake.cpp", code("C")}});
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

TEST_F(Downloads, CanvasImportHasOneAssignmentAndNoBlankMark) {
  load_canvas_class();
  EXPECT_EQ(filled(kCanvasExport, "homework 2"),
            "Student,ID,SIS User ID,SIS Login ID,Section,Homework 2 (5002)\n,,,,,Manual Posting\n"
            "    Points Possible,,,,,20.00\n\"A, Student\",1001,S1,studenta,Section 1,16.00\n"
            "\"C, Student\",1003,S3,studentc,Section 2,16.00\n");
  EXPECT_THAT(marks_.not_submitted(), ElementsAre("D, Student (1004)"));
  EXPECT_THAT(marks_.table(), HasSubstr(",1002,yes,left blank in the gradebook"));
}

TEST_F(Downloads, AnExistingMarkStaysUnlessTheLecturerSaysOtherwise) {
  load_canvas_class();
  EXPECT_THAT(filled(kCanvasExport, "5001"), Not(HasSubstr("studenta")));
  EXPECT_THAT(marks_.table(), HasSubstr("keeps its own mark, 9.50"));
  load_canvas_class();
  const std::string replaced = filled(kCanvasExport, "5001", true);
  EXPECT_THAT(replaced, HasSubstr("studenta,Section 1,8.00"));
  EXPECT_THAT(replaced, Not(HasSubstr("studentc")));  // who is excused
}

TEST_F(Downloads, AGradebookKeepsItsSeparatorAndItsDecimalComma) {
  load_canvas_class();
  EXPECT_EQ(
      filled(
          "\xef\xbb\xbfStudent;ID;Section;Lab (7)\r\n    Points Possible;;;12,50\r\nA;1001;S;\r\n"),
      "\xef\xbb\xbfStudent;ID;Section;Lab (7)\n    Points Possible;;;12,50\nA;1001;S;10,00\n");
}

TEST_F(Downloads, MoodleWorksheetKeepsEveryOtherCell) {
  load({{"Student A_2001_assignsubmission_file/snake.cpp", code("A")},
        {"Student B_2002_assignsubmission_file/snake.cpp", code("B")},
        {"Student C_2003_assignsubmission_file/snake.cpp", code("C")}});
  CsvTable expected = parse_csv(kMoodleWorksheet);
  expected.rows[1][4] = expected.rows[2][4] = "40.00";
  EXPECT_EQ(parse_csv(filled(kMoodleWorksheet)).rows, expected.rows);
  EXPECT_THAT(students(), testing::Contains("Student B 2002 late: snake.cpp"));

  EXPECT_THAT(filled("ID,Name,Status,Bewertung,Bestwertung,Zuletzt\nTeilnehmer/"
                     "in2001,A,Fertig,,\"30,00\",-\n"),
              HasSubstr("Teilnehmer/in2001,A,Fertig,\"24,00\",\"30,00\",-"));
}

TEST_F(Downloads, RefusesAGradebookThatDoesNotFit) {
  load_canvas_class();
  EXPECT_THAT(refusal([&] { filled(kCanvasExport); }),
              HasSubstr("--column and one of: \"Homework 1 (5001)\", "));
  EXPECT_THAT(refusal([&] { filled(kMoodleWorksheet); }), HasSubstr("no student of the download"));
  EXPECT_THAT(refusal([&] { filled("a,b,c\n1,2,3\n"); }),
              HasSubstr("export.csv: this is no gradebook"));
  EXPECT_THAT(refusal([&] { filled("a,b,c\n\n1,\"2,3\n"); }), HasSubstr("export.csv:3: a quote"));
}

TEST_F(Downloads, AdjustmentsReachTheTableTheGradebookAndTheStudent) {
  load_canvas_class();
  write("adjust.csv",
        "ID;Score;Add;Note\n1001;;-7,5;Late, see me\n1002;90;;\n1004;50;;By e-mail\n");
  EXPECT_THAT(filled(kCanvasExport, "Homework 2"),
              testing::ContainsRegex(
                  "studenta,Section 1,14.50.*studentb,Section 1,18.00.*studentd,Section 2,10.00"));
  EXPECT_THAT(marks_.table(), HasSubstr("a,72.5,100,80,,1001,,\"adjusted from 80: Late, see me\""));
  marks_.rows[0].feedback = "Score: 80\n";
  EXPECT_THAT(marks_.rows[0].whole_feedback(), HasSubstr("Late, see me\n  Your mark is 72.5"));
  EXPECT_EQ(without_adjustment(marks_.rows[0].whole_feedback()), "Score: 80\n");

  for (const auto& [text, words] :
       std::map<std::string, std::string>{{"id,score\n7,5\n", "adjust.csv:2: '7' is no student"},
                                          {"id,points\n", "unknown column 'points'"},
                                          {"id,score\n1001,101\n", "from 0 to 100"},
                                          {"id,score\n1001,ten\n", "'ten' in the column score"},
                                          {"name,score\na,1\na,2\n", "is on line 2 too"}}) {
    load_canvas_class();
    write("adjust.csv", text);
    EXPECT_THAT(refusal([&] { filled(kCanvasExport, "Homework 2"); }), HasSubstr(words));
  }
}

TEST_F(Downloads, FeedbackGoesBackUnderANameThatTheSystemTakes) {
  const auto entry = [](const char* name) {
    return feedback_entry(parse_upload_name(name).value(), "Score\n");
  };
  EXPECT_EQ(entry("a_LATE_1_2_linkedlist.cpp").value().path, "a_LATE_1_2_feedback.cpp");
  EXPECT_THAT(entry("a_1_2_snake.cpp").value().bytes, testing::EndsWith("\n// Score\n"));
  EXPECT_THAT(entry("a_1_2_work.zip").value().bytes, testing::StartsWith("PK"));
  EXPECT_FALSE(entry("a_1_text.html"));
  EXPECT_EQ(entry("A_B_7_assignsubmission_file").value().path,
            "A B_7_assignsubmission_file_/feedback.txt");
}

TEST_F(Downloads, TheSummaryListsIdenticalFilesAndWhoDidNotSubmit) {
  load({{"a_1001_1_snake.cpp", code("Same")},
        {"b_1002_2_mine.cpp", "// mine\n  " + code("Same")},
        {"c_1003_3_snake.cpp", code("Other")}});
  marks_.rows[2].marks = Marks{{55}, 55, "move: hang", {"look <here>"}, true};
  filled(kCanvasExport, "Homework 2");
  const std::string summary = format_summary(marks_, kStarter, "");
  for (const char* words :
       {"median 80, lowest 55", "| 80 to under 90 | 2 |", "| move: hang | 1 |",
        "c (1003), 55 marks: look &lt;here", "- D, Student (1004)\n", "- a (1001), b (1002)\n"}) {
    EXPECT_THAT(summary, HasSubstr(words));
  }
}

TEST_F(Downloads, TheWholeRoundTripSurvivesARegrade) {
  write_starter("snake.cpp");
  write("download.zip", make_zip({{"a_1001_1_snake.cpp", read("snake.cpp")},
                                  {"b_1002_2_snake.cpp", "caf\xe9 \xff"}}));
  write("export.csv", kCanvasExport);
  write("mine.csv", "submission,score,note\nb,30,Talk to me\n");
  const std::string command =
      "download.zip --csv marks.csv --timing --gradebook export.csv --column 'Homework 2'";
  ASSERT_EQ(grade(command + " --adjust mine.csv"), 0) << err_;
  ASSERT_EQ(grade(command + " --seed 2"), 0) << err_;
  EXPECT_THAT(err_, HasSubstr("Using your adjustments"));
  Table gradebook = read_table("marks-gradebook.csv");
  EXPECT_EQ(gradebook["A, Student"]["Homework 2 (5002)"], "20.00");
  EXPECT_EQ(gradebook["B, Student"]["Homework 2 (5002)"], "10.00");
  EXPECT_THAT(read("marks-summary.md"), HasSubstr("compile error"));
  const std::vector<ZipEntry> feedback = read_download_archive("marks-feedback.zip");
  ASSERT_EQ(feedback.size(), 2U);
  EXPECT_THAT(feedback[1].bytes, HasSubstr("//   Talk to me"));
  const std::string texts =
      replace_all(feedback[1].bytes + read("marks-feedback/b_1002/feedback.txt"), "\n", "");
  EXPECT_EQ(printable(texts), texts);
}

}  // namespace
}  // namespace snake::grader
