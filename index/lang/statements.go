package lang

import (
	"slices"
	"strings"

	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// expandGroups lists the names that an import statement brings in, less their aliases.
// So "a::{b, c::{d as e}}" gives a::b and a::c::d.
func expandGroups(written string) []string {
	var names []string
	prefixes := []string{""}
	for rest := written + ","; rest != ""; {
		end := strings.IndexAny(rest, "{},")
		name, mark := firstName(rest[:end]), rest[end]
		rest = rest[end+1:]
		prefix := prefixes[len(prefixes)-1]
		if mark == '{' {
			prefixes = append(prefixes, prefix+name)
			continue
		}
		if name != "" {
			names = append(names, prefix+name)
		}
		if mark == '}' && len(prefixes) > 1 {
			prefixes = prefixes[:len(prefixes)-1]
		}
	}
	return names
}

var (
	importNoise    = text.Pattern(`//.*|/\*(?s:.*?)\*/|;`)
	importCall     = text.Pattern(`^\s*(?:require|await import|@import) ?[("']`)
	importKeywords = text.Set("import use function const")
)

// firstName returns the "a" of "import a as b".
func firstName(clause string) string {
	for word := range strings.FieldsSeq(clause) {
		if !importKeywords[word] {
			return word
		}
	}
	return ""
}

// expandImports replaces each import statement that a query has captured with the names that it brings in.
func expandImports(b *syntax.Builder) {
	var names []string
	for _, statement := range b.Imports {
		names = append(names, expandStatement(statement)...)
	}
	b.Imports = names
}

func expandStatement(statement string) []string {
	return expandGroups(importNoise().ReplaceAllString(statement, " "))
}

// dropImportNames removes the values that only give a name to an import, as in const a = require("a").
// They define nothing, and would compete with what they stand for.
func dropImportNames(b *syntax.Builder) {
	b.Found = slices.DeleteFunc(b.Found, func(def syntax.Found) bool {
		if def.Role != syntax.Value {
			return false
		}
		_, value, _ := strings.Cut(b.Source(def.Span), "=")
		return importCall().MatchString(value)
	})
}
