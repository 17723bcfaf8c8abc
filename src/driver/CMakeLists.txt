graphlint_layer(driver LINK $<TARGET_NAME_IF_EXISTS:graphlint_frontend> $<TARGET_NAME_IF_EXISTS:graphlint_api>
                            graphlint_ir graphlint_formats graphlint_graph
                            graphlint_rules graphlint_report Threads::Threads)
graphlint_embed(graphlint_driver rule_pages.inc ${PROJECT_SOURCE_DIR}/docs/rules *.md)
