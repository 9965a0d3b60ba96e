package needs

import (
	"cmp"
	"slices"

	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

const (
	minTestLines, maxTestLines = 12, 50
	// Further tests compete with the code, at this worth for a test that is sure to be the one.
	testWorth    = 0.03
	minTestShare = 0.02
	casesOfBest  = 3
	maxTests     = 4
)

// test is the existing test that a change would extend. The next likeliest, and their helpers, are on offer too.
func (f *Finder) test() []pack.Need {
	if !f.touchesSource() {
		return nil
	}
	need := newNeed("test", "test", "a test to extend", 0.2, nil)
	tests := f.likelyTests()
	f.search.ReadTests(tests)
	for at, test := range tests {
		cases := f.casesIn(test.File, max(casesOfBest-2*at, 1))
		if len(cases) == 0 {
			continue
		}
		doc, worth := f.search.Document(test.File), testWorth*float64(test.Share)
		place := f.place(test.File, cases[0], "tests the likely code")
		if need.Places == nil {
			need.Places = []pack.Place{place}
			for _, helper := range helpersOf(doc, cases[0]) {
				place.Wider = append(place.Wider, exact(helper, worth/2))
			}
		}
		for nth, lines := range cases {
			place.Wider = append(place.Wider, exact(lines, worth/float64(1+2*nth)))
		}
		place.Wider = append(place.Wider, exact(doc.All(), worth/5))
		need.Extras = append(need.Extras, place)
	}
	return []pack.Need{need}
}

// likelyTests starts with the likeliest file itself if it holds tests, as in Rust and Zig.
func (f *Finder) likelyTests() (tests []rank.Test) {
	if regions := f.likelyRegions(); regions != nil {
		id := regions[0].Candidate.File
		if f.search.Files[id].Kind == kind.Source && slices.ContainsFunc(f.search.Document(id).Regions, isTestCase) {
			tests = append(tests, rank.Test{File: id, Share: 0.5})
		}
	}
	for _, test := range f.search.Tests(f.ranking) {
		if test.IsTied && len(tests) < maxTests && (tests == nil || test.Share >= minTestShare) {
			tests = append(tests, test)
		}
	}
	return tests
}

// helpersOf returns the short functions of a file that some of its lines call.
func helpersOf(doc *index.Document, lines text.Range) (helpers []text.Range) {
	for _, use := range doc.UsesIn(lines) {
		at := slices.IndexFunc(doc.Definitions, func(def syntax.Definition) bool {
			return def.Name == use.Name && def.Role == syntax.Function && !def.IsTest && def.Lines.Len() <= maxTestLines
		})
		if at >= 0 {
			helpers = append(helpers, doc.Definitions[at].Lines)
		}
	}
	return helpers
}

// touchesSource reports whether the work is likely in code, and not in documents or settings.
func (f *Finder) touchesSource() bool {
	if len(f.ranking.Files) == 0 {
		return false
	}
	best := slices.MaxFunc(f.ranking.Files, func(a, b *rank.Candidate) int { return cmp.Compare(a.Chance, b.Chance) })
	return slices.Contains([]kind.Kind{kind.Source, kind.Test}, f.search.Files[best.File].Kind)
}

func isTestCase(region syntax.Region) bool {
	return region.Definition != nil && region.Definition.IsTest
}

// casesIn returns up to limit tests of a file, those closest to the work first.
func (f *Finder) casesIn(id index.ID, limit int) []text.Range {
	doc := f.search.Document(id)
	hasCases := slices.ContainsFunc(doc.Regions, isTestCase)
	cases := f.search.BestTests(id, f.ranking, limit, func(region syntax.Region) bool {
		return isTestCase(region) || !hasCases && !pack.IsPreamble(doc, region.Range)
	})
	for at, lines := range cases {
		if unit := pack.UnitAt(doc, lines.Start); unit.Len() <= maxTestLines || unit.Len() <= 2*maxTestLines && at == 0 {
			cases[at] = unit
		}
	}
	if cases != nil {
		cases[0] = withNeighbours(doc, cases[0])
	}
	return cases
}

// withNeighbours lengthens a very short test, which shows too little of its file's style.
func withNeighbours(doc *index.Document, lines text.Range) text.Range {
	for lines.Len() < min(minTestLines, doc.Count()) {
		next := pack.UnitAt(doc, lines.End+1)
		if lines.End == doc.Count() {
			next = pack.UnitAt(doc, lines.Start-1)
		}
		lines = text.Union(lines, next.Widen(0, lines.Widen(maxTestLines/2, doc.All())))[0]
	}
	return lines
}
