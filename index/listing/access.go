package listing

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"ctxpan/cache"
	"ctxpan/index/git"
	"ctxpan/index/kind"
)

// IgnoreFile holds rules that add to git's, in the same syntax. Any folder may have one.
const IgnoreFile = ".ctxpanignore"

// The reasons why a path may not be read.
const (
	Ignored       = "ignored by " + IgnoreFile
	HoldsSecrets  = "holds secrets"
	OtherWorkTree = "another work tree of the same repository"
	BehindLink    = "behind a symbolic link"
	OwnFile       = "written by ctxpan"
)

// Access is the one place that decides whether a path of a project may be read, now or as it was in the past.
// The listing asks it of every file, and so do project memory, the old side of a diff and folders of documentation.
//
// Git's ignore rules are a separate matter: they decide what is listed, and memory, a pin or a "!" line may overrule them.
// Access is safe for concurrent use, and looks at each folder once.
type Access struct {
	tree  *Tree
	repo  git.Repo
	cache string // ctxpan's cache folder with a closing slash, if it is inside the project

	mu      sync.Mutex
	folders map[string]*folder
	sparse  map[string]sparseFile // the ignore files that a sparse checkout may lack, by folder
	watches []Watch               // of the ignore files that were read
	err     error                 // the first failure to read one
}

// folder is what holds for everything in one folder.
type folder struct {
	denied     string
	rules      []rules // of each ignore file here or above. They stay apart, so that none can undo another's
	repository string  // the folder of the repository that it is in, if any
	commonDir  string  // that repository's common git directory
}

// NewAccess reads the rules of the project in tree, as they are needed.
func NewAccess(tree *Tree, repo git.Repo) *Access {
	a := &Access{tree: tree, repo: repo, folders: map[string]*folder{}, sparse: map[string]sparseFile{}}
	if dir, err := cache.Dir(); err == nil {
		dir, _ = cache.RealPath(dir)
		if name, inside := Within(repo.Root, dir); inside {
			a.cache = name + "/"
		}
	}
	return a
}

// Denied says why the file at a path from the root may not be read, or returns "". The file need not exist.
func (a *Access) Denied(name string) string { return a.denied(name, false) }

func (a *Access) denied(name string, isFolder bool) string {
	if a.isOurs(name) {
		return OwnFile
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if isFolder {
		return a.folder(name).denied
	}
	return cmp.Or(a.folder(path.Dir(name)).denies(name, false), DeniedByName(name))
}

// DeniedByName is the part of Access that holds in any project.
func DeniedByName(name string) string {
	if kind.HoldsSecrets(name) {
		return HoldsSecrets
	}
	return ""
}

// IgnoredBy returns a test of whether an ignore file in dir, with the given content, hides a path.
// It serves for the ignore files of a past commit.
func IgnoredBy(dir string, content []byte) func(name string) bool {
	return parseRules(dir, content).ignoreTree
}

// isOurs reports whether ctxpan wrote name, which must then never come back as part of the project.
func (a *Access) isOurs(name string) bool {
	return path.Base(name) == cache.PrimeFile || a.cache != "" && strings.HasPrefix(name+"/", a.cache)
}

func (f *folder) denies(name string, isFolder bool) string {
	if f.denied == "" && slices.ContainsFunc(f.rules, func(rs rules) bool { return rs.ignore(name, isFolder) }) {
		return Ignored
	}
	return f.denied
}

func (a *Access) folder(dir string) *folder {
	if known, found := a.folders[dir]; found {
		return known
	}
	f := &folder{commonDir: a.repo.CommonDir}
	if dir != "." {
		f = a.subfolder(a.folder(path.Dir(dir)), dir)
	} else if a.repo.Dir != "" {
		f.repository = dir
	}
	if f.repository == dir && f.denied == "" {
		a.findSparseRules(dir)
	}
	if f.denied == "" {
		if own := a.ownRules(dir); own != nil {
			f.rules = append(slices.Clip(f.rules), own)
		}
	}
	a.folders[dir] = f
	return f
}

func (a *Access) subfolder(parent *folder, dir string) *folder {
	f := &folder{denied: parent.denies(dir, true), rules: parent.rules, repository: parent.repository, commonDir: parent.commonDir}
	switch {
	case f.denied != "":
	case a.tree.Stat(dir).Type == fs.ModeSymlink: // it could lead to a folder that is denied
		f.denied = BehindLink
	case a.tree.Stat(dir+"/.git").Stamp != Absent:
		inner := a.tree.checkoutAt(dir)
		f.repository, f.commonDir = dir, inner.commonDir
		if inner.duplicates(parent.commonDir, a.repo.Root) {
			f.denied = OtherWorkTree
		}
	}
	return f
}
