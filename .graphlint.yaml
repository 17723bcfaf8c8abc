# The cases and tests are many small programs, most of them wrong on purpose. Naming one still
# checks it, but none is context for another.
exclude: [/fixtures, /rules, /scripts, /src, /tests, /include]
