// Writes each function with what it calls, by the TypeScript checker. No package is installed, so what comes from one
// has no type, and the names that this leaves open are listed.
const path = require("path");
const { ts, request, root, resolve, split } = require("../typescript_project.cjs");

const compiledName = (file) => path.join(root, file.replace(/\.(vue|svelte)$/, "$&.ts"));
const paths = new Map(Object.keys(request.texts).map((file) => [compiledName(file), file]));

function createProgram() {
  const options = {
    allowJs: true, esModuleInterop: true, strictNullChecks: true, noImplicitThis: true, types: [],
    jsx: ts.JsxEmit.Preserve, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve,
  };
  const host = ts.createCompilerHost(options, true);
  const isLibrary = (file) => file.startsWith(host.getDefaultLibLocation());
  host.readFile = (file) => {
    if (paths.has(file)) return split(paths.get(file), request.texts[paths.get(file)])[0];
    return isLibrary(file) ? ts.sys.readFile(file) : undefined;
  };
  host.resolveModuleNameLiterals = (specifiers, importer) =>
    specifiers.map((specifier) => {
      const file = resolve(specifier.text, importer).flat().map(compiledName).find((each) => paths.has(each));
      return { resolvedModule: file && { resolvedFileName: file, extension: path.extname(file) } };
    });
  return ts.createProgram([...paths.keys()], options, host);
}

const program = createProgram();
const checker = program.getTypeChecker();
const functions = [];
const nodes = []; // the node of each function
const placeOf = new Map(); // a function's node, or the declaration that names it -> its place in `functions`

// Sees through parentheses, casts, and React's wrappers of a component.
function unwrapped(node) {
  if (ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node)) {
    return unwrapped(node.expression);
  }
  const wraps = ts.isCallExpression(node) && /^(React\.)?(memo|forwardRef)$/.test(node.expression.getText());
  return wraps && node.arguments.length ? unwrapped(node.arguments[0]) : node;
}

// The name that a node gives to a function, and that function.
function named(node) {
  if (ts.isConstructorDeclaration(node)) return ["constructor", node];
  if (ts.isFunctionLike(node)) return [node.name?.text, node];
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
    return [node.left.getText() === "module.exports" ? undefined : node.left.name?.text, unwrapped(node.right)];
  }
  const holds = ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node);
  return holds && node.initializer ? [node.name.text, unwrapped(node.initializer)] : [];
}

function addFunctions(node, source, owner) {
  const [name, value] = named(node);
  if (!name || !ts.isFunctionLike(value) || !value.body) {
    const inner = ts.isClassLike(node) || ts.isVariableDeclaration(node) ? node.name?.text : undefined;
    return ts.forEachChild(node, (child) => void addFunctions(child, source, inner ?? owner));
  }
  const line = (offset) => source.getLineAndCharacterOfPosition(offset).line + 1;
  for (const each of [node, node.left ?? node, value]) placeOf.set(each, functions.length);
  nodes.push(value);
  functions.push({
    path: paths.get(source.fileName), owner, name, start: line((node.name ?? node).getStart()), end: line(node.end),
    calls: [], dispatches: [], passes: [], unknown: [],
  });
}

const placesOf = (declarations) => declarations.map((each) => placeOf.get(each)).filter((place) => place !== undefined);

function declarationsOf(name) {
  const isShorthand = ts.isShorthandPropertyAssignment(name.parent);
  const symbol = isShorthand ? checker.getShorthandAssignmentValueSymbol(name.parent) : checker.getSymbolAtLocation(name);
  return (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
}

function isCalled(expression) {
  const { parent } = expression;
  if (ts.isNonNullExpression(parent) || ts.isParenthesizedExpression(parent)) return isCalled(parent);
  if (ts.isPropertyAccessExpression(parent) && /^(call|apply)$/.test(parent.name.text)) return isCalled(parent);
  return ts.isCallLikeExpression(parent) && (parent.expression ?? parent.tag ?? parent.tagName) === expression;
}

const isConstant = (node) => ts.isVariableDeclaration(node) && !node.type && ts.isObjectLiteralExpression(unwrapped(node.initializer ?? node));

// The methods of that name in every class or object that can stand for the receiver.
function implementations(access) {
  const receiver = checker.getNonNullableType(checker.getTypeAtLocation(access.expression));
  const isExact = receiver.symbol?.flags & ts.SymbolFlags.ObjectLiteral && declarationsOf(access.expression).some(isConstant);
  if (isExact) return [];
  return (placesByName.get(access.name.text) ?? []).filter((place) => {
    const holder = ts.findAncestor(nodes[place], (each) => ts.isClassLike(each) || ts.isObjectLiteralExpression(each));
    return holder && checker.isTypeAssignableTo(checker.getTypeAtLocation(holder), receiver);
  });
}

function readName(name, found) {
  const isMember = ts.isPropertyAccessExpression(name.parent) && name.parent.name === name;
  const expression = isMember ? name.parent : name;
  const declarations = declarationsOf(name);
  const direct = placesOf(declarations);
  if (!declarations.length) return found.unknown.push(name.text);
  if (!isCalled(expression)) return found.passes.push(...direct);
  if (isMember && expression.expression.kind !== ts.SyntaxKind.SuperKeyword) {
    found.dispatches.push(...implementations(expression));
  }
  // A variable that holds a function has that function's signature.
  const type = checker.getNonNullableType(checker.getTypeAtLocation(expression));
  const held = placesOf(type.getCallSignatures().map((signature) => signature.declaration));
  const targets = new Set(direct.length ? direct : held);
  const isReplaceable = declarations.some((each) => ts.isParameter(each) || ts.isPropertySignature(each));
  (targets.size === 1 && !isReplaceable ? found.calls : found.dispatches).push(...targets);
  found.dispatches.push(...placesOf(type.getConstructSignatures().map((signature) => signature.declaration)));
  if (!targets.size && type.flags & ts.TypeFlags.Any) found.unknown.push(name.text);
}

function readBody(node, found) {
  if (ts.isTypeNode(node) || ts.isJsxClosingElement(node)) return;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.SuperKeyword) {
    found.dispatches.push(...placesOf([checker.getResolvedSignature(node)?.declaration]));
  }
  if (ts.isMemberName(node)) {
    const { parent } = node;
    const isUse = parent.name !== node || ts.isPropertyAccessExpression(parent) || ts.isShorthandPropertyAssignment(parent);
    if (isUse) readName(node, found);
  }
  ts.forEachChild(node, (child) => void readBody(child, found));
}

for (const file of paths.keys()) {
  const source = program.getSourceFile(file);
  if (source && !source.parseDiagnostics.length) addFunctions(source, source, "");
}
const placesByName = new Map();
functions.forEach(({ name }, place) => placesByName.set(name, [...(placesByName.get(name) ?? []), place]));
functions.forEach((found, place) => readBody(nodes[place], found));
process.stdout.write(JSON.stringify(functions));
