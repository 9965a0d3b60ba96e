package prime

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"

	"ctxpan/engine/diff"
	"ctxpan/index"
	"ctxpan/index/lang"
	"ctxpan/index/text"
)

// Comparison is how a project differs from an earlier state of it.
type Comparison struct {
	Changes   []*diff.File // in path order
	Unchanged []index.File
}

// past is an earlier state of a project.
type past struct {
	files map[string]entry
	text  func(path string) (content string, available bool)
}

// Compare finds what has changed since the baseline.
func (b *Baseline) Compare(ctx context.Context, scope Scope) (Comparison, error) {
	blobs := blobReader{ctx: ctx, dir: b.repo.Root}
	defer blobs.close()
	comparison := scope.compare(past{b.Files, func(name string) (string, bool) {
		known := b.Files[name]
		if content, kept := b.store.At(b.ProjectRoot).Snapshot(known.digits()); kept || known.Size == 0 {
			return content, true
		}
		data, err := blobs.read(known.Blob)
		if err != nil || hashOf(data) != known.Hash && hashOf(withCRLF(data)) != known.Hash {
			return "", false
		}
		content, _, err := text.OfFile(name, data)
		return content, err == nil
	}})
	return comparison, ctx.Err()
}

// versions is a change whose texts are not yet compared.
type versions struct {
	*diff.File
	before, after string
	hash          string // of the only version, if there is only one
}

func (s Scope) compare(earlier past) Comparison {
	var c Comparison
	var changed []*versions
	present := map[string]bool{}
	for _, file := range s.Visible() {
		present[file.Path] = true
		known, isKnown := earlier.files[file.Path]
		if known.Hash == inHex(file.Hash) {
			c.Unchanged = append(c.Unchanged, file)
			continue
		}
		v := &versions{File: &diff.File{Path: file.Path, Status: diff.Added, Language: file.Language, Encoding: file.Encoding, Note: file.Skip}, hash: inHex(file.Hash)}
		id, isText := s.Find(file.Path)
		if isText {
			v.after = s.Text(id)
		}
		if isKnown {
			v.Status = diff.Modified
		}
		if isKnown && isText && !known.Binary {
			var available bool
			if v.before, available = earlier.text(file.Path); !available {
				v.before, v.OldLost, v.Note = v.after, true, "the old text is not available"
			} else if v.before == v.after {
				v.Note = "the text is the same"
			}
		}
		changed = append(changed, v)
	}
	for name, known := range earlier.files {
		if !present[name] && s.Allowed(name) {
			changed = append(changed, s.departure(name, known, earlier))
		}
	}
	slices.SortFunc(changed, func(a, b *versions) int { return cmp.Compare(a.Path, b.Path) })
	for _, v := range pairRenames(changed) {
		v.Compare(v.before, v.after)
		c.Changes = append(c.Changes, v.File)
	}
	return c
}

// departure describes a file that was visible and no longer is.
func (s Scope) departure(name string, known entry, earlier past) *versions {
	v := &versions{File: &diff.File{Path: name, Status: diff.Hidden}, hash: known.Hash}
	if file, listed := s.Lookup(name); listed {
		v.Note = file.Skip
	} else if s.isOnDisk(name) {
		v.Note = "ignored"
	} else if v.Status = diff.Deleted; !known.Binary {
		v.before, _ = earlier.text(name)
		v.Language = lang.Of(name, v.before).Name
	}
	return v
}

// isOnDisk reads the folder, since a file system that ignores case would find a file by its former spelling.
func (s Scope) isOnDisk(name string) bool {
	absolute := filepath.Join(s.Repo.Root, name)
	if info, err := os.Lstat(absolute); err != nil || info.IsDir() {
		return false
	}
	siblings, _ := os.ReadDir(filepath.Dir(absolute))
	return slices.ContainsFunc(siblings, func(sibling os.DirEntry) bool { return sibling.Name() == path.Base(name) })
}
