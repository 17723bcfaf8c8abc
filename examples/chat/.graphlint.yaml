# This file makes the folder a project of its own. Everything in it is optional.
rules:
  unused-nolint: error
