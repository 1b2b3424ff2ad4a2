// Generated classes in every form: no mark in a wrong row, no student lost, no existing mark wiped.
#include <random>
#include <set>

#include "tests/class/fixture.hpp"

namespace snake::grader::cohort {
namespace {

enum class Form {
  canvas,
  canvas_groups,
  moodle,
  moodle_groups,
  old_moodle_groups,
  blackboard,
  repositories,
  loose_files
};

struct Member {
  std::string name;
  std::string login;
  int id = 0;
  int team = 0;           // a group's id, which is some student's too; or else their own id
  bool has_mark = false;  // in the export: 0.5, which nobody earns
  int earns = 0;          // 0 if nothing was handed in
  bool is_doubtful = false;
};

class GeneratedClasses : public Class {
 protected:
  int pick(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
  bool has_groups() const {
    return form_ == Form::canvas_groups || form_ == Form::moodle_groups ||
           form_ == Form::old_moodle_groups;
  }
  bool is_plain() const { return form_ >= Form::repositories; }

  // Names repeat, and one login can be the start or the end of another.
  void make_members() {
    std::vector<std::string> logins{"sa",  "sb",   "sb2", "a",   "x-sa",    "x_sb",
                                    "s.c", "sd-x", "7x",  "lee", "ann-lee", "ann-wu"};
    members_.clear();
    const int count = 3 + pick(9);
    for (int id = 1; id <= count; ++id) {
      const auto login = logins.begin() + pick(static_cast<int>(logins.size()));
      members_.push_back({fmt::format("Élève {:c}", 'A' + pick(6)), *login, id,
                          has_groups() ? 1 + pick(count / 2 + 1) : id, pick(6) == 0});
      logins.erase(login);
    }
  }

  std::string upload_name(const Member& member, int version) {
    switch (form_) {
      case Form::canvas:
        return fmt::format("élève{}_{}_{}_snake-1.cpp", pick(2) == 0 ? "" : "_LATE", member.id,
                           100 + member.id);
      case Form::canvas_groups:
        return fmt::format("team{}_{}_{}_snake.cpp", member.team, member.id, 100 + member.id);
      case Form::moodle:
        return fmt::format("{}_{}_assignsubmission_file/snake.cpp", member.name, member.id);
      case Form::moodle_groups:
        return fmt::format("Team {0}_{0}_assignsubmission_file/snake.cpp", member.team);
      case Form::old_moodle_groups:
        return fmt::format("Team {}-{}_{}_assignsubmission_file_/snake.cpp", member.team,
                           member.name, member.id);
      case Form::blackboard:
        return fmt::format("Lab_2_{}_attempt_2026-10-0{}-10-00-00_my_snake.cpp", member.login,
                           5 - version);
      case Form::repositories:
        return fmt::format("lab-1-{}{}/snake.cpp", member.login, version == 0 ? "" : "-1");
      default:
        return fmt::format("lab_3_2026_{}{}.cpp", member.login, version == 0 ? "" : " (1)");
    }
  }

  // Each team earns a mark that no other does. An older or abandoned version earns 99.
  std::vector<ZipEntry> make_download() {
    std::vector<ZipEntry> entries;
    std::map<int, int> earned;
    for (Member& member : members_) {
      const auto [team, is_first] =
          earned.emplace(member.team, entries.size() < 2 || pick(5) > 0 ? 10 + member.team : 0);
      member.earns = team->second;
      if (member.earns == 0 || (!is_first && form_ != Form::old_moodle_groups)) {
        continue;
      }
      const bool has_two = (is_plain() || form_ == Form::blackboard) && pick(5) == 0;
      member.is_doubtful = has_two && is_plain();
      const int own = member.is_doubtful ? pick(2) : 0;
      entries.push_back({upload_name(member, own), code(member.earns)});
      if (has_two) {
        entries.push_back({upload_name(member, 1 - own), code(99)});
      }
    }
    return entries;
  }

  std::string make_export(System system) const {
    const std::map<System, std::string> headings{
        {System::canvas, "Student,ID,SIS Login ID,Section,Lab_2 (9)\nPoints Possible,,,,100\n"},
        {System::moodle,
         fmt::format("Identifier,Full name,Email address,Status,{}Grade,Maximum grade\n",
                     has_groups() ? "Group," : "")},
        {System::blackboard, "Last Name,First Name,Username,Lab_2 [Total Pts: 100 Score] |9\n"}};
    std::string text = headings.at(system);
    for (const Member& one : members_) {
      const char* const mark = one.has_mark ? "0.5" : "";
      if (system == System::canvas) {
        text += fmt::format("{},{},{},S,{}\n", one.name, one.id, one.login, mark);
      } else if (system == System::moodle) {
        text +=
            fmt::format("Participant {},{},{}@example.com,Submitted,{}{},100\n", one.id, one.name,
                        one.login, has_groups() ? fmt::format("Team {},", one.team) : "", mark);
      } else {
        text += fmt::format("{},X,{},{}\n", one.name, one.login, mark);
      }
    }
    return text;
  }

  void write_groups() const {
    std::string text = "group,id\n";
    for (const Member& member : members_) {
      text += fmt::format("Team {},{}\n", member.team, member.id);
    }
    fs::remove("groups.csv");
    if (form_ == Form::canvas_groups) {
      write("groups.csv", text);
    }
  }

  void expect_right_marks(System system) {
    const std::map<std::string, double> entered = imported();
    const Overview overview(marks(), starter_, 1);
    EXPECT_EQ(overview.entered + overview.kept_out.size() + overview.absent.size(),
              members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Member& member = members_[i];
      SCOPED_TRACE(member.login);
      const auto mark =
          entered.find(system == System::blackboard ? member.login : std::to_string(member.id));
      if (mark != entered.end()) {
        EXPECT_EQ(mark->second, member.has_mark ? 0.5 : member.earns);
        EXPECT_TRUE(member.has_mark || !member.is_doubtful);
        ++marks_entered_;
      } else if (member.has_mark) {
        EXPECT_NE(system, System::moodle);  // the others leave the row out of the import
      } else if (member.earns > 0) {
        // Only a name can leave doubt, and then the lecturer is told.
        EXPECT_TRUE(is_plain() || form_ == Form::blackboard);
        EXPECT_THAT(overview.kept_out,
                    testing::Contains(testing::StartsWith(marks().roster.people()[i].label())));
      }
    }
  }

  std::mt19937 random_;
  Form form_{};
  std::vector<Member> members_;
  int marks_entered_ = 0;
};

TEST_F(GeneratedClasses, NoMarkInAWrongRowNoStudentLostNoMarkWiped) {
  constexpr std::array kSystems{System::canvas, System::canvas, System::moodle,
                                System::moodle, System::moodle, System::blackboard};
  constexpr int kClasses = 60;
  for (std::size_t form = 0; form <= static_cast<std::size_t>(Form::loose_files); ++form) {
    form_ = static_cast<Form>(form);
    marks_entered_ = 0;
    for (unsigned seed = 0; seed < kClasses && !HasFailure(); ++seed) {
      random_.seed(seed);
      make_members();
      const std::vector<ZipEntry> entries = make_download();
      const System system = kSystems.at(is_plain() ? seed % kSystems.size() : form);
      write_groups();
      load(entries);
      grade(make_export(system));
      SCOPED_TRACE(fmt::format("form {}, seed {}\n{}", form, seed, marks().table()));
      expect_right_marks(system);
      std::size_t listed = 0;
      for (const Work& work : marks().download.works) {
        listed += work.listed.size();
      }
      EXPECT_EQ(listed, entries.size());
    }
    EXPECT_GT(marks_entered_, 2 * kClasses) << "form " << form;
  }
}

}  // namespace
}  // namespace snake::grader::cohort
