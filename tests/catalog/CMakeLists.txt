graphlint_test(catalog LINK graphlint_graph)

add_test(NAME catalog_is_fresh
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/generate-catalog --check)
set_tests_properties(catalog_is_fresh PROPERTIES SKIP_REGULAR_EXPRESSION "set TF_PREFIX")
