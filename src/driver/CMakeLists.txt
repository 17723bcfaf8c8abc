graphlint_layer(driver LINK graphlint_api graphlint_formats graphlint_frontend graphlint_report
                            graphlint_rules Threads::Threads)
graphlint_embed(graphlint_driver rule_pages.inc ${PROJECT_SOURCE_DIR}/docs/rules *.md)
