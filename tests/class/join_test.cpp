// Whose work a submission is: logins, groups, and the lecturer's adjustments.
#include "tests/class/fixture.hpp"

namespace snake::grader::cohort {
namespace {

constexpr const char* kGroupWorksheet =
    "Identifiant,Nom complet,Statut,Groupe,Note,Note maximale,Dernière modification "
    "(note),Feedback\n"
    "Participant 1,Student A,Remis,R&D_1,,100,-,\n"
    "Participant 2,Student B,Remis,Blue: team,,100,-,\n"
    "Participant 3,Student C,Remis,R&D_1,,100,-,\n"
    "Participant 4,Student D,Remis,Groupe par défaut,,100,-,\n";

class Joining : public Class {
 protected:
  std::map<std::string, double> in_canvas() {
    grade(kCanvasExport, "5002", true);
    return imported();
  }
};

TEST_F(Joining, OnlyAWholeLoginOrOneAfterTheSharedPrefixIsCertain) {
  load_folders({{"sa-sb", 1}, {"SC", 2}, {"1004", 3}, {"Student A", 4}});
  EXPECT_THAT(in_canvas(), ElementsAre(Pair("1003", 2), Pair("1004", 3)));
  EXPECT_THAT(review("sa-sb"), HasSubstr("may be from A, Student (1001), B, Student (1002)"));
  EXPECT_THAT(review("Student A"), HasSubstr("may be from A, Student (1001);"));
  EXPECT_THAT(summary(), HasSubstr("- B, Student (1002): sa-sb may be theirs"));

  for (const std::map<std::string, int>& folders : {std::map<std::string, int>{{"x-sb", 1}},
                                                    {{"sa-sb", 1}, {"sa-sc", 2}},
                                                    {{"lab-1001", 1}, {"lab-1002", 2}},
                                                    {{"lab1-sa", 1}, {"lab2-sb", 2}}}) {
    load_folders(folders);
    EXPECT_THAT(in_canvas(), IsEmpty()) << folders.begin()->first;
  }
  load_folders({{"sa", 1}, {"sb", 2}, {"sa-sb", 3}});
  EXPECT_THAT(in_canvas(), ElementsAre(Pair("1001", 1), Pair("1002", 2)));
}

TEST_F(Joining, ASecondRepositoryHoldsBackBothUntilTheLecturerChooses) {
  load_folders({{"lab1-sa", 10}, {"lab1-sa-1", 90}, {"lab1-sb", 50}});
  EXPECT_THAT(in_canvas(), ElementsAre(Pair("1002", 50)));
  EXPECT_THAT(review("lab1-sa"), HasSubstr("another submission, lab1-sa-1, also fits A, Student"));
  EXPECT_THAT(review("lab1-sa-1"), HasSubstr("may be from A, Student (1001)"));

  for (const auto& [text, mark] :
       std::map<std::string, int>{{"submission,id\nlab1-sa-1,1001\n", 90},
                                  {"submission,id,add\nlab1-sa-1,sa,-5\n", 85},
                                  {"submission,id\nlab1-sa,1001\n", 10},
                                  {"submission,score\nlab1-sa,33\n", 33},
                                  {"id,score\n1001,44\n", 44}}) {
    write("adjust.csv", text);
    EXPECT_THAT(in_canvas(), ElementsAre(Pair("1001", mark), Pair("1002", 50))) << text;
  }
}

TEST_F(Joining, ANumberInANameIsNoIdIfTheNameFitsAnotherStudentToo) {
  for (const char* name : {"lab_1003_2026_sa.cpp", "team_1003_1001_5_snake.cpp"}) {
    load({{name, code(70)}});
    EXPECT_THAT(in_canvas(), IsEmpty()) << name;
    EXPECT_THAT(marks().table(), HasSubstr("may be from A, Student (1001), C, Student (1003)"));
  }
  load({{"cstudent_1003_7_with_help_from_sa.cpp", code(70)}});
  EXPECT_THAT(in_canvas(), ElementsAre(Pair("1003", 70)));
}

TEST_F(Joining, BlackboardsColumnSaysWhereTheUsernameStarts) {
  load({{"Lab_x_sa_attempt_2026-10-01-09-00-00_snake.cpp", code(10)},
        {"Lab_x_sb_attempt_2026-10-01-09-00-00_snake.cpp", code(20)}});
  grade("Last Name,First Name,Username,Lab [Total Pts: 100] |1\nA,A,sa,\nB,B,sb,\nC,C,x_sb,\n");
  EXPECT_THAT(imported(), ElementsAre(Pair("x_sb", 20)));
  EXPECT_EQ(marks().answers[1].work.key, "x_sb");
}

TEST_F(Joining, AMoodleGroupsIdIsNoParticipants) {
  load_folders({{"Ramp;D 1_2_assignsubmission_file", 70},
                {"Blue team_1_assignsubmission_file", 30},
                {"Groupe par défaut_assignsubmission_file", 50}});
  grade(kGroupWorksheet);
  EXPECT_THAT(imported(), ElementsAre(Pair("1", 70), Pair("2", 30), Pair("3", 70), Pair("4", 50)));

  // A group that the worksheet does not have, and a worksheet that has no groups.
  load_folders(
      {{"Blue team_7_assignsubmission_file", 30}, {"Renamed_1_assignsubmission_file", 70}});
  grade(kGroupWorksheet);
  EXPECT_THAT(imported(), ElementsAre(Pair("2", 30)));
  EXPECT_THAT(marks().table(), HasSubstr("Renamed,70,100,70,,,,\"not found in the gradebook"));
  EXPECT_THAT(refusal([&] {
                grade(
                    "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 1,Student "
                    "A,Submitted,,100\n");
              }),
              HasSubstr("no student of the download"));
}

TEST_F(Joining, AnOlderMoodleRepeatsAGroupsFilesForEachMember) {
  load_folders({{"RD 1-Student A_1_assignsubmission_file_", 70},
                {"RD 1-Student C_3_assignsubmission_file_", 70}});
  grade(kGroupWorksheet);
  EXPECT_THAT(imported(), ElementsAre(Pair("1", 70), Pair("3", 70)));
  EXPECT_THAT(Overview(marks(), starter_, 1).copies, IsEmpty());
}

TEST_F(Joining, BlindMarkingInMoodleMatchesById) {
  load_folders({{"Participant_8_assignsubmission_file", 70}});
  grade(
      "Identifier,Status,Grade,Maximum grade\nParticipant 7,Submitted,,100\nParticipant "
      "8,Submitted,,100\n");
  EXPECT_THAT(imported(), ElementsAre(Pair("8", 70)));
}

TEST_F(Joining, EveryMemberGetsTheGroupsMark) {
  load({{"teamred_1002_1_snake.cpp", code(70)}, {"c_1003_2_snake.cpp", code(30)}});
  EXPECT_THAT(in_canvas(), ElementsAre(Pair("1002", 70), Pair("1003", 30)));
  EXPECT_THAT(summary(), HasSubstr("give --groups"));
  for (const char* groups :
       {"Group,ID\nTeam Red,1001\nTeam Red,sb\n",
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        "A,1001,S1,sa,1,Team Red,1003,\nB,1002,S2,sb,1,Team Red,1003,\nC,1003,S3,sc,2,,,\n"}) {
    write("groups.csv", groups);
    EXPECT_THAT(in_canvas(), ElementsAre(Pair("1001", 70), Pair("1002", 70), Pair("1003", 30)));
  }
  grade();
  EXPECT_THAT(marks().table(),
              HasSubstr("teamred,70,100,70,,1001,,\r\nteamred,70,100,70,,1002,,\r\n"));

  write("adjust.csv", "id,add,note\n1001,-20,Did no work\n");
  EXPECT_THAT(in_canvas(), ElementsAre(Pair("1001", 50), Pair("1002", 70), Pair("1003", 30)));
  EXPECT_THAT(marks().feedback_for(marks().answers[1]), Not(HasSubstr("Did no work")));
  EXPECT_THAT(review("teamred"), HasSubstr("send the note yourself"));
  write("adjust.csv", "submission,add,note\nteamred,-20,Late\n");
  EXPECT_THAT(in_canvas(), ElementsAre(Pair("1001", 50), Pair("1002", 50), Pair("1003", 30)));
  EXPECT_THAT(marks().feedback_for(marks().answers[1]), HasSubstr("Late"));
}

TEST_F(Joining, TwoSubmissionsOfOneGroupCountOnlyIfTheyAreTheSame) {
  write("groups.csv", "group,id\nred,1001\nred,1002\nblue,1003\nblue,1004\n");
  load_folders({{"lab-red", 70}, {"lab-sa", 70}, {"lab-sc", 30}, {"lab-sd", 40}});
  EXPECT_THAT(in_canvas(), ElementsAre(Pair("1001", 70), Pair("1002", 70)));
  EXPECT_EQ(review("lab-sa"), "lab-red counts in its place");

  for (const auto& [text, words] : std::map<std::string, std::string>{
           {"team,id\n", "groups.csv:1: the first row must name"},
           {"group,id\nred,77\n", "groups.csv:2: '77' is not"},
           {"group,id\nred,sa\nblue,1001\n", "in the group 'red' too"}}) {
    write("groups.csv", text);
    EXPECT_THAT(refusal([&] { in_canvas(); }), HasSubstr(words));
  }
}

TEST_F(Joining, AdjustmentsReachTheTableTheGradebookAndTheStudent) {
  load({{"a_1001_1_snake.cpp", code(80)},
        {"b_1002_2_work.zip", "damaged"},
        {"anon_x7_3_snake.cpp", code(60)}});
  write("adjust.csv",
        "ID;Name;Score;Add;Note\n1001;;;-7,5;Late, see me\n1002;;90;;\n1004;;50;;By "
        "e-mail\n1003;anon_x7;;;\n");
  EXPECT_THAT(in_canvas(), ElementsAre(Pair("1001", 72.5), Pair("1002", 90), Pair("1003", 60),
                                       Pair("1004", 50)));
  EXPECT_THAT(marks().table(),
              HasSubstr("a,72.5,100,80,,1001,,\"adjusted from 80: Late, see me\""));
  const std::string feedback = marks().feedback_for(marks().answers[0]);
  EXPECT_THAT(feedback, HasSubstr("Late, see me\n  Your mark is 72.5"));
  EXPECT_EQ(without_adjustment(feedback), "Score: some\n");

  for (const auto& [text, words] : std::map<std::string, std::string>{
           {"id,score\n7,5\n", "adjust.csv:2: '7' is no student"},
           {"id,points\n", "unknown column 'points'"},
           {"id,score\n1001,101\n", "from 0 to 100"},
           {"id,score\n1001,ten\n", "'ten' in the column score"},
           {"name,id,score\na,1002,1\n", "'1002' is not the owner of 'a'"},
           {"name,id,score\nanon_x7,77,1\n", "'77' is no student"},
           {"name,score\na,1\na,2\n", "is on line 2 too"}}) {
    write("adjust.csv", text);
    EXPECT_THAT(refusal([&] { in_canvas(); }), HasSubstr(words));
  }
}

}  // namespace
}  // namespace snake::grader::cohort
