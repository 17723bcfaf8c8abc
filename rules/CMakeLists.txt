graphlint_layer(rules LINK graphlint_core
                PRECOMPILE <graphlint/inference.h> <graphlint/rule.h> <graphlint/sites.h>)
target_include_directories(graphlint_rules PUBLIC ${PROJECT_SOURCE_DIR})
# A rule's id has a hyphen, so its file's name has an underscore.
graphlint_list(graphlint_rules rule_list.inc *_*.cc)
graphlint_list(graphlint_rules family_list.inc ops/*.cc ops/onnx/*.cc)
