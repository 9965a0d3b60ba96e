package memory

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"ctxpan/engine/task"
	"ctxpan/index/terms"
)

const (
	// A rare word of the task in a note's text counts 1. The next three are relative to that.
	fileWeight    = 1.5  // the note names one of the task's files
	headingWeight = 0.7  // the word is only in a heading above the note
	choreWeight   = 0.25 // the word names the job, such as "fix", and not its subject
	// The idf counts this many notes more than there are. Otherwise, among few notes, any word that several share would look common.
	priorNotes     = 1000
	halfLife       = 90 * 24 * time.Hour
	maxPerFile     = 6
	maxAlwaysShown = 4 // how many frozen files, and how many commands, are shown although they do not match the task
	maxNotes       = 24
)

// Query is what notes are ranked for.
type Query struct {
	Task *task.Task
	// Names reports whether a path or glob covers a file that the task is about.
	Names func(glob string) bool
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
			freshness = math.Exp2(-float64(newest.Sub(note.Date)) / float64(halfLife))
		}
		weight := map[Author]float64{User: q.UserWeight, Auto: q.AutoWeight, "": 1}[note.Author]
		note.Score = note.Relevance * weight * (1 - q.FreshnessWeight*(1-freshness))
	}
	slices.SortStableFunc(notes, func(a, b Note) int { return cmp.Compare(b.Score, a.Score) })
	perFile, alwaysShown, seen := map[*File]int{}, map[Section]int{}, map[string]bool{}
	for _, note := range notes {
		isRelevant := note.Relevance > 0 && note.Relevance >= q.MinRelevance && perFile[note.File] < maxPerFile
		isAlwaysShown := q.Changes && alwaysShown[note.Section] < maxAlwaysShown &&
			(note.Section == Frozen || note.Section == Commands && (note.File.Kind == Rule || note.File.Kind == Build))
		content := strings.TrimSpace(note.Text())
		if !isRelevant && !isAlwaysShown || seen[content] || len(ranked) == maxNotes {
			continue
		}
		if isRelevant {
			perFile[note.File]++
		} else {
			alwaysShown[note.Section]++
		}
		seen[content] = true
		ranked = append(ranked, note)
	}
	return ranked
}

// scoreRelevance sets each note's relevance by the task's words that it has, the rare ones counting most, and the task's files that it names.
func scoreRelevance(notes []Note, q Query) {
	var wanted []string
	var isChore []bool
	for _, term := range q.Task.Terms {
		if !term.Common {
			wanted, isChore = append(wanted, term.Text), append(isChore, term.IsChore())
		}
	}
	matcher := terms.NewVocabulary(wanted).Matcher()
	termWeights, docFreqs := make([][]float64, len(notes)), make([]float64, len(wanted))
	for i := range notes {
		record := func(weight float64) func(int32) {
			return func(term int32) {
				if termWeights[i] == nil {
					termWeights[i] = make([]float64, len(wanted))
				}
				if termWeights[i][term] == 0 {
					docFreqs[term]++
				}
				termWeights[i][term] = weight
				if isChore[term] {
					termWeights[i][term] *= choreWeight
				}
			}
		}
		matcher.Each(notes[i].Context(), record(headingWeight))
		matcher.Each(notes[i].Text(), record(1))
	}
	// This much evidence gives a relevance of 0.5: under one word for a one-word task, about two for most, and more for a pasted report.
	halfEvidence, count := min(0.6*float64(len(wanted)), 1.2+0.07*float64(len(wanted))), float64(len(notes)+priorNotes)
	for i := range notes {
		evidence := 0.0
		for term, weight := range termWeights[i] {
			if weight > 0 {
				evidence += weight * math.Log(1+count/docFreqs[term]) / math.Log(1+count)
			}
		}
		if slices.ContainsFunc(notes[i].Globs, q.Names) || slices.ContainsFunc(pathsIn(notes[i].Text()), q.Names) {
			evidence += fileWeight
		}
		if evidence > 0 && notes[i].File.Kind != Build {
			notes[i].Relevance = evidence / (evidence + halfEvidence)
		}
	}
}
