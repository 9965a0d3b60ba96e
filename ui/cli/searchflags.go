package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ctxpan/engine"
	"ctxpan/engine/selection"
	"ctxpan/index/git"
	"ctxpan/ui/actions"
)

// searchFlags steer retrieval, in the app, pack and search.
type searchFlags struct {
	set          *pflag.FlagSet
	session      *session
	pins         []string
	excludes     []string
	within       []string
	uses, like   []string
	intent, role string
	diff         string
	output       string // the id of a stored one
	cycles       int
	minRelevance float64

	name  string              // of a selection
	saved selection.Selection // the one of that name, once read
}

func (s *session) addSearchFlags(cmd *cobra.Command) *searchFlags {
	f := &searchFlags{set: cmd.Flags(), session: s}
	f.set.StringArrayVar(&f.pins, "pin", nil, "always include `PLACE`: a path, PATH:FROM-TO, a glob or a definition's name (repeatable); - reads a list, or grep -n lines, from stdin")
	f.set.StringArrayVar(&f.excludes, "exclude", nil, "never include files that match `GLOB` (repeatable)")
	f.set.StringArrayVar(&f.within, "in", nil, "search only files that match `GLOB` (repeatable)")
	f.set.StringArrayVar(&f.uses, "uses", nil, "pack the definition and every use of `NAME` (repeatable)")
	f.set.StringArrayVar(&f.like, "like", nil, "pack the whole trail of the feature `NAME`, to add something like it (repeatable)")
	f.set.StringVar(&f.diff, "diff", "", "add the changes since `REF`, written --diff=main, and rank around them")
	f.set.Lookup("diff").NoOptDefVal = "HEAD"
	f.set.StringVar(&f.output, "from-output", "", "take the task from the errors of the stored output `ID`, or of the last")
	f.set.StringVar(&f.intent, "intent", "", "treat the task as `NAME`: explain, bug_fix, refactor, generate, test, plan or review (default: from the task)")
	f.set.StringVar(&f.role, "role", "", "pack for role `NAME`: developer (default), architect, qa, product or release")
	f.set.IntVar(&f.cycles, "cycles", 0, "run at most `N` cycles (default 3)")
	f.set.Float64Var(&f.minRelevance, "min-relevance", 0, "leave out files below relevance `X` (default 0.2)")
	f.set.StringVar(&f.name, "selection", "", "start from the selection saved as `NAME` in the app, or from the last")
	offer(cmd, "intent", actions.IntentNames()...)
	offer(cmd, "role", actions.RoleNames()...)
	_ = cmd.RegisterFlagCompletionFunc("selection", s.savedSelections)
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	return f
}

// read returns the saved selection, if one is named, with the arguments and flags laid over it. It may lack a task.
func (f *searchFlags) read(ctx context.Context, e *engine.Engine, args []string) (chosen selection.Selection, err error) {
	if f.set.Changed("selection") {
		f.saved, err = (selection.Store{Root: e.Root}).Load(f.name)
		if err != nil {
			return chosen, err
		}
	}
	chosen = f.saved.Clone()
	task := strings.Join(args, " ")
	switch ref := f.detachedRef(ctx, e); {
	case ref != "":
		return chosen, fmt.Errorf("write --diff=%s: after a space, it would be read as the task", ref)
	case f.set.Changed("cycles") && f.cycles < 1:
		return chosen, errors.New("--cycles must be 1 or more")
	case task == "-" && slices.Contains(f.pins, "-"):
		return chosen, errors.New("stdin can give the task or the pins, not both")
	case task == "-":
		task, err = readStdin("task")
		if err != nil {
			return chosen, err
		}
	}
	if f.set.Changed("from-output") {
		task, err = e.TaskFromOutput(ctx, task, f.output)
		if err != nil {
			return chosen, err
		}
	}
	chosen.Task, chosen.Intent, chosen.Role = cmp.Or(task, chosen.Task), cmp.Or(f.intent, chosen.Intent), cmp.Or(f.role, chosen.Role)
	chosen.Diff = cmp.Or(f.diff, chosen.Diff)
	if f.cycles > 0 {
		chosen.Cycles, chosen.MinCycles = f.cycles, 0
	}
	if f.set.Changed("min-relevance") {
		chosen.MinRelevance = &f.minRelevance
	}
	for _, glob := range f.excludes {
		chosen.Exclude(e.Anchor(glob))
	}
	chosen.Uses = append(chosen.Uses, f.uses...)
	chosen.Like = append(chosen.Like, f.like...)
	for _, glob := range f.within {
		chosen.Within = append(chosen.Within, e.Anchor(glob))
	}
	pins, err := f.readPins(ctx, e, chosen.Excludes)
	chosen.Pins = append(chosen.Pins, pins...)
	chosen.Admit(e)
	return chosen, err
}

// detachedRef returns the "main" of "--diff main". The flag's value is optional, so it needs its "=".
func (f *searchFlags) detachedRef(ctx context.Context, e *engine.Engine) string {
	typed := f.session.args
	at := slices.Index(typed, "--diff") + 1
	if at == 0 || at == len(typed) || !f.set.Changed("diff") || !slices.Contains(f.set.Args(), typed[at]) {
		return ""
	}
	if _, err := git.Commit(ctx, e.Root, typed[at]); err != nil {
		return ""
	}
	return typed[at]
}
