// Variables, checkpoints, gradients, and the sites that need no graph.
#include "graph/workbench.h"

namespace graphlint::graph {
namespace {

using Variables = Workbench;

TEST_F(Variables, MustBeInitializedInTheSameSession) {
  const Endpoint weights = variable("weights", {3});
  const Endpoint init = add("Assign", {weights, constant(tensor({3}))});
  const Endpoint y = add("Relu", {weights});
  run({}, {y});
  EXPECT_EQ(found(), "variable-uninitialized");
  EXPECT_TRUE(has_note_at(graph->nodes[init.node].at));
  run_target(init);
  run({}, {y});
  EXPECT_EQ(found(), "");
  session = {.graph = graph};
  run({}, {weights});
  EXPECT_EQ(found(), "variable-uninitialized");
}

TEST_F(Variables, MayBeFedOrReadForTheirShape) {
  const Endpoint weights = variable("weights", {3});
  run({feed(weights, tensor({3}))}, {add("Relu", {weights})});
  run({}, {add("ZerosLike", {add("Identity", {weights})})});
  EXPECT_EQ(found(), "");
}

TEST_F(Variables, AreNotInitializedFromThemselves) {
  const Endpoint weights = variable("weights", {3});
  run_target(add("Assign", {weights, add("Relu", {weights})}));
  EXPECT_EQ(found(), "variable-uninitialized");
}

TEST_F(Variables, MayHaveBeenInitializedByWhatIsUnknown) {
  const Endpoint y = add("Relu", {variable("weights", {3})});
  run({.fetches = {{Reference::to(y)}}, .order_unknown = true});
  run({.targets = {Reference()}});
  run({}, {y});
  EXPECT_EQ(found(), "");
}

TEST_F(Variables, AreFollowedThroughHandlesAndTables) {
  const Attribute dtype = {DType::Float32};
  const Endpoint handle = add("VarHandleOp", {}, {{"dtype", dtype}, {"shape", {shape({3})}}});
  const Endpoint read = add("ReadVariableOp", {add("Identity", {handle})}, {{"dtype", dtype}});
  run({}, {read});
  EXPECT_EQ(found(), "variable-uninitialized");
  run_target(add("AssignVariableOp", {handle, constant(tensor({3}))}));
  run({}, {read});
  EXPECT_EQ(found(), "");

  const Endpoint table =
      add("HashTableV2", {}, {{"key_dtype", {DType::Int32}}, {"value_dtype", {DType::Int32}}});
  run({}, {add("LookupTableFindV2", {table, constant(scalar(1)), constant(scalar(0))})});
  EXPECT_EQ(found(), "variable-uninitialized");
}

TEST_F(Variables, ForgetASizeThatAnAssignChanges) {
  const Endpoint table = variable("table", {2, 3});
  run_target(add("Assign", {table, constant(tensor({5, 3}))}, {{"validate_shape", {Integer(0)}}}));
  EXPECT_EQ(to_string(run({}, {table}).fetched[0].shape), "[?, 3]");
  EXPECT_EQ(found(), "");
}

TEST_F(Variables, WithAnOpenRankAreScalarsUntilResized) {
  const Endpoint open =
      add("VariableV2", {}, {{"dtype", {DType::Float32}}, {"shape", {Integer(-1)}}});
  const Endpoint checked = add("Assign", {open, constant(tensor({3}))});
  EXPECT_EQ(found(), "");
  run_target(checked);
  EXPECT_EQ(found(), "op-shape");
  const Endpoint resize =
      add("Assign", {open, constant(tensor({3}))}, {{"validate_shape", {Integer(0)}}});
  session = {.graph = graph};
  run_target(resize);
  run_target(checked);
  session = {.graph = graph};
  run({.targets = {Reference::to(checked)}, .order_unknown = true});
  session = {.graph = graph};
  run({.targets = {Reference()}});
  run_target(checked);
  EXPECT_EQ(found(), "");
}

/// A resource variable is declared as [4, 3], and its kernels never see that.
class Declarations : public Workbench {
 protected:
  Endpoint declare(const std::string& name) {
    return add("VarHandleOp", {},
               {{"dtype", {DType::Float32}}, {"shape", {shape({4, 3})}}, {"shared_name", {name}}});
  }
  Endpoint assign(Endpoint to, Endpoint value, int64_t validates = 0) {
    return add("AssignVariableOp", {to, value}, {{"validate_shape", {Integer(validates)}}});
  }
  Endpoint read(Endpoint from, std::optional<Endpoint> after = {}) {
    const Endpoint same_handle = add("Identity", {from});
    if (after) graph->nodes.back().control_inputs = {after->node};
    return add("ReadVariableOp", {same_handle}, {{"dtype", {DType::Float32}}});
  }
  /// The shape at `endpoint` once the graph is checked as a file.
  std::string in_file(Endpoint endpoint) {
    for (Node& each : graph->nodes) each.from_source = false;
    findings.clear();
    std::vector<CoveredSite> sites;
    const auto graphs =
        engine().check_model({.meta_graphs = {{.graph = graph}}}, storage, findings, sites);
    return to_string((*graphs.at(0))[endpoint].shape);
  }

  Endpoint weights = declare("weights");
  Endpoint x = placeholder("x", shape({-1, 3}));
};

TEST_F(Declarations, DoNotBindTheFirstAssign) {
  const Endpoint write = assign(weights, x, /*validates=*/1);
  run({.feeds = {feed(x, tensor({5, 3}))}, .targets = {Reference::to(write)}});
  EXPECT_EQ(to_string(run({}, {read(weights)}).fetched[0].shape), "[?, 3]");
  EXPECT_EQ(found(), "");
}

TEST_F(Declarations, BindALaterAssignThatValidates) {
  const Endpoint write = assign(weights, x, /*validates=*/1);
  run({.feeds = {feed(x, tensor({4, 3}))}, .targets = {Reference::to(write)}});
  EXPECT_EQ(found(), "");
  run({.feeds = {feed(x, tensor({5, 3}))}, .targets = {Reference::to(write)}});
  EXPECT_EQ(found(), "op-shape");
}

TEST_F(Declarations, AreBelievedBesideAnAssignThatMayFit) {
  assign(weights, x);
  EXPECT_EQ(in_file(read(weights)), "[4, 3]");
}

TEST_F(Declarations, AreNotBelievedAfterAnAssignThatMayNotFit) {
  const Endpoint other = declare("other");
  const Endpoint write = assign(weights, x);
  const Endpoint untouched = read(other, write);
  EXPECT_EQ(in_file(read(weights, write)), "[?, 3]");
  EXPECT_EQ(in_file(untouched), "[4, 3]");
  EXPECT_EQ(found(), "");
}

TEST_F(Declarations, StillBindTheBuilder) {
  add("Add", {read(weights, assign(weights, x)), constant(tensor({5, 3}))});
  in_file(x);
  EXPECT_EQ(found(), "op-shape");
}

TEST_F(Declarations, AreAllGivenUpAfterALongChain) {
  Endpoint value = x;
  for (int i = 0; i < 20; ++i) {
    const Endpoint link = declare("link" + std::to_string(i));
    value = read(link, assign(link, value));
  }
  const RunResult ran = run({feed(x, tensor({-1, 3}))}, {value});
  EXPECT_EQ(to_string(ran.fetched[0].shape), "an unknown shape");
  EXPECT_EQ(in_file(value), "an unknown shape");
}

TEST_F(Declarations, OfADefaultHoldAsFarAsTheDefaultIsKnown) {
  const Attributes declared = {{"shape", {shape({4, 3})}}};
  const Endpoint proved = add("PlaceholderWithDefault", {constant(tensor({4, 3}))}, declared);
  EXPECT_EQ(in_file(add("PlaceholderWithDefault", {x}, declared)), "[?, 3]");
  EXPECT_EQ(in_file(proved), "[4, 3]");
}

TEST_F(Declarations, OfNoRankLetAKernelTakeMoreThanItsBuilder) {
  const Endpoint open = placeholder("open");
  const Endpoint product = add("MatMul", {open, open});
  EXPECT_EQ(to_string((*graph)[product].shape), "[?, ?]");
  EXPECT_EQ(in_file(product), "an unknown shape");
}

TEST_F(Declarations, OfAFileMustSuitItsVersion) {
  const Endpoint top = add("TopK", {x}, {{"k", {Integer(2)}}});
  graph->version = 6;
  EXPECT_EQ(in_file(top), "[?, 2]");
  EXPECT_EQ(found(), "");
  graph->version = 7;
  in_file(top);
  EXPECT_EQ(found(), "op-attr");
}

TEST_F(Declarations, OfAShapeMustBeShapes) {
  add("Placeholder", {}, {{"dtype", {DType::Float32}}, {"shape", {std::string("wide")}}});
  EXPECT_EQ(found(), "op-attr");
}

class Checkpoints : public Workbench {
 protected:
  void save(const std::string& prefix, const std::string& key, Tensor value) {
    start_program();
    run_target(add("SaveV2", {constant(strings({}, {prefix})), constant(strings({1}, {key})),
                              constant(strings({1}, {""})), constant(std::move(value))}));
  }
  std::string restore(const std::string& prefix, const std::string& key,
                      const std::vector<int64_t>& sizes) {
    start_program();
    const Endpoint stored = add("RestoreV2",
                                {constant(strings({}, {prefix})), constant(strings({1}, {key})),
                                 constant(strings({1}, {""}))},
                                {{"dtypes", {Attribute::List{{DType::Float32}}}}});
    const Endpoint weights = variable("weights", sizes);
    run_target(add("Assign", {weights, add("Identity", {stored})}));
    run({}, {weights});
    return found();
  }
  void put_on_disk(const std::string& prefix, const std::string& key, Tensor value) {
    const auto checkpoint = std::make_shared<Checkpoint>(prefix);
    checkpoint->tensors[key] = std::move(value);
    storage.read = [checkpoint](const std::string& wanted, const Location&) {
      return wanted == checkpoint->prefix ? checkpoint : nullptr;
    };
  }
};

TEST_F(Checkpoints, PairARestoreWithASaveOfAnotherProgram) {
  save("./run/net", "w", tensor({4, 3}));
  save("run/counts", "w", tensor({4, 3}, DType::Int32));
  EXPECT_EQ(restore("run/net", "w", {4, 3}), "");
  EXPECT_EQ(restore("run/net", "w", {4, 2}), "restore-shape");
  EXPECT_EQ(message(), "'w' was saved as [4, 3] but is restored into [4, 2]");
  EXPECT_EQ(restore("run/net", "v", {4, 3}), "restore-key");
  EXPECT_EQ(restore("run/counts", "w", {4, 3}), "restore-dtype");
  EXPECT_EQ(restore("run/net.index", "w", {4, 3}), "restore-key");
  EXPECT_EQ(restore("elsewhere", "w", {4, 2}), "");
}

TEST_F(Checkpoints, ReportOnlyWhatConflictsWithBothTheSaveAndTheDisk) {
  put_on_disk("net", "w", tensor({4, 2}));
  EXPECT_EQ(restore("net", "w", {4, 3}), "restore-shape");
  save("net", "w", tensor({4, 3}));
  EXPECT_TRUE(storage.stale);
  EXPECT_EQ(restore("net", "w", {4, 3}), "");
  EXPECT_EQ(restore("net", "w", {4, 2}), "");
  EXPECT_EQ(restore("net", "w", {4, 5}), "restore-shape");
}

TEST_F(Checkpoints, AreReadDirectly) {
  put_on_disk("net", "w", tensor({4, 2}));
  const auto read = [&](const std::string& key, const Tensor& into) {
    return engine().read_saved(text("net"), text(key), into, here(), storage, findings);
  };
  EXPECT_EQ(to_string(read("w", tensor({0})).shape), "[4, 2]");
  EXPECT_EQ(found(), "");
  read("w:0", tensor({0}));
  EXPECT_EQ(found(), "restore-key");
  read("w", tensor({2, 4}));
  EXPECT_EQ(found(), "restore-shape?");
  read("w", tensor({3}));
  EXPECT_EQ(found(), "restore-shape");
}

class Derivatives : public Workbench {
 protected:
  std::string differentiate(Endpoint y, Endpoint x) {
    gradient = engine().add_gradients(*graph, {y}, {x}, here(), findings).endpoints.at(0);
    return found();
  }
  Endpoint gradient;
};

TEST_F(Derivatives, TakeTheShapeOfTheirVariableAndNeedTheFeeds) {
  const Endpoint weights = constant(tensor({3, 2}));
  EXPECT_EQ(differentiate(add("MatMul", {placeholder("x"), weights}), weights), "");
  EXPECT_EQ(to_string((*graph)[gradient].shape), "[3, 2]");
  run({}, {gradient});
  EXPECT_EQ(found(), "feed-missing");
}

TEST_F(Derivatives, AreMissingOnlyOnThePath) {
  const Endpoint x = constant(tensor({3}));
  const Endpoint rounded = add("Rint", {x});
  EXPECT_EQ(differentiate(add("Square", {rounded}), x), "gradient-missing");
  EXPECT_EQ(differentiate(add("Square", {rounded}), rounded), "");
  EXPECT_EQ(differentiate(add("Mul", {x, add("StopGradient", {rounded})}), x), "");
  EXPECT_EQ(differentiate(add("Mul", {x, add("Rint", {constant(tensor({3}))})}), x), "");
  EXPECT_EQ(differentiate(x, constant(tensor({3}))), "gradient-missing");
}

class Sites : public Workbench {
 protected:
  template <typename Site>
  std::string check(const Site& site) {
    engine().check(site, findings);
    return found();
  }
};

TEST_F(Sites, ViewsAbortOrPassAsTheRuntimeDoes) {
  using Kind = sites::View::Kind;
  const auto view = [&](const Tensor& held, Kind kind, DType dtype, const Shape& as = {}) {
    return check(sites::View{here(), "view", held, kind, {dtype}, as});
  };
  const Tensor one = tensor({1, 1}, DType::Int64);
  EXPECT_EQ(view(one, Kind::Flat, DType::Float32), "tensor-dtype");
  EXPECT_EQ(view(one, Kind::Scalar, DType::Int64), "");
  EXPECT_EQ(view(one, Kind::Scalar, DType::Float32), "tensor-dtype?");
  EXPECT_EQ(view(tensor({}), Kind::Scalar, DType::Float64), "tensor-dtype");
  EXPECT_EQ(view(tensor({-1, 2}), Kind::Scalar, DType::Float32), "tensor-rank");
  EXPECT_EQ(view(one, Kind::Ranked, DType::Int64, Shape::of_rank(1)), "tensor-rank");
  EXPECT_EQ(view(one, Kind::Ranked, DType::Int32, Shape::of_rank(1)), "tensor-dtype");
  EXPECT_EQ(view(one, Kind::Shaped, DType::Int64, shape({2})), "tensor-bounds");
  EXPECT_EQ(view(one, Kind::Pointer, DType::Float32), "tensor-dtype?");
  EXPECT_EQ(view(one, Kind::Pointer, DType::UInt8), "");
  EXPECT_EQ(view(tensor({2}, DType::Float16), Kind::Pointer, DType::UInt16), "");
}

TEST_F(Sites, IndicesAndLengthsMustFit) {
  using Use = sites::Buffer::Use;
  const Tensor table = tensor({2, 3});
  EXPECT_EQ(check(sites::ElementAccess{here(), table, {1, 2}}), "");
  EXPECT_EQ(check(sites::ElementAccess{here(), table, {0, 3}}), "tensor-bounds?");
  EXPECT_EQ(check(sites::ElementAccess{here(), table, {1, 3}}), "tensor-bounds");
  EXPECT_EQ(check(sites::ElementAccess{here(), table, {Integer(), 1}}), "");
  EXPECT_EQ(check(sites::RowSlice{here(), table, 2, 2}), "");
  EXPECT_EQ(check(sites::RowSlice{here(), table, 2}), "tensor-bounds");
  EXPECT_EQ(check(sites::AxisRead{here(), "dim_size", table, 2}), "tensor-rank");
  EXPECT_EQ(check(sites::Buffer{here(), "new", table, Use::Holds, 32}), "");
  EXPECT_EQ(check(sites::Buffer{here(), "new", table, Use::Holds, 6}), "tensor-bounds");
  EXPECT_EQ(check(sites::Buffer{here(), "memcpy", table, Use::CopyIn, 12}), "");
  EXPECT_EQ(check(sites::Buffer{here(), "memcpy", table, Use::CopyIn, 32}), "tensor-bounds");
  EXPECT_EQ(check(sites::ResultAccess{here(), "outputs", 1, 2}), "");
  EXPECT_EQ(check(sites::ResultAccess{here(), "outputs", 2, 2}), "fetch-index");
}

TEST_F(Sites, ConcatAbortsOnlyWhenItOverflows) {
  EXPECT_EQ(check(sites::RowConcat{here(), {tensor({1, 3}), tensor({4, 3})}}), "");
  EXPECT_EQ(check(sites::RowConcat{here(), {tensor({1, 3}), tensor({1, 2})}}), "tensor-concat?");
  EXPECT_EQ(check(sites::RowConcat{here(), {tensor({1, 2}), tensor({1, 3})}}), "tensor-concat");
}

TEST_F(Sites, TagsMustMatchExactly) {
  const Model model = {.meta_graphs = {{.tags = {"serve"}, .graph = graph}}};
  EXPECT_NE(engine().choose({here(), model, {text("serve")}}, findings), nullptr);
  EXPECT_EQ(engine().choose({here(), model, {text("serve"), text("gpu")}}, findings), nullptr);
  EXPECT_EQ(found(), "model-tag");
  EXPECT_TRUE(last[0].fixes.empty());
  engine().choose({here(), model, {text("serving")}}, findings);
  EXPECT_EQ(found(), "model-tag");
  EXPECT_EQ(last[0].fixes.at(0).after, "\"serve\"");
}

}  // namespace
}  // namespace graphlint::graph
