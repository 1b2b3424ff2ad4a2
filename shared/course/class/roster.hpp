// Who is in the class, and the one place that decides whose work a submission is.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "course/class/download.hpp"
#include "course/class/gradebook.hpp"

namespace snake::grader::cohort {

// Places in the roster: one student, or the members of one group.
using Party = std::set<std::size_t>;

struct Match {
  Party certain{};
  Party likely{};               // if nobody is certain
  std::string team{};           // if each member of a group has a copy of its files
  std::string taken_instead{};  // the submission that counts for its student
};

class Roster {
 public:
  Roster() = default;
  explicit Roster(const std::vector<Person>& people);

  // Reads --groups. Without a gradebook, that file is the roster. Throws InputError.
  void read_groups(const fs::path& path);

  const std::vector<Person>& people() const { return people_; }

  // The one student who has this id, or else this login.
  std::optional<std::size_t> find(const std::string& id) const;

  // The one student who has this whole name.
  std::optional<std::size_t> find_by_name(const std::string& name) const;

  // The student, with the rest of their group.
  Party party_of(std::size_t person) const;

  // One for each work of the download.
  std::vector<Match> match(const Download& download) const;

  // How many works have the name of the student with their id.
  std::ptrdiff_t count_named_after_owners(const Download& download) const;

  bool has_groups() const { return !groups_.empty(); }

 private:
  using Index = std::map<std::string, Party>;

  void add(const Person& person);
  bool is_named_after_owner(const UploadName& name) const;
  Index moodle_groups(const Download& download) const;
  std::set<Party> parties_by_login(const Work& work) const;
  std::set<Party> parties_of(const Work& work, const Index& groups, bool are_ids_students) const;
  Party likely_for(const std::string& name) const;
  Party other_readings(const UploadName& name) const;

  std::vector<Person> people_;
  Index ids_;
  Index logins_;
  Index names_;
  Index groups_;                                              // by their names as written
  std::map<std::string, std::set<std::string>> group_names_;  // by their letters and digits
  std::map<std::size_t, std::string> group_of_;
};

}  // namespace snake::grader::cohort
