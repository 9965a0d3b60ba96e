package lang

import (
	_ "embed"
	"path"
	"strings"

	"github.com/tidwall/gjson"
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
	Grammar:      &syntax.Grammar{Language: grammar.LanguagePHP, Queries: []string{phpQuery}, References: references("php"), Finish: finishPHP},
	Tests:        TestMarks{Prefixes: []string{"test"}, Attributes: []string{"#[Test", "@test"}},
	Imports:      &imports.Rules{Unit: imports.WholePath, Resolve: resolvePHP, Sees: ownPackages},
	Manifests:    []ManifestReader{{"composer.json", readComposer}},
	Constructors: []string{"__construct"},
}

// resolvePHP finds a class where composer.json's autoloading would, or else by the namespace that its file declares.
func resolvePHP(from imports.Importer, written string) []int32 {
	switch {
	case strings.HasPrefix(written, "."):
		return from.First(path.Join(from.Dir(), written))
	case strings.ContainsAny(written, "./"):
		return from.NearOrAnywhere(written)
	case !strings.Contains(written, `\`):
		return from.Defining("", written)
	}
	for _, composer := range from.Above(from.Dir(), "composer.json") {
		for _, target := range composer.Expand(written) {
			if found := from.First(path.Join(composer.Dir, strings.ReplaceAll(target, `\`, "/"))); found != nil {
				return found
			}
		}
	}
	last := strings.LastIndex(written, `\`)
	return from.Defining(written[:last], written[last+1:])
}

// readComposer makes an alias of each PSR-4 prefix.
func readComposer(content string) *imports.Manifest {
	var manifest imports.Manifest
	for _, section := range []string{"autoload.psr-4", "autoload-dev.psr-4"} {
		for _, alias := range aliasesIn(gjson.Get(content, section)) {
			alias.Pattern += "*"
			for i, folder := range alias.Targets {
				alias.Targets[i] = path.Join(folder, "*.php")
			}
			manifest.Aliases = append(manifest.Aliases, alias)
		}
	}
	return &manifest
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
