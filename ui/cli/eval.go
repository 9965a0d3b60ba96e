package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"ctxpan/engine"
	"ctxpan/engine/config"
	"ctxpan/engine/eval"
	"ctxpan/engine/rank"
	"ctxpan/index"
	"ctxpan/index/text"
	"ctxpan/index/vectors"
)

func (s *session) evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval TASKS.jsonl --repos DIR | --from-history N",
		Short: "Score the engine on tasks with known answers",
		Example: `  ctxpan eval --from-history 100
  ctxpan eval swe-bench-lite.jsonl --repos ~/clones`,
		Args: oneArgumentAtMost,
	}
	trial := eval.Trial{}
	flags := cmd.Flags()
	clones := flags.String("repos", ".", "the `DIR` that holds a clone of each repository, as OWNER/NAME")
	commits := flags.Int("from-history", 0, "make tasks of this repository's last `N` commits")
	budget := flags.String("budget", "8192", "score a bare pack of `N` tokens")
	model := flags.String("model", "", "use the embedding model `NAME`, or the one in that folder")
	asJSON := flags.Bool("json", false, "print the measures and every task's outcome as JSON")
	flags.BoolVar(&trial.FirstLine, "first-line", false, "use only each task's first line")
	flags.BoolVar(&trial.PinFirst, "pin-first", false, "of several gold files, pin the first and score the others")
	flags.BoolVar(&trial.PinFound, "pin", false, "pin the first gold file among the top ten, as a user would")
	flags.IntVar(&trial.Cycles, "cycles", config.Defaults().Cycles, "run at most `N` cycles")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		ctx := cmd.Context()
		trial.Budget, err = positiveAmount("--budget", *budget)
		if err != nil {
			return err
		}
		var tasks []eval.Task
		switch {
		case trial.Cycles < 1 || trial.Cycles > config.MaxCycles:
			err = fmt.Errorf("--cycles must be from 1 to %d", config.MaxCycles)
		case len(args) == 1 && !flags.Changed("from-history"):
			tasks, err = eval.ReadTasks(args[0])
		case len(args) == 0 && *commits > 0:
			var e *engine.Engine
			e, err = s.open(ctx)
			if err == nil {
				tasks, err = eval.FromHistory(ctx, e.Root, *commits)
				*clones = ""
			}
		default:
			err = errors.New("give either a task file or --from-history N, with N at least 1")
		}
		if err != nil {
			return err
		}

		trial.Weights = rank.Fitted()
		var outcomes []eval.Outcome
		var mu sync.Mutex
		err = eval.Walk(ctx, tasks, *clones, *model, newProgressBar("scoring").show, func(task eval.Task, snapshot *index.Snapshot, embedded *vectors.Vectors) error {
			trial := trial
			trial.Vectors = embedded
			if !trial.Applies(task) {
				return nil
			}
			outcome, _, err := trial.Run(ctx, task, snapshot)
			mu.Lock()
			defer mu.Unlock()
			outcomes = append(outcomes, outcome)
			return err
		})
		if err != nil {
			return err
		}
		if left := len(tasks) - len(outcomes); left > 0 {
			say(text.Plural(left, "task") + " left out, for having too few or too many source files as gold")
		}
		if outcomes == nil {
			return exitCode(exitNothing)
		}
		return printOutcomes(outcomes, trial.Budget, *asJSON)
	}
	return cmd
}

func printOutcomes(outcomes []eval.Outcome, budget int, asJSON bool) error {
	slices.SortStableFunc(outcomes, func(a, b eval.Outcome) int { return cmp.Or(cmp.Compare(a.Repo, b.Repo), cmp.Compare(a.ID, b.ID)) })
	summaries := eval.ByLanguage(outcomes)
	if !asJSON {
		_, err := os.Stdout.WriteString(text.Visible(eval.Table(summaries, budget)))
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(struct {
		Summaries []eval.Summary `json:"summaries"`
		Tasks     []eval.Outcome `json:"tasks"`
	}{summaries, outcomes})
}
