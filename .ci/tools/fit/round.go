package main

import (
	"context"
	_ "embed"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"ctxpan/engine/eval"
	"ctxpan/engine/rank"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
	"ctxpan/index/vectors"
)

// Issues are packed within budget, and changes within the program's usual one.
const budget, usualBudget = 8192, 16_000

type taskSet int

const (
	issueSet taskSet = iota
	questionSet
	changeSet
	jobSet
)

// experiment is one way of putting a set of tasks to the engine.
type experiment struct {
	name   string
	set    taskSet
	trial  eval.Trial
	weight float64 // in the fit
}

var (
	training = []experiment{
		{"issues", issueSet, eval.Trial{Budget: budget}, 1.5},
		{"first line", issueSet, eval.Trial{FirstLine: true}, 0.7},
		{"first gold pinned", issueSet, eval.Trial{PinFirst: true}, 0.5},
		{"questions", questionSet, eval.Trial{}, 2},
		{"changes", changeSet, eval.Trial{Budget: usualBudget}, 0.6},
		{"changes, pinned", changeSet, eval.Trial{Budget: usualBudget, PinFound: true}, 1},
		{"changes, first gold pinned", changeSet, eval.Trial{PinFirst: true}, 1},
		{"jobs", jobSet, eval.Trial{Budget: usualBudget}, 1},
	}
	shortTasks  = []experiment{training[1], training[3]}
	comparisons = []experiment{
		{"no pin", issueSet, eval.Trial{SkipFirst: true, ListFirst: true}, 0},
		{"no pin, first unlisted", issueSet, eval.Trial{SkipFirst: true}, 0},
		{"issues, 1 cycle", issueSet, eval.Trial{Budget: budget, Cycles: 1}, 0},
		{"first line, 1 cycle", issueSet, eval.Trial{FirstLine: true, Cycles: 1}, 0},
		{"pinned, 1 cycle", issueSet, eval.Trial{PinFirst: true, Cycles: 1}, 0},
		{"questions, 1 cycle", questionSet, eval.Trial{Cycles: 1}, 0},
		{"changes, 64,000 tokens", changeSet, eval.Trial{Budget: 4 * usualBudget}, 0},
		{"jobs, 1 cycle", jobSet, eval.Trial{Budget: usualBudget, Cycles: 1}, 0},
		{"changes, 1 cycle", changeSet, eval.Trial{Budget: usualBudget, Cycles: 1}, 0},
	}
)

// Chatter and tasks from other fields, one to a line, with "\n" for a line break. They are model-labelled.
//
//go:embed unrelated.txt
var unrelatedLines string

// These experiments train only the judgement of whether a task is about the repository.
const unrelated, smallProject, smallUnrelated = "unrelated", "small project", "small project, unrelated"

// unrelatedTo picks a prompt for a task's repository. Each fold has prompts of its own, so none is both fitted and measured.
func (f *fitter) unrelatedTo(task eval.Task) eval.Task {
	prompts := strings.Split(strings.TrimSpace(unrelatedLines), "\n")
	pick := int(crc32.ChecksumIEEE([]byte(task.ID))%uint32(len(prompts)/folds))*folds + f.foldOf[task.Repo]
	task.Text, task.Spans = strings.ReplaceAll(prompts[pick], `\n`, "\n"), nil
	task.Language = task.Text
	return task
}

// round runs the experiments on every task, prints the measures, and returns the training examples.
func (f *fitter) round(ctx context.Context, experiments []experiment) (all trainingSet, err error) {
	var mu sync.Mutex
	sets, outcomes := map[string]trainingSet{}, map[string]map[string]eval.Outcome{}
	record := func(name string, outcome eval.Outcome, l trainingSet) {
		mu.Lock()
		defer mu.Unlock()
		if outcomes[name] == nil {
			outcomes[name] = map[string]eval.Outcome{}
		}
		outcomes[name][outcome.ID], sets[outcome.ID+name] = outcome, l
	}
	err = eval.Walk(ctx, f.tasks, f.clones, f.model, func(int, int) {}, func(task eval.Task, snapshot *index.Snapshot, embedded *vectors.Vectors) error {
		weights := f.weights[f.foldOf[task.Repo]]
		// A repository with many tasks weighs more in the fit, but not in proportion.
		weight := math.Min(1, math.Sqrt(40/float64(f.sizes[task.Repo])))
		if len(task.Files) > 1 && task.Needs == nil { // some files of a larger fix have little to do with the task
			weight /= 2
		}
		for _, x := range experiments {
			if x.set != f.setOf[task.ID] || !x.trial.Applies(task) {
				continue
			}
			x.trial.Weights, x.trial.Vectors = weights, embedded
			outcome, retrieval, err := x.trial.Run(ctx, task, snapshot)
			if err != nil {
				return err
			}
			var l trainingSet
			if x.weight > 0 {
				l = examplesOf(retrieval, task, x.trial, x.weight*weight)
			}
			record(x.name, outcome, l)
		}
		if f.setOf[task.ID] == changeSet || f.setOf[task.ID] == jobSet || f.skipsUnrelated {
			return nil
		}
		small := eval.Trial{FirstLine: true, Only: fewFiles(task, snapshot), Weights: weights}
		task.Root = ""
		for _, x := range []struct {
			name  string
			task  eval.Task
			trial eval.Trial
		}{
			{unrelated, f.unrelatedTo(task), eval.Trial{Weights: weights}},
			{smallProject, task, small},
			{smallUnrelated, f.unrelatedTo(task), small},
		} {
			x.trial.Vectors = embedded
			outcome, retrieval, err := x.trial.Run(ctx, x.task, snapshot)
			if err != nil {
				return err
			}
			record(x.name, outcome, relatednessExamples(retrieval, task, x.name == smallProject, weight))
		}
		return nil
	})
	if err != nil {
		return all, err
	}
	for _, key := range slices.Sorted(maps.Keys(sets)) {
		all.add(sets[key])
	}
	return all, f.report(append(slices.Clone(experiments), experiment{name: unrelated}, experiment{name: smallProject}, experiment{name: smallUnrelated}), outcomes)
}

// fewFiles makes a small project of the gold files and some others. All the public tasks are in large ones,
// where nearly every word is found somewhere; in a small one most words of a true task are not.
func fewFiles(task eval.Task, snapshot *index.Snapshot) []string {
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(task.ID))), 0))
	files := slices.Clone(task.Files[:1])
	for range random.IntN(1 + random.IntN(20)) {
		files = append(files, snapshot.Files[random.IntN(len(snapshot.Files))].Path)
	}
	return files
}

func relatednessExamples(r *retrieve.Retrieval, task eval.Task, isRelated bool, weight float64) (l trainingSet) {
	if len(r.Ranking.Files) > 0 {
		e := relatednessExample(r, isRelated)
		e.Repo, e.Form, e.Weight = task.Repo, r.Search.Form, weight
		l[rank.EvidenceStage] = []example{e}
	}
	return l
}

func (f *fitter) report(experiments []experiment, byName map[string]map[string]eval.Outcome) error {
	var summaries, languages []eval.Summary
	var issues []eval.Outcome
	for i, x := range experiments {
		var outcomes []eval.Outcome
		for _, id := range slices.Sorted(maps.Keys(byName[x.name])) {
			outcomes = append(outcomes, byName[x.name][id])
		}
		summaries = append(summaries, eval.Summarise(x.name, outcomes))
		if i == 0 {
			issues, languages = outcomes, eval.ByLanguage(outcomes)
		}
		if err := f.keepOutcomes(x.name, outcomes); err != nil {
			return err
		}
	}
	fmt.Print(eval.Table(append(summaries, languages[:len(languages)-1]...), budget))
	high := 0
	for _, outcome := range issues {
		high += outcome.High
	}
	fmt.Printf("issues have %.1f files in the high band\n", float64(high)/float64(len(issues)))
	for _, grade := range []retrieve.Grade{retrieve.Good, retrieve.Ambiguous, retrieve.Poor} {
		graded := slices.DeleteFunc(slices.Clone(issues), func(o eval.Outcome) bool { return o.Grade != string(grade) })
		count := len(graded)
		hits := len(slices.DeleteFunc(graded, func(o eval.Outcome) bool { return o.Recall(5) == 0 }))
		fmt.Printf("%-9s %5.1f%% of issues, %5.1f%% of them with a gold file in the top 5\n", grade, 100*float64(count)/float64(len(issues)), 100*float64(hits)/float64(max(count, 1)))
	}
	return nil
}
