#include "course/class/download.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "checker/source_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

// A file, or a folder if its path ends in '/'.
struct Item {
  HandedIn file;
  std::string problem{};
};

// What is at the top of the download under one name. The items' paths are below that name, so the
// path of a plain file is empty.
using Uploads = std::map<std::string, std::vector<Item>>;

void add_entries(std::vector<ZipEntry> entries, std::vector<Item>& items) {
  for (ZipEntry& entry : entries) {
    const auto bytes = std::make_shared<std::string>(std::move(entry.bytes));
    items.push_back({{entry.path, [bytes] { return *bytes; }}, entry.problem});
  }
}

std::vector<Item> items_in_folder(const fs::path& folder, const std::vector<fs::path>& own_outputs,
                                  Download& download) {
  std::vector<Item> items;
  const auto add_file = [&](const fs::path& path, const std::string& name) {
    download.files.push_back({"a file of the class", path});
    if (is_archive_name(name)) {
      add_entries(read_student_archive(path, name), items);
    } else {
      items.push_back({{name, [path] { return read_file_or_empty(path, kLargestSource); }}});
    }
  };
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = printable(entry.path().filename().string());
    const auto is_this = [&](const fs::path& output) { return is_same_file(output, entry.path()); };
    std::error_code ignored;
    if (is_clutter(name) || std::any_of(own_outputs.begin(), own_outputs.end(), is_this)) {
      continue;
    }
    if (entry.is_directory(ignored)) {
      items.push_back({{name + "/", {}}});
      for (const HandedIn& file : files_in(entry.path())) {
        add_file(entry.path() / file.path, name + "/" + printable(file.path));
      }
    } else if (entry.is_regular_file(ignored)) {
      add_file(entry.path(), name);
    } else {
      items.push_back({{name, [] { return std::string(); }}, "it is a broken link, or no file"});
    }
  }
  return items;
}

Uploads by_top_name(const std::vector<Item>& items, Download& download) {
  Uploads uploads;
  for (Item item : items) {
    const std::string path = item.file.path;
    const std::string top = path.substr(0, path.find('/'));
    if (is_one_of(top, {"", ".", ".."})) {
      download.skipped.push_back(path);
    } else {
      item.file.path = path.substr(top.size());
      uploads[top].push_back(item);
    }
  }
  return uploads;
}

bool is_plain_file(const std::vector<Item>& items) { return items.front().file.path.empty(); }

// A few names that happen to look like Canvas's are not enough.
bool comes_from_a_system(const Uploads& uploads) {
  const auto named = std::count_if(uploads.begin(), uploads.end(), [](const auto& upload) {
    return parse_upload_name(upload.first).has_value();
  });
  return named > 0 && 2 * named >= std::ssize(uploads);
}

// Zipping a class's folder, or unpacking its zip, can put one more folder around it.
Uploads without_outer_folder(const Uploads& uploads, bool is_archive, Download& download) {
  if (uploads.size() != 1 || comes_from_a_system(uploads) ||
      is_plain_file(uploads.begin()->second)) {
    return uploads;
  }
  std::vector<Item> inside;
  for (Item item : uploads.begin()->second) {
    if (item.file.path.size() > 1) {
      item.file.path.erase(0, 1);
      inside.push_back(item);
    }
  }
  Download scratch;
  const Uploads inner = by_top_name(inside, scratch);
  const bool is_a_class = comes_from_a_system(inner) ||
                          (is_archive && inner.size() > 1 && !inner.contains("snake.cpp"));
  if (is_a_class) {
    download.skipped.insert(download.skipped.end(), scratch.skipped.begin(), scratch.skipped.end());
  }
  return is_a_class ? inner : uploads;
}

struct NamedUpload {
  UploadName name;
  std::string shown_as;  // the start of its files' paths
  const std::vector<Item>* items;
};

// The uploads come oldest first.
Student make_student(const std::vector<NamedUpload>& uploads, const std::vector<HandedIn>& common,
                     const std::string& starter) {
  Student student{uploads.back().name, {}};
  std::vector<HandedIn> files = common;
  std::map<std::string, const UploadName*> origins;
  for (const NamedUpload& upload : uploads) {
    for (const Item& item : *upload.items) {
      const std::string path =
          (upload.shown_as + item.file.path)
              .substr(upload.shown_as.empty() && !item.file.path.empty() ? 1 : 0);
      if (!item.problem.empty()) {
        student.review.push_back(fmt::format("{} was not read: {}", path, item.problem));
      } else if (!path.empty() && !path.ends_with('/')) {
        files.push_back({path, item.file.read});
        origins[path] = &upload.name;
      }
    }
  }
  student.submission = choose_submission(files, starter);
  if (const auto origin = origins.find(student.submission.name); origin != origins.end()) {
    student.name = *origin->second;
  }
  student.name.is_late = std::any_of(uploads.begin(), uploads.end(),
                                     [](const NamedUpload& upload) { return upload.name.is_late; });
  if (student.submission.files.empty() && !student.review.empty()) {
    student.submission.problem = student.review.front();
    student.review.erase(student.review.begin());
  }
  return student;
}

// Without a system's names, a folder, an archive or a source file is a student. A loose header may
// serve any of the loose files.
void sort_into_students(const Uploads& uploads, const std::string& starter, Download& download) {
  const bool has_system = comes_from_a_system(uploads);
  std::map<std::pair<System, std::string>, std::vector<NamedUpload>> by_student;
  std::vector<HandedIn> headers;
  for (const auto& [top, items] : uploads) {
    const bool is_file = is_plain_file(items);
    if (const auto name = has_system ? parse_upload_name(top) : std::nullopt) {
      by_student[{name->system, name->id}].push_back({*name, name->original, &items});
    } else if (!is_file || is_archive_name(top) || is_compiled_file(top) ||
               (may_be_source(top) && registers_a_variant(items.front().file.read()))) {
      by_student[{System::none, top}].push_back({{.student = top}, is_file ? top : "", &items});
    } else {
      download.skipped.push_back(top);
      if (may_be_source(top)) {
        headers.push_back({top, items.front().file.read});
      }
    }
  }
  for (auto& [key, own] : by_student) {
    std::stable_sort(own.begin(), own.end(), [](const NamedUpload& a, const NamedUpload& b) {
      return std::pair(a.name.attachment.size(), a.name.attachment) <
             std::pair(b.name.attachment.size(), b.name.attachment);
    });
    const bool is_loose = key.first == System::none && is_plain_file(*own.front().items);
    download.students.push_back(
        make_student(own, is_loose ? headers : std::vector<HandedIn>(), starter));
  }
}

// Some file systems take Ada and ada for one name.
void give_keys(std::vector<Student>& students) {
  std::set<std::string> taken;
  for (Student& student : students) {
    const UploadName& name = student.name;
    constexpr std::size_t kLongest = 200;
    const std::string short_name = name.student.size() > kLongest
                                       ? printable(name.student.substr(0, kLongest / 2))
                                       : name.student;
    const std::string wanted =
        name.id.empty() ? short_name : fmt::format("{}_{}", short_name, name.id);
    student.key = wanted;
    for (int number = 2; !taken.insert(lower_case(student.key)).second; ++number) {
      student.key = fmt::format("{}-{}", wanted, number);
    }
  }
}

}  // namespace

Download read_download(const fs::path& path, const std::string& starter,
                       const std::vector<fs::path>& own_outputs) {
  Download download;
  download.files.push_back({"the download", path});
  std::vector<Item> items;
  const bool is_archive = fs::is_regular_file(path);
  if (is_archive) {
    add_entries(read_download_archive(path), items);
  } else if (fs::is_directory(path)) {
    items = items_in_folder(path, own_outputs, download);
  } else {
    throw InputError(fmt::format("{} is not a folder or a zip file", shown(path)));
  }
  sort_into_students(without_outer_folder(by_top_name(items, download), is_archive, download),
                     starter, download);
  if (download.students.empty()) {
    throw InputError(fmt::format("{} holds no folder, no archive and no C++ file", shown(path)));
  }
  std::stable_sort(
      download.students.begin(), download.students.end(), [](const Student& a, const Student& b) {
        return std::tie(a.name.student, a.name.id) < std::tie(b.name.student, b.name.id);
      });
  give_keys(download.students);
  return download;
}

}  // namespace snake::grader
