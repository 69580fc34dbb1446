#!/bin/sh
# Builds, serves, tests and packs Gramfold. It needs Go and Node, and fetches the rest.
set -eu
caller=$PWD
cd "$(dirname "$0")"

linter_version=v2.12.2
worker_limit=$((64 << 20))
platforms="linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64"

usage() {
  cat <<'USAGE'
usage: ./build.sh                the site in build/site, the programs in build/bin
       ./build.sh serve [FLAGS]  build, then run "gramfold serve FLAGS"
       ./build.sh install        both programs in $PREFIX/bin; PREFIX is ~/.local by default
       ./build.sh dist [OS/ARCH] archives of the site and of the programs in dist
       ./build.sh edge           the Cloudflare Worker in build/edge; sends nothing
       ./build.sh deploy [FLAGS] build the Worker, then run "wrangler deploy FLAGS"
       ./build.sh test           lint, types, Go tests and browser tests
       ./build.sh bench [WHAT]   the benchmarks behind the manual's figures; see bench --help

CHROMIUM names the browser for the tests and benchmarks, if it is not on the PATH.
FIREFOX does the same for Firefox. Its tests also need geckodriver on the PATH, and WebKit's
need WebKitWebDriver and Xvfb. Without them they skip, or fail if CI is set.
RAPID_SEED is the seed of the property tests: 1 by default, or 0 for a random one.
USAGE
}

step() { printf '==> %s\n' "$*" >&2; }
fail() {
  printf 'build.sh: %s\n' "$*" >&2
  exit 2
}

set_up() {
  command -v go >/dev/null || fail "Go is needed: https://go.dev/dl"
  command -v npm >/dev/null || fail "Node 20.14 or later is needed: https://nodejs.org"
  install_packages . "the front end's packages"
}

install_packages() (
  cd "$1"
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    step "Installing $2"
    npm ci --no-audit --no-fund
    cp package-lock.json node_modules/.installed-lock
  fi
)

build_wasm() {
  GOOS=js GOARCH=wasm go build -trimpath -buildvcs=false -ldflags='-s -w' -o "build/$1.wasm" "./wasm/$1"
  go run ./wasm/shrink "build/$1.wasm" "$2/$1.wasm" "build/$1.outline.json"
}

build_site() {
  step "Building the site"
  mkdir -p build/wasm
  build_wasm engine build/wasm
  # The page runs the very Graphviz that gramfold-draw does.
  go mod download github.com/goccy/go-graphviz
  graphviz=$(go list -m -f '{{.Dir}}' github.com/goccy/go-graphviz)
  install -m 644 "$graphviz/internal/wasm/graphviz.wasm" "$(go env GOROOT)/lib/wasm/wasm_exec.js" build/wasm/
  npm run --silent build
}

# Go embeds only what lies below the package. Brotli's best quality takes a minute,
# so it is kept for what is shipped.
embed_site() {
  trap 'rm -rf web/server/site' EXIT
  rm -rf web/server/site
  cp -R build/site web/server/site
  npm run --silent compress -- web/server/site "${1:-9}"
}

build_programs() {
  CGO_ENABLED=0 go build -trimpath -tags site -ldflags='-s -w' -o "$1/" ./cmd/...
}

wrangler() (
  cd wasm/edge
  WRANGLER_SEND_METRICS=false WRANGLER_HIDE_BANNER=true exec node_modules/.bin/wrangler "$@"
)

# Wrangler takes 200 MB, so only those who need the Worker install it.
build_edge() {
  install_packages wasm/edge wrangler
  step "Building the Cloudflare Worker"
  rm -rf build/edge
  go run ./wasm/edge/site build/site build/edge/site
  build_wasm edge build/edge
  wrangler deploy --dry-run --outdir ../../build/edge/upload >/dev/null
  size=$(($(cat build/edge/upload/*.js build/edge/upload/*.wasm | wc -c)))
  step "The Worker is $size bytes, of Cloudflare's $worker_limit"
  [ "$size" -le "$worker_limit" ] || fail "the Worker is too large for Cloudflare"
}

build() {
  set_up
  build_site
  step "Building the programs"
  embed_site "$@"
  build_programs build/bin
}

install_programs() {
  prefix=${PREFIX:-$HOME/.local}
  case $prefix in /*) ;; *) prefix=$caller/$prefix ;; esac
  build 11
  mkdir -p "$prefix/bin"
  install -m 755 build/bin/gramfold build/bin/gramfold-draw "$prefix/bin/"
  step "Installed gramfold and gramfold-draw in $prefix/bin"
}

# Most licences ask that their text travel with a copy.
licences() {
  {
    go env GOROOT
    go list -deps -f '{{with .Module}}{{if not .Main}}{{.Dir}}{{end}}{{end}}' ./cmd/...
    npm ls --omit=dev --all --parseable | tail -n +2
  } | sort -u | while read -r folder; do
    find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' \) \
      -exec printf '\n===== %s =====\n\n' "${folder##*/}" \; -exec cat {} \;
  done
}

# pack NAME ENDING archives build/dist/box/NAME, with the licences.
pack() {
  cp LICENSE NOTICES.md build/dist/LICENSES.txt "build/dist/box/$1/"
  case $2 in
  zip) go run -tags=tools ./cmd/tools/pack build/dist/box >"dist/$1.zip" ;;
  *) tar -C build/dist/box -czf "dist/$1.$2" "$1" ;;
  esac
  rm -r "build/dist/box/$1"
  step "Wrote dist/$1.$2"
}

dist() {
  build 11
  rm -rf dist build/dist
  mkdir -p dist build/dist/box
  licences >build/dist/LICENSES.txt
  cp -R build/site build/dist/box/gramfold-site
  pack gramfold-site tar.gz
  for platform in ${*:-$platforms}; do
    name=gramfold-${platform%/*}-${platform#*/}
    (
      export GOOS="${platform%/*}" GOARCH="${platform#*/}"
      build_programs "build/dist/box/$name"
    )
    cp -R README.md docs "build/dist/box/$name/"
    case $platform in
    windows/*) pack "$name" zip ;;
    *) pack "$name" tar.gz ;;
    esac
  done
}

lint() {
  tools=${XDG_CACHE_HOME:-$HOME/.cache}/gramfold/golangci-lint-$linter_version
  if [ ! -x "$tools/golangci-lint" ]; then
    step "Installing golangci-lint $linter_version in $tools"
    GOBIN=$tools go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$linter_version"
  fi
  step "Linting and checking types"
  # Its cache names files by their full paths, so two checkouts cannot share one.
  export GOLANGCI_LINT_CACHE="$PWD/build/lint"
  "$tools/golangci-lint" run ./...
  GOOS=js GOARCH=wasm "$tools/golangci-lint" run ./wasm/...
  npm run --silent lint
}

# With CHROMIUM unset, Playwright uses the browser that it installed itself.
find_browser() {
  [ -z "${CHROMIUM:-}" ] || return 0
  for name in chromium chromium-browser google-chrome; do
    if CHROMIUM=$(command -v "$name"); then
      export CHROMIUM
      return 0
    fi
  done
  unset CHROMIUM
  step "Installing Chromium"
  npx playwright install chromium ||
    fail "the browser tests need Chromium: install it (on Debian, apt install chromium), or set CHROMIUM to its path"
}

run_tests() {
  build
  build_edge
  lint
  step "Running the Go tests"
  RAPID_SEED=${RAPID_SEED:-1} go test ./...
  npm run --silent unit
  find_browser
  step "Running the browser tests"
  npm run --silent e2e
}

case ${1:-build} in
build) build ;;
serve)
  shift
  build
  rm -rf web/server/site
  exec build/bin/gramfold serve "$@"
  ;;
install) install_programs ;;
dist)
  shift
  dist "$@"
  ;;
edge)
  build
  build_edge
  ;;
deploy)
  shift
  build
  build_edge
  wrangler deploy "$@"
  ;;
test) run_tests ;;
bench)
  shift
  case "${1:-}:${GRAMFOLD:+given}" in
  meant:given | forms:given | traces:given | anomalies:given | perplexity:given | parsers:given | errors:given) set_up ;;
  *) build ;;
  esac
  [ "${1:-}" != links ] || build_edge
  CALLER=$caller npm run --silent bench -- "$@"
  ;;
help | -h | --help) usage ;;
*)
  usage >&2
  exit 2
  ;;
esac
