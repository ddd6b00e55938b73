# The generator, built for other systems.
layoutc_script_test(portable.macos zig.sh Darwin aarch64-macos "Mach-O 64-bit arm64 executable")
layoutc_script_test(portable.freebsd zig.sh FreeBSD x86_64-freebsd "for FreeBSD")
layoutc_script_test(portable.musl zig.sh Linux ${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-musl
  /lib/ld-musl-${CMAKE_HOST_SYSTEM_PROCESSOR}.so.1)
