graphlint_layer(formats LINK graphlint_graph protobuf::libprotobuf ${LEVELDB_LIBRARY})
protobuf_generate(TARGET graphlint_formats PROTOS tensorflow/messages.proto onnx/messages.proto)
target_include_directories(graphlint_formats SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
