package xref

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/syntax"
)

// Test is a test that exercises a definition.
type Test struct {
	Site
	Line    int    // where it uses the definition, or Through
	Kind    Kind   // Certain or Possible
	Through string // the helper or the caller by which it reaches the definition; empty if it uses it itself
}

// How many of a definition's callers are searched for tests.
const maxCallers = 6

// Tests returns the tests that exercise a definition, the most relevant first: those that surely use it before
// those that may, and among equals those named after it or its file. With no sure one, the tests of its callers follow.
func (r *Resolver) Tests(site Site) []Test {
	tests, callers := r.testsAmong(site)
	if !slices.ContainsFunc(tests, func(t Test) bool { return t.Kind == Certain }) {
		for _, caller := range callers[:min(len(callers), maxCallers)] {
			indirect, _ := r.testsAmong(caller)
			for _, test := range indirect {
				if test.Kind == Certain {
					test.Kind, test.Through = Possible, caller.Name
					tests = append(tests, test)
				}
			}
		}
	}
	slices.SortStableFunc(tests, func(a, b Test) int {
		return cmp.Or(cmp.Compare(b.Kind, a.Kind), r.affinity(b, site)-r.affinity(a, site))
	})
	isSeen := map[Site]bool{}
	return slices.DeleteFunc(tests, func(t Test) bool {
		isRepeated := isSeen[t.Site]
		isSeen[t.Site] = true
		return isRepeated
	})
}

// testsAmong sorts the definitions that use one into tests, and the others that surely do, helpers of tests first.
func (r *Resolver) testsAmong(site Site) (tests []Test, callers []Site) {
	var helpers []Site
	for _, use := range r.Uses(site.Name, []Site{site}) {
		user := Site{use.File, use.In}
		if use.Kind == Mention || use.IsNamesake || user == site || use.In.Name == "" || use.In.Name == site.Name && use.In.Signature.Start == use.Line {
			continue
		}
		test, isTest := r.testAround(use)
		switch {
		case isTest:
			tests = append(tests, Test{Site: test, Line: use.Line, Kind: use.Kind})
		case use.Kind != Certain || !use.In.IsSymbol():
		case r.Files[use.File].Kind == kind.Test:
			helpers = append(helpers, user)
		default:
			callers = append(callers, user)
		}
	}
	return tests, slices.Compact(append(helpers, callers...))
}

// testAround returns the innermost test that holds a use.
func (r *Resolver) testAround(use Use) (test Site, found bool) {
	for _, def := range r.Outline(use.File).Definitions {
		if def.Lines.Has(use.Line) && r.isTest(use, def) {
			test, found = Site{use.File, def}, true
		}
	}
	return test, found
}

func (r *Resolver) isTest(use Use, def syntax.Definition) bool {
	file := &r.Files[use.File]
	return def.IsTest && (file.Kind == kind.Test || lang.Named(file.Language).Tests.Prefixes == nil && file.Kind == kind.Source)
}

// affinity is greater the more a test's name and place have in common with a definition's.
func (r *Resolver) affinity(test Test, site Site) (score int) {
	normalise := func(name string) string { return strings.ToLower(strings.NewReplacer("_", "", " ", "").Replace(name)) }
	if strings.Contains(normalise(test.Owner+test.Name), normalise(cmp.Or(test.Through, site.Name))) {
		score += 4
	}
	testPath, sitePath := r.Files[test.File].Path, r.Files[site.File].Path
	if test.File == site.File || isNamedAfter(testPath, sitePath) {
		score += 3
	}
	if path.Dir(testPath) == path.Dir(sitePath) || site.Owner != "" && strings.Contains(test.Owner+test.Name, site.Owner) {
		score += 2
	}
	if test.Through == "" {
		score++
	}
	return score
}

func isNamedAfter(test, file string) bool {
	stem := Stem(file)
	return strings.Contains(path.Base(test), stem) || path.Base(path.Dir(test)) == stem
}
