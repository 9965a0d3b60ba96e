package lang

import (
	"embed"
	"sync"

	"ctxpan/index/refs"
)

// A file NAME.refs says how a grammar's trees declare and reach names: see refs.Rules.
//
//go:embed *.refs
var referenceFiles embed.FS

// references returns a function that reads some of those files, so that starting the program reads none.
func references(names ...string) func() string {
	return func() (rules string) {
		for _, name := range names {
			file, err := referenceFiles.ReadFile(name + ".refs")
			if err != nil {
				panic(err) // a fault of the build that every test shows
			}
			rules += string(file)
		}
		return rules
	}
}

var dialects sync.Map // by language

// Dialect returns how the language finds what a name means.
func (l *Language) Dialect() *refs.Dialect {
	known, isKnown := dialects.Load(l)
	if !isKnown {
		dialect := refs.ParseDialect(l.Grammar.Rules())
		known, _ = dialects.LoadOrStore(l, &dialect)
	}
	return known.(*refs.Dialect)
}
