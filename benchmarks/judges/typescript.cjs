// Writes each file's definitions, imports and words.
const path = require("path");
const { ts, request, root, resolve, split } = require("./typescript_project.cjs");

const K = ts.SyntaxKind;
const SYMBOLS = new Set([
  K.FunctionDeclaration, K.ClassDeclaration, K.MethodDeclaration, K.InterfaceDeclaration, K.EnumDeclaration,
  K.TypeAliasDeclaration, K.GetAccessor, K.SetAccessor,
]);
const VALUES = new Set([
  K.VariableDeclaration, K.BindingElement, K.PropertyDeclaration, K.PropertyAssignment, K.MethodSignature,
  K.PropertySignature, K.FunctionExpression, K.ClassExpression, K.ModuleDeclaration, K.EnumMember,
]);

function read(file, text) {
  const [script, markup] = split(file, text);
  const source = ts.createSourceFile(markup ? `${file}.ts` : file, script, ts.ScriptTarget.Latest, true);
  if (source.parseDiagnostics.length) return undefined;
  const breaks = [...script.matchAll(/\n/g)].map((match) => match.index);
  const line = (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (breaks[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
  const facts = { definitions: [], imports: [], imported: [], exported: [] };
  const code = [markup];
  const define = (name, nameNode, node, isSymbol) => {
    const whole = ts.isVariableDeclaration(node) ? node.parent.parent : node;
    const lead = ts.getLeadingCommentRanges(script, whole.pos)?.[0].pos ?? whole.getStart();
    facts.definitions.push([name.replace(/^#/, ""), line(lead), line(nameNode.getStart()), line(node.end), isSymbol]);
  };
  const load = (node, specifier, isPlain, passesOn) => {
    if (specifier && ts.isStringLiteralLike(specifier)) {
      const files = resolve(specifier.text, path.join(root, file));
      facts.imports.push([line(node.getStart()), specifier.text, ...files, isPlain, passesOn]);
    }
  };
  const visit = (node) => {
    if (typeof node.text === "string" && node !== source) code.push(node.text);
    else if (node.kind <= K.LastToken) code.push(ts.tokenToString(node.kind) ?? "");
    if ((SYMBOLS.has(node.kind) || VALUES.has(node.kind)) && node.name?.text) {
      let declaration = node;
      while (ts.isBindingElement(declaration)) declaration = declaration.parent.parent;
      const value = declaration.initializer;
      if (value && /^(await\s+)?(require|import)\(/.test(value.getText())) facts.imported.push(node.name.text);
      else if (!ts.isParameter(declaration)) {
        const isFunction = ts.isVariableDeclaration(node) && !!value && ts.isFunctionLike(value);
        define(node.name.text, node.name, declaration, SYMBOLS.has(node.kind) || isFunction);
      }
    } else if (ts.isConstructorDeclaration(node)) {
      define("constructor", node, node, true);
    } else if (ts.isBinaryExpression(node) && node.operatorToken.kind === K.EqualsToken) {
      if (ts.isPropertyAccessExpression(node.left)) define(node.left.name.text, node.left, node, false);
    } else if (ts.isImportDeclaration(node)) {
      const names = node.importClause?.namedBindings?.elements;
      const forTypes = node.importClause?.isTypeOnly || (names?.length > 0 && names.every((each) => each.isTypeOnly));
      load(node, node.moduleSpecifier, !forTypes, false);
    } else if (ts.isExportDeclaration(node)) {
      load(node, node.moduleSpecifier, false, true);
    } else if (ts.isExternalModuleReference(node)) {
      load(node, node.expression, true, false);
    } else if (ts.isImportTypeNode(node)) {
      load(node, node.argument.literal, false, false);
    } else if (ts.isCallExpression(node) && node.expression.end - node.expression.getStart() < 30) {
      const callee = node.expression.getText();
      if (/^(require|import|(vi|jest|mock)\.(\w*[mM]ock|\w+Actual|module))$/.test(callee)) {
        load(node, node.arguments[0], callee === "require", false);
      }
    } else if (ts.isImportSpecifier(node) || ts.isImportClause(node)) {
      if (node.name) facts.imported.push(node.name.text);
    } else if (ts.isExportSpecifier(node)) {
      facts.exported.push(node.name.text, (node.propertyName ?? node.name).text);
    } else if (ts.isExportAssignment(node) && ts.isIdentifier(node.expression)) {
      facts.exported.push(node.expression.text);
    } else if (ts.isShorthandPropertyAssignment(node) && node.parent.parent.left?.getText() === "module.exports") {
      facts.exported.push(node.name.text);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return { ...facts, code: code.join(" ") };
}

const entries = Object.entries(request.texts).map(([file, text]) => [file, read(file, text)]);
process.stdout.write(JSON.stringify(Object.fromEntries(entries)));
