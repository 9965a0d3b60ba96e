// Package needs lists what a job needs in its pack, and where in the repository each thing is.
package needs

import (
	"slices"
	"strings"

	"ctxpan/engine/job"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// Finder lists the needs of one task. It serves one goroutine.
type Finder struct {
	// Kind is the job, once the index has confirmed its names.
	Kind job.Kind
	// IsSettled says that the needs alone cover the job, as the uses of a name cover a rename.
	IsSettled bool

	job     job.Job
	search  *rank.Search
	ranking *rank.Ranking
	named   []pack.Need // those that follow from the task alone, and so are the same in every cycle
	trails  []trail     // of those that are examples
	changed []rank.Anchor
	review  []pack.Need // found once
	subject string
}

// Stated is what the user said outright about the job.
type Stated struct {
	Uses, Like []string
	Changed    []rank.Anchor // the hunks of the diff, if the user asked for one
	IsAll      bool          // the user gave no task, only these
}

// New works out the job, and finds the needs that follow from the names in its task.
func New(search *rank.Search, recognised job.Job, stated Stated) *Finder {
	f := &Finder{Kind: recognised.Usual, job: recognised, search: search, changed: stated.Changed}
	if f.Kind == job.Review && stated.Changed == nil { // with no diff, it is a question about the code as it is
		f.Kind = job.Question
	}
	for _, name := range stated.Uses {
		f.addUses(name, f.lookUp(name), wholeRoom)
		f.settle(job.Uses, name, stated.IsAll || recognised.Kind == job.Uses || len(search.Task.Keywords(maxOwnWords+1)) <= maxOwnWords)
	}
	for _, name := range stated.Like {
		f.addExample(name, f.trailOf(name), stated.IsAll)
	}
	if f.named == nil {
		f.followWording()
	}
	return f
}

// A task with more words than this asks for more than the uses that are stated beside it.
const maxOwnWords = 4

// The shares of a pack's room that the places of one need may take.
const (
	wholeRoom     = 1.0
	trailShare    = 0.8
	doubtfulShare = 0.5  // the wording may mean another job
	guessedShare  = 0.35 // it hints at an example
	asideShare    = 0.2  // the task only mentions the name
)

func (f *Finder) settle(kind job.Kind, subject string, isSettled bool) {
	f.Kind, f.IsSettled = kind, isSettled
	f.subject = strings.TrimPrefix(f.subject+", "+subject, ", ")
}

func (f *Finder) followWording() {
	switch f.job.Kind {
	case job.Uses:
		f.findUses()
	case job.Example:
		f.findTrail()
	case job.Flow:
		f.Kind = job.Flow
	}
	if f.Kind == job.Change || f.Kind == job.Example {
		f.findGuessedTrails()
	}
	if f.named == nil && f.Kind != job.Review && f.Kind != job.Flow && !f.search.Task.Long {
		f.findMentioned()
	}
	f.addParts()
}

// Title names the job for the user, as in "uses of ResetToken".
func (f *Finder) Title() string {
	switch f.Kind {
	case job.Uses:
		return "uses of " + f.subject
	case job.Example:
		return "something like " + f.subject
	}
	return string(f.Kind)
}

// List returns the job's needs, given where a cycle's ranking puts the work.
func (f *Finder) List(search *rank.Search, ranking *rank.Ranking) []pack.Need {
	f.search, f.ranking = search, ranking
	needs := slices.Clone(f.named)
	if f.IsSettled || f.Kind == job.Example || !f.hasLikelyPlace() {
		return needs
	}
	switch f.Kind {
	case job.Flow:
		return slices.Concat(f.path(), needs)
	case job.Review:
		if f.review == nil {
			f.review = f.reviewNeeds()
		}
		return slices.Concat(needs, f.review)
	case job.Question:
		return slices.Concat(f.frames(), f.definitions("to read"), needs)
	}
	return slices.Concat(f.frames(), f.definitions("to edit"), f.owners(), f.test(), needs)
}

// hasLikelyPlace reports whether the ranking, or the user, points anywhere.
func (f *Finder) hasLikelyPlace() bool {
	return len(f.search.Anchors) > 0 || len(f.ranking.Files) > 0 && f.ranking.Files[0].Relevance >= rank.Low
}

func newNeed(id, label, what string, share float64, places []pack.Place) pack.Need {
	return pack.Need{Tally: pack.Tally{ID: id, Label: label, What: what}, Share: share, Places: places}
}

func (f *Finder) place(id index.ID, lines text.Range, reason string) pack.Place {
	return pack.Place{Path: f.search.Files[id].Path, Lines: lines, Reason: reason}
}

func exact(lines text.Range, value float64) pack.Snippet {
	return pack.Snippet{Range: lines, Value: value, IsExact: true}
}

func lineAt(line int) text.Range { return text.Range{Start: line, End: line} }

// surroundings returns ever more of the code around some lines: a few more, and then the definition that they are in.
func surroundings(doc *index.Document, lines text.Range, value float64) []pack.Snippet {
	const near, shortUnitLines = 3, 60
	unit, bounds := pack.UnitAt(doc, lines.Start), doc.All()
	isInDefinition := xref.Enclosing(doc.Outline, lines.Start).Name != ""
	if isInDefinition && unit.Len() > near && unit.Contains(lines) { // the tail of the definition before it says nothing
		bounds = unit
	}
	wider := []pack.Snippet{exact(lines.Widen(near, bounds), value)}
	if isInDefinition && unit.Len() <= shortUnitLines {
		wider = append(wider, exact(unit, value/3))
	}
	return wider
}

// opening returns a definition's unit or, if that is longer than limit lines, its start.
func opening(doc *index.Document, def syntax.Definition, limit int) text.Range {
	lines := def.Lines.Widen(0, doc.All())
	lines.End = min(lines.End, def.Signature.End+limit)
	return lines
}
