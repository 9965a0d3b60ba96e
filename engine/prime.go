package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ctxpan/cache"
	"ctxpan/engine/diff"
	"ctxpan/engine/glob"
	"ctxpan/engine/guard"
	"ctxpan/engine/language"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
)

// PrimeRequest says whom to prime, and with what. Paths are from the root.
type PrimeRequest struct {
	Baseline string // the reader's name; empty for .prime-cache.json
	Since    string // a branch or commit to compare with, in place of any baseline
	Full     bool   // the project's picture, whatever the reader knows
	Reset    bool   // the same, and nothing of the stored baseline is kept
	Hunks    bool   // hunks alone, even where whole files would fit
	MaxChars int    // a limit on the text's length, beside the budget; 0 for none

	Excludes []string // globs of files that the prime does not look at
	LeaveOut []string // files that the result lists, and its text does not mention; they stay pending
	Review   bool     // also give what only a person who reviews the prime needs
}

// Check rejects a request that cannot work.
func (r PrimeRequest) Check() error {
	if r.Since != "" && (r.Full || r.Reset || r.Baseline != "") {
		return errors.New("--since compares with git and uses no baseline, so it cannot go with --full, --reset or --baseline")
	}
	return cmp.Or(cache.CheckBaselineName(r.Baseline), retrieve.Request{Task: "prime", Excludes: r.Excludes}.Check())
}

// Prime is a text that brings a reader up to date, and an account of it.
// Making one changes nothing: call Delivered once the reader has it.
type Prime struct {
	Pack       *pack.Pack // its Budget is 0 if there is no limit
	IsFull     bool       // it is the project's picture, and no diff
	Since      string     // what a diff is from, in words
	Language   language.Detection
	Files      []PrimeFile // a diff's changes in path order, or a picture's files, the most important first
	Unchanged  int
	Gaps       []string // what the text says that it cannot show
	FullTokens int      // of the picture, with the same options
	FullRough  bool     // FullTokens is from a sample, or from an earlier picture

	// Subject differs whenever the files or the starting point do, whatever is left out.
	Subject string

	start   string // names the commit or the state of the baseline
	lookup  func(path string) (index.File, bool)
	advance *prime.Advance
}

// PrimeFile is a file that a prime has something to say of. In a picture it has no status,
// and only a review gets its lines.
type PrimeFile struct {
	*diff.File
	pack.Told
}

// The extents that only the engine gives.
const (
	LeftOut  pack.Extent = "left out"
	Outlined pack.Extent = "outline"
)

// Unseen returns what the user would send without having seen it, if p went out in place of the prime that was shown.
// A file that is left out may change freely, so that a growing log does not hold up the rest.
func (p *Prime) Unseen(shown *Prime, leftOut []string) (paths []string) {
	for _, file := range slices.Concat(p.Files, shown.Files) {
		now, _ := p.lookup(file.Path)
		then, _ := shown.lookup(file.Path)
		isSame := p.start == shown.start && now.Hash == then.Hash && now.Skip == then.Skip && now.Executable == then.Executable
		if !isSame && !slices.Contains(leftOut, file.Path) {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Delivered moves the baseline past all that the text told.
func (p *Prime) Delivered(ctx context.Context) error {
	if p.advance == nil {
		return nil
	}
	return p.advance.Commit(context.WithoutCancel(ctx))
}

// Prime writes the project's picture or, for a reader who has had that, the changes since.
// With neither a budget nor a window in options, everything goes in.
func (e *Engine) Prime(ctx context.Context, request PrimeRequest, options pack.Options) (result *Prime, err error) {
	job := primeJob{engine: e, PrimeRequest: request, options: pack.PrimeOptions{Options: options, HunksOnly: request.Hunks, MaxChars: request.MaxChars}}
	if err := cmp.Or(request.Check(), job.options.Check()); err != nil {
		return nil, err
	}
	counter, _ := options.Counter()
	go counter.Load()
	go guard.Load()
	needsOnlyText := job.options.Unlimited() && !request.Review
	err = e.with(ctx, needsOnlyText, func(snapshot *index.Snapshot) (err error) {
		excludes := glob.Resolve(slices.Concat(e.Settings.Exclude, request.Excludes), snapshot.Paths())
		job.scope = prime.NewScope(snapshot, func(path string) bool { return !glob.Matches(excludes, path) })
		job.language = e.Language(snapshot)
		result, err = job.run(ctx)
		if err == nil {
			result.lookup = snapshot.Lookup
		}
		return err
	})
	return result, err
}

// ForgetBaseline makes a reader's next prime a full one.
func (e *Engine) ForgetBaseline(name string) error {
	store, err := cache.OpenBaselines(e.Root)
	if err = cmp.Or(cache.CheckBaselineName(name), err); err != nil {
		return err
	}
	return store.Remove(name)
}
