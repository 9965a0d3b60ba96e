package lang

import (
	"slices"
	"testing"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"ctxpan/index/refs"
)

// A rule may name what one grammar lacks, since several share a file. What all of those lack is a misspelling.
func TestReferenceRulesNameRealNodes(t *testing.T) {
	missing := map[string][]string{}
	for _, language := range All {
		source := language.Grammar.Rules()
		if source == "" || language.Dialect().Has(refs.Markup) {
			continue
		}
		rules, err := refs.Compile(sitter.NewLanguage(language.Grammar.Language()), source)
		if err != nil {
			t.Fatalf("%s: %v", language.Name, err)
		}
		if earlier, isShared := missing[source]; isShared {
			rules.Missing = slices.DeleteFunc(rules.Missing, func(name string) bool { return !slices.Contains(earlier, name) })
		}
		missing[source] = rules.Missing
	}
	for source, names := range missing {
		if len(names) > 0 {
			t.Errorf("no grammar has %q, in the rules that start %.60q", names, source)
		}
	}
}
