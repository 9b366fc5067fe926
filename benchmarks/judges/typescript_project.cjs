// The repository as the compiler sees it. Standard input is {root, tracked, texts}; the argument is the compiler's folder.
const fs = require("fs");
const path = require("path");
const ts = require(process.argv[2]);

const request = JSON.parse(fs.readFileSync(0, "utf8"));
const root = request.root;
const tracked = new Set(request.tracked.map((file) => path.join(root, file)));

// Nothing is installed, so the repository's own packages stand in node_modules.
const workspaces = new Map();
for (const file of tracked) {
  if (path.basename(file) === "package.json") {
    workspaces.set(ts.readConfigFile(file, ts.sys.readFile).config?.name, path.dirname(file));
  }
}
function real(file) {
  const [, name, rest] = /\/node_modules\/((?:@[^/]+\/)?[^/]+)(.*)$/.exec(file) ?? [];
  const linked = workspaces.has(name) ? workspaces.get(name) + rest : file;
  // The compiler looks for "a.vue" and "a.css" as "a.vue.ts" and "a.css.ts".
  return !tracked.has(linked) && /\.\w+\.ts$/.test(linked) && !/\.[cm]?[jt]sx?\.ts$/.test(linked)
    ? linked.slice(0, -3)
    : linked;
}
const host = {
  useCaseSensitiveFileNames: true,
  fileExists: (file) => tracked.has(real(file)),
  readFile: (file) => (tracked.has(real(file)) ? ts.sys.readFile(real(file)) : undefined),
  readDirectory: () => [],
  realpath: real,
  getCurrentDirectory: () => root,
  onUnRecoverableConfigFileDiagnostic() {},
};

const optionsByFolder = new Map();
function optionsFor(folder) {
  if (!optionsByFolder.has(folder)) {
    const config = ["tsconfig.json", "jsconfig.json"].map((name) => path.join(folder, name)).find(host.fileExists);
    const read = (file) => ts.getParsedCommandLineOfConfigFile(file, {}, host);
    const own = config && read(config);
    const referenced = (own?.projectReferences ?? []).map((each) => read(ts.resolveProjectReferencePath(each)));
    const chosen = [own, ...referenced].find((each) => each?.options.paths) ?? own;
    const options = chosen?.options ?? (folder === root ? {} : optionsFor(path.dirname(folder)));
    const lenient = { moduleResolution: ts.ModuleResolutionKind.Bundler, module: ts.ModuleKind.ESNext, allowJs: true };
    optionsByFolder.set(folder, { ...options, ...lenient });
  }
  return optionsByFolder.get(folder);
}

function resolve(specifier, importer) {
  const bare = specifier.replace(/\?.*/, "");
  const found = ts.resolveModuleName(bare, importer, optionsFor(path.dirname(importer)), host).resolvedModule;
  const literal = bare.startsWith(".") && path.join(path.dirname(importer), bare);
  // Where both exist, the compiler takes a.ts for "./a.js" and Node takes a.js.
  const files = new Set([found && real(found.resolvedFileName), tracked.has(literal) && literal].filter(Boolean));
  const relative = [...files].map((file) => path.relative(root, file));
  return relative.length === 1 ? [relative, []] : [[], relative];
}

// Splits a component into its script blocks, with every line in place, and the rest.
function split(file, text) {
  if (!/\.(vue|svelte)$/.test(file)) return [text, ""];
  const parts = text.split(/(?<=<script\b(?:"[^"]*"|[^>"])*>)([^]*?)(?=<\/script>)/);
  const script = parts.map((part, at) => (at % 2 ? part : part.replace(/[^\n]/g, ""))).join("");
  return [script, parts.filter((_, at) => at % 2 === 0).join(" ")];
}

module.exports = { ts, request, root, resolve, split };
