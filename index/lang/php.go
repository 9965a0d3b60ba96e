package lang

import (
	_ "embed"
	"path"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-php/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

//go:embed php.scm
var phpQuery string

var php = &Language{
	Name:         "php",
	Extensions:   []string{".php"},
	Interpreters: []string{"php"},
	Markers:      []string{"composer.json"},
	BuildFiles:   []string{"composer.json"},
	Grammar:      &syntax.Grammar{Language: grammar.LanguagePHP, Queries: []string{phpQuery}, Finish: finishPHP},
	Tests:        TestMarks{Prefixes: []string{"test"}, Attributes: []string{"#[Test", "@test"}},
	Imports:      &imports.Rules{Unit: imports.WithoutExtension, Resolve: resolvePHP},
	Constructors: []string{"__construct"},
	Receivers:    []string{"this", "self"},
}

func resolvePHP(from imports.Importer, written string) []int32 {
	if strings.HasSuffix(written, ".php") {
		return from.NearOrAnywhere(imports.WithoutExtension(written))
	}
	// The first name of a namespace maps to a folder of any name.
	if _, rest, ok := strings.Cut(imports.Slashed(written), "/"); ok {
		return from.Ending(rest)
	}
	return imports.Dotted(from, written)
}

// phpInclusion matches the inclusion of a fixed path, which may start from the file's folder or one above it.
var phpInclusion = text.Pattern(`^(?:require|include)(?:_once)?[\s(]*(?:((?:dirname\(\s*)*)(__DIR__|__FILE__)(?:,\s*(\d))?[\s)]*\.\s*)?['"]([^'"$]+)['"][\s)]*$`)

// finishPHP writes a class by its full name, and an included file by its path, which is relative if __DIR__ makes it so.
func finishPHP(b *syntax.Builder) {
	var written []string
	for _, statement := range b.Imports {
		if strings.HasPrefix(statement, "use") || strings.HasPrefix(statement, `\`) {
			for _, name := range expandStatement(statement) {
				written = append(written, strings.TrimPrefix(name, `\`))
			}
		} else if match := phpInclusion().FindStringSubmatch(statement); match != nil {
			written = append(written, includedPath(match[1], match[2], match[3], match[4]))
		}
	}
	b.Imports = written
}

func includedPath(dirnames, constant, levels, literal string) string {
	if constant == "" {
		return literal
	}
	up := strings.Count(dirnames, "(")
	if levels != "" {
		up += int(levels[0] - '1')
	}
	if constant == "__FILE__" {
		up--
	}
	return "./" + path.Join(strings.Repeat("../", max(up, 0)), strings.TrimPrefix(literal, "/"))
}
