// The names that SavedModels use.
#pragma once

namespace tensorflow {

constexpr char kSavedModelTagServe[] = "serve";
constexpr char kSavedModelTagTrain[] = "train";
constexpr char kSavedModelTagGpu[] = "gpu";
constexpr char kSavedModelTagTpu[] = "tpu";

constexpr char kSavedModelFilenamePb[] = "saved_model.pb";
constexpr char kSavedModelFilenamePbTxt[] = "saved_model.pbtxt";
constexpr char kSavedModelAssetsDirectory[] = "assets";
constexpr char kSavedModelAssetsExtraDirectory[] = "assets.extra";
constexpr char kSavedModelVariablesDirectory[] = "variables";
constexpr char kSavedModelVariablesFilename[] = "variables";
constexpr char kSavedModelInitOpSignatureKey[] = "__saved_model_init_op";
constexpr char kSavedModelMainOpKey[] = "saved_model_main_op";
constexpr char kSavedModelLegacyInitOpKey[] = "legacy_init_op";

constexpr char kDefaultServingSignatureDefKey[] = "serving_default";
constexpr char kClassifyMethodName[] = "tensorflow/serving/classify";
constexpr char kClassifyInputs[] = "inputs";
constexpr char kClassifyOutputClasses[] = "classes";
constexpr char kClassifyOutputScores[] = "scores";
constexpr char kPredictMethodName[] = "tensorflow/serving/predict";
constexpr char kPredictInputs[] = "inputs";
constexpr char kPredictOutputs[] = "outputs";
constexpr char kRegressMethodName[] = "tensorflow/serving/regress";
constexpr char kRegressInputs[] = "inputs";
constexpr char kRegressOutputs[] = "outputs";

}  // namespace tensorflow
