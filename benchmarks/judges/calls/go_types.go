// Reads {root, tracked, texts} on standard input and writes each function with what it calls, by go/types.
// Third-party modules are absent, so type errors are ignored and the names that they leave open are listed.
package main

import (
	"encoding/json"
	"errors"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

type function struct {
	Path       string   `json:"path"`
	Owner      string   `json:"owner"`
	Name       string   `json:"name"`
	Start      int      `json:"start"`
	End        int      `json:"end"`
	Calls      []int    `json:"calls"`
	Dispatches []int    `json:"dispatches"`
	Passes     []int    `json:"passes"`
	Unknown    []string `json:"unknown"`
	node       *ast.FuncDecl
}

var (
	positions = token.NewFileSet()
	info      = &types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
	functions = []*function{}
	placeOf   = map[token.Pos]int{} // the position of a function's name -> its place in functions
	methods   = map[string][]int{}
)

// project imports the repository's own packages and the standard library, both from source.
type project struct {
	files    map[string][]*ast.File // by import path; an external test package has "_test" added
	checked  map[string]*types.Package
	standard types.Importer
}

func (p *project) Import(name string) (*types.Package, error) {
	files, isOwn := p.files[name]
	if !isOwn {
		if _, err := os.Stat(path.Join(build.Default.GOROOT, "src", name)); err != nil {
			return nil, err
		}
		return p.standard.Import(name)
	}
	if _, started := p.checked[name]; !started {
		p.checked[name] = nil
		config := types.Config{Importer: p, FakeImportC: true, Error: func(error) {}}
		p.checked[name], _ = config.Check(name, positions, files, info)
	}
	if p.checked[name] == nil {
		return nil, errors.New("import cycle")
	}
	return p.checked[name], nil
}

func importPath(root, folder string) string {
	manifest, _ := os.ReadFile(path.Join(root, folder, "go.mod"))
	if module := regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`).FindSubmatch(manifest); module != nil {
		return string(module[1])
	}
	if folder == "." {
		return "project"
	}
	return importPath(root, path.Dir(folder)) + "/" + path.Base(folder)
}

func addFunctions(name string, file *ast.File) {
	for _, declaration := range file.Decls {
		node, isFunction := declaration.(*ast.FuncDecl)
		if !isFunction || node.Body == nil {
			continue
		}
		owner := ""
		if node.Recv != nil {
			owner, _, _ = strings.Cut(strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*"), "[")
			methods[node.Name.Name] = append(methods[node.Name.Name], len(functions))
		}
		placeOf[node.Name.Pos()] = len(functions)
		start, end := positions.PositionFor(node.Pos(), false).Line, positions.PositionFor(node.End(), false).Line
		functions = append(functions, &function{name, owner, node.Name.Name, start, end, []int{}, []int{}, []int{}, []string{}, node})
	}
}

// calledName is the f of f(), x.f(), (f)() and f[T]().
func calledName(callee ast.Expr) *ast.Ident {
	switch node := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.IndexExpr:
		return calledName(node.X)
	case *ast.IndexListExpr:
		return calledName(node.X)
	}
	return nil
}

func implementations(method *types.Func) (found []int) {
	receiver := method.Signature().Recv()
	if receiver == nil || !types.IsInterface(receiver.Type()) {
		return nil
	}
	for _, place := range methods[method.Name()] {
		candidate, isChecked := info.Defs[functions[place].node.Name].(*types.Func)
		if !isChecked {
			continue
		}
		owner := candidate.Signature().Recv().Type()
		if _, isPointer := owner.(*types.Pointer); !isPointer {
			owner = types.NewPointer(owner)
		}
		if types.Implements(owner, receiver.Type().Underlying().(*types.Interface)) {
			found = append(found, place)
		}
	}
	return found
}

func (f *function) readBody() {
	called := map[*ast.Ident]bool{}
	ast.Inspect(f.node.Body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			called[calledName(node.Fun)] = true
		case *ast.Ident:
			if target, isFunction := info.Uses[node].(*types.Func); isFunction {
				if place, isOwn := placeOf[target.Pos()]; !isOwn {
					f.Dispatches = append(f.Dispatches, implementations(target)...)
				} else if called[node] {
					f.Calls = append(f.Calls, place)
				} else {
					f.Passes = append(f.Passes, place)
				}
			} else if info.Uses[node] == nil && info.Defs[node] == nil {
				f.Unknown = append(f.Unknown, node.Name)
			}
		}
		return true
	})
}

func main() {
	var request struct {
		Root  string
		Texts map[string]string
	}
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		log.Fatal(err)
	}
	own := &project{map[string][]*ast.File{}, map[string]*types.Package{}, importer.ForCompiler(positions, "source", nil)}
	for _, name := range slices.Sorted(maps.Keys(request.Texts)) {
		isBuilt, _ := build.Default.MatchFile(path.Join(request.Root, path.Dir(name)), path.Base(name))
		file, err := parser.ParseFile(positions, name, request.Texts[name], parser.SkipObjectResolution)
		if !isBuilt || err != nil {
			continue
		}
		imported := importPath(request.Root, path.Dir(name))
		if strings.HasSuffix(file.Name.Name, "_test") {
			imported += "_test"
		}
		own.files[imported] = append(own.files[imported], file)
		addFunctions(name, file)
	}
	for _, name := range slices.Sorted(maps.Keys(own.files)) {
		own.Import(name)
	}
	for _, each := range functions {
		each.readBody()
	}
	if err := json.NewEncoder(os.Stdout).Encode(functions); err != nil {
		log.Fatal(err)
	}
}
