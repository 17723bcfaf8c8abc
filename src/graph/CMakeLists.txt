graphlint_layer(graph LINK graphlint_core)
graphlint_embed(graphlint_graph catalogs.inc ${CMAKE_CURRENT_SOURCE_DIR} *.catalog)
