// Command fit sets the ranking weights from tasks with known answers, and cross-validates them by repository.
//
// Each round runs the engine on every task, with weights that were fitted without that task's repository.
// That both measures those weights and yields the signals from which the next are fitted.
package main

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ctxpan/engine/eval"
	"ctxpan/engine/rank"
)

const folds = 5

// The first round starts from a guess, so that nothing fitted earlier can leak into the measures.
//
//go:embed start.txt
var start string

func main() {
	issues := flag.String("issues", "", "task `file` of issues, with gold lines")
	questions := flag.String("questions", "", "task `file` of short questions")
	changes := flag.String("changes", "", "task `file` of commit subjects, with their units and tests")
	jobs := flag.String("jobs", "", "task `file` of everyday jobs, whose flows teach the steps")
	stages := flag.String("stages", "shortlist file region evidence test partner step walk", "the `stages` to fit; the others keep their weights")
	clones := flag.String("repos", "", "`folder` of clones")
	model := flag.String("model", "", "also fit the blend with embeddings, by this `model`")
	output := flag.String("o", "engine/rank/weights.txt", "where to write the weights")
	rounds := flag.Int("rounds", 3, "how often to fit; with 0, only the blend is")
	compare := flag.Bool("compare", true, "end with a round that measures the last fit, beside one cycle and no pin")
	only := flag.String("only", "", "in that round, run only the experiments whose names match this `regexp`")
	keep := flag.String("keep", "", "`folder` for each fold's weights and every outcome; a later run goes on from it")
	flag.Parse()
	log.SetFlags(0)

	ctx, f := context.Background(), &fitter{clones: *clones, keep: *keep, output: *output, setOf: map[string]taskSet{}}
	err := f.load(map[taskSet]string{issueSet: *issues, questionSet: *questions, changeSet: *changes, jobSet: *jobs})
	fitted := slices.DeleteFunc(allStages(), func(stage rank.Stage) bool { return !slices.Contains(strings.Fields(*stages), stage.String()) })
	f.skipsUnrelated = !slices.Contains(fitted, rank.EvidenceStage)
	for round := 1; err == nil && round <= *rounds; round++ {
		err = f.learn(ctx, training, fitted...)
	}
	if err == nil && *compare {
		err = f.compare(ctx, *only)
	}
	f.model = *model
	if err == nil && f.model != "" {
		err = f.learn(ctx, shortTasks, rank.BlendStage, rank.RegionBlendStage)
		if err == nil {
			_, err = f.round(ctx, shortTasks)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

type fitter struct {
	clones, keep, model, output string
	tasks                       []eval.Task
	skipsUnrelated              bool               // those trials teach only the evidence stage
	setOf                       map[string]taskSet // by task id
	foldOf                      map[string]int     // by repository
	sizes                       map[string]int
	weights                     [folds + 1]*rank.Weights // each fitted without its fold, and the last on all
}

// compare measures the folds' weights, in the experiments whose names match a pattern.
func (f *fitter) compare(ctx context.Context, pattern string) error {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	f.skipsUnrelated = !wanted.MatchString(unrelated)
	_, err = f.round(ctx, slices.DeleteFunc(slices.Concat(training, comparisons), func(x experiment) bool { return !wanted.MatchString(x.name) }))
	return err
}

func allStages() (stages []rank.Stage) {
	for stage := range rank.Stages {
		stages = append(stages, stage)
	}
	return stages
}

// load reads the sets of tasks that were given, and deals their repositories into folds.
func (f *fitter) load(files map[taskSet]string) (err error) {
	for _, set := range []taskSet{issueSet, questionSet, changeSet, jobSet} {
		if files[set] == "" {
			continue
		}
		tasks, err := eval.ReadTasks(files[set])
		if err != nil {
			return err
		}
		for _, task := range tasks {
			f.setOf[task.ID] = set
		}
		f.tasks = append(f.tasks, tasks...)
	}
	if f.tasks == nil {
		return errors.New("give -issues, -questions, -changes and -jobs")
	}
	f.sizes, f.foldOf = map[string]int{}, map[string]int{}
	for _, task := range f.tasks {
		f.sizes[task.Repo]++
	}
	filled := make([]int, folds)
	for _, repo := range slices.SortedFunc(maps.Keys(f.sizes), func(a, b string) int { return cmp.Or(f.sizes[b]-f.sizes[a], cmp.Compare(a, b)) }) {
		f.foldOf[repo] = slices.Index(filled, slices.Min(filled))
		filled[f.foldOf[repo]] += f.sizes[repo]
	}
	f.weights[folds] = rank.Fitted() // for the stages that this run does not fit
	for fold := range folds {
		table := start
		if kept, err := os.ReadFile(f.foldFile(fold)); err == nil && f.keep != "" {
			table = string(kept)
		}
		f.weights[fold], err = rank.ParseWeights(table)
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *fitter) foldFile(fold int) string {
	return filepath.Join(f.keep, fmt.Sprintf("without-fold-%d.txt", fold))
}

// learn runs a round, sets those stages of each fold's weights from the other folds, and writes the weights from all of them.
func (f *fitter) learn(ctx context.Context, experiments []experiment, stages ...rank.Stage) error {
	examples, err := f.round(ctx, experiments)
	if err != nil {
		return err
	}
	var fits sync.WaitGroup
	for fold, weights := range f.weights {
		fits.Go(func() {
			for _, stage := range stages {
				others := slices.DeleteFunc(slices.Clone(examples[stage]), func(e example) bool { return f.foldOf[e.Repo] == fold })
				weights[stage] = fitStage(stage, others)
			}
		})
	}
	fits.Wait()
	for fold := 0; fold < folds && f.keep != ""; fold++ {
		if err := os.WriteFile(f.foldFile(fold), []byte(f.weights[fold].String()), 0o666); err != nil {
			return err
		}
	}
	return os.WriteFile(f.output, []byte(f.weights[folds].String()), 0o666)
}

func (f *fitter) keepOutcomes(name string, outcomes []eval.Outcome) error {
	if f.keep == "" {
		return nil
	}
	data, err := json.Marshal(outcomes)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(f.keep, strings.NewReplacer(" ", "-", ",", "").Replace(name)+".json"), data, 0o666)
}
