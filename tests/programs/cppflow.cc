// cppflow's model, tensors and ops.
#include <cppflow/cppflow.h>

#include <vector>

const char* const kChurn = "fixtures/cases/load/saved-signature-lookup/churn_model";
const char* const kFlowers = "fixtures/cases/load/frozen-image-classifier/data/flowers_frozen.pb";

void PreparesAPicture() {
  cppflow::model model(kFlowers, cppflow::model::FROZEN_GRAPH);
  auto picture = cppflow::decode_jpeg(cppflow::read_file(std::string("rose.jpg")), 3);
  picture = cppflow::expand_dims(cppflow::cast(picture, TF_UINT8, TF_FLOAT), 0);
  picture = cppflow::resize_bilinear(picture, {16, 16}) / 255.f;
  const auto results = model({{"image", picture}}, {"head/probabilities", "head/label"});
  cppflow::arg_max(results[0], 1).get_data<int64_t>();
  results[1].get_data<float>();  // error: tensor-dtype holds int64
}

void ScalesByADouble() {
  cppflow::fill({2, 6}, 1.f) / 255.0;  // error: op-dtype
}

void FeedsTooFewColumns() {
  cppflow::model model(kChurn);
  const cppflow::tensor accounts(std::vector<float>(10), {2, 5});
  model({{"score_account:0", accounts}}, {"StatefulPartitionedCall_1"});  // error: feed-shape
}

void ReliesOnTheDefaultNames() {
  cppflow::model model(kChurn);
  model(cppflow::fill({2, 6}, 1.f));  // error: feed-name 'serving_default_input_1'
}

void LoadsAFrozenGraphAsAFolder() {
  cppflow::model model(kFlowers);  // error: model-format
}

void GivesTooFewValues() {
  cppflow::tensor(std::vector<float>(10), {2, 6});  // error: tensor-bounds 10 elements
}
