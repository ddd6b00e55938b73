# shellcheck shell=bash
# Builds and runs C programs on a chosen platform. Source it after test.sh:
#
#   use_platform big-endian
#   compile -o program program.c
#   run ./program

# use_platform gcc|clang|big-endian|ms-bitfields: skips the test when its tools are missing.
# `gcc` and `clang` run under ASan and UBSan.
use_platform() {
    PLATFORM_RUNNER=()
    case $1 in
    gcc | clang) PLATFORM_COMPILER=("$1" "${SANITIZE[@]}") ;;
    ms-bitfields) PLATFORM_COMPILER=(gcc -mms-bitfields) ;;
    big-endian)
        PLATFORM_COMPILER=(s390x-linux-gnu-gcc -static)
        PLATFORM_RUNNER=(qemu-s390x)
        ;;
    *) fail "unknown platform: $1" ;;
    esac
    need "${PLATFORM_COMPILER[0]}" "${PLATFORM_RUNNER[@]}"
    echo 'int main(void) { return 0; }' | compile -x c - -o "$SCRATCH/empty-program" ||
        skip "${PLATFORM_COMPILER[*]} cannot link a program"
}

# compile ARGUMENT...: as strict C11, with the current folder and tests/ on the include path.
compile() { "${PLATFORM_COMPILER[@]}" -std=c11 "${STRICT[@]}" -I. -I"$ROOT/tests" "$@"; }

# run PROGRAM ARGUMENT...
run() { "${PLATFORM_RUNNER[@]}" "$@"; }
