package errand_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/errand-chat/errand/"

// mayImport holds the directions of docs/architecture.md. A package goes by the longest
// key that it lies under, and may also import the packages below that key's folder.
var mayImport = map[string]string{
	"engine/chat":                "internal/shared/jsonvalue",
	"engine/internal":            "",
	"engine/internal/state":      "engine/chat internal/shared/jsonvalue internal/shared/shorten",
	"engine/internal/schema":     "engine/chat internal/shared/cache internal/shared/jsonvalue internal/shared/shorten",
	"engine/internal/stored":     "engine/chat store engine/internal/state internal/shared/cache internal/shared/jsonvalue",
	"engine/internal/prompt":     "engine/chat store engine/internal/state engine/internal/stored internal/shared/cache engine/internal/media internal/shared/jsonvalue internal/shared/shorten",
	"engine/internal/live":       "engine/chat store internal/shared/jsonvalue internal/shared/wake internal/shared/shorten",
	"engine/internal/budget":     "engine/chat store internal/shared/wake",
	"engine/internal/signout":    "engine/chat store engine/internal/stored internal/shared/jsonvalue internal/shared/wake",
	"engine/internal/operator":   "engine/chat store engine/internal/state engine/internal/stored engine/internal/budget engine/internal/live internal/shared/wake",
	"engine/internal/tracing":    "engine/chat engine/internal/state engine/internal/stored",
	"engine/internal/usertoken":  "internal/shared/jsonvalue internal/shared/owners",
	"httptools":                  "engine internal/shared/endpoint internal/shared/jsonvalue internal/shared/redact internal/shared/shorten",
	"engine":                     "store internal/shared/...",
	"store":                      "engine engine/chat internal/shared/wake",
	"models":                     "engine internal/shared/redact internal/shared/wiretap",
	"clienttools":                "engine",
	"mcptools":                   "engine internal/shared/endpoint internal/shared/redact internal/shared/wake",
	"static":                     "",
	"views":                      "engine internal/shared/cache internal/shared/jsonvalue internal/shared/shorten",
	"handlers":                   "engine static views/... internal/shared/defaults internal/shared/owners",
	"handlers/internal/origins":  "",
	"handlers/internal/reply":    "engine",
	"handlers/internal/request":  "engine",
	"handlers/internal/site":     "engine handlers/internal/origins",
	"handlers/internal/limits":   "engine handlers/internal/reply handlers/internal/request",
	"handlers/internal/body":     "engine handlers/internal/limits handlers/internal/reply internal/shared/jsonvalue",
	"handlers/internal/sse":      "engine handlers/internal/limits handlers/internal/reply handlers/internal/request",
	"handlers/internal/identity": "engine handlers/internal/limits handlers/internal/origins handlers/internal/reply handlers/internal/request handlers/internal/site static views internal/shared/jsonvalue internal/shared/owners internal/shared/shorten",
	"handlers/internal/api":      "engine handlers/internal/body handlers/internal/limits handlers/internal/reply handlers/internal/request handlers/internal/sse views/markdown internal/shared/jsonvalue",
	"handlers/internal/agui":     "engine handlers/internal/body handlers/internal/limits handlers/internal/reply handlers/internal/request handlers/internal/sse internal/shared/jsonvalue",
	"handlers/internal/page":     "engine handlers/internal/identity handlers/internal/modules handlers/internal/reply handlers/internal/request handlers/internal/site handlers/internal/sse static views",
	"handlers/internal/apps":     "engine handlers/internal/body handlers/internal/limits handlers/internal/origins handlers/internal/reply handlers/internal/request handlers/internal/site static",
	"handlers/internal/modules":  "engine handlers/internal/identity handlers/internal/reply handlers/internal/request handlers/internal/site static",
	"config":                     "engine httptools mcptools models/... handlers views internal/shared/yamlfile",
	"internal/shared":            "",
	"internal/server":            "engine handlers static store/... internal/shared/...",
	"internal/shared/yamlfile":   "engine/chat",
	"internal/demo":              "engine clienttools static",
	"cmd":                        "engine config handlers models/... store/... internal/server/... internal/demo",
}

// listImports returns each package of the product with what it imports, both without the module's path.
func listImports(t *testing.T) map[string][]string {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "./")) {
		paths := strings.Fields(line)
		name, below := strings.CutPrefix(paths[0], "./")
		top, _, _ := strings.Cut(name, "/")
		if below && top != "bench" && top != "e2e" && !under(name, "internal/testkit") && name != "store/storetest" {
			imports[name] = paths[1:]
		}
	}
	return imports
}

func under(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

func TestImportsGoOneWay(t *testing.T) {
	for name, imports := range listImports(t) {
		key := ""
		for folder := range mayImport {
			if under(name, folder) && len(folder) > len(key) {
				key = folder
			}
		}
		for _, path := range imports {
			imported, ours := strings.CutPrefix(path, "./")
			allowed := slices.ContainsFunc(strings.Fields(mayImport[key]), func(rule string) bool {
				folder, tree := strings.CutSuffix(rule, "/...")
				return imported == folder || tree && under(imported, folder)
			})
			if ours && !allowed && !under(imported, key) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}

// The transitions, and all that they import, can reach no disk, network, random source or other goroutine.
// Package time is there for its types, so its clock is ruled out by name.
func TestTransitionsArePure(t *testing.T) {
	harmless := strings.Fields(`bytes cmp crypto/sha256 encoding/base32 encoding/base64 encoding/json errors fmt iter slices
		strconv strings time unicode/utf8 github.com/go-json-experiment/json github.com/go-json-experiment/json/jsontext`)
	clock := strings.Fields("Now Since Until Sleep After AfterFunc Tick NewTimer NewTicker")
	imports := listImports(t)
	for _, name := range []string{"engine/internal/state", "engine/chat", "internal/shared/jsonvalue", "internal/shared/shorten"} {
		for _, path := range imports[name] {
			if !strings.HasPrefix(path, "./") && !slices.Contains(harmless, path) {
				t.Errorf("%s imports %s", name, path)
			}
		}
		files, _ := filepath.Glob(name + "/*.go")
		for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
			syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(syntax) {
				switch node := node.(type) {
				case *ast.GoStmt, *ast.ChanType, *ast.InterfaceType:
					t.Errorf("%s has a goroutine, a channel or an interface", file)
				case *ast.SelectorExpr:
					if from, ok := node.X.(*ast.Ident); ok && from.Name == "time" && slices.Contains(clock, node.Sel.Name) {
						t.Errorf("%s uses time.%s", file, node.Sel.Name)
					}
				case *ast.Field:
					if _, isFunc := node.Type.(*ast.FuncType); isFunc && len(node.Names) > 0 && node.Names[0].IsExported() {
						t.Errorf("%s can be handed the function %s", file, node.Names[0].Name)
					}
				}
			}
		}
	}
}

// A program that uses the library chooses its own OpenTelemetry SDK and exporter, or none.
func TestOnlyTheBinaryLinksTheTraceExporter(t *testing.T) {
	for name, imports := range listImports(t) {
		for _, path := range imports {
			heavy := under(path, "go.opentelemetry.io/otel/sdk") || under(path, "go.opentelemetry.io/otel/exporters")
			if heavy && name != "internal/server/otlp" {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}
