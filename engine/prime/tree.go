package prime

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

// treeReader adds one commit of one repository to a comparison. It reads only the blobs of files that may have changed.
type treeReader struct {
	*sides
	dir     string // of the repository, from the project's root
	objects *git.Objects
	repo    func() (git.Repo, error)

	staged     map[string]git.Entry // git's index, by path in the repository
	hashOfBlob map[string]string    // for the blobs that are checked out unchanged, wherever
	largeSizes []int64              // of the old files that were too large to read
	oldRules   []func(path string) bool
}

func (s *sides) addTree(ctx context.Context, dir string, tree []git.Entry) error {
	r := treeReader{sides: s, dir: dir, objects: git.OpenObjects(ctx, s.abs(dir)), staged: map[string]git.Entry{}, hashOfBlob: map[string]string{}}
	defer r.objects.Close()
	r.repo = sync.OnceValues(func() (git.Repo, error) { return git.Find(ctx, s.abs(dir)) })
	if err := r.readIndex(ctx, tree); err != nil {
		return err
	}
	var differing []git.Entry
	var paths []string
	for _, old := range tree {
		if r.needsBlob(old) {
			differing, paths = append(differing, old), append(paths, old.Path)
		}
	}
	if len(differing) > 0 {
		r.readIgnoreFiles(tree)
	}
	filtered, err := git.Filtered(ctx, s.abs(dir), paths)
	for _, old := range differing {
		s.then[r.name(old)] = r.readBlob(ctx, old, filtered[old.Path])
	}
	r.identifyOversized(ctx)
	return err
}

func (r *treeReader) name(entry git.Entry) string { return path.Join(r.dir, entry.Path) }

// readIndex corrects and completes the present side with what only git knows.
func (r *treeReader) readIndex(ctx context.Context, tree []git.Entry) error {
	staged, err := git.ListIndex(ctx, r.abs(r.dir))
	then := make(map[string]git.Entry, len(tree))
	for _, old := range tree {
		then[old.Path] = old
	}
	trustsModes := sync.OnceValue(func() bool {
		setting, _ := git.Run(ctx, r.abs(r.dir), "config", "--bool", "core.fileMode")
		return strings.TrimSpace(setting) != "false"
	})
	for _, entry := range staged {
		r.staged[entry.Path] = entry
		name := r.name(entry)
		file, _ := r.Lookup(name)
		now, isVisible := r.now[name]
		if !isVisible {
			if !isUntouched(then[entry.Path], entry, file) {
				r.addByName(entry, file)
			}
			continue
		}
		if isExecutable := entry.Mode == git.ExecutableMode; now.isFile() && now.Executable != isExecutable && (!file.Uncommitted || !trustsModes()) {
			now.Executable = isExecutable
			r.now[name] = now
		}
		if !file.Uncommitted && now.isFile() {
			r.hashOfBlob[entry.ID] = now.Hash
		}
	}
	return err
}

func isUntouched(old, staged git.Entry, file index.File) bool {
	return old.ID == staged.ID && old.Mode == staged.Mode && !file.Uncommitted
}

// addByName adds a tracked file whose change can be named but not shown, such as a file of secrets.
func (r *treeReader) addByName(entry git.Entry, file index.File) {
	now := version{Hash: entry.ID, Binary: true, Executable: entry.Mode == git.ExecutableMode, skip: file.Skip}
	if file.Uncommitted {
		now.Hash = "uncommitted"
	}
	if entry.SkipsWorkTree && file.Skip == "" {
		now.skip = listing.OutsideSparse
	}
	if now.skip != "" && r.mayName(entry) {
		r.now[r.name(entry)] = now
	}
}

// mayName reports whether a path may appear in the list of changes.
func (r *treeReader) mayName(entry git.Entry) bool {
	name := r.name(entry)
	if !r.Allowed(name) {
		return false
	}
	if entry.Mode == git.SubmoduleMode {
		name += "/.git" // a folder is judged by what is in it
	}
	return !slices.Contains([]string{listing.Ignored, listing.OtherWorkTree, listing.OwnFile}, r.Denied(name))
}

// needsBlob records an entry of the commit if that takes no reading, and reports whether it does.
func (r *treeReader) needsBlob(old git.Entry) bool {
	name, staged := r.name(old), r.staged[old.Path]
	file, isListed := r.Lookup(name)
	now, isVisible := r.now[name]
	if old.Mode == git.SubmoduleMode {
		r.submodules[name] = old.ID
	}
	switch untouched := isUntouched(old, staged, file); {
	case untouched && !isVisible && (isListed || staged.SkipsWorkTree):
	case untouched && isVisible && old.Mode != git.SubmoduleMode:
		r.then[name] = now
	case !r.mayName(old):
	case old.Mode == git.SubmoduleMode:
		r.then[name] = submoduleVersion(old.ID)
	default:
		return true
	}
	return false
}

// readIgnoreFiles reads the commit's own rules. What they hid stays hidden, even if the rule went with the file.
func (r *treeReader) readIgnoreFiles(tree []git.Entry) {
	for _, entry := range tree {
		if path.Base(entry.Path) != listing.IgnoreFile || entry.Mode == git.LinkMode {
			continue
		}
		rules, err := r.objects.Read(entry.ID)
		if err != nil {
			rules = []byte("*")
		}
		r.oldRules = append(r.oldRules, listing.IgnoredBy(path.Dir(r.name(entry)), rules))
	}
}

// readBlob returns the old version of a path, and keeps its text.
func (r *treeReader) readBlob(ctx context.Context, old git.Entry, isFiltered bool) version {
	name := r.name(old)
	v := version{Hash: old.ID, Executable: old.Mode == git.ExecutableMode}
	if hash, isCheckedOut := r.hashOfBlob[old.ID]; isCheckedOut {
		v.Hash = hash
	}
	if r.Denied(name) != "" {
		v.Binary = true
		return v
	}
	data, size := r.checkout(ctx, old, isFiltered)
	switch {
	case index.IsTooLarge(name, size):
		r.largeSizes = append(r.largeSizes, size)
		v.Binary = true
		return v
	case data == nil:
		return v
	case old.Mode == git.LinkMode:
		return linkVersion(string(data))
	}
	content, _, err := text.OfFile(name, data)
	v.Binary = err != nil
	if !slices.ContainsFunc(r.oldRules, func(hides func(string) bool) bool { return hides(name) }) {
		r.texts[name] = content
	}
	if current := r.now[name].Hash; current == hashOf(data) || current == hashOf(withCRLF(data)) {
		v.Hash = current
	} else if v.Hash == old.ID {
		v.Hash = hashOf(data)
	}
	return v
}

// checkout returns a blob in the form that its file has in the work tree, and the size of that.
// The data is nil if it is not on disk, or is too large to be worth reading.
func (r *treeReader) checkout(ctx context.Context, old git.Entry, isFiltered bool) (data []byte, size int64) {
	if old.IsMissing || index.IsTooLarge(old.Path, old.Size) {
		return nil, old.Size
	}
	data, err := r.objects.Read(old.ID)
	if err != nil {
		return nil, old.Size
	}
	if !isFiltered || old.Mode == git.LinkMode || len(data) == 0 || r.isPointerNow(r.name(old)) {
		return data, old.Size
	}
	repo, err := r.repo()
	if pointer, _ := git.ParsePointer(data); err != nil || index.IsTooLarge(old.Path, pointer.Size) {
		return nil, pointer.Size
	}
	data = unfiltered(ctx, repo, old.Path, old.ID, data)
	return data, int64(len(data))
}

// isPointerNow reports whether the work tree has a pointer in place of a file's content, as it does without "git lfs pull".
func (r *treeReader) isPointerNow(name string) bool {
	id, isText := r.Find(name)
	if !isText {
		return false
	}
	_, isPointer := git.ParsePointer([]byte(r.Text(id)))
	return isPointer
}

// identifyOversized finds the uncommitted oversized files that were only moved, or given another mode.
func (r *treeReader) identifyOversized(ctx context.Context) {
	for _, file := range r.Skipped {
		now, isVisible := r.now[file.Path]
		inRepo, isInside := listing.Within(r.abs(r.dir), r.abs(file.Path))
		if file.Skip != index.TooLarge || !file.Uncommitted || !isVisible || !isInside {
			continue
		}
		if !slices.Contains(r.largeSizes, file.Size) {
			continue
		}
		if id, err := git.Run(ctx, r.abs(r.dir), "hash-object", "--", inRepo); err == nil {
			now.Hash = strings.TrimSpace(id)
			r.now[file.Path] = now
		}
	}
}
