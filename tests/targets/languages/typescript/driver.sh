# shellcheck shell=bash
# The conformance driver of target `typescript`.

need_tools() {
    need node
    need tsc
}

build_driver() {
    "$LAYOUTC" generate layout.yaml -o . --target typescript --templates "$DRIVER"
    cp "$DRIVER/driver.ts" .
    tsc --strict --target ES2020 --lib ES2020 --module commonjs --skipLibCheck --noEmitOnError \
        --noUnusedLocals --noUnusedParameters \
        --noImplicitReturns --noImplicitOverride --noFallthroughCasesInSwitch \
        --exactOptionalPropertyTypes layout.ts driver.ts
}

run_driver() {
    node driver.js
}
