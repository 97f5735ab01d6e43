#!/usr/bin/env bash
# Installs the last commit in each of the four ways that users do, outside the checkout, and summarizes a folder with
# each. CARGO_TARGET_DIR lets the four builds share their dependencies.
set -euo pipefail
repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/target}
cd "$work"

git clone --quiet "$repository" source
cp -r source/corpora/sample-cluster articles

# All four must give the same summary, and not an empty one.
check() {
    "${@:2}" > summary.txt
    [[ -e first.txt ]] || cp summary.txt first.txt
    test -s summary.txt
    cmp summary.txt first.txt
    echo "$1: a summary of $(wc -w < summary.txt) words"
}

check_pip() {
    python3 -m venv --clear venv
    venv/bin/pip install --quiet "$2"
    check "the command, by pip from $1" venv/bin/unstem summarize articles
    check "the package, by pip from $1" venv/bin/python -c \
        'import pathlib, unstem; print(unstem.summarize(pathlib.Path("articles")))'
}

(cd source && cargo package --quiet --locked --no-verify --package unstem --target-dir "$work/packed")
crate=$(echo packed/package/unstem-*.crate)
bytes=$(wc -c < "$crate")
echo "the crate has $bytes bytes"
test "$bytes" -lt 10000000
tar -xzf "$crate"
cargo install --quiet --locked --root from-crate --path "$(basename "$crate" .crate)"
check "cargo, from the crate" from-crate/bin/unstem summarize articles

cargo install --quiet --locked --root from-git --git "file://$work/source" unstem
check "cargo, from git" from-git/bin/unstem summarize articles

python3 -m venv builder
builder/bin/pip wheel --quiet --no-deps --wheel-dir wheels ./source
echo "$(basename wheels/*.whl) has $(wc -c < wheels/*.whl) bytes"
check_pip "the wheel" wheels/*.whl
check_pip git "git+file://$work/source"
