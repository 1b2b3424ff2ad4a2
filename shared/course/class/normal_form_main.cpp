// A step of the build: snake-normal-form OUTPUT FILE... writes published_answers() as C++.
#include <fstream>
#include <sstream>

#include "course/class/normal_form.hpp"

int main(int argc, char** argv) {
  std::ofstream out(argv[1]);
  out << "#include \"course/class/normal_form.hpp\"\n"
         "namespace snake::grader::cohort {\n"
         "std::span<const PublishedAnswer> published_answers() {\n"
         "  static constexpr PublishedAnswer kAnswers[] = {\n";
  for (int i = 2; i < argc; ++i) {
    std::ostringstream code;
    code << std::ifstream(argv[i]).rdbuf();
    out << "{\"" << argv[i] << "\", R\"tokens("
        << snake::grader::cohort::normal_form(code.str()).tokens << ")tokens\"},\n";
  }
  out << "  };\n  return kAnswers;\n}\n}\n" << std::flush;
  return out ? 0 : 1;
}
