#!/bin/sh
# Installs what is missing, builds what is stale, and does the job.
set -eu
cd "$(dirname "$0")"

usage="usage: ./x demo | test [PATH...] | build | web | site | lint | sanitize [all] | fuzz [SECONDS] | wheel | bench [NAME...]"
build_packages="g++ cmake ninja-build python3-venv libsystemc-dev libboost-program-options-dev
  libboost-context-dev libyaml-cpp-dev nlohmann-json3-dev libfmt-dev libssl-dev libgtest-dev
  libgmock-dev librapidcheck-dev libmimalloc-dev"
test_packages="git libmpich-dev make mpich openssl patchelf verilator yosys"
cores=$(getconf _NPROCESSORS_ONLN)

need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages:" "$@" >&2
    return
  fi
  missing=
  for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing with apt-get:$missing" >&2
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    $missing >/dev/null
}

# Takes what pip is to install: ".", or ".[dev]".
need_python() {
  cmp -s pyproject.toml ".venv/installed$1" && return
  echo "Installing Python packages into .venv" >&2
  [ -x .venv/bin/python ] || python3 -m venv .venv
  .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$1"
  cp pyproject.toml ".venv/installed$1"
}

need_node() {
  command -v npm >/dev/null || need_packages nodejs npm
  cmp -s package-lock.json node_modules/installed && return
  echo "Installing the pages' libraries and checkers into node_modules" >&2
  npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null
  cp package-lock.json node_modules/installed
}

need_browsers() {
  command -v "${CHROMIUM:-chromium}" >/dev/null || need_packages chromium
  command -v "${FIREFOX:-firefox-esr}" >/dev/null || need_packages firefox-esr
}

# Puts emcc on the PATH, unless it is there.
need_emscripten() {
  ! command -v emcc >/dev/null || return 0
  if [ ! -e build/emscripten/installed ]; then
    if ! command -v micromamba >/dev/null; then
      echo "The web page needs Emscripten. Put its emcc (4.0.9 is tested) on your PATH, or install" \
        "micromamba (https://mamba.readthedocs.io), with which ./x fetches it from conda-forge." >&2
      exit 1
    fi
    echo "Installing Emscripten, of 2 GB, into build/emscripten" >&2
    micromamba create --yes --quiet --prefix "$PWD/build/emscripten" \
      --override-channels --channel conda-forge emscripten=4.0.9 >&2
    touch build/emscripten/installed
  fi
  # Last, since it brings a Python, a Node.js and a linker of its own.
  PATH=$PATH:$PWD/build/emscripten/bin
}

# Takes a preset, and then the targets.
build() {
  preset=$1
  shift
  need_packages $build_packages
  cmake --preset "$preset" --log-level=WARNING >/dev/null
  cmake --build --preset "$preset" --parallel "$cores" --target "$@" >&2
}

# Builds and runs the tests of one folder or file under tests/, and no more.
test_only() {
  name=$(basename "$1")
  if ls "$1"/*_test.cpp >/dev/null 2>&1; then
    build release "${name}_test"
    ctest --preset release --parallel "$cores" --label-regex "^$name\$" --progress
    return
  fi
  case $1 in
    *_test.cpp) test_only "$(dirname "$1")"; return ;;
    *tests/web* | *test_site.py*) need_browsers; ./x web ;;
  esac
  build release mpesim
  need_packages $test_packages
  need_python '.[dev]'
  .venv/bin/python -m pytest --quiet --numprocesses "$cores" --dist loadgroup "$1"
}

case "${1:-}" in
  build)
    build release mpesim
    need_python .
    ;;
  web)
    need_packages $build_packages xz-utils
    need_emscripten
    need_node
    [ -d build/web/sources ] || sim/web/fetch_sources build/web/sources
    emcmake cmake --preset web --log-level=WARNING >/dev/null
    cmake --build --preset web --parallel "$cores" --target mpesim_page >&2
    ;;
  site)
    ./x web
    need_python '.[dev]'
    .venv/bin/python -m mkdocs build --config-file docs/site/mkdocs.yml
    ;;
  demo)
    ./x build
    build/bin/mpesim run configs/ap_vs_apoc.yaml --out results/ap_vs_apoc
    ;;
  test)
    shift
    for path; do test_only "$path"; done
    [ $# = 0 ] || exit 0
    build release all
    need_browsers
    ./x web
    need_packages $test_packages
    need_python '.[dev]'
    ctest --preset release --parallel "$cores"
    .venv/bin/python -m pytest --quiet --numprocesses "$cores" --dist loadgroup
    ;;
  sanitize)
    build sanitize cpp_tests
    ctest --preset sanitize --parallel "$cores"
    [ "${2:-}" = all ] || exit 0
    build sanitize mpesim
    need_python '.[dev]'
    MPESIM=build/sanitize/bin/mpesim \
      .venv/bin/python -m pytest --quiet --numprocesses "$cores" -m 'not heavy' tests/cli
    ;;
  lint)
    need_packages $build_packages clang-format clang-tidy
    need_python '.[dev]'
    .venv/bin/ruff format --check
    .venv/bin/ruff check
    .venv/bin/mypy
    need_node
    npm run --silent lint
    find models sim tests docs \( -name '*.h' -o -name '*.c' -o -name '*.cpp' \) \
      -exec clang-format --dry-run --Werror {} +
    cmake --preset release >/dev/null
    run-clang-tidy -p build -quiet -j "$cores" >build/tidy.log 2>&1 ||
      { grep -A3 'error:' build/tidy.log || cat build/tidy.log; exit 1; }
    ;;
  wheel)
    need_packages $build_packages patchelf
    [ -n "${MPESIM_PAGE:-}" ] || ./x web
    need_python '.[dev]'
    plain=$(mktemp -d)
    trap 'rm -r "$plain"' EXIT
    .venv/bin/python -m pip wheel --disable-pip-version-check --no-deps --no-build-isolation \
      --wheel-dir "$plain" .
    .venv/bin/python -m auditwheel repair --wheel-dir dist "$plain"/*.whl
    ;;
  fuzz)
    need_packages clang libclang-rt-dev
    build fuzz fuzz_readers
    echo config options goal trace | tr ' ' '\n' | xargs -P "$cores" -I{} tests/fuzz/run {} "${2:-600}"
    ;;
  bench)
    shift
    ./x build
    build release bare_nodes
    need_packages libsimgrid-dev make openssl time verilator
    case " ${*:-web} " in *" web "*)
      command -v "${CHROMIUM:-chromium}" >/dev/null || need_packages chromium
      ./x web
      need_python '.[dev]'
      ;;
    esac
    .venv/bin/python tests/bench/run.py "$@"
    ;;
  *)
    echo "$usage" >&2
    exit 2
    ;;
esac
