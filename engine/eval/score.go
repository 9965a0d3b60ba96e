package eval

import (
	"context"
	"errors"
	"slices"

	"ctxpan/engine/config"
	"ctxpan/engine/glob"
	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
	"ctxpan/index/portable"
	"ctxpan/index/vectors"
)

// Trial says how tasks are put to the engine. Settings are always the defaults.
type Trial struct {
	FirstLine bool
	// These use only tasks with several gold files. The first is pinned, or just left out of the gold, and the others are scored.
	PinFirst, SkipFirst bool
	PinFound            bool // search first, and pin the first gold file among the top ten, as a user would
	ListFirst           bool // the file set aside still takes up its place in the list
	Cycles              int
	Budget              int              // of the bare pack; 0 for no pack
	Only                []string         // the files to search, if not all
	Vectors             *vectors.Vectors // of the task's snapshot; nil for no embeddings
	Weights             *rank.Weights
}

// Outcome is how the engine did on one task.
type Outcome struct {
	ID        string   `json:"id"`
	Repo      string   `json:"repo"`
	Language  string   `json:"language"`
	Ranks     []int    `json:"ranks"` // of the gold files, from 1; 0 for one that is not listed
	Top       []string `json:"top"`
	Relevance float64  `json:"relevance"` // of the first file
	High      int      `json:"high"`      // how many files are in the high band
	Grade     string   `json:"grade"`
	Cycles    int      `json:"cycles"`
	NDCG      float64  `json:"ndcg"`
	Job       string   `json:"job"`
	PackOutcome
}

const ndcgDepth = 10

// Applies reports whether the trial can use a task.
func (t Trial) Applies(task Task) bool { return len(task.Files) > 1 || !t.PinFirst && !t.SkipFirst }

// Run puts one task to the engine.
func (t Trial) Run(ctx context.Context, task Task, snapshot *index.Snapshot) (Outcome, *retrieve.Retrieval, error) {
	if t.FirstLine {
		task = task.FirstLine()
	}
	request := retrieve.Request{Task: task.Text, Cycles: t.Cycles}
	if task.Root != "" {
		request.Within = []string{glob.Exactly(task.Root)}
	}
	for _, name := range t.Only {
		request.Within = append(request.Within, glob.Exactly(name))
	}
	aside := ""
	if t.PinFirst || t.SkipFirst {
		aside, task.Files, task.Spans = task.Files[0], task.Files[1:], nil
	}
	if _, exists := snapshot.Find(aside); t.PinFirst && exists {
		request.Pins = []retrieve.Pin{{Path: aside}}
	}
	scorers := retrieve.Scorers{Weights: t.Weights}
	if t.Vectors != nil {
		scorers.Compare = func(query string) (vectors.Comparison, error) { return t.Vectors.Compare(ctx, query) }
	}
	retrieval, err := retrieve.Run(ctx, snapshot, request, config.Defaults(), scorers)
	if err == nil && t.PinFound {
		request.Pins = firstGold(retrieval.Result.Files, task)
		retrieval, err = retrieve.Run(ctx, snapshot, request, config.Defaults(), scorers)
	}
	if err == nil && retrieval.Result.Notices != nil { // the figures would be those of another method
		err = errors.New(retrieval.Result.Notices[0])
	}
	if err != nil {
		return Outcome{}, nil, err
	}
	result := retrieval.Result
	outcome := Outcome{ID: task.ID, Repo: task.Repo, Language: task.Language, Cycles: len(result.Cycles), Grade: string(result.Grade), Job: result.Job.Title}
	var listed []string
	for _, file := range result.Files {
		if file.Path != aside || t.ListFirst {
			listed, outcome.Relevance = append(listed, file.Path), max(outcome.Relevance, file.Relevance)
		}
		if file.Relevance >= rank.High {
			outcome.High++
		}
	}
	for _, gold := range task.Files {
		outcome.Ranks = append(outcome.Ranks, slices.Index(listed, gold)+1)
	}
	outcome.Top, outcome.NDCG = listed[:min(len(listed), 5)], ndcg(listed, slices.Concat(task.Files, task.Secondary))
	if t.Budget > 0 && (task.Spans != nil || task.Needs != nil) {
		p, err := retrieval.Build(pack.Options{Budget: t.Budget, Bare: true})
		if err != nil {
			return outcome, nil, err
		}
		outcome.PackOutcome = packed{p, retrieval.Search}.score(task)
		outcome.Chance = retrieval.HeldShare(p)
		outcome.Grade = string(result.Grade)
	}
	return outcome, retrieval, nil
}

func firstGold(files []retrieve.File, task Task) []retrieve.Pin {
	for _, file := range files[:min(len(files), ndcgDepth)] {
		if slices.Contains(task.Files, file.Path) {
			return []retrieve.Pin{{Path: file.Path}}
		}
	}
	return nil
}

func ndcg(listed, gold []string) float64 {
	slices.Sort(gold)
	gold = slices.Compact(gold)
	var gain, ideal float64
	for place := range ndcgDepth {
		discount := 1 / portable.Log2(float64(place+2))
		if place < len(listed) && slices.Contains(gold, listed[place]) {
			gain += discount
		}
		if place < len(gold) {
			ideal += discount
		}
	}
	return gain / ideal
}
