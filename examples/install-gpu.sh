#!/usr/bin/env bash
# Installs tfjs-node-gpu into a folder, built against TensorFlow 2.19 and CUDA 12 from PyPI. Linux x64 only.
# Needs g++, Node's headers and Python 3.9 to 3.12 with venv. Usage: install-gpu.sh FOLDER [PIP_REQUIREMENT]
set -euo pipefail
mkdir -p "$1"
folder="$(cd "$1" && pwd)"
package="$folder/node_modules/@tensorflow/tfjs-node-gpu"

# The package's own install script would fetch TensorFlow 2.9.1.
npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund @tensorflow/tfjs-node-gpu@4.22.0
python3 -m venv "$folder/python"
"$folder/python/bin/pip" install --quiet "${2:-tensorflow[and-cuda]==2.19.1}"
library="$(echo "$folder"/python/lib/python*/site-packages/tensorflow)"

mkdir -p "$package/lib/napi-v8"
g++ -O2 -shared -fPIC -std=c++17 -DNODE_GYP_MODULE_NAME=tfjs_binding \
  -I "$(dirname "$(node -p process.execPath)")/../include/node" -I "$library/include" -I "$package" \
  "$package"/binding/tfjs_{backend,binding}.cc \
  -L "$library" -l:libtensorflow_cc.so.2 -l:libtensorflow_framework.so.2 -Wl,-rpath,"$library" \
  -o "$package/lib/napi-v8/tfjs_binding.node"

echo "Done. Set this wherever nlmspell runs, and see what \"nlmspell model list\" says:"
echo "export NODE_PATH=\"$folder/node_modules\""
