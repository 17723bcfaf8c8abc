graphlint_test(formats LINK graphlint_formats)
