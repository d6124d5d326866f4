# shellcheck shell=bash
# Installs what a build for the browser needs, and builds the command. Scripts read this file from the repository's root.
source scripts/system.sh
install_missing "${TO_BUILD[@]}" "${FOR_FEATURES[@]}"

[[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] || rustup target add wasm32-unknown-unknown

export PATH=$PWD/target/browser-tools/bin:$PATH
declare BINDGEN
BINDGEN=$(grep -A 1 -x 'name = "wasm-bindgen"' Cargo.lock | tail -n 1 | cut -d '"' -f 2)
if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $BINDGEN" ]]; then
  # Unoptimised, it builds in a third of the time and is quick enough.
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --root target/browser-tools \
    wasm-bindgen-cli --version "$BINDGEN" --bin wasm-bindgen
fi

# These flags share the build of scripts/test.
cargo build --all-features --bins --examples

# Installs what the tests in tests/browser need, but for Node.js 20 or later.
install_chromium() {
  install_missing "${TO_DRAW[@]}" 'chromium chromium chromium chromium' 'npm nodejs,npm npm npm' 'python3 python3 python3 python'
  [[ -d target/browser-tools/node_modules/playwright-core ]] ||
    npm install --silent --no-save --prefix target/browser-tools playwright-core@1.64.1 pngjs@7
}
