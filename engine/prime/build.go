package prime

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/engine/diff"
	"ctxpan/engine/glob"
	"ctxpan/engine/language"
	"ctxpan/engine/pack"
	"ctxpan/index"
	"ctxpan/index/text"
)

// Build writes the project's overview or, for a reader who has had that, the changes since.
// With neither a budget nor a window in options, everything goes in.
func Build(ctx context.Context, snapshot *index.Snapshot, settings config.Settings, request Request, options pack.Options) (*Result, error) {
	excludes := glob.Resolve(slices.Concat(settings.Exclude, request.Excludes), snapshot.Paths())
	b := builder{
		Request:  request,
		settings: settings,
		options:  request.PackOptions(options),
		scope:    NewScope(snapshot, func(path string) bool { return !glob.Matches(excludes, path) }),
		language: language.Detect(snapshot.Files, settings.Prime.LanguageThreshold),
	}
	if request.Since != "" {
		return b.fromRevision(ctx)
	}
	return b.fromBaseline(ctx)
}

// builder is one request on one snapshot.
type builder struct {
	Request
	settings     config.Settings
	options      pack.PrimeOptions
	scope        Scope
	language     language.Detection
	lastOverview overviewSize
	start        string                  // names the commit or the state of the baseline
	seen         map[string][]text.Range // the lines that the reader has
	hasOnlyPacks bool
}

func (b builder) fromRevision(ctx context.Context) (*Result, error) {
	revision, err := Resolve(ctx, b.scope.Snapshot, b.Since)
	if err != nil {
		return nil, err
	}
	b.start = revision.Key()
	return b.changes(b.Since, func() (Comparison, error) { return Since(ctx, b.scope, revision) })
}

func (b builder) fromBaseline(ctx context.Context) (*Result, error) {
	known, err := loadBaseline(ctx, b.scope.Repo, b.Baseline)
	if err != nil {
		return nil, err
	}
	if b.Reset {
		known.clear()
	}
	b.start, b.lastOverview = known.stamp, known.Overview
	var result *Result
	if known.exists && !b.Full && !known.Conversation.PackedOnly {
		b.seen, b.hasOnlyPacks = known.seen(), known.Conversation.NoOverview
		result, err = b.changes(known.Conversation.lastTurn(), func() (Comparison, error) { return known.compare(ctx, b.scope) })
	} else {
		result, err = b.overview()
	}
	if err != nil {
		return nil, err
	}
	if !result.FullRough {
		known.Overview = overviewSize{Options: b.overviewKey(), Tokens: result.FullTokens}
	}
	if known.isCorrupt {
		result.Pack.Notes = append(result.Pack.Notes, "the baseline was corrupt, so this is a full prime. Cache rebuilt")
	}
	result.advance, err = known.prepareAdvance(ctx, b.scope, b.coveredPaths(result, known), b.settings.Prime.Snapshots)
	if err != nil {
		return nil, err
	}
	result.advance.recordPrime(result)
	return result, nil
}

// coveredPaths returns the paths that result brings up to date, including those that it reports as gone.
func (b builder) coveredPaths(result *Result, known *baseline) (paths []string) {
	if result.IsFull {
		paths = slices.DeleteFunc(known.paths(b.scope), func(path string) bool { return b.leavesOut(path) || !b.scope.Allowed(path) })
	} else {
		for _, file := range result.Files {
			if file.Extent != pack.Pending && file.Extent != LeftOut {
				paths = append(paths, file.Path, file.FormerPath())
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (b builder) leavesOut(path string) bool { return slices.Contains(b.LeaveOut, path) }

func (b builder) newResult() *Result {
	return &Result{Subject: cache.Key(b.scope.State, b.start), Language: b.language, start: b.start, lookup: b.scope.Lookup}
}

func (b builder) project(files []index.File, gaps []string) pack.Project {
	return pack.Project{
		Name:         filepath.Base(b.scope.Repo.Root),
		Language:     b.language.Language,
		Files:        slices.DeleteFunc(files, func(file index.File) bool { return b.leavesOut(file.Path) }),
		Gaps:         gaps,
		SummaryShare: b.settings.Prime.SummaryShare,
		Allowed:      b.settings.AllowSecrets,
	}
}

// overview builds a full prime.
func (b builder) overview() (*Result, error) {
	order, read := b.scope.byImportance, b.scope.Document
	if b.options.Unlimited() { // every file goes whole, which takes no outlines or imports, and so no index
		order = b.scope.byKindAndPath
		read = func(id index.ID) *index.Document { return &index.Document{Lines: text.NewLines(b.scope.Text(id))} }
	}
	ranked := order()
	var candidates []pack.OverviewFile
	for _, id := range ranked {
		if file := &b.scope.Files[id]; !b.leavesOut(file.Path) {
			document := sync.OnceValue(func() *index.Document { return read(id) })
			source := pack.Source{Path: file.Path, Language: file.Language, Encoding: file.Encoding, Document: document}
			candidates = append(candidates, pack.OverviewFile{Source: source, Bytes: int(file.Size)})
		}
	}
	gaps := b.scope.gaps()
	overview, err := pack.Overview(b.project(b.scope.visible(), gaps), candidates, b.options)
	if err != nil {
		return nil, err
	}
	overview.Notes = append(overview.Notes, gaps...)
	result := b.newResult()
	result.Pack, result.IsFull, result.FullTokens = overview, true, overview.Tokens
	result.Files, result.Gaps = b.overviewFiles(ranked, overview.Files), gaps
	return result, nil
}

// overviewFiles lists the packed files and those that the user left out. packed is in the order of ranked.
func (b builder) overviewFiles(ranked []index.ID, packed []pack.File) (files []File) {
	for _, id := range ranked {
		file := File{File: &diff.File{Path: b.scope.Files[id].Path}, Extent: LeftOut}
		if len(packed) > 0 && packed[0].Path == file.Path {
			file.Extent, file.Tokens = Outlined, packed[0].Tokens
			if packed[0].Whole {
				file.Extent = pack.InFull
			}
			if b.Review {
				file.Excerpt(b.scope.Text(id), packed[0].Ranges)
			}
			packed = packed[1:]
		} else if !b.leavesOut(file.Path) {
			continue
		}
		files = append(files, file)
	}
	return files
}

// changes builds a prime of what compare finds, while another goroutine measures the overview, to report the tokens saved.
func (b builder) changes(since string, compare func() (Comparison, error)) (*Result, error) {
	result := b.newResult()
	var measuring sync.WaitGroup
	defer measuring.Wait()
	measuring.Go(func() { result.FullTokens, result.FullRough = b.overviewTokens() })
	comparison, err := compare()
	if err != nil {
		return nil, err
	}
	result.Since, result.Unchanged, result.Gaps = since, len(comparison.Unchanged), comparison.Gaps
	wanted := slices.DeleteFunc(b.scope.Prioritise(comparison.Changes), func(change *diff.File) bool { return b.leavesOut(change.Path) })
	options := b.options
	if b.hasOnlyPacks { // they asked about some files, and not about the project
		comparison.Unchanged, options.Seen = nil, b.seen
		seenFirst(wanted, b.seen)
		seenFirst(comparison.Changes, b.seen)
	}
	packed, included, err := pack.Update(b.project(comparison.Unchanged, result.Gaps), since, wanted, options)
	if err != nil {
		return nil, err
	}
	packed.Notes = slices.Concat(packed.Notes, comparison.Gaps, comparison.Notes)
	result.Pack = packed
	for _, change := range comparison.Changes {
		file := File{File: change, Extent: cmp.Or(included[change].Extent, LeftOut), Tokens: included[change].Tokens}
		if file.Tokens == 0 && b.Review {
			file.Tokens = pack.HunkTokens(change, b.options.Options)
		}
		result.Files = append(result.Files, file)
	}
	return result, nil
}
