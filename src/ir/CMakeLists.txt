graphlint_layer(ir LINK graphlint_core protobuf::libprotobuf)
protobuf_generate(TARGET graphlint_ir PROTOS unit.proto)
target_include_directories(graphlint_ir SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
