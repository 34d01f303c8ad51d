// Preloaded into every process: reading NAME.csv takes until NAME.csv.go exists, and leaves NAME.csv.reading meanwhile.
const fs = require("node:fs");

const { readFileSync } = fs;
fs.readFileSync = (file, ...options) => {
  const path = String(file);
  if (path.endsWith(".csv")) {
    fs.writeFileSync(`${path}.reading`, "");
    while (fs.existsSync(path) && !fs.existsSync(`${path}.go`))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
  return readFileSync(file, ...options);
};
require("node:module").syncBuiltinESMExports();
