#include "checker/compile.hpp"

#include <fmt/format.h>

#include <array>

#include "checker/explain/compile_errors.hpp"
#include "checker/source_text.hpp"
#include "checker/system.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"
#include "toolchain.hpp"

namespace snake::grader {
namespace {

Ending run_compiler(const Words& arguments, const fs::path& folder) {
  const Words command = words_of(toolchain::kCompile) + arguments;
  Ending ending =
      run_child(command, folder,
                {.seconds = 120, .file_bytes = 256 * kMebibyte, .address_space = 4096 * kMebibyte});
  if (ending.status == kCannotStart) {
    throw MachineFault(
        fmt::format("cannot start the compiler, {}. {}", command.front(), machine_troubles()));
  }
  return ending;
}

constexpr const char* kStandInFolder = "stand-ins";
constexpr std::array kUsualHeaders{"algorithm", "array",     "cassert",    "climits",  "cmath",
                                   "cstdlib",   "cstring",   "functional", "iostream", "numeric",
                                   "optional",  "stdexcept", "utility"};

// Students' own machines have headers that this one may lack. The compiler looks here last.
void write_stand_ins(const fs::path& folder) {
  for (const char* name : {"pch.h", "stdafx.h"}) {
    write_file(folder / name, "");
  }
  for (const char* name : {"windows.h", "Windows.h"}) {
    write_file(folder / name, "#pragma once\ninline void Sleep(unsigned long) {}\n");
  }
  write_file(folder / "conio.h",
             "#pragma once\ninline int _getch() { return 0; }\ninline int getch() { return 0; }\n");
  std::string all;
  for (const char* header : kUsualHeaders) {
    all += fmt::format("#include <{}>\n", header);
  }
  for (const char* header :
       {"bitset", "deque", "list", "map", "queue", "set", "sstream", "stack"}) {
    all += fmt::format("#include <{}>\n", header);
  }
  write_file(folder / "bits" / "stdc++.h", all);
}

// Each standard library includes some headers through others, so code that builds on the student's
// machine may lack an #include here.
Ending compile_one(const Words& arguments, const fs::path& folder) {
  Ending ending = run_compiler(arguments, folder);
  if (ending.succeeded() || !may_lack_a_header(ending.output)) {
    return ending;
  }
  write_stand_ins(folder / kStandInFolder);
  Words help{"-idirafter", kStandInFolder};
  for (const char* header : kUsualHeaders) {
    help.insert(help.end(), {"-include", header});
  }
  Ending second = run_compiler(help + arguments, folder);
  if (second.succeeded()) {
    second.output +=
        "An #include is missing, or names a header that this machine lacks. The checker made up "
        "for it.\n";
  }
  return second;
}

std::string header_for(Purpose purpose) {
  return purpose == Purpose::checking ? "checking.hpp" : "measuring.hpp";
}

}  // namespace

Words words_of(std::string_view list) {
  Words words;
  for (const std::string_view word : lines_of(list)) {
    if (!word.empty()) {
      words.emplace_back(word);
    }
  }
  return words;
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Words flags_for(Purpose purpose) {
  return words_of(purpose == Purpose::checking ? toolchain::kChecking : toolchain::kMeasuring);
}

Words runner_objects(Purpose purpose) {
  return words_of(toolchain::kRunner) +
         words_of(purpose == Purpose::checking ? toolchain::kCheckingHeap : toolchain::kPlainHeap);
}

Words project_libraries() { return words_of(toolchain::kLibraries); }

Program build_program(const Submission& submission, const Words& flags, const Words& linked,
                      const fs::path& folder) {
  for (const SourceFile& file : submission.files) {
    write_file(folder / kSourceFolder / file.stored_as, file.code);
  }
  Program program;
  Ending ending;
  std::string output;
  Words objects;
  for (const SourceFile& file : submission.files) {
    if (file.is_compiled && ending.succeeded()) {
      objects.push_back(fmt::format("{}.o", objects.size()));
      program.objects.push_back(folder / objects.back());
      // With -Dmain=..., g++ would not use the precompiled header.
      write_file(folder / "no_main.hpp",
                 fmt::format("#define main leftover_main_{}\n", objects.size()));
      const Words own{"-include",     "no_main.hpp",
                      "-c",           "-o",
                      objects.back(), fmt::format("{}/{}", kSourceFolder, file.stored_as)};
      ending = compile_one(flags + own, folder);
      output += ending.output;
    }
  }
  if (ending.succeeded()) {
    ending = run_compiler(flags + Words{"-w", "-o", "runner"} + objects + linked, folder);
    output += ending.output;
  }
  program.path = ending.succeeded() ? folder / "runner" : "";
  program.messages = explain_compiler_output(submission, output, ending.succeeded());
  program.code_is_to_blame = !ending.succeeded() && blames_the_code(ending.output);
  program.timed_out = ending.timed_out;
  return program;
}

// What makes the build quicker or quieter must never be why it fails.
Program build_runner(const Submission& submission, Purpose purpose, const fs::path& folder,
                     const fs::path& precompiled) {
  const Words linked = runner_objects(purpose) + project_libraries();
  Words first;
  if (!precompiled.empty()) {
    first = {"-include", (precompiled / header_for(purpose)).string()};
  }
  if (purpose == Purpose::measuring && has_prints(submission.all_code())) {
    first = first + Words{"-include", "checker/runner/no_prints.hpp"};
  }
  Program program = build_program(submission, flags_for(purpose) + first, linked, folder);
  if (program.path.empty() && !first.empty() && !program.timed_out) {
    program = build_program(submission, flags_for(purpose), linked, folder);
  }
  return program;
}

void precompile_header(Purpose purpose, const fs::path& folder) {
  const std::string header = header_for(purpose);
  write_file(folder / header,
             "#include <algorithm>\n#include <iostream>\n#include \"core/variant.hpp\"\n");
  const Words arguments{"-x", "c++-header", (folder / header).string(), "-o",
                        (folder / header).string() + ".gch"};
  run_compiler(flags_for(purpose) + arguments, folder / ("making-" + header));
}

bool has_sanitizers() { return has(toolchain::kChecking, "-fsanitize"); }

std::uint64_t toolchain_hash() {
  std::string all = fmt::format("{} {} {} {}", toolchain::kCompilerVersion, toolchain::kCompile,
                                toolchain::kChecking, toolchain::kMeasuring);
  for (const char* folder : {"core", "game", "gamefile", "conformance", "checker", "support"}) {
    for (const HandedIn& file : files_in(project_root() / "shared" / folder)) {
      all += fmt::format(" {:x}", stable_hash(file.read()));
    }
  }
  for (const std::string& word : runner_objects(Purpose::checking) + project_libraries()) {
    all += fmt::format(" {:x}", stable_hash(read_file_or_empty(word)));
  }
  return stable_hash(all);
}

}  // namespace snake::grader
