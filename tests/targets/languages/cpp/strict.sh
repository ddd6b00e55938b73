# shellcheck shell=bash
# shellcheck disable=SC2034 # for the scripts that source this
STRICT_CPP=(-std=c++17 -Wall -Wextra -Wconversion -Wsign-conversion -Wold-style-cast -pedantic -Werror)
