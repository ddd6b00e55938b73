# shellcheck shell=bash
# The driver of target `python`. PYTHON names the interpreter, so that an old one can be tried.
PYTHON=${PYTHON:-python3}

need_tools() {
    need "$PYTHON" mypy flake8
}

# check_strictly FILE...: the schema chooses names and the length of lines, so those are not judged.
check_strictly() {
    mypy --strict --python-version 3.9 --no-error-summary --cache-dir "$SCRATCH/mypy" "$@"
    flake8 --isolated --jobs 1 --extend-ignore E501,E741,E742,E743 "$@"
}

build_driver() {
    "$LAYOUTC" generate layout.yaml -o . --target python
    "$LAYOUTC" show layout.yaml --format json >layout.json
    check_strictly layout.py
}

run_driver() {
    PYTHONPATH=. "$PYTHON" -B -W error "$DRIVER/driver.py"
}
