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
		place, found := f.testIn(test.File, func(syntax.Region) bool { return true })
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
	return f.testIn(regions[0].Candidate.File, func(region syntax.Region) bool { return isTest(region.Definition) })
}

func isTest(def *syntax.Definition) bool {
	return def != nil && def.Role == syntax.Function && (def.Owner == "tests" || def.Owner == "test")
}

// testIn returns the test of a file that is closest to the work, among the regions that pass keep.
func (f *Finder) testIn(id index.ID, keep func(syntax.Region) bool) (pack.Place, bool) {
	doc := f.search.Document(id)
	if !slices.ContainsFunc(doc.Regions, keep) {
		return pack.Place{}, false
	}
	lines := f.search.BestTest(id, f.ranking, func(region syntax.Region) bool { return keep(region) && !pack.IsPreamble(doc, region.Range) })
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
