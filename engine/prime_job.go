package engine

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"ctxpan/cache"
	"ctxpan/engine/diff"
	"ctxpan/engine/language"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/index"
	"ctxpan/index/text"
)

// primeJob is one request on one snapshot.
type primeJob struct {
	PrimeRequest
	engine      *Engine
	options     pack.PrimeOptions
	scope       prime.Scope
	language    language.Detection
	lastPicture prime.Measure
	start       string // names the commit or the state of the baseline
}

func (j primeJob) run(ctx context.Context) (*Prime, error) {
	if j.Since != "" {
		revision, err := prime.Resolve(ctx, j.scope.Snapshot, j.Since)
		if err != nil {
			return nil, err
		}
		j.start = revision.Key()
		return j.update(j.Since, func() (prime.Comparison, error) { return prime.Since(ctx, j.scope, revision) })
	}
	baseline, err := prime.Open(j.scope.Repo, j.Baseline)
	if err == nil {
		err = baseline.Load(ctx)
	}
	if err != nil {
		return nil, err
	}
	if j.Reset {
		baseline.Clear()
	}
	j.start, j.lastPicture = baseline.Stamp(), baseline.Picture
	var p *Prime
	if baseline.Exists && !j.Full {
		p, err = j.update("the last prime", func() (prime.Comparison, error) { return baseline.Compare(ctx, j.scope) })
	} else {
		p, err = j.picture()
	}
	if err != nil {
		return nil, err
	}
	if !p.FullRough {
		baseline.Picture = prime.Measure{Options: j.pictureKey(), Tokens: p.FullTokens}
	}
	if baseline.Corrupt {
		p.Pack.Notes = append(p.Pack.Notes, "the baseline was corrupt, so this is a full prime. Cache rebuilt")
	}
	p.advance, err = baseline.Advance(ctx, j.scope, j.told(p, baseline), j.engine.Settings.Prime.Snapshots)
	return p, err
}

// told returns the paths of which the reader of p knows the present state, even if that is their absence.
func (j primeJob) told(p *Prime, baseline *prime.Baseline) (paths []string) {
	if p.IsFull {
		paths = baseline.Paths(j.scope)
		paths = slices.DeleteFunc(paths, func(path string) bool { return j.leavesOut(path) || !j.scope.Allowed(path) })
	} else {
		for _, file := range p.Files {
			if file.Extent != pack.Pending && file.Extent != LeftOut {
				paths = append(paths, file.Path, cmp.Or(file.OldPath, file.Path))
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (j primeJob) subject() string { return cache.Key(j.scope.State, j.start) }

func (j primeJob) leavesOut(path string) bool { return slices.Contains(j.LeaveOut, path) }

func (j primeJob) project(files []index.File, gaps []string) pack.Project {
	settings := &j.engine.Settings
	return pack.Project{
		Name: filepath.Base(j.engine.Root), Language: j.language.Language, SummaryShare: settings.Prime.SummaryShare, Allowed: settings.AllowSecrets, Gaps: gaps,
		Files: slices.DeleteFunc(files, func(file index.File) bool { return j.leavesOut(file.Path) }),
	}
}

func (j primeJob) picture() (*Prime, error) {
	var portraits []pack.Portrait
	order, read := j.scope.ByImportance, j.scope.Document
	if j.options.Unlimited() { // every file goes whole, so the same text can come without an index
		order, read = j.scope.ByPlace, func(id index.ID) *index.Document { return &index.Document{Lines: text.NewLines(j.scope.Text(id))} }
	}
	ranked := order()
	for _, id := range ranked {
		if file := &j.scope.Files[id]; !j.leavesOut(file.Path) {
			document := sync.OnceValue(func() *index.Document { return read(id) })
			portraits = append(portraits, pack.Portrait{Source: pack.Source{Path: file.Path, Language: file.Language, Encoding: file.Encoding, Document: document}, Bytes: int(file.Size)})
		}
	}
	gaps := j.scope.Gaps()
	picture, err := pack.Picture(j.project(j.scope.Visible(), gaps), portraits, j.options)
	if err != nil {
		return nil, err
	}
	picture.Notes = append(picture.Notes, gaps...)
	p, packed := &Prime{Subject: j.subject(), start: j.start, Pack: picture, IsFull: true, Gaps: gaps, Language: j.language, FullTokens: picture.Tokens}, picture.Files
	for _, id := range ranked {
		file := PrimeFile{File: &diff.File{Path: j.scope.Files[id].Path}, Told: pack.Told{Extent: LeftOut}}
		if len(packed) > 0 && packed[0].Path == file.Path {
			if file.Told = (pack.Told{Extent: Outlined, Tokens: packed[0].Tokens}); packed[0].Whole {
				file.Extent = pack.InFull
			}
			if j.Review {
				file.Excerpt(j.scope.Text(id), packed[0].Ranges)
			}
			packed = packed[1:]
		} else if !j.leavesOut(file.Path) {
			continue
		}
		p.Files = append(p.Files, file)
	}
	return p, nil
}

func (j primeJob) update(since string, compare func() (prime.Comparison, error)) (*Prime, error) {
	p := &Prime{Subject: j.subject(), start: j.start, Since: since, Language: j.language}
	var measuring sync.WaitGroup
	defer measuring.Wait()
	measuring.Go(func() { p.FullTokens, p.FullRough = j.pictureTokens() })
	comparison, err := compare()
	if err != nil {
		return nil, err
	}
	p.Unchanged, p.Gaps = len(comparison.Unchanged), comparison.Gaps
	wanted := slices.DeleteFunc(j.scope.Prioritise(comparison.Changes), func(change *diff.File) bool { return j.leavesOut(change.Path) })
	var told map[*diff.File]pack.Told
	if p.Pack, told, err = pack.Update(j.project(comparison.Unchanged, p.Gaps), since, wanted, j.options); err != nil {
		return nil, err
	}
	p.Pack.Notes = slices.Concat(p.Pack.Notes, comparison.Gaps, comparison.Notes)
	for _, change := range comparison.Changes {
		file := PrimeFile{change, cmp.Or(told[change], pack.Told{Extent: LeftOut})}
		if file.Tokens == 0 && j.Review {
			file.Tokens = pack.HunkTokens(change, j.options.Options)
		}
		p.Files = append(p.Files, file)
	}
	return p, nil
}
