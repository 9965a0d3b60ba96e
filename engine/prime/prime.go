// Package prime brings a reader, such as a model, up to date with a project: first with an overview, and later with
// the changes since. A baseline remembers which version of each file the reader has, and which of its lines.
//
// Build makes a prime. Resolve and Since, which compare the work tree with git, also serve "pack --diff".
// StartTurn and Receipt let packs share the baselines.
package prime

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ctxpan/cache"
	"ctxpan/engine/diff"
	"ctxpan/engine/glob"
	"ctxpan/engine/language"
	"ctxpan/engine/pack"
	"ctxpan/index"
)

// Request says whom to prime, and with what. Paths are from the root.
type Request struct {
	Baseline string // the reader's name; empty for .prime-cache.json
	Since    string // a branch or commit to compare with, in place of any baseline
	Full     bool   // give the overview, whatever the reader knows
	Reset    bool   // the same, and keep nothing of the stored baseline
	Hunks    bool   // give hunks alone, even where whole files would fit
	MaxChars int    // a limit on the text's length, beside the budget; 0 for none

	Excludes []string // globs of files that the prime does not look at
	LeaveOut []string // files that the result lists, but its text does not mention; they stay pending
	Review   bool     // also give the lines and token counts that the Prime tab shows
}

// Check rejects a request that cannot work.
func (r Request) Check() error {
	if r.Since != "" && (r.Full || r.Reset || r.Baseline != "") {
		return errors.New("--since compares with git and uses no baseline, so it cannot go with --full, --reset or --baseline")
	}
	return cmp.Or(cache.CheckBaselineName(r.Baseline), glob.Check(r.Excludes))
}

// PackOptions adds the request's own limits to options.
func (r Request) PackOptions(options pack.Options) pack.PrimeOptions {
	return pack.PrimeOptions{Options: options, HunksOnly: r.Hunks, MaxChars: r.MaxChars}
}

// Result is a prime's text, and what it holds. Making one changes nothing: call Delivered once the reader has it.
type Result struct {
	Pack       *pack.Pack // its Budget is 0 if there is no limit
	IsFull     bool       // it is the overview, not a diff
	Since      string     // what a diff is from, in words
	Language   language.Detection
	Files      []File // a diff's changes in path order, those to packed files first, or an overview's files, the most important first
	Unchanged  int
	Gaps       []string // what the text says that it cannot show
	FullTokens int      // the size of the overview, with the same options
	FullRough  bool     // FullTokens is from a sample, or from an earlier overview

	// Subject differs whenever the files or the starting point do, whatever is left out.
	Subject string

	start   string // names the commit or the state of the baseline
	lookup  func(path string) (index.File, bool)
	advance *advance // nil if there is no baseline to move
}

// File is a file that a prime shows, names or leaves out. In an overview it has no status, and lines only in a review.
type File struct {
	*diff.File
	Extent pack.Extent
	Tokens int
}

// The extents that a prime adds to those of a diff.
const (
	LeftOut  pack.Extent = "left out"
	Outlined pack.Extent = "outline"
)

// Unseen returns what the user would send without having seen it, if r went out in place of the prime that was shown.
// A file that is left out may change freely, so that a growing log does not hold up the rest.
func (r *Result) Unseen(shown *Result, leftOut []string) (paths []string) {
	for _, file := range slices.Concat(r.Files, shown.Files) {
		now, _ := r.lookup(file.Path)
		then, _ := shown.lookup(file.Path)
		isSame := r.start == shown.start && now.Hash == then.Hash && now.Skip == then.Skip && now.Executable == then.Executable
		if !isSame && !slices.Contains(leftOut, file.Path) {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Delivered records in the baseline that the reader has all that the text holds.
func (r *Result) Delivered(ctx context.Context) error {
	if r.advance == nil {
		return nil
	}
	return r.advance.commit(context.WithoutCancel(ctx))
}

// Forget removes a reader's baseline from the project at root, so that their next prime is a full one.
func Forget(root, name string) error {
	if err := cache.CheckBaselineName(name); err != nil {
		return err
	}
	store, err := cache.OpenBaselines(root)
	if err != nil {
		return err
	}
	return store.Remove(name)
}
