graphlint_layer(api LINK graphlint_interp graphlint_graph graphlint_formats)
graphlint_list(graphlint_api models.inc */*_models.cc)
