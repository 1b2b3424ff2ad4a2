// Each system's export, and the file that goes back.
#include "tests/class/fixture.hpp"

namespace snake::grader::cohort {
namespace {

constexpr const char* kMoodleWorksheet =
    "\xef\xbb\xbfIdentifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum grade\","
    "\"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback "
    "comments\"\n"
    "\"Participant 2001\",\"Student A\",a@example.com,Submitted,,50.00,Yes,-,-,\n"
    "\"Participant 2002\",\"Student B\",b@example.com,\"Submitted - 2 hours "
    "late\",,50.00,Yes,-,-,\n"
    "\"Participant 2003\",\"Student C\",c@example.com,Graded,42.50,50.00,Yes,-,\"Monday, "
    "9:30\",\"Good, but\nlong\"\n"
    "\"Participant 2004\",\"Student D\",d@example.com,Submitted,,50.00,No,-,-,\n"
    "\"Participant 2005\",\"Student E\",e@example.com,\"Draft (not submitted) - Assignment is "
    "overdue by: 1 day\",,50.00,Yes,-,-,\n";

constexpr const char* kBlackboardExport =
    R"("Last Name","First Name","Username","Student ID","Last Access","Availability",)"
    R"("Weighted Total [Total Pts: up to 30 Score] |1344201","Snake_lab [Total Pts: 20 Score] |1344236"
"A","Student","sa101","9001","2026-10-01 09:12:44","Yes","",""
"B","Student","s_b","9002","2026-10-02 18:03:10","Yes","","Needs Grading"
"C","Student","sc103","9003","2026-09-20 11:40:02","Yes","12.00","12.00"
)";

class Gradebooks : public Class {
 protected:
  void load_canvas_class() {
    load({{"a_1001_1_snake.cpp", code(80)},
          {"b_LATE_1002_2_work.zip", "damaged"},
          {"c_1003_3_snake.cpp", code(60)}});
  }

  void load_moodle_class() {
    std::map<std::string, int> folders;
    for (int i = 1; i <= 5; ++i) {
      folders[fmt::format("Student {:c}_200{}_assignsubmission_file", 'A' + i - 1, i)] = 10 * i;
    }
    load_folders(folders);
  }

  void load_blackboard_class(const std::string& title) {
    std::vector<ZipEntry> entries;
    for (const char* user : {"sa101", "s_b", "sc103"}) {
      entries.push_back(
          {fmt::format("{}_{}_attempt_2026-10-01-09-00-00_snake.cpp", title, user), code(50)});
    }
    load(entries);
  }
};

TEST_F(Gradebooks, CanvasImportHasOneAssignmentAndNoBlankMark) {
  load_canvas_class();
  grade(kCanvasExport, "homework 2");
  EXPECT_EQ(filled(),
            "Student,ID,SIS User ID,SIS Login ID,Section,Homework 2 (5002)\n,,,,,Manual Posting\n"
            "    Points Possible,,,,,100.00\n\"A, Student\",1001,S1,sa,Section 1,80.00\n"
            "\"C, Student\",1003,S3,sc,Section 2,60.00\n");
  EXPECT_THAT(marks().table(), testing::ContainsRegex(",1002,yes,.*left blank in the gradebook"));
  EXPECT_THAT(summary(), HasSubstr("4 students, 2 get a mark, 1 are kept out, and 1 did not "
                                   "submit. The row Student, Test (1099) is"));
}

TEST_F(Gradebooks, AnExistingMarkStaysUnlessTheLecturerSaysOtherwise) {
  load_canvas_class();
  grade(kCanvasExport, "5001");
  EXPECT_THAT(imported(), IsEmpty());
  EXPECT_THAT(review("a"), HasSubstr("keeps its own mark, 9.50"));
  grade(kCanvasExport, "5001", true);
  EXPECT_THAT(imported(), ElementsAre(Pair("1001", 8)));  // 1003 is excused
}

TEST_F(Gradebooks, CanvasGetsASeparatorThatItImports) {
  load_canvas_class();
  grade("\xef\xbb\xbfStudent;ID;Section;Lab (7)\r\n    Points Possible;;;12,50\r\nA;1001;S;\r\n");
  EXPECT_EQ(
      filled(),
      "\xef\xbb\xbfStudent;ID;Section;Lab (7)\n    Points Possible;;;12,50\nA;1001;S;10,00\n");
  grade("Student\tID\tSection\tLab (7)\nPoints Possible\t\t\t1,000.00\nA, B\t1001\tS\t\n");
  EXPECT_EQ(filled(),
            "Student,ID,Section,Lab (7)\nPoints Possible,,,\"1,000.00\"\n\"A, B\",1001,S,800.00\n");
}

TEST_F(Gradebooks, CanvasMaySplitTheNames) {
  load({{"a_1001_1_snake.cpp", code(80)}, {"studenttest_1099_2_snake.cpp", code(80)}});
  grade(
      "LastName,FirstName,ID,Section,Lab (7)\nPoints "
      "Possible,,,,10\nA,Student,1001,S,\nStudent,Test,1099,S,\n");
  EXPECT_THAT(imported(), ElementsAre(Pair("1001", 8)));
  EXPECT_THAT(summary(), HasSubstr("## Did not submit\n\nNone."));
  EXPECT_THAT(review("studenttest"), HasSubstr("Canvas's test student"));
}

TEST_F(Gradebooks, MoodleWorksheetKeepsEveryOtherCellAndSkipsLockedRowsAndDrafts) {
  load_moodle_class();
  grade(kMoodleWorksheet);
  CsvTable expected = parse_csv(kMoodleWorksheet);
  expected.rows[1][4] = "5.00";
  expected.rows[2][4] = "10.00";
  EXPECT_EQ(parse_csv(filled()).rows, expected.rows);
  EXPECT_THAT(marks().table(), HasSubstr(",2002,yes,"));
  EXPECT_THAT(review("Student D"), HasSubstr("locked"));
  EXPECT_THAT(review("Student E"), HasSubstr("only a draft"));

  write("adjust.csv", "id,score\n2004,100\n2005,100\n");
  grade(kMoodleWorksheet);
  EXPECT_THAT(imported(),
              ElementsAre(Pair("2001", 5), Pair("2002", 10), Pair("2003", 42.5), Pair("2005", 50)));
}

TEST_F(Gradebooks, MoodleWorksInOtherLanguages) {
  load_moodle_class();
  write("adjust.csv", "id,note\n2001,a < b\n");
  grade(
      "ID,Vollständiger Name,Matrikelnummer,Abteilung,Status,Bewertung,Bestwertung,Bewertung kann "
      "geändert werden,"
      "Zuletzt geändert (Abgabe),Texteingabe online,Zuletzt geändert (Bewertung),Feedback als "
      "Kommentar\n"
      "Teilnehmer/in2001,Student A,1,42,Zur Bewertung abgegeben,,\"30,00\",Ja,-,,-,Gut\n"
      "Teilnehmer/in2002,Student B,2,42,Zur Bewertung abgegeben,,\"30,00\",Nein,-,,-,\n"
      "Teilnehmer/in2003,Student C,3,42,Entwurf (nicht abgegeben),,\"30,00\",Ja,-,,-,\n");
  EXPECT_THAT(filled(), HasSubstr("abgegeben,\"3,00\",\"30,00\",Ja,-,,-,Gut<p>a &lt; b</p>\n"));
  EXPECT_THAT(imported(), ElementsAre(Pair("2001", 3)));

  const std::string russian =
      "Идентификатор,Имя,Статус,Оценка,Максимум,Можно изменить,Изменение (оценка),Отзыв\n"
      "Участник2001,Student A,Отправлено,,10,Да,-,\nУчастник2002,Student B,Черновик (не "
      "отправлен),,10,Да,-,\n";
  grade(russian);
  EXPECT_THAT(filled(), HasSubstr("Отправлено,1.00,10,Да,-,<p>a &lt; b</p>\n"));
  EXPECT_THAT(imported(), ElementsAre(Pair("2001", 1)));

  const std::string unsure = replace_all(russian, "(оценка)", "(балл)");
  EXPECT_THAT(refusal([&] { grade(unsure); }), HasSubstr("with --column and one of: "));
  grade(unsure, "оценка");
  EXPECT_THAT(imported(), ElementsAre(Pair("2001", 1)));
}

TEST_F(Gradebooks, RefusesAColumnThatIsNotCertainlyRight) {
  load_moodle_class();
  EXPECT_THAT(
      refusal([&] {
        grade(
            "ID,Vollständiger Name,E-Mail-Adresse,Abteilung,Status,Bewertung,Skala,Zuletzt "
            "geändert (Bewertung)\n"
            "Teilnehmer/in2001,Student A,a@example.com,42,Abgegeben,,\"gut\nschlecht\",-\n");
      }),
      HasSubstr("graded on a scale"));
  for (const char* column : {"Grde", "Email address", "Maximum grade"}) {
    EXPECT_THAT(refusal([&] { grade(kMoodleWorksheet, column); }),
                HasSubstr("is not the column of grades"));
  }
  EXPECT_THAT(refusal([&] { grade(kCanvasExport, "5002"); }),
              HasSubstr("one is from Moodle, and the other from Canvas"));

  load_canvas_class();
  EXPECT_THAT(refusal([&] { grade(kCanvasExport); }),
              HasSubstr("--column and one of: \"Homework 1 (5001)\", "));
  EXPECT_THAT(
      refusal([&] { grade(replace_all(kCanvasExport, "Homework 2", "Lab Final Score"), "5002"); }),
      HasSubstr("Canvas imports no column with \"Final Score\""));
  EXPECT_THAT(refusal([&] { grade(replace_all(kCanvasExport, ",100", ",300"), "5001"); }),
              HasSubstr("no student of the download"));
  EXPECT_THAT(refusal([&] { grade("a,b,c\n1,2,3\n"); }),
              HasSubstr("export.csv: this is no gradebook"));
  EXPECT_THAT(refusal([&] { grade("a,b,c\n\n1,\"2,3\n"); }), HasSubstr("export.csv:3: a quote"));
}

TEST_F(Gradebooks, BlackboardGetsItsOwnHeadingAndOnlyNewMarks) {
  load_blackboard_class("Snake_lab");
  const std::string expected =
      R"("Last Name","First Name","Username","Student ID","Last Access","Availability","Snake_lab [Total Pts: 20 Score] |1344236"
"A","Student","sa101","9001","2026-10-01 09:12:44","Yes","10.00"
"B","Student","s_b","9002","2026-10-02 18:03:10","Yes","10.00"
)";
  grade(kBlackboardExport);
  EXPECT_EQ(filled(), expected);
  EXPECT_THAT(review("sc103"), HasSubstr("keeps its own mark, 12.00"));

  // The file called .xls is UTF-16 with tabs.
  std::string xls = "\xff\xfe";
  for (const char sign : replace_all(kBlackboardExport, "\",\"", "\"\t\"")) {
    xls.append({sign, '\0'});
  }
  grade(xls);
  EXPECT_EQ(filled(), expected);

  for (const char* points : {"Total Pts: 40", "Total Pts: up to 40 Score"}) {
    grade(replace_all(kBlackboardExport, "Total Pts: 20 Score", points));
    EXPECT_THAT(imported(), ElementsAre(Pair("s_b", 20), Pair("sa101", 20)));
  }
  EXPECT_THAT(refusal([&] { grade(replace_all(kBlackboardExport, "20 Score", "20 Letter")); }),
              HasSubstr("does not show points"));

  load_blackboard_class("Another lab");
  EXPECT_THAT(refusal([&] { grade(kBlackboardExport); }), HasSubstr("with --column"));
  grade(kBlackboardExport, "1344236");
  EXPECT_EQ(filled(), expected);
}

TEST_F(Gradebooks, BlackboardTakesANoteIfItsExportHasComments) {
  load_blackboard_class("Lab");
  write("adjust.csv", "id,add,note\nsa101,-10,Late\n");
  grade(
      "Last Name,First Name,Username,Lab [Total Pts: 10] |1,Grading Notes,Feedback to "
      "Learner\nA,B,sa101,,Mine,\n");
  EXPECT_THAT(filled(), testing::EndsWith("\"sa101\",\"4.00\",\"Mine\",\"<p>Late</p>\"\n"));
}

}  // namespace
}  // namespace snake::grader::cohort
