package retrieve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/engine/glob"
	"ctxpan/engine/intent"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/xref"
	"ctxpan/index/text"
)

// MaxTaskBytes is the length above which a task is refused.
const MaxTaskBytes = 1 << 20

// Request is a task and everything that the user has said about it. Paths are from the root.
// A zero field leaves the choice to the settings or to the engine.
type Request struct {
	Task         string
	Pins         []Pin
	Diff         string   // a branch or commit: the changes since are packed, and ranked around
	Uses         []string // names whose every use the job needs
	Like         []string // features that the job copies
	Omit         []Pin    // lines to leave out of files that are otherwise packed
	Excludes     []string // globs; see Matches
	Within       []string // globs; if there are any, only their files are found
	Intent       string
	Role         string
	Cycles       int // at most this many
	MinCycles    int // at least this many, whatever the reasons to stop
	MinRelevance *float64

	AddedTerms   []string
	DroppedTerms []string // words of the task, or learned names and folder patterns, not to use
	Patterns     []string // globs whose files are favoured
	Chased       []string // the subjects of gaps to close first, and the IDs of needs to meet first
	Waived       []string // the IDs of needs not to meet
	Details      map[string]pack.Detail

	Reader prime.Reader // whom a pack is for

	CachedOnly bool // use only what a service has already answered, and leave the rest in Result.RemoteCalls
}

// Pin is a file, a folder, or lines of a file, that must be in the pack.
type Pin struct {
	Path  string
	Lines text.Range // zero for all of them
}

func (p Pin) String() string {
	if p.Lines.Start == 0 {
		return p.Path
	}
	return fmt.Sprintf("%s:%d-%d", p.Path, p.Lines.Start, p.Lines.End)
}

// Check rejects a request that cannot work, before any search is done.
func (r Request) Check() error {
	switch {
	case len(r.Task) > MaxTaskBytes:
		return errors.New("the task is over the limit of 1 MiB: keep the part that describes the problem")
	case strings.TrimSpace(r.Task) == "" && len(r.Pins)+len(r.Uses)+len(r.Like) == 0 && r.Diff == "":
		return errors.New("the task is empty")
	case slices.ContainsFunc(slices.Concat(r.Uses, r.Like), func(name string) bool { return xref.SpellingOf(name) == nil }):
		return errors.New("uses and like each take a name")
	case r.Cycles < 0 || max(r.Cycles, r.MinCycles) > config.MaxCycles:
		return fmt.Errorf("cycles must be from 1 to %d", config.MaxCycles)
	case r.MinRelevance != nil && !(*r.MinRelevance >= 0 && *r.MinRelevance <= 1):
		return errors.New("the minimum relevance must be from 0 to 1")
	}
	if err := glob.Check(slices.Concat(r.Excludes, r.Within, r.Patterns)); err != nil {
		return err
	}
	if err := cache.CheckBaselineName(r.Reader.Baseline); err != nil {
		return err
	}
	if r.Intent != "" {
		if _, err := intent.ParseName(r.Intent); err != nil {
			return err
		}
	}
	_, err := intent.ParseRole(r.Role)
	return err
}

// statedTask words Uses and Like, for a request that has no other task.
func (r Request) statedTask() string {
	var sentences []string
	for _, name := range r.Uses {
		sentences = append(sentences, "Where is `"+name+"`?")
	}
	for _, name := range r.Like {
		sentences = append(sentences, "Something like `"+name+"`.")
	}
	return strings.Join(sentences, " ")
}
