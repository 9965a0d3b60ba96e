package lang

import (
	_ "embed"
	"path"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-bash/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

//go:embed shell.scm
var shellQuery string

var shell = &Language{
	Name:         "shell",
	Aliases:      []string{"sh", "bash", "zsh"},
	Extensions:   []string{".sh", ".bash", ".zsh", ".ksh"},
	Interpreters: []string{"sh", "bash", "zsh", "ksh", "dash"},
	Grammar:      &syntax.Grammar{Language: grammar.Language, Queries: []string{shellQuery}, References: references("shell")},
	Tests:        TestMarks{Prefixes: []string{"test"}},
	Imports:      &imports.Rules{Unit: imports.WholePath, Resolve: resolveShell},
}

// resolveShell goes by the fixed end of a sourced path, such as the lib/log.sh of "$(dirname "$0")/lib/log.sh".
func resolveShell(from imports.Importer, written string) []int32 {
	written = strings.ReplaceAll(written, `"`, "")
	if expansion := strings.LastIndexAny(written, "$)}\x60"); expansion >= 0 {
		_, written, _ = strings.Cut(written[expansion:], "/")
	} else if strings.HasPrefix(written, "/") {
		return nil
	}
	return from.NearOrAnywhere(path.Clean(written))
}
