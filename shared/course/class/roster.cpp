#include "course/class/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "support/error.hpp"
#include "support/letters.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

// Each system drops or changes some signs of a name, so only its letters and digits can be
// compared.
std::string squeezed(const std::string& name) {
  std::string letters = replace_all(caseless(name), "amp;", "");  // what Moodle leaves of '&'
  std::erase_if(letters, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
  return letters;
}

template <typename Map>
const typename Map::mapped_type& look_up(const Map& map, const std::string& key) {
  static const typename Map::mapped_type kNothing;
  const auto found = map.find(key);
  return key.empty() || found == map.end() ? kNothing : found->second;
}

std::optional<std::size_t> only_one(const Party& party) {
  return party.size() == 1 ? std::optional(*party.begin()) : std::nullopt;
}

}  // namespace

Roster::Roster(const std::vector<Person>& people) {
  for (const Person& person : people) {
    add(person);
  }
}

void Roster::add(const Person& person) {
  const std::size_t place = people_.size();
  people_.push_back(person);
  ids_[person.id].insert(place);
  for (const std::string& login : person.logins) {
    logins_[caseless(login)].insert(place);
    logins_[caseless(login.substr(0, login.find('@')))].insert(place);
  }
  const std::size_t comma = std::min(person.name.find(','), person.name.size());
  names_[squeezed(person.name)].insert(place);
  names_[squeezed(person.name.substr(comma) + person.name.substr(0, comma))].insert(place);
}

void Roster::read_groups(const fs::path& path) {
  const CsvTable table = read_table(path);
  const std::optional<std::size_t> group_column = column_in(table, {"group", "group_name"});
  const std::optional<std::size_t> id_column = column_in(table, {"id", "canvas_user_id"});
  if (!group_column || !id_column) {
    throw InputError(shown(path), 1,
                     "the first row must name the columns group and id, or be that of Canvas's "
                     "export of a group set");
  }
  const bool is_the_roster = people_.empty();
  for (std::size_t row = 1; row < table.rows.size(); ++row) {
    const std::string group = printable(trimmed(table.rows[row][*group_column]));
    const std::string id = printable(trimmed(table.rows[row][*id_column]));
    if (group.empty() || id.empty()) {
      continue;  // Canvas also lists students with no group, and groups with no student
    }
    if (is_the_roster && !find(id)) {
      add({.id = id, .logins = {id}});
    }
    const std::optional<std::size_t> person = find(id);
    if (!person) {
      throw InputError(
          shown(path), table.lines[row],
          fmt::format("'{}' is not the id or the login of one student in the gradebook", id));
    }
    if (const std::string& first = group_of_.emplace(*person, group).first->second;
        first != group) {
      throw InputError(shown(path), table.lines[row],
                       fmt::format("'{}' is in the group '{}' too", id, first));
    }
    groups_[group].insert(*person);
    group_names_[squeezed(group)].insert(group);
  }
}

std::optional<std::size_t> Roster::find(const std::string& id) const {
  return only_one(ids_.contains(id) ? look_up(ids_, id) : look_up(logins_, caseless(id)));
}

std::optional<std::size_t> Roster::find_by_name(const std::string& name) const {
  return only_one(look_up(names_, squeezed(name)));
}

Party Roster::party_of(std::size_t person) const {
  const auto group = group_of_.find(person);
  return group == group_of_.end() ? Party{person} : groups_.at(group->second);
}

bool Roster::is_named_after_owner(const UploadName& name) const {
  const std::optional<std::size_t> owner = only_one(look_up(ids_, name.id));
  if (!owner) {
    return false;
  }
  const Person& person = people_[*owner];
  const std::string given = squeezed(name.student);
  // Under blind marking, both names are "Participant".
  const bool is_blind =
      !person.details.empty() && squeezed(person.details.front()) == given + name.id;
  return is_blind || (!squeezed(person.name).empty() && given.ends_with(squeezed(person.name)));
}

std::ptrdiff_t Roster::count_named_after_owners(const Download& download) const {
  return std::count_if(download.works.begin(), download.works.end(),
                       [&](const Work& work) { return is_named_after_owner(work.name); });
}

// Moodle names a group's folder as it names a student's, and the group's id may be some student's
// too. The download is of groups if a column of the worksheet explains more of its names
// than the students' own names do. Returns that column's groups.
Roster::Index Roster::moodle_groups(const Download& download) const {
  auto best = count_named_after_owners(download);
  Index groups;
  for (std::size_t column = people_.empty() ? 0 : people_.front().details.size(); column-- > 2;) {
    Index members;
    std::map<std::string, std::set<std::string>> spellings;
    for (std::size_t person = 0; person < people_.size(); ++person) {
      const std::string& name = people_[person].details[column];
      members[squeezed(name)].insert(person);
      spellings[squeezed(name)].insert(name);
    }
    const auto explained = std::count_if(
        download.works.begin(), download.works.end(),
        [&](const Work& work) { return !look_up(members, squeezed(work.name.student)).empty(); });
    if (explained > best) {
      best = explained;
      groups.clear();
      for (const auto& [key, names] : spellings) {
        groups[key] = names.size() == 1 ? members[key] : Party();
      }
    }
  }
  return groups;
}

std::set<Party> Roster::parties_by_login(const Work& work) const {
  std::set<Party> parties;
  const std::string& whole = work.logins.front();
  for (const std::string& login : work.logins) {
    // Of the pairs sa-sb and sa-sc, "sa-" is a student and no prefix.
    const std::string prefix =
        login == whole ? "" : whole.substr(0, whole.size() - login.size() - 1);
    if (work.name.system == System::none &&
        !look_up(logins_, caseless(prefix.substr(prefix.find_last_of("-_ ") + 1))).empty()) {
      continue;
    }
    for (const std::size_t person : look_up(logins_, caseless(login))) {
      parties.insert(party_of(person));
    }
    for (const std::string& group : look_up(group_names_, squeezed(login))) {
      parties.insert(groups_.at(group));
    }
  }
  return parties;
}

// Those whose login or name is any run of the words in `name`.
Party Roster::likely_for(const std::string& name) const {
  constexpr std::size_t kMostWords = 12;
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0; i <= name.size() && starts.size() <= kMostWords; ++i) {
    if (i == name.size() || has("-_ .,+", name.substr(i, 1))) {
      starts.push_back(i + 1);
    }
  }
  Party likely;
  for (std::size_t first = 0; first < starts.size(); ++first) {
    for (std::size_t end = first + 1; end < starts.size(); ++end) {
      const std::string words = name.substr(starts[first], starts[end] - starts[first] - 1);
      likely.merge(Party(look_up(logins_, caseless(words))));
      likely.merge(Party(look_up(names_, squeezed(words))));
    }
  }
  return likely;
}

// Whose it is if its first number is no user's: lab_3_2026_sa.cpp may be a loose file of sa's, and
// team_1_1001_5_snake.cpp may be from user 1001.
Party Roster::other_readings(const UploadName& name) const {
  Party others = likely_for(name.prefix + name.original);
  if (parse_decimal(name.original.substr(0, name.original.find('_')))) {
    others.merge(Party(look_up(ids_, name.version)));
  }
  return others;
}

std::set<Party> Roster::parties_of(const Work& work, const Index& groups,
                                   bool are_ids_students) const {
  const UploadName& name = work.name;
  std::set<Party> parties = work.logins.empty() ? std::set<Party>() : parties_by_login(work);
  const std::string& id = name.system == System::none ? work.logins.front() : name.id;
  for (const std::size_t person : are_ids_students ? look_up(ids_, id) : Party()) {
    parties.insert(party_of(person));
  }
  for (const std::string& group : look_up(group_names_, squeezed(name.student))) {
    parties.insert(groups_.at(group));
  }
  if (const Party& members = look_up(groups, squeezed(name.student)); !members.empty()) {
    parties.insert(members);
  }
  return parties;
}

std::vector<Match> Roster::match(const Download& download) const {
  const Index groups = download.system == System::moodle ? moodle_groups(download) : Index();
  const auto named = count_named_after_owners(download);
  const auto known = std::count_if(download.works.begin(), download.works.end(),
                                   [&](const Work& work) { return ids_.contains(work.name.id); });
  const bool are_ids_students =
      download.system != System::moodle || (groups.empty() && named > 0 && 2 * named >= known);

  std::vector<Match> matches;
  for (const Work& work : download.works) {
    const UploadName& name = work.name;
    std::set<Party> parties = parties_of(work, groups, are_ids_students);

    // Only the students' own names prove that a download is Canvas's.
    const Party others =
        name.system == System::canvas && named == 0 ? other_readings(name) : Party();
    Match& match = matches.emplace_back();
    if (parties.size() == 1 && std::ranges::includes(*parties.begin(), others)) {
      match.certain = *parties.begin();
      // An older Moodle has a folder "Group-Full Name" for each member.
      const std::string own = "-" + people_[*match.certain.begin()].name;
      match.team = name.system == System::moodle && name.student.ends_with(own)
                       ? name.student.substr(0, name.student.size() - own.size())
                       : "";
      continue;
    }
    match.likely = likely_for(name.student);
    parties.insert(others);
    for (Party party : parties) {
      match.likely.merge(party);
    }
  }
  return matches;
}

}  // namespace snake::grader::cohort
