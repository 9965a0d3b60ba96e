package prime

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"ctxpan/engine/diff"
	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/lang"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

// Comparison is how a project differs from an earlier state of it.
type Comparison struct {
	Changes   []*diff.File // in path order
	Unchanged []index.File
	Gaps      []string // what may have changed too, but cannot be compared. The reader is told
	Notes     []string // for the user alone
}

// past is an earlier state of a project.
type past struct {
	files    map[string]version
	text     func(path string) (content string, available bool)
	isCommit bool
}

// compare finds what has changed since the baseline.
func (b *baseline) compare(ctx context.Context, scope Scope) (Comparison, error) {
	objects := git.OpenObjects(ctx, b.repo.Root)
	defer objects.Close()
	oldText := func(name string) (string, bool) {
		known := b.Files[name]
		if content, kept := b.store.At(b.ProjectRoot).Snapshot(known.digits()); kept || known.Size == 0 {
			return content, true
		}
		data, err := objects.Read(known.Blob)
		if err != nil {
			return "", false
		}
		if hashOf(data) != known.Hash && hashOf(withCRLF(data)) != known.Hash {
			data = unfiltered(ctx, b.repo, name, known.Blob, data)
			if hashOf(data) != known.Hash {
				return "", false
			}
		}
		content, _, err := text.OfFile(name, data)
		return content, err == nil
	}
	now := b.present(scope)
	return scope.compare(ctx, past{files: b.Files, text: oldText}, now), ctx.Err()
}

// change is a changed path whose texts are not yet compared.
type change struct {
	*diff.File
	old, now      version // zero on the side that lacks the path
	before, after string
	isWithheld    bool // the old text may not be read, so nothing counts as renamed from it
}

func (s Scope) compare(ctx context.Context, earlier past, now map[string]version) Comparison {
	c := Comparison{Gaps: s.changingFiles()}
	var changes []*change
	for _, name := range slices.Sorted(maps.Keys(now)) {
		old, current := earlier.files[name], now[name]
		if old.Hash != current.Hash || old.Executable != current.Executable {
			changes = append(changes, s.addedOrModified(name, old, current, earlier))
		} else if file, _ := s.Lookup(name); file.Hash != "" {
			c.Unchanged = append(c.Unchanged, file)
		}
	}
	var gone []string
	for name := range earlier.files {
		if _, isPresent := now[name]; !isPresent && s.Allowed(name) {
			gone = append(gone, name)
		}
	}
	withheld := s.Withheld(ctx, gone)
	for _, name := range gone {
		changes = append(changes, s.deletedOrHidden(name, earlier, withheld[name]))
	}
	slices.SortFunc(changes, func(a, b *change) int { return cmp.Compare(a.Path, b.Path) })
	for _, ch := range pairRenames(changes) {
		if ch.Status != diff.Hidden {
			ch.Note = joinNotes(describeVersions(ch.old, ch.now), ch.Note)
		}
		ch.Compare(ch.before, ch.after)
		c.Changes = append(c.Changes, ch.File)
	}
	return c
}

func (s Scope) addedOrModified(name string, old, now version, earlier past) *change {
	file, _ := s.Lookup(name)
	ch := &change{File: &diff.File{Path: name, Status: diff.Modified, Language: file.Language, Kind: file.Kind, Encoding: file.Encoding}, old: old, now: now}
	if old.Hash == "" {
		ch.Status = diff.Added
	}
	ch.ModeOnly = old.Hash == now.Hash
	id, isText := s.Find(name)
	if !isText || ch.ModeOnly {
		return ch
	}
	ch.after = s.Text(id)
	if _, isPointer := git.ParsePointer([]byte(ch.after)); isPointer {
		ch.Note = "Git LFS pointer"
	}
	if ch.Status == diff.Added || old.Binary {
		return ch
	}
	before, available := earlier.text(name)
	ch.before = before
	if !available {
		ch.before, ch.OldLost = ch.after, true
		ch.Note = joinNotes(ch.Note, "the old text is not available")
	} else if ch.before == ch.after {
		ch.Note = joinNotes(ch.Note, "the text is the same")
	}
	return ch
}

// deletedOrHidden describes a path that was visible and no longer is.
func (s Scope) deletedOrHidden(name string, earlier past, isWithheld bool) *change {
	ch := &change{File: &diff.File{Path: name, Status: diff.Deleted}, old: earlier.files[name], isWithheld: isWithheld}
	// A comparison with a commit knows from git which files outside a sparse checkout still exist.
	if reason := s.hiddenBecause(name, ch.old); reason != "" && (reason != listing.OutsideSparse || !earlier.isCommit) {
		ch.Status, ch.Note = diff.Hidden, reason
	} else if !ch.old.Binary && !isWithheld {
		ch.before, _ = earlier.text(name)
		ch.Language = lang.Of(name, ch.before).Name
	}
	return ch
}

// hiddenBecause says why a path that still exists is not visible, or returns "" if it is gone.
func (s Scope) hiddenBecause(name string, old version) string {
	file, isListed := s.Lookup(name)
	if isListed && (!file.IsFolder || old.Submodule != "") {
		return file.Skip
	}
	if folder, found := s.SkippedFolder(name); found {
		return folder.Skip
	}
	if denied := s.Denied(name); denied != listing.BehindLink && s.isOnDisk(name) {
		return cmp.Or(denied, "ignored")
	}
	return ""
}

// isOnDisk reads the folder, since a file system that ignores case would find a file by its former spelling.
func (s Scope) isOnDisk(name string) bool {
	if info, err := os.Lstat(s.abs(name)); err != nil || info.IsDir() {
		return false
	}
	siblings, _ := os.ReadDir(filepath.Dir(s.abs(name)))
	return slices.ContainsFunc(siblings, func(sibling os.DirEntry) bool { return sibling.Name() == path.Base(name) })
}
