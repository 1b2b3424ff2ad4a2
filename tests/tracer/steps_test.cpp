// What the steps of right code show.
#include "tests/tracer/fixture.hpp"

namespace snake {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Json to(const char* label) { return {{"to", label}}; }
const Json kUnset{{"unset", true}};

using Steps = Tracer;

TEST_F(Steps, ShowAMealLinkByLink) {
  ASSERT_NO_FATAL_FAILURE(trace_with_each("doubly game.snake --from 5"));
  EXPECT_EQ(trace_["format"], 1);
  EXPECT_EQ(trace_["variant"], "doubly");
  EXPECT_EQ(trace_["ending"], "finished");
  // As in a race, the constructor's head is A. Four moves have turned the circle since.
  EXPECT_EQ(trace_["order"], Json({"F", "B", "C", "D", "E", "A"}));
  EXPECT_EQ(trace_["moves"][0]["after"]["snake"][0], Json({10, 1}));

  EXPECT_FALSE(step_at("= new Node")["locals"].contains("node"));
  const Json& made = step_at("= new Node", 1);
  EXPECT_EQ(made["move"], 5);
  EXPECT_EQ(made["function"], "grow_to");
  EXPECT_EQ(made["locals"]["target"], "10,1");
  EXPECT_EQ(made["locals"]["node"], to("F"));
  EXPECT_EQ(made["members"]["head_"], to("B"));
  EXPECT_EQ(made["objects"]["F"]["type"], "Node");
  EXPECT_EQ(made["objects"]["F"]["fields"]["next"], kUnset);

  const Json& half_linked = step_at("last->next = node", 1);
  EXPECT_EQ(half_linked["changed"], Json::parse(R"([["A", "next"]])"));
  EXPECT_EQ(half_linked["objects"]["A"]["fields"]["next"], to("F"));
  EXPECT_EQ(half_linked["objects"]["B"]["fields"]["prev"], to("A"));

  EXPECT_EQ(last()["call"], "destructor");
  EXPECT_EQ(labels_that_are("freed", last()), "ABCDEF");
  for (const Json& step : trace_["steps"]) {
    EXPECT_EQ(labels_that_are("lost", step), "") << code_of(step);
    EXPECT_NE(step["call"], "check()");
  }
}

TEST_F(Steps, ShowTheCallersAndTheirLocals) {
  ASSERT_NO_FATAL_FAILURE(trace_with_both("singly game.snake --to 5"));
  EXPECT_EQ(trace_["steps"][0]["call"], "constructor");
  EXPECT_EQ(trace_["steps"][0]["members"]["head_"], kUnset);
  const Json& stack = step_at("Node* last = head_")["stack"];
  ASSERT_EQ(stack.size(), 1);
  EXPECT_EQ(stack[0]["function"], "grow_to");
  EXPECT_EQ(stack[0]["locals"], Json({{"target", "10,1"}}));
}

TEST_F(Steps, MarkTheSlotsOfARingsIndexes) {
  ASSERT_NO_FATAL_FAILURE(trace_with_both("ring game.snake --move 2"));
  const auto slot_of = [](const Json& step, std::string_view name) {
    for (const Json& mark : step["marks"]) {
      if (mark["name"] == name && mark["to"] == step["members"]["ring_"]["is"]) {
        return mark["slot"].get<int>();
      }
    }
    return -1;
  };
  EXPECT_EQ(slot_of(trace_["steps"][0], "head_"), 5);
  EXPECT_EQ(slot_of(last(), "head_"), 6);
  EXPECT_EQ(slot_of(last(), "tail_"), 2);
  EXPECT_EQ(slot_of(last(), "capacity_"), -1);
  EXPECT_EQ(last()["objects"]["array 1"]["length"], 48);
  EXPECT_LE(last()["objects"]["array 1"]["slots"].size(), 24);
  EXPECT_EQ(last()["objects"]["grid 1"]["rows"][1], "...ooooo..*.");
}

TEST_F(Steps, ShowEachWriteOfAShift) {
  ASSERT_NO_FATAL_FAILURE(trace_with_both("array game.snake --move 1"));
  std::vector<int> written;
  for (const Json& step : trace_["steps"]) {
    for (const Json& change : step["changed"]) {
      if (change[0] == "array 1") {
        written.push_back(change[1]);
      }
    }
  }
  EXPECT_THAT(written, ElementsAre(4, 3, 2, 1, 0));
}

TEST_F(Steps, ReadEveryKindOfStorage) {
  ASSERT_NO_FATAL_FAILURE(trace_with_each(input("every-storage.cpp") + " game.snake --move 2"));
  const Json& members = last()["members"];
  const auto object = [&](const Json& value) {
    return last()["objects"].at(value.value("to", value.value("is", "")));
  };
  const auto slots = [&](const char* name) { return object(members[name])["slots"].dump(); };

  EXPECT_EQ(slots("body"), R"([[0,"7,1"],[1,"6,1"],[2,"5,1"],[3,"4,1"],[4,"3,1"]])");
  EXPECT_EQ(slots("list"), R"([[0,"6,1"],[1,"7,1"]])");
  EXPECT_EQ(slots("queue"), slots("list"));
  EXPECT_EQ(slots("forward"), R"([[0,"7,1"],[1,"6,1"]])");
  EXPECT_EQ(slots("counts"), R"([[0,{"unset":true}],[1,7],[2,{"unset":true}]])");
  EXPECT_EQ(slots("boxed"), "[[0,0],[1,7]]");
  EXPECT_EQ(slots("pair"), slots("boxed"));
  EXPECT_THAT(slots("slots"), HasSubstr(R"([49,"6,1"],[50,"7,1"],[99,{"unset":true}])"));
  EXPECT_EQ(object(members["visits"])["rows"][1], "000000770000");
  EXPECT_EQ(members["moves_made"], 2);

  EXPECT_EQ(members["owned"]["smart"], "unique_ptr");
  EXPECT_EQ(object(object(members["owned"])["fields"]["next"])["fields"]["cell"], "6,1");
  const Json older = object(object(members["shared"])["fields"]["next"]);
  EXPECT_EQ(older["fields"]["prev"]["to"], members["shared"]["to"]);
  EXPECT_EQ(object(object(members["chain.sentinel"])["fields"]["next"])["fields"]["cell"], "6,1");
  EXPECT_EQ(labels_that_are("lost", last()), "") << "a std::map holds the last node";

  const Json& locals = step_at("auto second", 1)["locals"];
  EXPECT_EQ(locals["end"]["field"], "next");
  EXPECT_EQ(locals["second"], Json({{"to", members["body"]["is"]}, {"slot", 1}}));
  EXPECT_EQ(step_at("std::cout")["printed"], "head 7,1");
  EXPECT_EQ(step_at("printf(")["printed"], " move 2\n");
}

TEST_F(Steps, FoldALongListAndStopAtTheLimitWithinFiveMegabytes) {
  write("long.snake", "board:\n" + std::string(39, '>') + "@" + std::string(60, '.') + "\n" +
                          std::string(100, '.') + "\nfood: none\nmoves: R50\n");
  ASSERT_NO_FATAL_FAILURE(trace("singly long.snake --from 1 --html page.html"));
  EXPECT_EQ(trace_["ending"], "limit");
  EXPECT_EQ(trace_["steps"].size(), 5000);
  EXPECT_THAT(sentence(), HasSubstr("limit of 5,000 steps"));
  EXPECT_LT(std::filesystem::file_size("page.html"), 5'000'000);
  for (const Json& step : trace_["steps"]) {
    int nodes = 0;
    for (const Json& object : step["objects"]) {
      nodes += object["type"] == "Node" ? object.value("run", 1) : 0;
    }
    ASSERT_EQ(nodes, 40);
    ASSERT_LE(step["objects"].size(), 14);
  }
}

}  // namespace
}  // namespace snake
