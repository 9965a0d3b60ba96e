package views

import (
	"slices"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// Need is one thing that the job needs, and how it was met from cycle to cycle.
type Need struct {
	pack.Tally
	Earlier  []int // how much each earlier cycle had, without repeats
	IsChased bool
}

// Needs returns the checklist as one cycle left it. For the last, that is what the pack holds.
func Needs(result *retrieve.Result, cycle int, chased []string) (needs []Need) {
	tallies := result.Cycles[cycle].Needs
	if cycle == len(result.Cycles)-1 {
		tallies = result.Needs
	}
	for _, tally := range tallies {
		var counts []int
		for _, earlier := range result.Cycles[:cycle] {
			at := slices.IndexFunc(earlier.Needs, func(other pack.Tally) bool { return other.ID == tally.ID })
			if at >= 0 && earlier.Needs[at].Have < tally.Have {
				counts = append(counts, earlier.Needs[at].Have)
			}
		}
		needs = append(needs, Need{tally, slices.Compact(counts), slices.Contains(chased, tally.ID)})
	}
	return needs
}

// Line writes the need as "uses 15 → 27 of 27 ✓", under its label or under some longer name.
func (n Need) Line(t *themes.Theme, name string) Line {
	switch {
	case n.Waived:
		return Line{S(t.Muted, name+" waived")}
	case n.Of == 0:
		return Line{S(t.Muted, name+" none")}
	}
	line := Line{S(t.Text, name)}
	if n.Of > 1 {
		for _, count := range n.Earlier {
			line = append(line, Span{" " + text.Number(count) + " →", t.Muted})
		}
		line = append(line, Span{" " + text.Number(n.Have) + " of " + text.Number(n.Of), t.Strong})
	}
	return append(line, n.mark(t))
}

func (n Need) mark(t *themes.Theme) Span {
	switch {
	case n.IsMet():
		return Span{" ✓", t.Good}
	case n.IsChased:
		return Span{" ●", t.Pin}
	}
	return Span{" ○", t.Warning}
}

// Checklist draws the needs on one row. If it is too narrow, what is settled gives way to what is open.
func Checklist(t *themes.Theme, job string, needs []Need, width int) Line {
	var keys Line
	if slices.ContainsFunc(needs, func(need Need) bool { return !need.IsMet() }) {
		keys = Line{{"!", t.Key}, {" chase ", t.Muted}, {"W", t.Key}, {" waive ", t.Muted}}
	}
	draw := func(title string, needs []Need) Line {
		line := Line{S(t.Key, " "+title+" ")}
		for i, need := range needs {
			separator := " · "
			if i == 0 {
				separator = " "
			}
			line = slices.Concat(line, Line{{separator, t.Muted}}, need.Line(t, need.Label))
		}
		return line
	}
	if len(needs) == 0 {
		return append(draw("Needs", nil), Span{" none are known: U adds every use of a name, and L a feature to copy", t.Muted}).Clip(width)
	}
	room := width - keys.Width() - 1
	if line := draw("Needs", needs); job != "" && line.Width()+len(job)+9 <= room {
		return Spread(line, append(Line{S(t.Muted, "job: "+job+" ")}, padKeys(keys)...), width)
	}
	needs = slices.Clone(needs)
	for _, mayGo := range []func(Need) bool{
		func(need Need) bool { return need.Of == 0 },
		func(need Need) bool { return need.IsMet() && need.Of == 1 },
		Need.IsMet,
	} {
		for at := len(needs) - 1; at >= 0 && len(needs) > 1 && draw("Needs", needs).Width() > room; at-- {
			if mayGo(needs[at]) {
				needs = slices.Delete(needs, at, at+1)
			}
		}
	}
	return Spread(draw("Needs", needs), keys, width)
}

func padKeys(keys Line) Line {
	if keys == nil {
		return nil
	}
	return append(Line{Gap(1)}, keys...)
}
