package memory

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"ctxpan/engine/task"
	"ctxpan/index/portable"
)

const (
	halfLife = 90 * 24 * time.Hour
	// These are for each section of a brief. Two notes of a record or of the rules show where to read on, and later ones are mostly asides.
	maxPerFile, maxPerDocument = 4, 2
	maxFrozen                  = 4 // that are shown although they do not match the task
	maxNotes                   = 24
)

// Query is what notes are ranked for.
type Query struct {
	Task *task.Task
	// Files are those that the task is about, Leading the best of them, and Paths all of the project's.
	Files, Leading, Paths []string
	// Margins, if set, says how close in meaning each note is, as rank.Search.Margin does, or NaN if it cannot.
	Margins func(likeliestFirst []*Note) []float32
	// Changes says that the task may edit code, for which frozen files and commands always matter.
	Changes bool

	MinRelevance           float64
	UserWeight, AutoWeight float64
	FreshnessWeight        float64
}

// Rank returns the notes worth showing, best first: relevance, times the weight of the author, times freshness.
// Age counts back from the newest note, so that the clock changes nothing.
func Rank(notes []Note, q Query) (ranked []Note) {
	scoreRelevance(notes, q)
	var newest time.Time
	for _, note := range notes {
		if note.Date.After(newest) {
			newest = note.Date
		}
	}
	for i := range notes {
		note, freshness := &notes[i], 0.5
		if !note.Date.IsZero() {
			freshness = portable.Exp(-math.Ln2 * float64(newest.Sub(note.Date)) / float64(halfLife))
		}
		weight := map[Author]float64{User: q.UserWeight, Auto: q.AutoWeight, "": 1}[note.Author]
		note.Score = note.Relevance * weight * (1 - float64(q.FreshnessWeight*(1-freshness)))
	}
	slices.SortStableFunc(notes, func(a, b Note) int { return cmp.Compare(b.Score, a.Score) })
	type place struct {
		file    *File
		section Section
	}
	shown, seen := map[place]int{}, map[string]bool{}
	frozen, check := 0, bestCheck(notes)
	for at, note := range notes {
		isRelevant := note.Relevance > 0 && note.Relevance >= q.MinRelevance && shown[place{note.File, note.Section}] < note.File.maxNotes()
		isAlwaysShown := q.Changes && (note.Section == Frozen && frozen < maxFrozen || at == check)
		content := strings.TrimSpace(note.Text())
		if !isRelevant && !isAlwaysShown || seen[content] || len(ranked) == maxNotes {
			continue
		}
		if isRelevant {
			shown[place{note.File, note.Section}]++
		} else if note.Section == Frozen {
			frozen++
		}
		seen[content] = true
		ranked = append(ranked, note)
	}
	return ranked
}

func (f *File) maxNotes() int {
	if f.IsRecord() || f.Kind == Rule {
		return maxPerDocument
	}
	return maxPerFile
}

// bestCheck returns the position of the command that best tells how to check a change, or -1:
// one that runs tests before any other, and one from the rules before one from the build files.
func bestCheck(notes []Note) int {
	best, bestWorth := -1, 0
	for at, note := range notes {
		worth := map[Kind]int{Rule: 2, Build: 1}[note.File.Kind]
		if note.Section != Commands || worth == 0 {
			continue
		}
		if strings.Contains(note.Text(), "test") {
			worth += 2
		}
		if worth > bestWorth {
			best, bestWorth = at, worth
		}
	}
	return best
}
