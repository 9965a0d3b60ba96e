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
	testWorth = 0.03
	maxTests  = 4
)

// test is the existing test that a change would extend.
func (f *Finder) test() []pack.Need {
	if !f.touchesSource() {
		return nil
	}
	need := newNeed("test", "test", "a test to extend", 0.2, nil)
	if place, found := f.inlineTest(); found {
		need.Places = []pack.Place{place}
	}
	tests := slices.DeleteFunc(f.search.Tests(f.ranking), func(test rank.Test) bool { return !test.IsTied })
	for at, test := range tests[:min(len(tests), maxTests)] {
		if at > 0 && test.Share < 0.02 {
			break
		}
		place, found := f.testIn(test.File)
		if !found {
			continue
		}
		worth := testWorth * float64(test.Share)
		if need.Places == nil {
			need.Places = []pack.Place{place}
		}
		doc := f.search.Document(test.File)
		place.Wider = []pack.Snippet{exact(place.Lines, worth), exact(doc.All(), worth/5)}
		need.Extras = append(need.Extras, place)
	}
	return []pack.Need{need}
}

// touchesSource reports whether the work is likely in code, and not in documents or settings.
func (f *Finder) touchesSource() bool {
	if len(f.ranking.Files) == 0 {
		return false
	}
	best := slices.MaxFunc(f.ranking.Files, func(a, b *rank.Candidate) int { return cmp.Compare(a.Chance, b.Chance) })
	return slices.Contains([]kind.Kind{kind.Source, kind.Test}, f.search.Files[best.File].Kind)
}

// inlineTest finds a test in the likeliest file itself, where Rust and Zig keep theirs.
func (f *Finder) inlineTest() (pack.Place, bool) {
	regions := f.likelyRegions()
	if regions == nil || f.search.Files[regions[0].Candidate.File].Kind != kind.Source {
		return pack.Place{}, false
	}
	id := regions[0].Candidate.File
	if !slices.ContainsFunc(f.search.Document(id).Regions, isTestCase) {
		return pack.Place{}, false
	}
	return f.testIn(id)
}

func isTestCase(region syntax.Region) bool {
	return region.Definition != nil && region.Definition.IsTest
}

// testIn returns the test of a file that is closest to the work.
func (f *Finder) testIn(id index.ID) (pack.Place, bool) {
	doc := f.search.Document(id)
	hasCases := slices.ContainsFunc(doc.Regions, isTestCase)
	lines := f.search.BestTest(id, f.ranking, func(region syntax.Region) bool {
		return isTestCase(region) || !hasCases && !pack.IsPreamble(doc, region.Range)
	})
	if lines.Start == 0 {
		return pack.Place{}, false
	}
	if unit := pack.UnitAt(doc, lines.Start); unit.Len() <= maxTestLines {
		lines = unit
	}
	for lines.Len() < min(minTestLines, doc.Count()) { // a very short test shows too little of the file's style
		next := pack.UnitAt(doc, lines.End+1)
		if lines.End == doc.Count() {
			next = pack.UnitAt(doc, lines.Start-1)
		}
		lines = text.Union(lines, next.Widen(0, lines.Widen(maxTestLines/2, doc.All())))[0]
	}
	return f.place(id, lines, "tests the likely code"), true
}
