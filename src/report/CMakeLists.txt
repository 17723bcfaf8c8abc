graphlint_layer(report LINK graphlint_core)
graphlint_embed(graphlint_report viewer.inc ${CMAKE_CURRENT_SOURCE_DIR} viewer.html)
