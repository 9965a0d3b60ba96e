package views

import (
	"slices"
	"strconv"
	"strings"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/themes"
)

// This file turns each part of a cycle into items of the Loop.

// scores counts the files in each band of relevance.
func (l *loopLayout) scores(t *themes.Theme, files []retrieve.File) {
	if len(files) == 0 {
		l.add("scores", Fixed, "", Span{"nothing is relevant", t.Muted})
	}
	counts := map[string]int{}
	for _, file := range files {
		counts[file.Band()]++
	}
	for _, file := range files {
		if count := counts[file.Band()]; count > 0 {
			l.add("scores", Fixed, "", Span{strconv.Itoa(count) + " " + file.Band(), bandStyle(t, file.Relevance)})
			delete(counts, file.Band())
		}
	}
}

func (l *loopLayout) terms(t *themes.Theme, cycle retrieve.Cycle, request retrieve.Request) {
	for _, word := range cycle.Keywords {
		if !slices.Contains(request.AddedTerms, word) {
			l.add("terms", Droppable, word, S(t.Text, word))
		}
	}
	for _, word := range request.AddedTerms {
		l.add("terms", Removable, word, S(t.Pin, "●"+word))
	}
	for _, name := range request.Uses {
		l.add("terms", Removable, name, S(t.Pin, "●uses of "+name))
	}
	for _, name := range request.Like {
		l.add("terms", Removable, name, S(t.Pin, "●like "+name))
	}
	for _, word := range cycle.Learned {
		l.add("terms", Droppable, word, S(t.Key, "+"+word))
	}
	for _, subject := range request.DroppedTerms {
		if !isFolderPattern(subject) {
			l.add("terms", Restorable, subject, S(t.Muted, "✕"+subject))
		}
	}
}

func (l *loopLayout) paths(t *themes.Theme, cycle retrieve.Cycle, earlier []retrieve.Cycle, request retrieve.Request) {
	isLearned := func(glob string) bool {
		return slices.ContainsFunc(earlier, func(c retrieve.Cycle) bool {
			return slices.ContainsFunc(c.Refinements, func(r retrieve.Refinement) bool { return r.Subject == glob })
		})
	}
	for _, glob := range cycle.Patterns {
		switch {
		case slices.Contains(request.Patterns, glob) || slices.Contains(request.Within, glob):
			l.add("paths", Removable, glob, S(t.Pin, "●"+glob))
		case isLearned(glob):
			l.add("paths", Droppable, glob, S(t.Key, "+"+glob))
		default:
			l.add("paths", Fixed, glob, S(t.Text, glob))
		}
	}
	for _, glob := range cycle.Excludes {
		switch {
		case slices.Contains(request.Excludes, glob): // those are in the list of files
		case isLearned(glob):
			l.add("paths", Droppable, glob, S(t.Key, "−"+glob))
		default:
			l.add("paths", Fixed, glob, S(t.Muted, "−"+glob))
		}
	}
	for _, subject := range request.DroppedTerms {
		if isFolderPattern(subject) {
			l.add("paths", Restorable, subject, S(t.Muted, "✕"+subject))
		}
	}
}

func isFolderPattern(subject string) bool { return strings.HasSuffix(subject, "/*") }

func (l *loopLayout) gaps(t *themes.Theme, cycle retrieve.Cycle, request retrieve.Request) {
	chased := slices.DeleteFunc(slices.Clone(request.Chased), func(subject string) bool {
		return slices.ContainsFunc(cycle.Needs, func(need pack.Tally) bool { return need.ID == subject })
	})
	for _, gap := range cycle.Gaps {
		if gap.Kind == retrieve.UnmetNeed { // it is among the needs
			continue
		}
		mark := Span{"○ ", t.Muted}
		if slices.Contains(request.Chased, gap.Subject) {
			mark = Span{"● ", t.Pin}
		} else if gap.Critical {
			mark = Span{"! ", t.Warning}
		}
		chased = slices.DeleteFunc(slices.Clone(chased), func(subject string) bool { return subject == gap.Subject })
		kind := Chasable
		if gap.Kind == retrieve.UnknownName { // there is nothing to find
			kind = Droppable
		}
		l.addRow("gaps", kind, gap.Subject, mark, S(t.Text, gap.Text))
	}
	for _, subject := range chased {
		l.addRow("gaps", Removable, subject, Span{"● ", t.Pin}, S(t.Text, "chasing "+subject))
	}
	for _, gap := range cycle.Closed {
		if gap.Kind != retrieve.UnmetNeed {
			l.add("closed", Fixed, gap.Subject, Span{"✓ ", t.Good}, S(t.Muted, gap.Subject))
		}
	}
}
