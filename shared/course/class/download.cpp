#include "course/class/download.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <tuple>

#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader::cohort {
namespace {

// A file, or a folder if its path ends in '/'.
struct Item {
  std::string path;
  std::function<std::string()> read = [] { return std::string(); };
  std::string problem{};

  bool is_file() const { return !path.ends_with('/'); }
};

// The items under each name at the top of the download. Their paths start after that name, so the
// path of a plain file is empty.
using Tops = std::map<std::string, std::vector<Item>>;

void add_entries(std::vector<ZipEntry> entries, std::vector<Item>& items) {
  for (ZipEntry& entry : entries) {
    const auto bytes = std::make_shared<std::string>(std::move(entry.bytes));
    items.push_back({entry.path, [bytes] { return *bytes; }, entry.problem});
  }
}

// A student's link could lead to another student's file, so it must stay inside their `top`.
bool stays_inside(const fs::path& link, const fs::path& top) {
  std::error_code error;
  const std::string target = fs::canonical(link, error).string();
  return !error && target.starts_with(fs::canonical(top, error).string() + "/");
}

void add_path(const fs::path& path, const std::string& name, const fs::path& top,
              const std::string& code_page, std::vector<Item>& items, Download& download) {
  std::error_code error;
  const bool is_link = path != top && fs::is_symlink(path, error);
  if (is_clutter(path.filename().string())) {
    items.push_back({name});
  } else if (is_link && !stays_inside(path, top)) {
    items.push_back({.path = name, .problem = "it is a link to a place outside the folder"});
  } else if (fs::is_directory(path, error)) {
    items.push_back({name + "/"});
    std::set<fs::path> inside;
    if (!is_link) {
      inside.insert(fs::directory_iterator(path, error), fs::directory_iterator());
    }
    if (error) {
      items.push_back({.path = name + "/", .problem = error.message()});
    }
    for (const fs::path& child : inside) {
      add_path(child, name + "/" + printable(child.filename().string()), top, code_page, items,
               download);
    }
  } else if (!fs::is_regular_file(path, error)) {
    items.push_back({.path = name, .problem = "it is a broken link, or no file"});
  } else {
    download.files.push_back({"a file of the class", path});
    if (is_archive_name(name)) {
      add_entries(read_student_archive(path, name, code_page), items);
    } else {
      items.push_back({name, [path] { return read_file_or_empty(path, kLargestSource); }});
    }
  }
}

Tops by_top_name(std::vector<Item> items, Download& download) {
  Tops tops;
  for (Item& item : items) {
    const std::string top = item.path.substr(0, item.path.find('/'));
    const bool is_hidden = is_in_clutter(item.path);
    download.hidden += is_hidden && item.is_file() ? 1U : 0U;
    if (!is_one_of(top, {"", ".", ".."}) && !is_clutter(top)) {
      item.path = is_hidden ? "/" : item.path.substr(top.size());
      tops[top].push_back(std::move(item));
    } else if (!is_hidden && !item.path.empty() && item.is_file()) {
      download.skipped.push_back(item.path);
    }
  }
  return tops;
}

bool is_plain_file(const std::vector<Item>& items) { return items.front().path.empty(); }

// To search a file that may be UTF-16, and may spell a name in any case.
std::string searchable(const Item& item) {
  std::string text = item.read();
  std::erase(text, '\0');
  return lower_case(text);
}

bool may_be_work(const std::string& top, const std::vector<Item>& items) {
  return !is_plain_file(items) || is_archive_name(top) || is_compiled_file(top) ||
         (may_be_source(top) && has(searchable(items.front()), "snake_register"));
}

// The names that decide the download's form. The lecturer's own notes.pdf is not one of them.
std::vector<std::string> telling_names(const Tops& tops) {
  std::vector<std::string> names;
  for (const auto& [top, items] : tops) {
    if (may_be_work(top, items)) {
      names.push_back(top);
    }
  }
  return names;
}

// Zipping a class's folder, or unpacking its zip, can put one more folder around it.
Tops without_outer_folder(Tops tops, bool is_archive, Download& download) {
  if (tops.size() != 1 || system_of(telling_names(tops)) != System::none ||
      is_plain_file(tops.begin()->second)) {
    return tops;
  }
  std::vector<Item> inside = tops.begin()->second;
  for (Item& item : inside) {
    item.path.erase(0, 1);
  }
  Download within;
  Tops inner = by_top_name(inside, within);
  if (system_of(telling_names(inner)) == System::none &&
      (!is_archive || inner.size() < 2 || inner.contains("snake.cpp"))) {
    return tops;
  }
  download.skipped.insert(download.skipped.end(), within.skipped.begin(), within.skipped.end());
  return inner;
}

struct Upload {
  UploadName name;
  std::string top;
  const std::vector<Item>* items;
  std::string place;  // its path among the student's files
};

// Gives Canvas's list-1.hpp its old name back, unless the code uses the name as it stands.
void undo_renaming(std::vector<Upload>& uploads, Work& work) {
  std::string code;
  for (const Upload& upload : uploads) {
    code += is_plain_file(*upload.items) && may_be_source(upload.top)
                ? searchable(upload.items->front())
                : "";
  }
  const auto is_included = [&](const std::string& name) {
    const std::string stem = lower_case(name.substr(0, name.find('.')));
    return has(code, "\"" + stem + ".h") || has(code, "/" + stem + ".h") ||
           has(code, "\"" + lower_case(name) + "\"");
  };
  std::set<std::string> exact;
  for (const Upload& upload : uploads) {
    if (is_included(upload.place) &&
        (!is_compiled_file(upload.place) || without_copy_number(upload.place) != upload.place)) {
      exact.insert(upload.place);
    }
  }
  std::map<std::string, const Upload*> newest;
  for (std::size_t i = uploads.size(); i-- > 0;) {
    Upload* const upload = &uploads[i];
    const std::string plain = without_copy_number(upload->place);
    if (!exact.contains(upload->place) && !exact.contains(plain)) {
      upload->place = plain;
    }
    if (const auto [newer, is_first] = newest.emplace(upload->place, upload); !is_first) {
      if (is_included(plain) &&
          newer->second->items->front().read() != upload->items->front().read()) {
        work.guess = fmt::format("had to guess between files: took {} for {}, and not {}",
                                 newer->second->name.original, plain, upload->name.original);
      }
      upload->place = fmt::format("older-{}/{}", upload->name.version, upload->name.original);
    }
    work.uploads[upload->place] = upload->name;
  }
}

void add_item(const Item& item, const std::string& path, Work& work) {
  if (item.problem == kEmptyArchive) {
    work.notes.push_back(path + " is empty");
  } else if (!item.problem.empty()) {
    work.unread +=
        fmt::format("{}{} was not read: {}", work.unread.empty() ? "" : "; ", path, item.problem);
  } else if (item.is_file() && !path.empty()) {
    work.files.push_back({path, item.read});
  }
}

Work make_work(std::vector<Upload> uploads) {
  std::stable_sort(uploads.begin(), uploads.end(), [](const Upload& a, const Upload& b) {
    return std::pair(a.name.version.size(), a.name.version) <
           std::pair(b.name.version.size(), b.name.version);
  });
  Work work{uploads.back().name};
  if (work.name.system == System::canvas) {
    undo_renaming(uploads, work);
  }
  std::set<std::string> attempts;
  for (const Upload& upload : uploads) {
    const bool is_superseded =
        work.name.system == System::blackboard && upload.name.version != work.name.version;
    if (is_superseded) {
      attempts.insert(upload.name.version);
    }
    work.name.is_late = work.name.is_late || upload.name.is_late;
    for (const Item& item : *upload.items) {
      if (item.is_file()) {
        work.listed.push_back(upload.top + item.path);
      }
      if (!is_superseded) {
        const bool is_inside = upload.place.empty() && !item.path.empty();
        add_item(item, is_inside ? item.path.substr(1) : upload.place + item.path, work);
      }
    }
  }
  if (!attempts.empty()) {
    work.notes.push_back(fmt::format("the latest of {} attempts counts, from {}",
                                     attempts.size() + 1, work.name.version));
  }
  return work;
}

// Without a system's names, a folder, an archive or a source file is a student. A loose header may
// serve any of the loose files.
void sort_into_works(const Tops& tops, Download& download) {
  std::map<std::tuple<System, std::string, std::string>, std::vector<Upload>> by_student;
  std::vector<HandedIn> headers;
  for (const auto& [top, items] : tops) {
    if (const std::optional<UploadName> name = parse_upload_name(download.system, top)) {
      by_student[{name->system, name->student, name->id}].push_back(
          {*name, top, &items, name->original});
    } else if (may_be_work(top, items)) {
      by_student[{System::none, top, ""}].push_back(
          {{.student = top}, top, &items, is_plain_file(items) ? top : ""});
    } else {
      download.skipped.push_back(top);
      if (may_be_source(top)) {
        headers.push_back({top, items.front().read});
      }
    }
  }
  for (const auto& [student, uploads] : by_student) {
    Work& work = download.works.emplace_back(make_work(uploads));
    if (work.name.system == System::none && is_plain_file(*uploads.front().items) &&
        !is_archive_name(work.name.student)) {
      work.files.insert(work.files.begin(), headers.begin(), headers.end());
    }
  }
}

// A name such as lab1-sa.tar.gz or sa.cpp.txt, without its endings.
std::string without_endings(std::string name) {
  while (has(name, ".") && (may_be_source(name) || is_archive_name(name))) {
    name.erase(name.rfind('.'));
  }
  return name;
}

// Both the shared prefix and a login may hold a separator, so every cut is kept for the roster.
void find_logins(System system, Download& download) {
  std::vector<Work*> works;
  std::vector<std::string> names;
  for (Work& work : download.works) {
    if (work.name.system == system) {
      works.push_back(&work);
      names.push_back(system == System::none ? without_endings(work.name.student)
                                             : work.name.student);
    }
  }
  if (system == System::blackboard && names.size() == 1) {
    names.push_back(names.front());  // it always has a title
  }
  const std::vector<std::string> prefixes =
      shared_prefixes(names, system == System::none ? "-_ " : "_");
  for (std::size_t i = 0; i < works.size(); ++i) {
    works[i]->logins = {names[i]};
    for (const std::string& prefix : prefixes) {
      works[i]->logins.push_back(names[i].substr(prefix.size()));
    }
    if (system == System::blackboard) {
      works[i]->name.student = works[i]->logins.back();
      download.titles = prefixes;
    }
  }
}

// Some file systems take Ada and ada for one name.
void give_keys(std::vector<Work>& works) {
  std::set<std::string> taken;
  for (Work& work : works) {
    const UploadName& name = work.name;
    constexpr std::size_t kLongest = 200;
    const std::string short_name = name.student.size() > kLongest
                                       ? printable(name.student.substr(0, kLongest / 2))
                                       : name.student;
    std::string wanted = name.id.empty() ? short_name : fmt::format("{}_{}", short_name, name.id);
    wanted.insert(0, wanted.empty() || wanted.starts_with('.') ? "_" : "");
    work.key = wanted;
    for (int number = 2; !taken.insert(lower_case(work.key)).second; ++number) {
      work.key = fmt::format("{}-{}", wanted, number);
    }
  }
}

std::string remark_on_canvas(std::vector<std::string> names) {
  const std::size_t all = names.size();
  std::erase_if(names, [](const std::string& name) {
    return parse_upload_name(System::canvas, name).has_value();
  });
  return names.empty() || 2 * names.size() > all
             ? ""
             : fmt::format(
                   "It is not read as a download from Canvas, because of the name {}. If you "
                   "added that yourself, take it out and grade it alone.",
                   names.front());
}

}  // namespace

const UploadName& Work::upload_of(const std::string& path) const {
  const auto found = uploads.find(path.substr(0, path.find('/')));
  return found == uploads.end() ? name : found->second;
}

void cut_off_title(const std::string& title, Download& download) {
  for (Work& work : download.works) {
    if (work.name.system == System::blackboard &&
        lower_case(work.logins.front()).starts_with(lower_case(title + "_"))) {
      work.name.student = work.logins.front().substr(title.size() + 1);
      work.logins = {work.name.student};
    }
  }
  give_keys(download.works);
}

Work read_work(const fs::path& folder) {
  Download download;
  std::vector<Item> items;
  const fs::path top = fs::canonical(folder) / "";
  add_path(top, "work", top, kZipCodePage, items, download);
  const Tops tops = by_top_name(std::move(items), download);
  return make_work({{{.student = "work"}, "work", &tops.at("work"), ""}});
}

Submission submission_of(const Work& work, const std::string& starter) {
  Submission submission = choose_submission(work.files, starter);
  submission.guess = submission.guess.empty() ? work.guess : submission.guess;
  if (submission.files.empty() && !work.unread.empty()) {
    submission.problem = work.unread;
  }
  return submission;
}

Download read_download(const fs::path& path, const std::string& code_page,
                       const std::vector<fs::path>& own_files) {
  check_code_page(code_page);
  Download download{.files = {{"the download", path}}};
  std::vector<Item> items;
  const bool is_archive = fs::is_regular_file(path);
  if (is_archive) {
    add_entries(read_archive(path, code_page), items);
  } else if (fs::is_directory(path)) {
    for (const fs::path& top :
         std::set<fs::path>(fs::directory_iterator(path), fs::directory_iterator())) {
      if (std::none_of(own_files.begin(), own_files.end(),
                       [&](const fs::path& own) { return is_same_file(own, top); })) {
        add_path(top, printable(top.filename().string()), top, code_page, items, download);
      }
    }
  } else {
    throw InputError(fmt::format("{} is not a folder or a zip file", shown(path)));
  }
  const Tops tops =
      without_outer_folder(by_top_name(std::move(items), download), is_archive, download);
  const std::vector<std::string> names = telling_names(tops);
  download.system = system_of(names);
  download.remark = download.system == System::none ? remark_on_canvas(names) : "";
  sort_into_works(tops, download);
  if (download.works.empty()) {
    throw InputError(fmt::format("{} holds no folder, no archive and no C++ file", shown(path)));
  }
  find_logins(System::none, download);
  find_logins(System::blackboard, download);
  give_keys(download.works);
  return download;
}

}  // namespace snake::grader::cohort
