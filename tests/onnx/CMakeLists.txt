set(python ${CMAKE_CURRENT_SOURCE_DIR}/with-onnx)
set(accuracy ${python} scripts/onnx_accuracy.py)

graphlint_command_test(onnx_models ${python} tests/onnx/test_models.py)
graphlint_command_test(onnx_catalog ${python} scripts/onnx_catalog.py --check)
graphlint_command_test(onnx_backend ${accuracy} backend)
graphlint_command_test(onnx_mutants ${accuracy} mutants --count 300)
