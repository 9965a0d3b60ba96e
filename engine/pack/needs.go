package pack

import (
	"fmt"
	"slices"

	"ctxpan/index/text"
)

// Need is something that the job needs, and the lines that would meet it.
type Need struct {
	Tally
	Places     []Place // the most needed first
	Extras     []Place // the need is met without them, so only their Wider forms are on offer
	Share      float64 // the most of the pack's room that they may take
	IsOptional bool    // it would help, but the job does not ask for it, so it has no tally
	IsFetched  bool    // otherwise its places are only counted, if they are packed anyway
}

// Place is lines of a file that meet part of a need.
type Place struct {
	Path   string
	Lines  text.Range // the fewest lines that meet it
	IsBare bool       // it is packed without the opening lines of the definitions around it
	Wider  []Snippet  // what is worth adding once the whole need is met
	Reason string
}

// Tally says how much of a need is met.
type Tally struct {
	ID     string `json:"id"`    // the same in every cycle
	Label  string `json:"label"` // a word or two, for a checklist
	What   string `json:"what"`  // such as "uses of ResetToken"
	Have   int    `json:"have"`
	Of     int    `json:"of"`               // 0 if the repository has no such thing
	UsesOf string `json:"uses_of,omitzero"` // the name, if the need is for its uses
	Waived bool   `json:"waived,omitzero"`
}

// IsMet is also true of a need that nothing could meet, such as a test that does not exist.
func (t Tally) IsMet() bool { return t.Waived || t.Have >= t.Of }

func (t Tally) String() string {
	switch {
	case t.Waived:
		return t.What + ": waived"
	case t.Of == 0:
		return "no " + t.Label + " found"
	case t.Of == 1 && t.Have == 1:
		return "included: " + t.What
	case t.Of == 1:
		return "missing: " + t.What
	}
	return fmt.Sprintf("%s of %s %s", text.Number(t.Have), text.Number(t.Of), t.What)
}

// Short is String with the label alone, as in "27 of 27 uses" or "test ✓".
func (t Tally) Short() string {
	t.What = t.Label
	if t.Of == 1 && t.Have == 1 && !t.Waived {
		return t.Label + " ✓"
	}
	return t.String()
}

// Count returns the need's tally, counting the places for which holds is true.
func (n Need) Count(holds func(Place) bool) Tally {
	tally := n.Tally
	tally.Of = max(tally.Of, len(n.Places))
	for _, place := range n.Places {
		if holds(place) {
			tally.Have++
		}
	}
	return tally
}

// takeNeeds packs the Lines of every place. The needs take turns, so that a long one cannot starve the others.
func (b *builder) takeNeeds() {
	needs := b.input.Needs
	room := float64(b.limit - b.used)
	spent := make([]int, len(needs))
	turns := 0
	for _, need := range needs {
		turns = max(turns, len(need.Places))
	}
	for turn := range turns {
		for at, need := range needs {
			if !need.IsFetched || turn >= len(need.Places) {
				continue
			}
			before := b.used
			b.takePlace(need.Places[turn], min(b.limit, before+int(need.Share*room)-spent[at]))
			spent[at] += b.used - before
		}
	}
}

// takeStartOfNeeds packs the start of the first place that is needed, for a budget in which no place fitted.
// Whatever else is small enough would say less.
func (b *builder) takeStartOfNeeds() {
	for _, need := range b.input.Needs {
		if !need.IsFetched || need.IsOptional || len(need.Places) == 0 {
			continue
		}
		if file := b.byPath[need.Places[0].Path]; file != nil && file.Detail != Outline {
			b.takeStart(choice{file, need.Places[0].Lines})
		}
		return
	}
}

// takeMissing packs the places that the reader lacks, and nothing else.
func (b *builder) takeMissing() {
	for _, need := range b.input.Needs {
		for _, place := range need.Places {
			if need.IsFetched && !need.IsOptional && !b.holds(place) {
				b.takePlace(place, b.limit)
			}
		}
	}
	b.measure()
	b.trim()
}

func (b *builder) takePlace(place Place, until int) {
	file := b.byPath[place.Path]
	if file == nil || file.Detail == Outline || until-b.used < minRoom {
		return
	}
	ranges := []text.Range{place.Lines}
	if !place.IsBare {
		ranges = file.withContext(place.Lines)
	}
	b.takeRanges(file, ranges, until)
}

// widerSnippets returns, by file, the context of the places of each need that is met. Until then, room is for places alone.
func (b *builder) widerSnippets() map[*excerpt][]Snippet {
	wider := map[*excerpt][]Snippet{}
	for _, need := range b.input.Needs {
		if !need.IsFetched || !need.Count(b.holds).IsMet() {
			continue
		}
		for _, place := range slices.Concat(need.Places, need.Extras) {
			file := b.byPath[place.Path]
			wider[file] = append(wider[file], place.Wider...)
		}
	}
	return wider
}

// holds reports whether a place's lines are in the pack, as code or within a diff.
func (b *builder) holds(place Place) bool {
	missing := []text.Range{place.Lines}
	if file := b.byPath[place.Path]; file != nil {
		missing = file.runs(place.Lines, false)
	}
	return text.Subtract(missing, b.inDiffs[place.Path]) == nil
}

func (b *builder) tallies() (tallies []Tally) {
	for _, need := range b.input.Needs {
		if !need.IsOptional {
			tallies = append(tallies, need.Count(b.holds))
		}
	}
	return tallies
}
