package pack

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/text"
)

// goFile has an import block, and then a function of each length, named F0, F1 and so on.
func goFile(path string, lengths ...int) Source {
	var code strings.Builder
	code.WriteString("package shop\n\nimport (\n\t\"fmt\"\n\t\"os\"\n)\n\n")
	for at, length := range lengths {
		fmt.Fprintf(&code, "// F%d is a step.\nfunc F%[1]d() {\n", at)
		for line := range length - 2 {
			fmt.Fprintf(&code, "\tfmt.Println(os.Args, %d, %d)\n", at, line)
		}
		code.WriteString("}\n\n")
	}
	lines := text.NewLines(code.String())
	outline := lang.Named("go").Outline(code.String())
	doc := &index.Document{Lines: lines, Outline: &outline, Regions: outline.Regions(lines)}
	return Source{Path: path, Language: "go", Relevance: 0.5, Document: func() *index.Document { return doc }}
}

func function(s Source, at int) text.Range { return s.Document().Definitions[at].Lines }

// valued gives a value to the region that holds a line.
func valued(s Source, line int, value float64) Source {
	for _, region := range s.Document().Regions {
		if region.Has(line) {
			s.Snippets = append(slices.Clone(s.Snippets), Snippet{Range: region.Range, Value: value, Name: "Name"})
		}
	}
	return s
}

func build(t *testing.T, budget int, input Input) *Pack {
	t.Helper()
	p, err := Build(input, Options{Budget: budget, Bare: true})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *Pack) shows(path string, lines text.Range) bool {
	return slices.ContainsFunc(p.Files, func(f File) bool {
		return f.Path == path && slices.ContainsFunc(f.Ranges, func(r text.Range) bool { return r.Contains(lines) })
	})
}

func TestADefinitionIsWholeUnlessItIsVeryLong(t *testing.T) {
	for _, c := range []struct {
		lines, budget int
		isWhole       bool
	}{{140, 16_000, true}, {400, 16_000, false}, {140, 1500, false}} {
		file := goFile("a.go", 300, c.lines, 300)
		middle := function(file, 1).Start + c.lines/2
		p := build(t, c.budget, Input{Sources: []Source{valued(file, middle, 0.5)}})
		if !p.shows("a.go", text.Range{Start: middle, End: middle}) || p.shows("a.go", function(file, 1)) != c.isWhole {
			t.Errorf("%d lines in %d tokens gave %v", c.lines, c.budget, p.Files)
		}
	}
}

func TestWhatAFileMayShow(t *testing.T) {
	long, short := goFile("a.go", 50, 50, 50, 50), goFile("a.go", 8, 8)
	for name, c := range map[string]struct {
		source Source
		want   string
	}{
		"a short file is whole":         {valued(short, 9, 0.1), "whole"},
		"a mostly packed file is whole": {valued(goFile("a.go", 100, 12), 20, 0.1), "whole"},
		"one function of a long file":   {valued(long, 70, 0.1), "part"},
		"imports alone are not packed":  {valued(long, 4, 0.003), "none"},
		"padding is not packed":         {valued(long, 70, 1e-5), "none"},
	} {
		got := "none"
		if p := build(t, 16_000, Input{Sources: []Source{c.source}}); p.Dropped != nil {
			t.Errorf("%s: there was room, but %v is dropped", name, p.Dropped)
		} else if len(p.Files) > 0 {
			got = map[bool]string{true: "whole", false: "part"}[p.Files[0].Whole]
		}
		if got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestALargeBudgetGoesFurther(t *testing.T) {
	input := Input{Sources: []Source{valued(goFile("a.go", 50, 50, 50), 70, 0.0005)}}
	if usual, large := build(t, 16_000, input), build(t, 100_000, input); usual.Files != nil || large.Files == nil {
		t.Errorf("the usual budget has %v, and a large one %v", usual.Files, large.Files)
	}
	if p := build(t, 16_000, input); !strings.Contains(p.Text, "<not-shown>\na.go: Name\n") {
		t.Errorf("the map lacks the file:\n%s", p.Text)
	}
}

func usesIn(file Source, count int) Need {
	need := Need{Tally: Tally{ID: "uses", Label: "uses", What: "uses of Args"}, Share: 1, IsFetched: true}
	for at := range count {
		line := text.Range{Start: function(file, at).Start + 10, End: function(file, at).Start + 10}
		wider := Snippet{Range: line.Widen(3, file.Document().All()), Value: 0.01, IsExact: true}
		need.Places = append(need.Places, Place{Path: file.Path, Lines: line, IsBare: true, Wider: []Snippet{wider}})
	}
	return need
}

func TestContextShrinksBeforeAUseIsDropped(t *testing.T) {
	file := goFile("a.go", slices.Repeat([]int{40}, 30)...)
	input := Input{Sources: []Source{file}, Needs: []Need{usesIn(file, 30)}}
	for _, c := range []struct {
		budget           int
		isMet, isWidened bool
	}{{16_000, true, true}, {700, true, false}, {450, false, false}} {
		p := build(t, c.budget, input)
		isWidened := !slices.ContainsFunc(input.Needs[0].Places, func(place Place) bool { return !p.shows("a.go", place.Wider[0].Range) })
		if p.Needs[0].IsMet() != c.isMet || isWidened != c.isWidened || !strings.Contains(p.Text, p.Needs[0].String()) {
			t.Errorf("%d tokens gave %s, widened: %t", c.budget, p.Needs[0], isWidened)
		}
	}
}

func TestASignatureIsListedOnlyForPackedCode(t *testing.T) {
	user, library := valued(goFile("a.go", 50, 50, 50), 20, 0.5), goFile("b.go", 50, 50)
	signature := func(at, userLine int) Signature {
		return Signature{"b.go", library.Document().Definitions[at].Signature, Place{Path: "a.go", Lines: text.Range{Start: userLine, End: userLine}}}
	}
	p := build(t, 16_000, Input{Sources: []Source{user, library}, Signatures: []Signature{signature(0, 20), signature(1, 140)}})
	if !strings.Contains(p.Text, "<signatures>\nb.go:9: func F0()\n</signatures>") || len(p.Files) != 1 || p.Dropped != nil {
		t.Errorf("dropped %v of:\n%s", p.Dropped, p.Text)
	}
}

func TestTallyWording(t *testing.T) {
	for want, tally := range map[string]Tally{
		"15 of 27 uses of X": {Label: "uses", What: "uses of X", Have: 15, Of: 27},
		"no test found":      {Label: "test", What: "a test"},
		"missing: a test":    {Label: "test", What: "a test", Of: 1},
		"included: a test":   {Label: "test", What: "a test", Have: 1, Of: 1},
		"a test: waived":     {Label: "test", What: "a test", Of: 1, Waived: true},
	} {
		isUnmet := strings.HasPrefix(want, "15") || strings.HasPrefix(want, "missing")
		if tally.String() != want || tally.IsMet() == isUnmet {
			t.Errorf("got %q, met: %t, want %q", tally, tally.IsMet(), want)
		}
	}
}

// Whatever is on offer, the pack fits, keeps out what was dropped, and counts its needs truly.
func TestRandomPacksKeepTheirPromises(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 0))
	counter, _ := Options{}.Counter()
	for round := range 40 {
		var input Input
		for at := range 1 + random.IntN(4) {
			file := goFile(fmt.Sprintf("f%d.go", at), 20+random.IntN(200), 20+random.IntN(40), 20+random.IntN(40))
			for range 3 {
				file = valued(file, 1+random.IntN(file.Document().Count()), random.Float64()/3)
			}
			file.Pinned = random.IntN(5) == 0
			file.Omitted = []text.Range{function(file, 2)}
			input.Sources = append(input.Sources, file)
		}
		input.Needs = []Need{usesIn(input.Sources[0], 2)}
		budget := 60 + random.IntN(4000)
		p := build(t, budget, input)
		if p.Tokens > budget || p.Tokens != counter.Count(p.Text) {
			t.Fatalf("round %d: %d tokens are reported of %d, in a budget of %d", round, p.Tokens, counter.Count(p.Text), budget)
		}
		if strings.Contains(p.Text, "func F2()") {
			t.Fatalf("round %d: a dropped function is packed", round)
		}
		if want := input.Needs[0].Count(func(place Place) bool { return p.shows(place.Path, place.Lines) }); p.Needs[0] != want {
			t.Fatalf("round %d: %s is reported, and %s is packed", round, p.Needs[0], want)
		}
	}
}

func TestFormats(t *testing.T) {
	for written, want := range map[string]Format{"": XML, "XML": XML, "md": Markdown, "json": JSON, "brief": Brief, "yaml": ""} {
		if got, err := ParseFormat(written); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", written, got, err)
		}
	}
	if got := InPrime.String(); got != "xml, markdown or json" || InMCP.Offers(JSON) || !InMCP.Offers("md") {
		t.Errorf("a prime offers %s, and MCP %s", got, InMCP)
	}
}
