// Feeds, fetches, branches and calls.
#include "graph/workbench.h"

namespace graphlint::graph {
namespace {

using Runs = Workbench;

TEST_F(Runs, InferFromWhatIsFed) {
  const Endpoint x = placeholder("x");
  const Endpoint y = dense(x, 3);
  const RunResult good = run({feed(x, tensor({5, 3}))}, {y});
  EXPECT_EQ(to_string(good.fetched[0].shape), "[5, 2]");
  EXPECT_FALSE(good.fails || good.doubt);
  EXPECT_EQ(found(), "");

  EXPECT_TRUE(run({feed(x, tensor({5, 4}))}, {y}).fails);
  EXPECT_EQ(found(), "op-shape");
  EXPECT_EQ(last[0].at, graph->nodes[y.node].at);
}

TEST_F(Runs, DoNotRepeatAFaultOfConstruction) {
  const Endpoint x = placeholder("x", shape({-1, 4}));
  const Endpoint y = add("Relu", {dense(x, 3)});
  EXPECT_EQ(found(), "op-shape");
  EXPECT_TRUE(run({feed(x, tensor({5, 4}))}, {y}).fails);
  EXPECT_EQ(found(), "");
}

TEST_F(Runs, MeetAKernelFaultOnlyWhereTheyReachIt) {
  const Endpoint words = constant(strings({1}, {"1"}));
  const Endpoint cast = add("Cast", {words}, {{"DstT", {DType::Float32}}});
  run({}, {words});
  EXPECT_EQ(found(), "");
  run({}, {cast});
  EXPECT_EQ(found(), "cast-unsupported");
  engine().report_held_faults(*graph, findings);
  EXPECT_EQ(found(), "cast-unsupported");
}

TEST_F(Runs, MeetAMissingKernelAnywhere) {
  const Endpoint count = constant(scalar(2));
  add("Reciprocal", {count});
  EXPECT_EQ(found(), "");
  run({}, {count});
  EXPECT_EQ(found(), "op-kernel");
}

TEST_F(Runs, TurnAShapeWarningIntoTheOneErrorIfAKernelFails) {
  const Endpoint x = placeholder("x", shape({-1, 3}));
  run({feed(x, tensor({5, 4}))}, {add("Relu", {x})});
  EXPECT_EQ(found(), "feed-shape?");
  const Endpoint y = dense(x, 3);
  run({feed(x, tensor({5, 4}))}, {y});
  EXPECT_EQ(found(), "feed-shape");
  EXPECT_TRUE(has_note_at(graph->nodes[y.node].at));
}

TEST_F(Runs, NameTheLayoutOfAnImage) {
  const Endpoint x = placeholder("x", shape({-1, 8, 8, 3}));
  run({feed(x, tensor({1, 3, 8, 8}))}, {add("Relu", {x})});
  EXPECT_EQ(found(), "feed-shape?");
  EXPECT_NE(message().find("this is channels first (NCHW)"), std::string::npos);
}

TEST_F(Runs, TakeSwappedFeedsForOneFault) {
  const Endpoint x = placeholder("x");
  const Endpoint n = placeholder("n", {}, DType::Int32);
  run({feed(x, scalar(1)), feed(n, tensor({}))}, {add("Relu", {x})});
  EXPECT_EQ(found(), "feed-dtype");
  run({feed(x, tensor({}, DType::Float64)), feed(n, tensor({}, DType::Int64))}, {add("Relu", {x})});
  EXPECT_EQ(found(), "feed-dtype feed-dtype");
}

TEST_F(Runs, NeedOnlyThePlaceholdersThatTheyReach) {
  const Endpoint x = placeholder("x");
  const Endpoint hidden = add("Relu", {x});
  const Endpoint y = add("Tanh", {hidden});
  run({feed(hidden, tensor({2}))}, {y});
  EXPECT_EQ(found(), "");
  run({}, {y});
  EXPECT_EQ(found(), "feed-missing");
  EXPECT_TRUE(run({Feed()}, {y}).doubt);
  run({}, {Engine::add_either(*graph, {y, constant(tensor({2}))}, here())});
  EXPECT_EQ(found(), "");
  Node after = node("NoOp", {});
  after.control_inputs = {x.node};
  const Endpoint group = {engine().add(*graph, after, findings)};
  run({.feeds = {feed(x, tensor({2}))}, .targets = {Reference::to(group)}});
  EXPECT_EQ(found(), "");
  run({feed(x, tensor({2}))}, {x});
  EXPECT_EQ(found(), "fetch-fed");
}

TEST_F(Runs, GiveARepeatTheOriginsOfItsOwnFeed) {
  const Endpoint x = placeholder("x");
  const Endpoint y = dense(x, 3);
  const Location at = here();
  for (const Tensor& value : {tensor({5, 4}), tensor({5, 4})}) {
    for (int turn = 0; turn < 2; ++turn) {
      run({.at = at, .feeds = {feed(x, value)}, .fetches = {{Reference::to(y)}}});
      EXPECT_EQ(found(), "op-shape");
      EXPECT_TRUE(has_note_at(value.shape.origin()->at));
    }
  }
}

TEST_F(Runs, FollowOnlyTheBranchThatIsProved) {
  const Endpoint x = placeholder("x");
  const Endpoint is_wide = placeholder("is_wide", {}, DType::Bool);
  const NodeId routed = add("Switch", {x, is_wide}).node;
  const Endpoint narrow = dense({routed, 0}, 3);
  const Endpoint merged = add("Merge", {narrow, dense({routed, 1}, 6)});
  const Feed wide = feed(x, tensor({2, 6}));
  run({wide, feed(is_wide, scalar(1, DType::Bool))}, {merged});
  run({wide, feed(is_wide, tensor({}, DType::Bool))}, {merged});
  EXPECT_EQ(found(), "");
  run({wide, feed(is_wide, scalar(0, DType::Bool))}, {merged});
  EXPECT_EQ(found(), "op-shape");
  run({wide, feed(is_wide, scalar(1, DType::Bool))}, {narrow});
  EXPECT_EQ(found(), "fetch-dead");
  // What comes after the Merge runs either way.
  run({wide, feed(is_wide, tensor({}, DType::Bool))}, {add("MatMul", {x, x}), merged});
  EXPECT_EQ(found(), "op-shape");
}

TEST_F(Runs, TakeAHundredThousandNodes) {
  const Endpoint x = placeholder("x");
  Endpoint y = x;
  for (int i = 0; i < 100'000; ++i) y = add("Identity", {y});
  EXPECT_EQ(to_string(run({feed(x, tensor({7}))}, {y}).fetched[0].shape), "[7]");
}

TEST_F(Runs, NeedAGraphAndSomethingToDo) {
  run(graph::Run());
  EXPECT_EQ(found(), "run-empty");
  session.graph = nullptr;
  fetch("y");
  EXPECT_EQ(found(), "run-empty");
  session.state_unknown = Origin::doubt(here(), "it escaped");
  EXPECT_TRUE(fetch("y").doubt);
  EXPECT_EQ(found(), "");
}

using Names = Workbench;

TEST_F(Names, GetAFixOnlyWhereOneIsRight) {
  add("Relu", {constant(tensor({2}))}, {}, "head/scores");
  fetch("scores:0");
  EXPECT_EQ(found(), "fetch-name");
  EXPECT_EQ(last[0].fixes.at(0).after, "\"head/scores:0\"");

  add("Relu", {constant(tensor({2}))}, {}, "tail/scores");
  fetch("scores:0");
  EXPECT_EQ(found(), "fetch-name");
  EXPECT_TRUE(last[0].fixes.empty());
  fetch("head/scores:1");
  EXPECT_EQ(found(), "fetch-name");
}

TEST_F(Names, ThatAreSignatureKeysGetTheTensorsName) {
  const Endpoint y = add("Relu", {constant(tensor({2}))}, {}, "Call");
  MetaGraph meta_graph;
  meta_graph.signatures["serve"].outputs = {{"scores", y, {.name = "Call:0"}}};
  session.meta_graph = std::make_shared<MetaGraph>(meta_graph);
  fetch("scores");
  EXPECT_EQ(found(), "fetch-name");
  EXPECT_EQ(last[0].fixes.at(0).after, "\"Call:0\"");
}

TEST_F(Names, ProveNothingWhereTheyAreAmbiguousOrUnknown) {
  const Endpoint c = constant(tensor({2}));
  add("Relu", {c}, {}, "y");
  add("Tanh", {c}, {}, "y");
  EXPECT_TRUE(fetch("y").doubt);

  Node nameless = node("Relu", {c}, {{std::string(kNameStemAttribute), {std::string("layer")}}});
  nameless.name.clear();
  engine().add(*graph, nameless, findings);
  EXPECT_TRUE(fetch("layer_7").doubt);
  EXPECT_EQ(found(), "");
  fetch("logits");
  EXPECT_EQ(found(), "fetch-name");

  graph->open = Origin::doubt(here(), "it escaped");
  EXPECT_TRUE(fetch("logits").doubt);
  EXPECT_EQ(found(), "");
}

TEST_F(Names, AreThoseThatTheSessionWasGiven) {
  const Endpoint c = constant(tensor({2}));
  session.node_count = graph->nodes.size();
  const Endpoint late = add("Relu", {c}, {}, "late");
  fetch("late");
  EXPECT_EQ(found(), "fetch-name");
  EXPECT_TRUE(has_note_at(graph->nodes[late.node].at));
}

TEST_F(Names, LinkNodesInAnyOrderAndTakeAPrefix) {
  constant(tensor({2, 3}));
  graph->nodes[0].name = "c";
  engine().add_all(*graph,
                   {{node("Relu", {}, {}, "y"), {text("h:0"), text("^c")}},
                    {node("Tanh", {}, {}, "h"), {text("c")}},
                    {node("Relu", {}, {}, "loop"), {text("loop")}}},
                   findings);
  const Graph built = *graph;
  start_program();
  constant(tensor({1}));
  Engine::import(*graph, built, "net");
  EXPECT_EQ(to_string(fetch("net/y").fetched[0].shape), "[2, 3]");
  EXPECT_TRUE(fetch("net/loop").doubt);
  EXPECT_EQ(found(), "");
}

class Calls : public Workbench {
 protected:
  /// A function of one argument, which `make_body` builds.
  template <typename MakeBody>
  Attribute function(MakeBody make_body) {
    const std::shared_ptr<Graph> caller = std::exchange(graph, std::make_shared<Graph>());
    const Endpoint argument = placeholder("argument");
    graph->inputs = {{"argument", argument}};
    graph->outputs = {{"result", make_body(argument)}};
    for (Node& inner : graph->nodes) inner.from_source = false;
    return {FunctionRef{"f", std::exchange(graph, caller)}};
  }
  Attribute dense_function(int64_t rows) {
    return function([&](Endpoint x) { return dense(x, rows); });
  }
  /// Adds a node as a file would hold it.
  Endpoint call(std::string op, const std::vector<Endpoint>& inputs, Attributes attributes) {
    graph->nodes.push_back(node(std::move(op), inputs, std::move(attributes)));
    for (Node& loaded : graph->nodes) loaded.from_source = false;
    *graph = engine().infer(*graph);
    return {static_cast<NodeId>(graph->nodes.size() - 1)};
  }
};

TEST_F(Calls, PutAModelsFaultAtTheRun) {
  const Endpoint x = placeholder("x");
  const Endpoint y = call("PartitionedCall", {x}, {{"f", dense_function(3)}});
  EXPECT_EQ(to_string((*graph)[y].shape), "[?, 2]");
  run({feed(x, tensor({5, 4}))}, {y});
  EXPECT_EQ(found(), "op-shape");
  EXPECT_EQ(last[0].at.line, line);
}

TEST_F(Calls, JoinTheBranchesOfAnUndecidedIf) {
  const Endpoint x = placeholder("x");
  const Endpoint flag = placeholder("flag", {}, DType::Bool);
  const Endpoint y = call("If", {flag, x},
                          {{"then_branch", dense_function(3)}, {"else_branch", dense_function(4)}});
  run({feed(x, tensor({5, 4})), feed(flag, tensor({}, DType::Bool))}, {y});
  run({feed(x, tensor({5, 4})), feed(flag, scalar(0, DType::Bool))}, {y});
  EXPECT_EQ(found(), "");
  run({feed(x, tensor({5, 4})), feed(flag, scalar(1, DType::Bool))}, {y});
  EXPECT_EQ(found(), "op-shape");
}

TEST_F(Calls, KeepWhatALoopDoesNotChange) {
  const Endpoint x = placeholder("x", shape({2, 3}));
  const Attribute undecided = function([&](Endpoint) { return constant(tensor({}, DType::Bool)); });
  const Attribute grows =
      function([&](Endpoint rows) { return add("ConcatV2", {rows, rows, constant(scalar(0))}); });
  const Endpoint y = call("While", {x}, {{"cond", undecided}, {"body", grows}});
  EXPECT_EQ(to_string((*graph)[y].shape), "[?, 3]");
}

TEST_F(Calls, KeepWhatAV1LoopDoesNotChange) {
  const Endpoint entered =
      add("Enter", {placeholder("x", shape({2, 3}))}, {{"frame_name", {std::string("loop")}}});
  const Endpoint merged = add("Merge", {entered, entered});
  const Endpoint again = add("LoopCond", {placeholder("again", shape({}), DType::Bool)});
  const NodeId routed = add("Switch", {merged, again}).node;
  const Endpoint grown = add("ConcatV2", {{routed, 1}, {routed, 1}, constant(scalar(0))});
  const Endpoint next = add("NextIteration", {grown});
  graph->nodes[merged.node].inputs[1] = {next};
  const Endpoint y = call("Exit", {{routed, 0}}, {});
  EXPECT_EQ(to_string((*graph)[y].shape), "[?, 3]");
}

using Onnx = Workbench;

TEST_F(Onnx, EnforcesWhatItsInputsDeclare) {
  const Shape batch({Integer::symbol("batch"), 3});
  const Endpoint a = placeholder("a", batch);
  const Endpoint b = placeholder("b", batch);
  graph->dialect = Dialect::Onnx;
  graph->inputs = {{"a", a}, {"b", b}};
  graph->outputs = {{"echo", a}};
  const auto run_on = [&](Tensor first, Tensor second, std::optional<Tensor> buffer = {}) {
    run({.feeds = {{Reference::to(text("a")), std::move(first)},
                   {Reference::to(text("b")), std::move(second)}},
         .fetches = {{Reference::to(text("echo")), std::move(buffer)}}});
    return found();
  };
  EXPECT_EQ(run_on(tensor({2, 3}), tensor({2, 3}), tensor({2, 3})), "");
  EXPECT_EQ(run_on(tensor({2, 4}), tensor({2, 3})), "feed-shape");
  EXPECT_EQ(run_on(tensor({2, 3}), tensor({5, 3})), "feed-shape?");
  EXPECT_EQ(run_on(tensor({2, 3}), tensor({2, 3}), tensor({1, 3})), "fetch-buffer");
  fetch("a");
  EXPECT_EQ(found(), "fetch-name");
}

}  // namespace
}  // namespace graphlint::graph
